"""A whole rule set from aligned sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corpus.links import Links
from corpus.progress import Progress, silent
from reorder.learning.learn import learn_rules
from reorder.learning.writing import rule_file
from reorder.scoring.scorer import Scorer
from reorder.tree import Tree

MAX_RULES = 40
MAX_PAIRS = 4_000


@dataclass(frozen=True)
class LearnedRules:
    text: str
    summary: str


def learn_rule_set(
    pairs: Iterable[tuple[Tree, list[str], Links]], *, progress: Progress = silent
) -> LearnedRules:
    """Each pair is a tree, its translation, and the links from the first to the second."""
    sample = list(islice(pairs, MAX_PAIRS))
    score = Scorer([pair[0] for pair in sample], [pair[2] for pair in sample]).unchanged
    learned = list(learn_rules(score, max_rules=MAX_RULES, progress=progress))
    return LearnedRules(rule_file(score, learned, folder=Path()), f"Rules learned: {len(learned)}.")
