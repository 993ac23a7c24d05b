"""Word links for measuring word order, which therefore must not look at word order.

Aligners link neighbours to neighbours where the words give little evidence, and link function
words that merely occur in the same sentences. Both flatter the order that a sentence has already.
Here two words are linked only if the corpus shows that they translate each other.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus.cleaning import MAX_TOKENS
from corpus.links import Links
from corpus.ngrams import Floats, Integers, Pair
from corpus.progress import Progress, silent, track

STEM_LENGTH = 5
ROUNDS = 5
UNLINKED = 0.01  # the weight of a word's having no translation in its sentence
MIN_SHARE = 0.5  # of two words' weights that must go to each other
MIN_CORRELATION = 0.2


class _Side(NamedTuple):
    """The different stems of each sentence, all in one row."""

    sentence: Integers
    stem: Integers
    position: Integers
    repeated: Integers


def order_links(pairs: Sequence[Pair], *, progress: Progress = silent) -> list[Links]:
    """Link the words of each pair of folded token lists, as (first side, second side).

    A word that is repeated in its sentence stays unlinked, as only its place could tell its link.
    """
    stems: dict[str, int] = defaultdict(lambda: len(stems))
    first, second = (_side(pairs, side, stems) for side in (0, 1))
    row, column = _cells(first, second)
    links: list[Links] = [[] for _ in pairs]
    if not len(row):
        return links
    keys = first.stem[row] * len(stems) + second.stem[column]
    keys, entry, together = np.unique(keys, return_inverse=True, return_counts=True)
    one, other = np.divmod(keys, len(stems))
    counts = np.bincount(first.stem)[one], np.bincount(second.stem)[other]
    seen = counts[0].astype(float), counts[1].astype(float)
    correlation = _phi(together, *seen, len(pairs))
    spelled_alike = (one == other)[entry]
    scale = 1 / np.sqrt((seen[0] + 1) * (seen[1] + 1))[entry]

    share = np.maximum(correlation, 0)[entry]
    for _ in track(range(ROUNDS), "Linking words", progress):
        # Only other sentences count as evidence, or a rare word would link to anything.
        weight = np.maximum(np.bincount(entry, share)[entry] - share, 0) * scale + spelled_alike
        rivals = (np.bincount(at, weight)[at] + UNLINKED for at in (row, column))
        share = weight / np.sqrt(np.multiply(*rivals))

    sure = (share > MIN_SHARE) & ((correlation >= MIN_CORRELATION)[entry] | spelled_alike)
    sure &= (first.repeated[row] == 0) & (second.repeated[column] == 0)
    found = first.sentence[row[sure]], first.position[row[sure]], second.position[column[sure]]
    for sentence, i, j in np.stack(found, axis=1).tolist():
        links[sentence].append((i, j))
    return links


def _stem(word: str) -> str:
    """A word's first letters, which pool its inflected forms. Hangul is spelled out first."""
    is_hangul = "가" <= word[:1] <= "힣"
    return (unicodedata.normalize("NFD", word) if is_hangul else word)[:STEM_LENGTH]


def _side(pairs: Sequence[Pair], side: int, stems: dict[str, int]) -> _Side:
    rows: list[int] = []
    for number, pair in enumerate(pairs):
        if max(map(len, pair)) <= MAX_TOKENS:
            sentence = [stems[_stem(word)] for word in pair[side]]
            for stem, count in Counter(sentence).items():
                rows += number, stem, sentence.index(stem), count > 1
    return _Side(*np.array(rows, np.int64).reshape(-1, 4).T)


def _cells(first: _Side, second: _Side) -> tuple[Integers, Integers]:
    """Each stem of the first side with each stem of the same sentence on the second."""
    starts = np.searchsorted(second.sentence, first.sentence, "left")
    widths = np.searchsorted(second.sentence, first.sentence, "right") - starts
    row = np.repeat(np.arange(len(widths)), widths)
    return row, np.arange(len(row)) + (starts + widths - widths.cumsum())[row]


def _phi(together: Integers, one: Floats, other: Floats, sentences: int) -> Floats:
    """The correlation, over sentence pairs, of one word's presence with another's."""
    variances = one * other * (sentences - one) * (sentences - other)
    return np.divide(together * sentences - one * other, np.sqrt(np.maximum(variances, 1)))
