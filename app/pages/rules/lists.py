"""The lists of sentences that the browser asks for by name."""

from collections.abc import Sequence
from typing import Any

from reorder.learning.candidate import Proposal
from workbench.studio import selections
from workbench.studio.editor import Editor
from workbench.studio.selections import SentenceList


def named_list(
    desk: Editor,
    name: str,
    *,
    query: str = "",
    index: int = 0,
    effect: Any = None,
    rule: str = "",
    offered: Sequence[Proposal] = (),
) -> SentenceList:
    """`rule` is the text of one of the rules `offered`, or else of a suggestion."""
    trial, advice = desk.trial, desk.advice

    def of_rule() -> SentenceList:
        found = trial.score.effects[index]
        return SentenceList(f"{effect.capitalize()}: {found.rule.name}", getattr(found, effect))

    def of_candidate() -> SentenceList:
        proposals = offered or advice.suggestions.result() or []
        found = {proposal.text: proposal for proposal in proposals}[rule]
        title = f"Would be {effect}: {found.candidate.name}"
        return SentenceList(title, getattr(found, effect))

    def of_construction() -> SentenceList:
        return SentenceList(advice.constructions[index].name, advice.constructions[index].sentences)

    return {
        "all": lambda: selections.everything(trial),
        "typed": lambda: SentenceList("Your sentence", [trial.typed(query)]),
        "words": lambda: selections.with_words(trial, query),
        "pattern": lambda: selections.with_pattern(trial, query),
        "tests": lambda: selections.tested(trial),
        "edit": lambda: selections.last_edit(trial, effect),
        "worst": lambda: selections.worst(trial.score),
        "rule": of_rule,
        "candidate": of_candidate,
        "construction": of_construction,
    }[name]()
