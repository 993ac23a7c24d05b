"""Word links for measuring word order, which therefore must not prefer any order.

Aligners expect a translation to run the same way as its original, which flatters the order that a
sentence has already. Here two words are linked only if the corpus shows that they translate each
other, or if they sound alike. Words that stand together are expected to stay together, but on
either side of each other: a mirrored translation gets the same links. Punctuation
helps to place its neighbours but gets no link, since a final stop agrees with any order of words.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpus.cleaning import MAX_TOKENS
from corpus.links import Links
from corpus.ngrams import Integers, Pair
from corpus.progress import Progress, silent, track
from lexicon.sounds import Sounds, likeness, sounds_of

STEM_LENGTHS = (5, 3)
ROUNDS = 6
UNLINKED = 0.01  # the weight of a word's having no translation in its sentence
MIN_SHARE = 0.5  # of two words' weights that must go to each other
MIN_CORRELATION = 0.06
SOUND_WEIGHTS = np.array([0, 0.001, 0.01, 0.1, 0.3, 0.5, 0.5], np.float32)  # by likeness
FADING = 0.5  # of a neighbour's support, with each further word between
ALONE = 0.05  # the support of a link that has no neighbours
COARSE = 0.3  # what a short stem counts for, beside a long one
WORDS_AT_ONCE = 400_000  # a larger text is linked in parts, to bound the memory
BATCH_CELLS = 200_000
STEMS_AT_ONCE = 500

Weights = NDArray[np.float32]


class _Side(NamedTuple):
    """Sentences as numbers of words. Word 0 pads a short sentence."""

    sentences: list[NDArray[np.int32]]
    sounds: Sounds
    stems: list[Integers]  # of each word, for each length of stem


class _Partners(NamedTuple):
    """The pairs of stems that occur together in several sentences, and more than by chance."""

    codes: Integers  # sorted, after a first one that stands for all other pairs
    correlation: Weights
    scale: Weights


@dataclass
class _Batch:
    """Pairs of about one length, as the cells of a sentence x word x word array that may link."""

    numbers: list[int]
    shape: tuple[int, int, int]
    cells: NDArray[np.int32]
    partners: list[NDArray[np.int32]]
    alike: Weights
    share: Weights


def order_links(pairs: Sequence[Pair], *, progress: Progress = silent) -> list[Links]:
    """Link the words of each pair of folded token lists, as (first side, second side)."""
    links: list[Links] = [[] for _ in pairs]
    usable = [n for n, pair in enumerate(pairs) if all(0 < len(s) <= MAX_TOKENS for s in pair)]
    parts = ceil(sum(len(pairs[number][0]) for number in usable) / WORDS_AT_ONCE)
    for part in range(parts):
        numbers = usable[part::parts]
        task = "Linking words" + f", part {part + 1} of {parts}" * (parts > 1)
        for row, i, j in _sure_links([pairs[number] for number in numbers], task, progress):
            first, second = pairs[numbers[row]]
            if not (_is_punctuation(first[i]) or _is_punctuation(second[j])):
                links[numbers[row]].append((i, j))
    return links


def _sure_links(pairs: list[Pair], task: str, progress: Progress) -> Iterator[tuple[int, int, int]]:
    """The number of a pair, and a word of each side."""
    stems: dict[str, int] = defaultdict(lambda: len(stems))
    first, second = (_side([pair[side] for pair in pairs], stems) for side in (0, 1))
    tables = [_partners(first, second, view, len(stems)) for view in range(len(STEM_LENGTHS))]
    batches = [_batch(first, second, tables, len(stems), own) for own in _by_length(first, second)]
    for round_ in track(range(ROUNDS), task, progress):
        counts = [np.zeros(len(table.codes), np.float32) for table in tables]
        for batch in batches:
            for count, partners in zip(counts, batch.partners, strict=True):
                np.add.at(count, partners, batch.share)
        for batch in batches:
            _update(batch, tables, counts, with_neighbours=round_ > 1)
    for batch in batches:
        sure = np.unravel_index(batch.cells[batch.share > MIN_SHARE], batch.shape)
        for row, i, j in np.stack(sure, axis=1).tolist():
            yield batch.numbers[row], i, j


@lru_cache(1 << 14)
def _is_punctuation(word: str) -> bool:
    return not any(unicodedata.category(each)[0] in "LN" or each in "$%£€" for each in word)


def _stem(word: str, length: int) -> str:
    """A word's first letters, which pool its inflected forms. Hangul is spelled out first, and a
    Chinese character is worth several letters."""
    if "一" <= word[:1] <= "鿿":
        return word[: length // 2]
    is_hangul = "가" <= word[:1] <= "힣"
    return (unicodedata.normalize("NFD", word) if is_hangul else word)[:length]


def _side(sentences: Sequence[Sequence[str]], stems: dict[str, int]) -> _Side:
    words: dict[str, int] = defaultdict(lambda: len(words), {"": 0})
    numbered = [np.array([words[word] for word in each], np.int32) for each in sentences]
    cut = [np.array([stems[_stem(word, length)] for word in words]) for length in STEM_LENGTHS]
    return _Side(numbered, sounds_of(words), cut)


def _presence(side: _Side, view: int, stems: int) -> csr_array:
    """Which sentence has which stem."""
    columns = side.stems[view][np.concatenate(side.sentences)]
    starts = np.cumsum([0, *map(len, side.sentences)])
    table = csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(starts) - 1, stems)
    )
    table.sum_duplicates()
    table.data[:] = 1
    return table


def _partners(first: _Side, second: _Side, view: int, stems: int) -> _Partners:
    ones, others = _presence(first, view, stems).T.tocsr(), _presence(second, view, stems)
    seen, total = (ones.sum(axis=1), others.sum(axis=0)), len(first.sentences)
    parts = [(np.array([-1]), np.zeros(1, np.float32), np.zeros(1, np.float32))]
    for start in range(0, stems, STEMS_AT_ONCE):
        together = (ones[start : start + STEMS_AT_ONCE] @ others).sorted_indices().tocoo()
        row, column = together.row.astype(np.int64) + start, together.col
        one, other = seen[0][row], seen[1][column]
        variances = np.maximum(one * other * (total - one) * (total - other), 1)
        phi = (together.data * total - one * other) / np.sqrt(variances)
        kept = (together.data > 1) & (phi >= MIN_CORRELATION)
        scale = (COARSE if view else 1) / np.sqrt((one[kept] + 1) * (other[kept] + 1))
        parts.append(((row * stems + column)[kept], phi[kept], scale))
    return _Partners(*map(np.concatenate, zip(*parts, strict=True)))


def _by_length(first: _Side, second: _Side) -> Iterator[list[int]]:
    lengths = [max(len(a), len(b)) for a, b in zip(first.sentences, second.sentences, strict=True)]
    numbers: list[int] = []
    for number in sorted(range(len(lengths)), key=lengths.__getitem__):
        if len(numbers) * lengths[number] ** 2 > BATCH_CELLS:
            yield numbers
            numbers = []
        numbers.append(number)
    yield numbers


def _padded(side: _Side, numbers: list[int]) -> NDArray[np.int32]:
    words = np.zeros((len(numbers), max(len(side.sentences[n]) for n in numbers)), np.int32)
    for row, number in zip(words, numbers, strict=True):
        row[: len(side.sentences[number])] = side.sentences[number]
    return words


def _batch(
    first: _Side, second: _Side, tables: list[_Partners], stems: int, numbers: list[int]
) -> _Batch:
    one, other = _padded(first, numbers)[:, :, None], _padded(second, numbers)[:, None, :]
    real = np.flatnonzero((one > 0) & (other > 0))
    shape = len(numbers), one.shape[1], other.shape[2]
    one, other = (np.broadcast_to(words, shape).ravel()[real] for words in (one, other))
    alike = SOUND_WEIGHTS[likeness(first.sounds[one], second.sounds[other]).clip(0)]
    alike[first.stems[0][one] == second.stems[0][other]] = 1
    partners = []
    for table, own, theirs in zip(tables, first.stems, second.stems, strict=True):
        codes = own[one] * stems + theirs[other]
        places = np.searchsorted(table.codes, codes, "right") - 1
        partners.append((places * (table.codes[places] == codes)).astype(np.int32))
    kept = (alike > 0) | np.any(partners, axis=0)
    partners = [places[kept] for places in partners]
    share = np.maximum(tables[0].correlation[partners[0]], alike[kept])
    return _Batch(numbers, shape, real[kept].astype(np.int32), partners, alike[kept], share)


@cache
def _nearness(size: int) -> Weights:
    distance = abs(np.arange(size)[:, None] - np.arange(size))
    return np.asarray(FADING ** (distance - 1.0) * ((distance > 0) & (distance < 9)), np.float32)


def _update(
    batch: _Batch, tables: list[_Partners], counts: list[Weights], *, with_neighbours: bool
) -> None:
    """Share each word's weight out among the words that could translate it."""
    weight, dense = batch.alike.copy(), np.zeros(batch.shape, np.float32)
    for table, count, partners in zip(tables, counts, batch.partners, strict=True):
        # Only other sentences count as evidence, or a rare word would link to anything.
        weight += np.maximum(count[partners] - batch.share, 0) * table.scale[partners]
    if with_neighbours:
        dense.ravel()[batch.cells] = batch.share
        support = _nearness(batch.shape[1]) @ dense @ _nearness(batch.shape[2])
        weight *= ALONE + support.ravel()[batch.cells]
    dense.ravel()[batch.cells] = weight
    rivals = (dense.sum(1, keepdims=True) + UNLINKED) * (dense.sum(2, keepdims=True) + UNLINKED)
    batch.share = weight / np.sqrt(rivals.ravel()[batch.cells])
