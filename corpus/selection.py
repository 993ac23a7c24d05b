"""Moore-Lewis selection: the lines of a large text that are most like a sample of the domain."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import FIRST_WORD, Floats, NgramModel, encode
from corpus.progress import Progress, silent, track
from corpus.tokenise import Tokeniser

ORDER = 2
BIN_WIDTH = 0.1
_BATCH_LINES = 4096
_SHOWN_AT_THE_CUT = 10


class Scored(NamedTuple):
    score: float
    """Bits per word under the domain's model, minus those under the general one. Low is good."""
    line: int
    text: str


@dataclass(frozen=True)
class Selection:
    kept: list[Scored]
    """The best first."""
    just_missed: list[Scored]
    histogram: dict[int, int]
    """How many lines scored from `bin * BIN_WIDTH` up to the next bin."""

    def __str__(self) -> str:
        cut = f", down to a score of {self.kept[-1].score:.2f}" if self.kept else ""
        return f"kept {len(self.kept):,} of {sum(self.histogram.values()):,} lines{cut}."


class DomainModels:
    """The domain's model and two general ones.

    The pool is halved by a hash, and each line is scored by the model of the other half: a model
    that had seen the line would find it general, whatever it says. The general models are then
    fitted again without the lines that look in-domain, which would blunt the contrast.
    """

    def __init__(
        self,
        in_domain: Iterable[str],
        pool: Iterable[str],
        tokeniser: Tokeniser,
        *,
        seed: int = 1,
    ) -> None:
        self._tokeniser = tokeniser
        domain = [words for line in in_domain if (words := tokeniser.words(line))]
        counts = Counter(chain.from_iterable(domain))
        repeated = [word for word, count in counts.items() if count > 1]
        if not repeated:
            raise InputError("The in-domain sample is too small: no word occurs twice in it.")
        self._vocabulary = {word: number for number, word in enumerate(repeated, FIRST_WORD)}

        def model(sentences: Iterable[Sequence[str]]) -> NgramModel:
            return NgramModel(encode(list(sentences), self._vocabulary), len(repeated), order=ORDER)

        self._domain = model(domain)
        samples = _sample_halves(pool, len(domain), Random(seed))
        halves = [[tokeniser.words(line) for line in sample] for sample in samples]
        self._general = [model(half) for half in halves]
        self._general = [
            model(compress(sentences, self._difference(sentences, half) > 0))
            for half, sentences in enumerate(halves)
        ]

    def score(self, lines: Sequence[str]) -> Floats:
        halves = np.fromiter(map(_half, lines), np.int64, len(lines))
        scores = np.empty(len(lines))
        for half in (0, 1):
            indices = np.flatnonzero(halves == half).tolist()
            sentences = [self._tokeniser.words(lines[index]) for index in indices]
            scores[indices] = self._difference(sentences, half)
        return scores

    def _difference(self, sentences: Sequence[Sequence[str]], half: int) -> Floats:
        text = encode(sentences, self._vocabulary)
        return self._domain.cross_entropy(text) - self._general[1 - half].cross_entropy(text)


def select(
    in_domain: Iterable[str],
    pool: Callable[[], Iterable[str]],
    tokeniser: Tokeniser,
    *,
    keep: int,
    seed: int = 1,
    progress: Progress = silent,
) -> Selection:
    """Keep the `keep` best distinct lines of `pool()`, which is read twice and never held whole."""
    scorer = DomainModels(
        in_domain, track(pool(), "Sampling the text", progress), tokeniser, seed=seed
    )
    histogram: Counter[int] = Counter()
    worst_first: list[tuple[float, int, str]] = []
    held: set[str] = set()
    for scored in _scored(track(pool(), "Scoring the text", progress), scorer, histogram):
        item = (-scored.score, -scored.line, scored.text)
        full = len(worst_first) >= keep + _SHOWN_AT_THE_CUT
        if (full and item < worst_first[0]) or scored.text in held:
            continue
        held.add(scored.text)
        if full:
            held.remove(heapq.heapreplace(worst_first, item)[2])
        else:
            heapq.heappush(worst_first, item)
    best = sorted(Scored(-score, -line, text) for score, line, text in worst_first)
    return Selection(best[:keep], best[keep:], dict(sorted(histogram.items())))


def _scored(
    lines: Iterable[str], scorer: DomainModels, histogram: Counter[int]
) -> Iterator[Scored]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    while batch := list(islice(numbered, _BATCH_LINES)):
        numbers, texts = zip(*batch, strict=True)
        scores = scorer.score(texts)
        histogram.update(np.floor(scores / BIN_WIDTH).astype(int).tolist())
        yield from map(Scored, scores.tolist(), numbers, texts)


def _half(line: str) -> int:
    return crc32(line.encode()) & 1


def _sample_halves(lines: Iterable[str], size: int, random: Random) -> list[list[str]]:
    """A reservoir sample of each half."""
    samples: list[list[str]] = [[], []]
    seen = [0, 0]
    for line in filter(str.strip, lines):
        half = _half(line)
        seen[half] += 1
        if seen[half] <= size:
            samples[half].append(line)
        elif (place := int(random.random() * seen[half])) < size:
            samples[half][place] = line
    return samples
