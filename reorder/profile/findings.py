"""What the linked pairs of a corpus show of each trait."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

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
from reorder.profile.tally import DOMINANT, Tally, news_tallies
from reorder.profile.templates import template_for
from reorder.profile.traits import BASIC_TRAITS, TRAITS, Answer, Answers, Trait, basic_order

MIN_GAP = 0.2  # between two shares; half of it if their verdicts differ


@dataclass(frozen=True)
class Finding:
    trait: Trait
    cases: Sequence[Case]
    in_bridge: Tally
    """All of the bridge's instances, whether or not their translations can be seen."""
    in_news: Tally | None = None
    """The bridge's order in news, if that is clearly another: literal translations hide it."""

    @cached_property
    def in_language(self) -> Tally:
        return Tally.of(case.is_before for case in self.cases)

    @property
    def affix(self) -> str:
        """`prefix` or `suffix` if most of the cases are such, or else nothing."""
        bound = Tally.of(c.is_before for c in self.cases if c.places[0] == c.places[1])
        if 2 * bound.total <= len(self.cases):
            return ""
        return "prefix" if bound.share > 0.5 else "suffix"

    @property
    def differs(self) -> bool:
        """From the bridge, by more than false links would explain, or by being an affix."""
        own, bridge = self.in_language, Tally.of(case.is_before_in_bridge for case in self.cases)
        gap = abs(own.share - bridge.share) * (1 if own.verdict == bridge.verdict else 2)
        if self.in_news and self.in_news.verdict != own.verdict:
            gap = max(gap, abs(own.share - self.in_news.share))
        return own.verdict != "thin" and (gap >= MIN_GAP or bool(self.affix))

    @property
    def proposal(self) -> Answer:
        """The dominant order, if imposing it is right oftener than following the bridge is."""
        if (order := self.in_language.verdict) == "mixed" or order == "thin":
            return "keep"
        wanted = order == "before"
        if self.trait.name == "negation" and wanted:  # its rule puts it next to the verb
            adjacent = Tally.of(c.places[1] - c.places[0] <= 1 for c in self.cases if c.is_before)
            return order if adjacent.share >= DOMINANT else "keep"
        moved = [case for case in self.cases if case.is_before_in_bridge != wanted]
        right = Tally.of(case.is_before == wanted for case in moved)
        needs_proof = order == self.in_bridge.verdict and self.trait.name not in BASIC_TRAITS
        return order if right.share >= 0.5 and (right.is_lopsided or not needs_proof) else "keep"

    @property
    def markers(self) -> list[str]:
        """The commonest first."""
        counts = Counter(case.marker for case in self.cases if case.marker)
        return [marker for marker, count in counts.most_common() if count > 1]


@uncollected()
def find_profile(
    pairs: Sequence[LinkedPair], scheme: str, *, progress: Progress = silent
) -> dict[str, Finding]:
    """A finding for each trait, by its name."""
    instances, markers = _instances(pairs, scheme, progress), Markers(pairs)
    findings, news = {}, news_tallies(next((p.tree.language for p in pairs if p.tree.language), ""))
    for name, trait in TRAITS.items():
        own = instances[name]
        cases = markers.cases(own) if trait.is_function_word else filter(None, map(_linked, own))
        in_bridge = Tally.of(each.words[0] < each.words[1] for each in own)
        in_news = news[name] if name in news and _is_unlike(news[name], in_bridge) else None
        findings[name] = Finding(trait, sorted(cases), in_bridge, in_news)
    return findings


def proposals(findings: dict[str, Finding]) -> dict[str, Answer]:
    return {name: finding.proposal for name, finding in findings.items()}


def usual_order(findings: dict[str, Finding], answers: Answers) -> str:
    """SOV and its like. Where the answers keep the bridge's order, the corpus tells."""
    seen = {name: each.in_language.verdict for name, each in findings.items()}
    dominant: dict[str, Answer] = {n: v for n, v in seen.items() if v == "before" or v == "after"}
    return basic_order(dominant | {n: answer for n, answer in answers.items() if answer != "keep"})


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


def _is_unlike(news: Tally, corpus: Tally) -> bool:
    is_clear = news.verdict in ("before", "after") and corpus.verdict not in ("thin", news.verdict)
    return is_clear and abs(news.share - corpus.share) >= MIN_GAP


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
