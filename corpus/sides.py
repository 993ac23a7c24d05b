"""Noticing monolingual text that was given for the wrong side of a corpus."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from corpus.cleaning import Line
from corpus.progress import Note, Progress
from corpus.tokenise import Tokenisers

_LINES_TO_TELL, _PAIRS_TO_KNOW = 300, 5_000
_FEWEST_WORDS, _LEAST_SHARE, _CLEAR_LEAD = 5, 0.15, 4
_SETTINGS = "language_text", "monolingual"

FoldedPairs = Iterable[tuple[Sequence[str], Sequence[str]]]


def if_of_side(
    text: Iterator[Line],
    side: int,
    pairs: FoldedPairs,
    tokenisers: Tokenisers,
    what: str,
    progress: Progress,
) -> Iterable[Line]:
    """The text, or nothing if its words are clearly those of the other side of the pairs."""
    first, known = list(islice(text, _LINES_TO_TELL)), list(islice(pairs, _PAIRS_TO_KNOW))
    ours, theirs = ({word for pair in known for word in pair[n]} for n in (side, 1 - side))
    words = [w for line in first for w in tokenisers[side].words(line.sides[0]) if w[0].isalpha()]
    only_ours = sum(word in ours and word not in theirs for word in words)
    only_theirs = sum(word in theirs and word not in ours for word in words)
    if only_theirs < max(_FEWEST_WORDS, _LEAST_SHARE * len(words), _CLEAR_LEAD * only_ours):
        return chain(first, text)
    own, other = (tokenisers.languages[n].name for n in (side, 1 - side))
    cause = f"left out, as it is given as {own} but reads like the {other} of the pairs."
    progress(Note(f"{what}: {cause} Give it as {other} text (`{_SETTINGS[1 - side]}`)."))
    return ()
