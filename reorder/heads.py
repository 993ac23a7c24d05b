"""Choosing the head child of a phrase, by its HD label or else by the table in heads.tsv."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from corpus.text import read_lines

HEAD = "HD"
"""The function label of a head, as German treebanks write it."""


@lru_cache(maxsize=20_000)
def find_head(category: str, children: tuple[tuple[str, str], ...]) -> int:
    """Which child heads a phrase, given each child's category and function labels."""
    places = range(len(children))
    categories, relations = zip(*children, strict=True)
    functions = [relation.split(":") for relation in relations]
    for place in places:
        if HEAD in functions[place]:
            return place
    for from_right, labels in _head_rules().get(category, ()):
        for place in reversed(places) if from_right else places:
            if categories[place] in labels or not labels.isdisjoint(functions[place]):
                return place
    return next((place for place in places if categories[place][:1].isalpha()), 0)


@cache
def _head_rules() -> dict[str, list[tuple[bool, frozenset[str]]]]:
    rules = defaultdict(list)
    for line in read_lines(Path(__file__).with_suffix(".tsv")):
        if not line.startswith("#"):
            categories, side, labels = line.split("\t")
            for category in categories.split():
                rules[category].append((side == "right", frozenset(labels.split())))
    return dict(rules)
