"""Which rule moved which node, for showing a trace."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from reorder.engine.reorderer import RuleStep
from reorder.engine.sentence import Edit


def moved_nodes(step: RuleStep) -> list[int]:
    """Heads count as standing still. Of the rest, as few as possible count as moved."""
    edits = step.sentence.edits
    return [node for edit in edits for node in _moved(edit, step.sentence.heads[edit.phrase])]


def movers(steps: Iterable[RuleStep]) -> dict[int, int]:
    """For each node that moved, the number of the last rule that moved it."""
    return {node: step.rule for step in steps for node in moved_nodes(step)}


def _moved(edit: Edit, head: int) -> list[int]:
    old, new = edit.old, edit.new
    sides = [(old, new)]
    if head in old and head in new:
        was, now = old.index(head), new.index(head)
        sides = [(old[:was], new[:now]), (old[was + 1 :], new[now + 1 :])]
    moved: list[int] = []
    for before, after in sides:
        for change, _, _, start, stop in SequenceMatcher(None, before, after).get_opcodes():
            if change != "equal":
                moved += after[start:stop]
    return moved
