"""Rules that keep punctuation with its phrase. Links say nothing of it, so they are not learned."""

from collections.abc import Sequence

from reorder.learning.candidate import Candidate
from reorder.learning.wording import Wording

_OPENING, _CLOSING = r'word="\""|"“"|"„"|"«"', r'word="\""|"”"|"“"|"»"'
_COMMA, _STOP = 'word=","', 'word=","|"."|"?"|"!"|":"|";"'


def quotation_marks(words: Wording) -> Candidate:
    """For before any rule moves a quotation. Tags tell a straight mark's direction, if any can."""
    closing = f'{_CLOSING} tag!="``"' if words.known("``") else _CLOSING
    last = "!punct size>1 just before this or just before [punct just before this]"
    still_open = f"with [opening={_OPENING} first] without [{_CLOSING} after opening]"
    pattern = [
        closing,
        f"(beside [quoted={last}]\n    beside [opening={_OPENING} just before quoted])",
        f"or beside [quoted={last}\n    {still_open}]",
        f"or beside [{last}\n    contains [quoted=any {still_open}]]",
    ]
    actions = "move opening first in quoted", "move this last in quoted"
    return _rule("Quotation marks travel with what they enclose", pattern, actions)


def commas() -> Candidate:
    """For before the learned rules."""
    pattern = f"{_COMMA} after self", "beside [next=!punct size>1 just after this]"
    return _rule(
        "A comma travels with the phrase that it opens", pattern, ["move this first in next"]
    )


def stray_commas() -> Candidate:
    """For after all moves."""
    actions = [
        f"move [{_COMMA} first under [any before self]] last",
        f"drop [{_COMMA} just before [{_STOP}] or (first under root)"
        f"\n    or (last under [any just before [{_STOP}]])]",
    ]
    return _rule("A comma stands between two phrases, or goes", [f"any with {_COMMA}"], actions)


def _rule(name: str, pattern: Sequence[str], actions: Sequence[str]) -> Candidate:
    return Candidate(name, "\n  ".join(pattern), "\n  ".join(actions))
