"""The arrays that the compiled parser works in, and the way to call it."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Floats, Integers, Sentences
from eval.ngrams import lengths_of
from nmt.hierarchical.extraction import SOURCE_SYMBOLS, TARGET_SYMBOLS
from nmt.hierarchical.rules import Rules
from nmt.overlap import Lines, Texts, running_totals
from nmt.phrase_based.language_model import ORDER
from nmt.phrase_based.lattice import DISTORTION_LIMIT, MAX_WORDS, Sampling, pieces_of
from nmt.records import HEAP, NONE, Records, hash_keys

LONGEST_SPAN = DISTORTION_LIMIT
"""In source words, of what a rule covers. Only glue goes further."""
CONTEXT = ORDER - 1
TRIES_PER_BEAM = 2
_MOST_MATCHES = SOURCE_SYMBOLS**2 * LONGEST_SPAN
"""Of one span. The places of the gaps in a source, and the first one's length, settle a match."""

_ITEM = np.dtype(
    [
        ("score", "f8"),
        ("fluency", "f4"),  # what the language model adds to its scores of the parts
        ("opening_fluency", "f4"),
        ("opening", "i4", CONTEXT),  # the first words, as far as earlier ones may change their odds
        ("opening_size", "i2"),
        ("is_open", "i2"),  # the opening is all of it
        ("state", "i4"),  # of the language model, after the last word
        ("rule", "i4"),
        ("parts", "i4", 2),  # the items in the rule's gaps, or NONE
        ("rival", "i4"),
        ("odds", "f4"),  # that it or an earlier rival is drawn; 0 until that is needed
    ]
)
_MATCH = np.dtype([("node", "i4"), ("cells", "i4", 2)])
_CORNER = np.dtype([("rule", "i4"), ("cells", "i4", 2), ("ranks", "i4", 2)])


class Chart(NamedTuple):
    """An item is a translation of a span, and a cell holds the best items of one span.

    The cell from `start` to `end` is `end * (LONGEST_SPAN + 1) + end - start`. Where that of no
    words would be, there stands the cell of the whole beginning of the sentence, which glue makes.
    """

    items: Records
    cells: Integers
    """By [cell, rank]."""
    sizes: Integers
    matches: Records
    """The beginnings of rules' sources that fit from the present start, in the order of length."""
    match_ends: Integers
    corners: Records
    """Of the cubes of a rule's targets and the items for its gaps: those that may be tried next."""
    heap: Records
    keys: Integers
    heads: Integers
    """For each slot of `keys`, the best of the items that have its key."""
    pending: Integers
    """A stack for reading a derivation."""


class Derivations(NamedTuple):
    chances: NDArray[np.float32]
    """By [path, draw]. There are two for each word of the text."""
    temperature: float
    words: NDArray[np.int32]
    """The translations one after another, amid NONE."""
    ends: Integers
    """By [sentence, path]: where in `words` the next word belongs."""
    features: Floats
    """By [sentence, path, feature]."""


def search(
    rules: Rules,
    sentences: Sentences,
    weights: Floats,
    beam: int,
    sampling: Sampling,
    threads: int | None = None,
) -> tuple[Texts, Floats]:
    """Translations of the sentences that `rules` were found for, and a row of features each."""
    from nmt.compiled.derivations import draw_derivations

    lengths, count = lengths_of(sentences), sampling.count
    room = running_totals(lengths.repeat(count) * rules.target.shape[1])
    found = Derivations(
        sampling.random.random((count, 2 * lengths.sum()), np.float32),
        float(sampling.temperature),
        np.full(room[-1], NONE, np.int32),
        room[:-1].reshape(-1, count).copy(),
        np.zeros((len(sentences), count, len(weights))),
    )
    pieces = np.array([*pieces_of(sentences)], np.int64).reshape(-1, 3)
    weighted, shares = rules.weighted(weights), threads or 1

    def run(share: int) -> None:
        own = pieces[pieces[:, 0] % shares == share]
        chart = _empty_chart(beam, min(MAX_WORDS, int(lengths.max())))
        draw_derivations(rules.patterns, weighted, rules.language_models, own, chart, found)

    with ThreadPoolExecutor(shares) as pool:
        list(pool.map(run, range(shares)))

    words = found.words[found.words != NONE].astype(np.int64)
    starts = running_totals(found.ends.ravel() - room[:-1])
    lines = Lines(words, starts, np.arange(len(sentences) + 1) * count)
    return Texts(lines, rules.vocabulary), found.features.reshape(-1, len(weights))


def _empty_chart(beam: int, words: int) -> Chart:
    cells, tries = (words + 1) * (LONGEST_SPAN + 1), TRIES_PER_BEAM * beam
    corners, keys = _MOST_MATCHES + 3 * tries, hash_keys(tries)
    return Chart(
        np.zeros(cells * tries, _ITEM),
        np.zeros((cells, beam), np.int64),
        np.zeros(cells, np.int64),
        np.zeros(_MOST_MATCHES * LONGEST_SPAN, _MATCH),
        np.zeros(LONGEST_SPAN + 2, np.int64),
        np.zeros(corners, _CORNER),
        np.zeros(corners, HEAP),
        keys,
        np.zeros_like(keys),
        np.zeros(2 * (words + 1) * TARGET_SYMBOLS, np.int64),
    )
