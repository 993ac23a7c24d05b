"""The arrays that the compiled search works in, and the way to call it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Floats, Integers, Sentences
from eval.ngrams import lengths_of
from nmt.overlap import Lines, Texts, running_totals
from nmt.phrase_based.extraction import LONGEST_PHRASE
from nmt.phrase_based.language_model import PADDING
from nmt.phrase_based.options import Options
from nmt.records import HEAP, NONE, Records, hash_keys

MAX_WORDS = 60  # a bit for each must fit in a number
DISTORTION_LIMIT = 20
TRIES_PER_BEAM = 4
"""So many times as many phrases are scored in full as a stack keeps."""

_ARC = np.dtype(
    [
        ("covered", "i8"),  # a bit for each source word; those past the end are set
        ("score", "f8"),
        ("future", "f4"),  # the best estimate for the words that are not covered
        ("odds", "f4"),  # that it or an earlier rival is drawn; 0 until that is needed
        ("parent", "i4"),
        ("rival", "i4"),
        ("option", "i4"),
        ("start", "i1"),
        ("end", "i1"),
        ("lie", "i2"),
    ]
)


class Lattice(NamedTuple):
    """An arc is a partial translation: an earlier one and one more phrase. The first is empty."""

    arcs: Records
    states: Integers
    fluency: Floats
    """These two are by [arc, language model]."""
    stacks: Integers
    """By [words covered, rank]: the arcs that are continued."""
    sizes: Integers
    future: Floats
    """By [start, end]: the best estimate for translating just these words."""
    moves: Records
    """Arcs whose span is chosen, with the best of its options that is still untried."""
    heap: Records
    keys: Integers
    heads: Integers
    """For each slot of `keys`, the best of the arcs that have its key."""


class Draws(NamedTuple):
    chances: NDArray[np.float32]
    temperature: float
    options: Integers
    """By [path, word]: each sentence's options in the order of the translation, amid NONE."""
    features: Floats
    """By [sentence, path, feature]."""


@dataclass(frozen=True)
class Sampling:
    """Besides the best path, `count - 1` are drawn with odds of exp(score / temperature)."""

    count: int
    temperature: float
    random: np.random.Generator


def search(
    options: Options,
    sentences: Sentences,
    weights: Floats,
    beam: int,
    sampling: Sampling,
    threads: int | None = None,
) -> tuple[Texts, Floats]:
    """Translations of the sentences that `options` were found for, and a row of features each."""
    from nmt.compiled.paths import draw_paths

    starts, count = running_totals(lengths_of(sentences)), sampling.count
    pieces = np.array([*pieces_of(sentences)], np.int64).reshape(-1, 3)
    draws = Draws(
        sampling.random.random((count, starts[-1]), np.float32),
        float(sampling.temperature),
        np.full((count, starts[-1]), NONE),
        np.zeros((len(sentences), count, len(weights))),
    )
    weighted, models, shares = options.weighted(weights), options.language_models, threads or 1

    def run(share: int) -> None:
        own = pieces[pieces[:, 0] % shares == share]
        draw_paths(weighted, models, own, _empty_lattice(beam, models.starts), draws)

    with ThreadPoolExecutor(shares) as pool:
        list(pool.map(run, range(shares)))

    paths, places = np.nonzero(draws.options != NONE)
    rows = np.arange(len(sentences)).repeat(np.diff(starts))[places] * count + paths
    order = np.argsort(rows, kind="stable")
    used = running_totals(np.bincount(rows, minlength=len(sentences) * count))
    lines = Lines(draws.options[paths, places][order], used, np.arange(len(starts)) * count)
    is_word = weighted.target != PADDING
    lines = lines.spelled(weighted.target[is_word].astype(np.int64), running_totals(is_word.sum(1)))
    return Texts(lines, options.vocabulary), draws.features.reshape(-1, len(weights))


def _empty_lattice(beam: int, states: Integers) -> Lattice:
    arcs = np.zeros(1 + MAX_WORDS * TRIES_PER_BEAM * beam, _ARC)
    arcs["start"][0] = -1
    moves, keys = beam * DISTORTION_LIMIT * LONGEST_PHRASE, hash_keys(TRIES_PER_BEAM * beam)
    return Lattice(
        arcs,
        np.tile(states, (len(arcs), 1)),
        np.zeros((len(arcs), len(states))),
        np.zeros((MAX_WORDS + 1, beam), np.int64),
        np.ones(MAX_WORDS + 1, np.int64),
        np.zeros((MAX_WORDS + 1, MAX_WORDS + 1)),
        np.zeros(moves, _ARC),
        np.zeros(moves, HEAP),
        keys,
        np.zeros_like(keys),
    )


def pieces_of(sentences: Sentences) -> Iterator[Sequence[int]]:
    """Cut what is too long for the search, after punctuation if there is some."""
    offset = 0
    for number, sentence in enumerate(sentences):
        start = 0
        while start < len(sentence):
            end = len(sentence)
            if end - start > MAX_WORDS:
                ends = range(start + MAX_WORDS, start + MAX_WORDS // 3, -1)
                end = next((n for n in ends if not any(map(str.isalnum, sentence[n - 1]))), ends[0])
            yield number, offset + start, offset + end
            start = end
        offset += len(sentence)
