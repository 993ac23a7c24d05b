"""The lists of sentences that the browser asks for by name."""

from collections.abc import Sequence
from typing import Any

from experiment.studio import selections
from experiment.studio.desk import Desk
from experiment.studio.selections import Selection
from reorder.learning.candidate import Proposal


def named_list(
    desk: Desk,
    name: str,
    *,
    query: str = "",
    index: int = 0,
    effect: Any = None,
    rule: str = "",
    offered: Sequence[Proposal] = (),
) -> Selection:
    """`rule` is the text of one of the rules `offered`, or else of a suggestion."""
    trial, advice = desk.trial, desk.advice

    def of_rule() -> Selection:
        found = trial.score.effects[index]
        return Selection(f"{effect.capitalize()}: {found.rule.name}", getattr(found, effect))

    def of_candidate() -> Selection:
        proposals = offered or advice.suggestions.result() or []
        found = {proposal.text: proposal for proposal in proposals}[rule]
        title = f"Would be {effect}: {found.candidate.name}"
        return Selection(title, getattr(found, effect))

    def of_construction() -> Selection:
        return Selection(advice.constructions[index].name, advice.constructions[index].sentences)

    return {
        "all": lambda: selections.everything(trial),
        "typed": lambda: Selection("Your sentence", [trial.typed(query)]),
        "words": lambda: selections.with_words(trial, query),
        "pattern": lambda: selections.with_pattern(trial, query),
        "tests": lambda: selections.tested(trial),
        "edit": lambda: selections.last_edit(trial, effect),
        "worst": lambda: selections.worst(trial.score),
        "rule": of_rule,
        "candidate": of_candidate,
        "construction": of_construction,
    }[name]()
