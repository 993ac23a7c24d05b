"""From two sets of vectors and some known translations to lexicon entries, with their precision."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Flags
from corpus.progress import Note, Progress, silent, track
from lexicon.embeddings.csls import Matrix, Rows, mutual_neighbours, nearest, unit
from lexicon.embeddings.mappings import geomm, procrustes
from lexicon.embeddings.vectors import Vectors
from lexicon.entries import Entry, Origin

Method = Literal["geomm", "procrustes", "dema-bwe"]

DEFAULT_METHOD: Method = "geomm"
HELD_OUT_ONE_IN = 5
MIN_PAIRS = 20
MIN_SHARE_OF_LINKS = 0.25  # a word's rarer links are mostly the aligner's mistakes
REFINEMENTS = 4
LEAST_PRECISION = 1 / 3  # a right guess counts as wrong if the known translations lack it
COMMON_WORDS = 10_000  # rarer words have vectors too rough to refine the mapping with


class PrecisionAtK(NamedTuple):
    """The share of held-out words with a known translation among the best one, or five."""

    words: int
    at_1: float
    at_5: float

    def __str__(self) -> str:
        return (
            f"On {self.words:,} known words that the mapping had not seen, the embeddings' first "
            f"choice is right for {self.at_1:.1%}, and one of their first five for {self.at_5:.1%}."
        )


def induce_dictionary(
    bridge: Vectors,
    language: Vectors,
    known: Iterable[Entry],
    *,
    method: Method = DEFAULT_METHOD,
    seed: int = 1,
    drop_doubtful: bool = False,
    progress: Progress = silent,
) -> tuple[list[Entry], PrecisionAtK | None]:
    """Translate every bridge word that has a vector, and measure how well.

    A fifth of the known bridge words are kept from the mapping, to measure precision on.
    The precision is None if no known word could be held out.
    """
    pairs = _rows(bridge, language, _translations(known))
    # By spelling, so that every method and every run is judged on the same words.
    hashes = np.array([zlib.crc32(bridge.words[row].encode()) for row in pairs[:, 0]], int)
    held_out = hashes % HELD_OUT_ONE_IN == 0
    mapped = _mapped(bridge, language, pairs[~held_out], method, seed, progress)
    best, cosines = nearest(*mapped, count=5, progress=progress)
    precision = _precision(best, pairs[held_out]) if held_out.any() else None
    unmeasured = "No known word is left to measure the embeddings' precision on."
    progress(Note(str(precision or unmeasured)))
    weights = cosines[:, 0]
    if drop_doubtful and precision and precision.words >= MIN_PAIRS:
        # A guess that stands out from the next one is the likelier to be right.
        is_sure = _sure(2 * weights - cosines[:, 1:2].sum(axis=1), best, pairs[held_out])
        weights = weights * is_sure
        if not is_sure.all():
            left_out = f"{(~is_sure).sum():,} of the embeddings' {len(is_sure):,} guesses"
            progress(Note(f"{left_out} are left out, since such guesses were mostly wrong."))
    entries = [
        Entry(word, language.words[row], Origin.EMBEDDINGS, round(cosine, 3))
        for word, row, cosine in zip(bridge.words, best[:, 0], weights.tolist(), strict=True)
        if cosine > 0.001 and any(map(str.isalpha, word))  # numbers and signs are copied
    ]
    return entries, precision


def _translations(known: Iterable[Entry]) -> list[tuple[str, str]]:
    pairs = []
    linked: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for entry in known:
        if entry.origin is Origin.LINKS:
            linked[entry.bridge][entry.translation] += entry.weight
        elif entry.origin in (Origin.EDIT, Origin.GLOSSES, Origin.DICTIONARY):
            pairs.append((entry.bridge, entry.translation))
    for word, counts in linked.items():
        least = MIN_SHARE_OF_LINKS * sum(counts.values())
        pairs += [(word, translation) for translation, n in counts.items() if n >= least]
    return pairs


def _rows(bridge: Vectors, language: Vectors, pairs: Iterable[tuple[str, str]]) -> Rows:
    left, right = ({word: row for row, word in enumerate(v.words)} for v in (bridge, language))
    found = {(left[word], right[other]) for word, other in pairs if word in left and other in right}
    return np.array(sorted(found), np.intp).reshape(-1, 2)


def _require(pairs: Rows, what: str, remedy: str) -> None:
    if len(pairs) < MIN_PAIRS:
        cause = f"The embeddings cannot be mapped: only {len(pairs)} {what}"
        raise InputError(f"{cause}, and it takes {MIN_PAIRS}, or better thousands. {remedy}")


def _mapped(
    bridge: Vectors, language: Vectors, seeds: Rows, method: Method, seed: int, progress: Progress
) -> tuple[Matrix, Matrix]:
    """Both sides in one space. Each refinement fits again to the surest translations so far."""
    width = max(bridge.matrix.shape[1], language.matrix.shape[1])
    sources, targets = _prepared(bridge.matrix, width), _prepared(language.matrix, width)
    fit = partial(geomm if method == "geomm" else procrustes, sources, targets)
    mapped: tuple[Matrix, Matrix]
    if method == "dema-bwe":
        from lexicon.embeddings.dema import match_densities

        alike = _rows(bridge, language, ((word, word) for word in bridge.words))
        _require(alike, "words are spelled alike in both languages", "Use geomm with a dictionary.")
        mapping = match_densities(sources, targets, alike, seed=seed, progress=progress)
        mapped, seeds = (sources @ mapping, targets), seeds[:0]
    else:
        remedy = "Add a dictionary or parallel text, and check that the vectors are not swapped."
        _require(seeds, "known translations have vectors for both words", remedy)
        mapped = fit(seeds)
    for _ in track(range(REFINEMENTS), "Refining the mapping", progress):
        surest = mutual_neighbours(*(side[:COMMON_WORDS] for side in mapped))
        mapped = fit(np.unique(np.concatenate([seeds, surest]), axis=0))
    return mapped


def _prepared(matrix: Matrix, width: int) -> Matrix:
    scaled = unit(matrix)
    return np.pad(unit(scaled - scaled.mean(axis=0)), ((0, 0), (0, width - matrix.shape[1])))


def _precision(best: Rows, pairs: Rows) -> PrecisionAtK:
    words = pairs[:, 0]
    hits = best[words] == pairs[:, 1:]
    at_1, at_5 = (len(set(words[hits[:, :k].any(axis=1)])) / len(set(words)) for k in (1, 5))
    return PrecisionAtK(len(set(words)), at_1, at_5)


def _sure(confidence: Matrix, best: Rows, held_out: Rows) -> Flags:
    """The most confident guesses, as far down as those for `held_out` words stay precise enough."""
    words = np.unique(held_out[:, 0])
    words = words[np.argsort(-confidence[words], kind="stable")]
    is_right = np.isin(words, held_out[best[held_out[:, 0], 0] == held_out[:, 1], 0])
    precise = words[is_right.cumsum() >= LEAST_PRECISION * np.arange(1, len(words) + 1)]
    if len(precise) and precise[-1] == words[-1]:
        return np.ones(len(confidence), bool)
    return np.asarray(confidence >= confidence[precise].min(initial=np.inf))
