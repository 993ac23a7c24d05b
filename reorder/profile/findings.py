"""What the linked pairs of a corpus show of each trait."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import median_low
from typing import Literal

from corpus.progress import Progress, silent, track
from reorder.collector import uncollected
from reorder.engine.labels import Labels
from reorder.engine.matching import compile_pattern
from reorder.engine.search import MatchContext
from reorder.engine.sentence import Sentence
from reorder.language.loader import parse_pattern
from reorder.language.syntax import THIS
from reorder.profile.markers import Markers
from reorder.profile.pairs import Case, Instance, LinkedPair
from reorder.profile.templates import template_for
from reorder.profile.traits import TRAITS, Answer, Trait

MIN_CASES = 10
MIN_MIXED = 30  # with fewer, a dominant order could hide behind chance
DOMINANT = 2 / 3  # twice as common as the other order, which is how typologists draw the line
Z = 1.96

Verdict = Literal["before", "after", "mixed", "thin"]


@dataclass(frozen=True)
class Finding:
    trait: Trait
    cases: Sequence[Case]
    instances: int
    """How often the bridge has the construction, whether or not its translation can be seen."""

    @property
    def share(self) -> float | None:
        """Of the cases, those that the language has in the order `before`."""
        return _mean([case.is_before for case in self.cases])

    @property
    def bridge_share(self) -> float | None:
        return _mean([case.is_before_in_bridge for case in self.cases])

    @property
    def verdict(self) -> Verdict:
        count, share = len(self.cases), self.share or 0
        if count < MIN_CASES:
            return "thin"
        if max(share, 1 - share) >= DOMINANT and abs(share - 0.5) >= Z * 0.5 / sqrt(count):
            return "before" if share > 0.5 else "after"
        return "mixed" if count >= MIN_MIXED else "thin"

    @property
    def proposal(self) -> Answer:
        """The dominant order, unless following the bridge case by case is clearly right oftener."""
        if (verdict := self.verdict) == "mixed" or verdict == "thin":
            return "keep"
        wanted = verdict == "before"
        moved = [c.is_before == wanted for c in self.cases if c.is_before_in_bridge != wanted]
        return "keep" if len(moved) - 2 * sum(moved) > Z * sqrt(len(moved)) else verdict

    @property
    def markers(self) -> list[str]:
        """The commonest first."""
        counts = Counter(case.marker for case in self.cases if case.marker)
        return [marker for marker, _ in counts.most_common()]


@uncollected()
def find_profile(
    pairs: Sequence[LinkedPair], scheme: str, *, progress: Progress = silent
) -> dict[str, Finding]:
    """A finding for each trait, by its name."""
    instances, markers = _instances(pairs, scheme, progress), Markers(pairs)
    findings = {}
    for name, trait in TRAITS.items():
        own = instances[name]
        cases = markers.cases(own) if trait.is_function_word else filter(None, map(_linked, own))
        findings[name] = Finding(trait, sorted(cases), len(own))
    return findings


def proposals(findings: dict[str, Finding]) -> dict[str, Answer]:
    return {name: finding.proposal for name, finding in findings.items()}


def _instances(
    pairs: Sequence[LinkedPair], scheme: str, progress: Progress
) -> dict[str, list[Instance]]:
    patterns = {name: parse_pattern(text) for name, text in template_for(scheme).patterns.items()}
    labels = Labels()
    tests = [(n, *labels.mask(each), compile_pattern(each, labels)) for n, each in patterns.items()]
    found: dict[str, list[Instance]] = {name: [] for name in TRAITS}
    for number, pair in enumerate(track(pairs, "Counting word orders", progress)):
        sentence = Sentence.of(pair.tree)
        search = MatchContext(sentence, labels.of_nodes(sentence))
        for name, mask, wanted, fits in tests:
            for node, bits in enumerate(search.bits):
                if bits & mask == wanted:
                    search.names[THIS] = node
                    if fits(search, node):
                        found[name].append(Instance(number, pair, node, search.names["b"]))
    return found


def _linked(instance: Instance) -> Case | None:
    """A phrase whose head has no link is placed by its other words."""
    number, pair, a, b = instance
    words = instance.words

    def place(node: int, word: int) -> int | None:
        if word in pair.places or (words[0] in pair.spans[node] and node == b):
            return pair.places.get(word)
        return median_low(under) if (under := pair.places_under(node)) else None

    first, second = place(a, words[0]), place(b, words[1])
    if first is None or second is None or first == second:
        return None
    return Case(number, words, (first, second), first < second)


def _mean(values: Sequence[bool]) -> float | None:
    return sum(values) / len(values) if values else None
