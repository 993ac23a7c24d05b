"""What is suspect in a translation, in words for its reader."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from math import sqrt

import numpy as np

from experiment.postediting.real_pairs import RealPairs
from experiment.postediting.signs import letters
from lexicon.lexicon import Lexicon

UNKNOWN, UNTRANSLATED = "Unknown words", "Left untranslated"
SHORT, LONG = "Unusually short translation", "Unusually long translation"
LONG_SOURCE = "Longer than nearly all the real pairs"

_USUAL = 2, 98  # percentiles of the real pairs


class Flagger:
    def __init__(self, pairs: RealPairs, lexicon: Lexicon) -> None:
        self._pairs, self._look_up = pairs, cache(lexicon.to_bridge)
        sources, targets = (np.array([*map(letters, s)]) for s in (pairs.sources, pairs.targets))
        self._ratio = targets.sum() / sources.sum()
        self._least, self._most = np.percentile([*map(self._excess, sources, targets)], _USUAL)
        self._longest = 1.25 * np.percentile(sources, 99)

    def flags(
        self, source: Sequence[str], found: Sequence[str], names: Container[str]
    ) -> list[str]:
        """All are folded. The source's `names` are rightly new, and rightly copied."""
        pairs = self._pairs
        words = [word for word in source if word not in names and any(map(str.isalpha, word))]
        unknown = (w for w in words if w not in pairs.source_words and not self._look_up(w))
        copied = (w for w in words if w in found and w not in pairs.target_words)
        excess = self._excess(letters(source), letters(found))
        flags = [
            _listed(UNKNOWN, unknown),
            _listed(UNTRANSLATED, (word for word in copied if self._look_up(word) != word)),
            SHORT if excess < self._least else LONG if excess > self._most else "",
            LONG_SOURCE if letters(source) > self._longest else "",
        ]
        return list(filter(None, flags))

    def _excess(self, source: int, target: int) -> float:
        """As in Gale and Church's model, lengths differ more where sentences are longer."""
        return float(target - self._ratio * source) / sqrt(source + 1)


def _listed(label: str, words: Iterable[str]) -> str:
    listed = ", ".join(dict.fromkeys(words))
    return listed and f"{label}: {listed}"
