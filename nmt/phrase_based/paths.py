"""Reading translations out of the arcs that a search leaves."""

from itertools import pairwise

import numpy as np

from corpus.ngrams import Floats, Integers
from nmt.phrase_based.features import (
    JUMPS,
    LANGUAGE_MODEL,
    PHRASE,
    STARTING_WEIGHTS,
    TO_NEXT,
    TO_PREVIOUS,
    orientation,
)
from nmt.phrase_based.search import Arcs
from nmt.phrase_based.table import PhraseTable

_RIVAL_SKEW = 3  # the higher, the more often a drawn path keeps to the better arcs


def trace(arcs: Arcs, best: Integers, count: int, random: np.random.Generator) -> Integers:
    """Arcs by [sentence, path, step], after as many empty arcs as make all paths equally long.

    A sentence's first path is its best. The others turn off to rival arcs by chance.
    """
    current, steps = np.repeat(best[:, None], count, axis=1), []
    while (current >= len(best)).any():
        chances = random.random(current.shape) ** _RIVAL_SKEW * (np.arange(count) > 0)
        current = current + (chances * arcs.rivals[current]).astype(np.int64)
        steps.append(current)
        current = arcs.parent[current]
    return np.stack([current, *reversed(steps)], axis=-1)


def path_features(arcs: Arcs, paths: Integers, table: PhraseTable) -> Floats:
    """By [sentence, path, feature]."""
    totals = np.zeros((*paths.shape[:2], len(STARTING_WEIGHTS)))
    for before, after in pairwise(np.moveaxis(paths, -1, 0)):
        real = after >= len(paths)
        before, after = before[real], after[real]
        start, previous_end = arcs.start[after], arcs.end[before]
        lie = np.eye(3)[orientation(arcs.start[before], previous_end, start, arcs.end[after])]
        own, previous = table.features[arcs.entry[after]], table.features[arcs.entry[before]]
        step = np.empty((len(after), totals.shape[-1]))
        step[:, PHRASE] = own[:, PHRASE]
        step[:, TO_PREVIOUS] = own[:, TO_PREVIOUS] * lie
        step[:, TO_NEXT] = previous[:, TO_NEXT] * lie
        step[:, LANGUAGE_MODEL] = arcs.fluency[after]
        step[:, JUMPS] = np.abs(start - previous_end)
        totals[real] += step
    return totals
