"""The rule set that learning starts from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus.progress import Progress, track
from reorder.language.loader import load_rules, parse_rules
from reorder.language.shipped import shipped_for
from reorder.language.syntax import RuleSet
from reorder.learning.candidate import worth_of
from reorder.profile.findings import find_profile, proposals
from reorder.profile.pairs import LinkedPair
from reorder.profile.templates import profile_schemes
from reorder.profile.writing import profile_rules
from reorder.scoring.scorer import Scorer
from reorder.tree import Annotation

HELD_OUT_EVERY = 3
CAUTION = 2.0  # standard errors by which a start must beat the order that the sentences have


class Start(NamedTuple):
    name: str
    rules: RuleSet


NOTHING = Start("nothing", RuleSet())


def best_start(pairs: Sequence[LinkedPair], trees: Annotation, progress: Progress) -> Start:
    """Of the profile, the shipped sets and nothing, the best on pairs that the profile lacked."""
    held_out = pairs[::HELD_OUT_EVERY]
    others = [pair for number, pair in enumerate(pairs) if number % HELD_OUT_EVERY]
    scorer = Scorer([pair.tree for pair in held_out], [pair.links for pair in held_out])

    def gain(start: Start) -> float:
        changes = list(scorer.score(start.rules).changes_from(scorer.unchanged).values())
        return sum(changes) if worth_of(changes, CAUTION) else 0

    return max(track(list(_starts(others, trees)), "Choosing a start", progress), key=gain)


def _starts(pairs: Sequence[LinkedPair], trees: Annotation) -> Iterator[Start]:
    yield NOTHING
    if trees.scheme in profile_schemes():
        answers = proposals(find_profile(pairs, trees.scheme))
        text = profile_rules(answers, trees.scheme, trees.language)
        yield Start("the word-order profile", parse_rules(text))
    for each in shipped_for([trees.language or "en"], [trees.scheme]):
        if each.scheme and each.scheme == trees.scheme:
            yield Start(each.name, load_rules(each.file))
