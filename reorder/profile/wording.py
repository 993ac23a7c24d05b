"""A finding in words and examples, as the page and the command both give it."""

from collections.abc import Sequence
from typing import NamedTuple

from reorder.profile.findings import Finding
from reorder.profile.pairs import Case, LinkedPair
from reorder.profile.tally import Tally
from reorder.profile.traits import Trait

MARKERS_SHOWN = 5
PLAIN_LENGTH = 6  # of an example, in words
LITERAL = 0.85  # of all cases in the bridge's order


class Example(NamedTuple):
    order: str
    sentence: Sequence[str]
    words: tuple[int, int]
    translation: Sequence[str]
    places: tuple[int, int]
    glosses: Sequence[str]


def in_words(trait: Trait, tally: Tally) -> str:
    """Such as "object–verb 91%", or "mixed: object–verb 55%"."""
    if not tally.total:
        return "no cases"
    if tally.verdict == "thin":
        count = max(tally.before, tally.total - tally.before)
        return f"too few: {trait.wording(tally.commoner)} in {count}"
    order = f"{trait.wording(tally.commoner)} {max(tally.share, 1 - tally.share):.0%}"
    return f"mixed: {order}" if tally.verdict == "mixed" else order


def bridge_in_words(finding: Finding) -> str:
    own, news = in_words(finding.trait, finding.in_bridge), finding.in_news
    return f"{own}; in news {in_words(finding.trait, news)}" if news else own


def remarks(finding: Finding) -> list[str]:
    found = []
    if finding.markers:
        kind = f"Mostly a {finding.affix}" if finding.affix else "Marked by"
        found.append(f"{kind}: {', '.join(finding.markers[:MARKERS_SHOWN])}")
    if finding.proposal == "keep" and finding.in_language.verdict in ("before", "after"):
        found.append("The bridge mostly agrees case by case, so a rule would not help")
    return found


def caution(findings: dict[str, Finding]) -> str:
    cases = [case for finding in findings.values() for case in finding.cases]
    if all(finding.in_language.verdict == "thin" for finding in findings.values()):
        return "These pairs have too few word links to show an order. Answer from a grammar."
    if (same := Tally.of(c.is_before == c.is_before_in_bridge for c in cases).share) < LITERAL:
        return ""
    return (
        f"Both sides have the same order in {same:.0%} of the cases. If the translations are "
        "literal, they hide differences, so check the answers against a grammar."
    )


def examples(finding: Finding, pairs: Sequence[LinkedPair], count: int) -> list[Example]:
    """Up to `count` of the commoner order, and half as many of the other, on different words."""

    def doubt(case: Case) -> tuple[bool, int]:
        pair = pairs[case.sentence]
        is_linked = all(word in pair.places for word in case.words) or case.marker in usual
        return not is_linked, abs(len(pair.tree.words) - PLAIN_LENGTH)

    def example(case: Case) -> Example:
        pair = pairs[case.sentence]
        order = finding.trait.wording("before" if case.is_before else "after")
        glosses = [word.gloss for word in pair.glosses]
        return Example(order, pair.tree.forms, case.words, pair.translation, case.places, glosses)

    usual, commoner = finding.markers[:MARKERS_SHOWN], finding.in_language.share >= 0.5
    by_word: dict[tuple[str, bool], Case] = {}
    for case in sorted(finding.cases, key=doubt):
        by_word.setdefault((pairs[case.sentence].tree.forms[case.words[1]], case.is_before), case)
    plainest = by_word.values()
    chosen = [case for case in plainest if case.is_before == commoner][:count]
    chosen += [case for case in plainest if case.is_before != commoner][: count // 2]
    return list(map(example, chosen))
