"""Training data as a stream: what each epoch holds, drawn from weighted sources."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from corpus.errors import InputError
from corpus.ngrams import Pair

Examples = Callable[[int, int], Iterable[Pair]]
"""From a seed and an epoch to that epoch's pairs, in any order but the same at every call."""

MAX_WEIGHT = 1_000


@dataclass(frozen=True)
class Source:
    examples: Examples
    weight: float = 1
    """How often a pair occurs in an epoch: 5 is five times, 0.5 a fresh half of the pairs."""
    tag: str | None = None
    """A word put before each source sentence, so that the model can tell where it came from."""

    def __post_init__(self) -> None:
        if not 0 <= self.weight <= MAX_WEIGHT:
            raise InputError(f"A weight is {self.weight}. Set it between 0 and {MAX_WEIGHT:,}.")


def fixed(pairs: Sequence[Pair]) -> Examples:
    return lambda seed, epoch: pairs


def mix(*sources: Source) -> Examples:
    def examples(seed: int, epoch: int) -> Iterator[Pair]:
        random = Random(f"mix {seed} {epoch}")
        for source in sources:
            chance, times = math.modf(source.weight)
            for words, translation in source.examples(seed, epoch):
                tagged = [source.tag, *words] if source.tag and words else words
                yield from [(tagged, translation)] * (int(times) + (random.random() < chance))

    return examples


def joined(examples: Examples, lengths: Sequence[int]) -> Examples:
    """Half of the pairs are strung together, until their sources are about as long as `lengths`.

    A model that has seen only short sentences stops halfway through a long one.
    """

    def strung(seed: int, epoch: int) -> Iterator[Pair]:
        random, pairs = Random(f"join {seed} {epoch}"), [*filter(all, examples(seed, epoch))]
        random.shuffle(pairs)
        yield from pairs[::2]
        rest = pairs[1::2]
        while rest:
            (source, target), wanted = rest.pop(), random.choice(lengths)
            while rest and len(source) + len(rest[-1][0]) / 2 < wanted:
                more = rest.pop()
                source, target = [*source, *more[0]], [*target, *more[1]]
            yield source, target

    return strung
