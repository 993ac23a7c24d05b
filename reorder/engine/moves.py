"""Which rule moved which node, for showing a trace."""

from difflib import SequenceMatcher

from reorder.engine.sentence import Edit, Sentence


def moved_nodes(sentence: Sentence) -> list[int]:
    """By the latest rule. Heads count as standing still; of the rest, as many as possible do."""
    return [node for edit in sentence.edits for node in _moved(edit, sentence.heads[edit.phrase])]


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
