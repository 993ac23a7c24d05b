"""The lists of sentences that the browser asks for by name."""

from collections.abc import Sequence
from typing import Any

from reorder.learning.candidate import Proposal
from workbench.studio import selections
from workbench.studio.selections import SentenceList
from workbench.studio.studio import Studio


def named_list(
    studio: Studio,
    name: str,
    *,
    query: str = "",
    index: int = 0,
    effect: Any = None,
    rule: str = "",
    offered: Sequence[Proposal] = (),
) -> SentenceList:
    """`rule` is the text of one of the rules `offered`, or else of a suggestion."""
    evaluation, advice = studio.evaluation, studio.advice

    def of_rule() -> SentenceList:
        found = evaluation.score.effects[index]
        return SentenceList(f"{effect.capitalize()}: {found.rule.name}", getattr(found, effect))

    def of_candidate() -> SentenceList:
        proposals = offered or advice.suggestions.result() or []
        found = {proposal.text: proposal for proposal in proposals}[rule]
        title = f"Would be {effect}: {found.candidate.name}"
        return SentenceList(title, getattr(found, effect))

    def of_construction() -> SentenceList:
        return SentenceList(advice.constructions[index].name, advice.constructions[index].sentences)

    return {
        "all": lambda: selections.everything(evaluation),
        "typed": lambda: SentenceList("Your sentence", [evaluation.typed(query)]),
        "words": lambda: selections.with_words(evaluation, query),
        "pattern": lambda: selections.with_pattern(evaluation, query),
        "tests": lambda: selections.tested(evaluation),
        "edit": lambda: selections.last_edit(evaluation, effect),
        "worst": lambda: selections.worst(evaluation.score),
        "rule": of_rule,
        "candidate": of_candidate,
        "construction": of_construction,
    }[name]()
