"""The built-in sample: written pairs, and as many generated ones as are wanted."""

from itertools import chain
from random import Random

from corpus.sample.grammar import draw_pairs
from corpus.sample.notation import LinkedPair, linked_pair, rows

LABEL = (
    "A demonstration on model-written and generated sentences: "
    "its scores say nothing about real text."
)


def written_pairs() -> list[LinkedPair]:
    return [linked_pair(english, japanese) for english, japanese in rows("written.txt")]


def extended_pairs(size: int, *, seed: int = 1) -> list[LinkedPair]:
    """The written pairs shuffled in among generated ones, `size` in all.

    No sentence of either language comes twice, so slices make splits without leaks.
    """
    random = Random(seed)
    written = written_pairs()
    random.shuffle(written)
    candidates = chain(written, draw_pairs(random))
    pairs: list[LinkedPair] = []
    seen: set[str] = set()
    while len(pairs) < size:
        pair = next(candidates)
        sentences = {" ".join(pair.english).lower(), " ".join(pair.japanese)}
        if seen.isdisjoint(sentences):
            seen |= sentences
            pairs.append(pair)
    random.shuffle(pairs)
    return pairs
