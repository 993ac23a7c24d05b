"""From what the search found to words, with unknown ones replaced through attention."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nmt.engine import Lookup
from nmt.neural.batches import NumberedSentences, Padded
from nmt.neural.beam import Hypothesis
from nmt.neural.network import Network
from nmt.neural.vocabulary import END

AttentionWeights = NDArray[np.float32]
Spelt = list[tuple[str | None, int]]
"""As a vocabulary decodes: each word, or None if it is unknown, with its number of subwords."""


def recover_attention(
    network: Network, source: Padded, found: Sequence[Hypothesis], rows: list[int]
) -> dict[int, AttentionWeights]:
    """The search keeps no attention: a second pass gives it for the few `rows` that need it."""
    if not rows:
        return {}
    targets = NumberedSentences([*found[row].numbers, END] for row in rows)
    target = targets.padded(np.arange(len(rows)), source.real.device)
    weights = network(Padded(source.numbers[rows], source.real[rows]), target)[1]
    return dict(zip(rows, weights.float().cpu().numpy(), strict=True))


def between_words(
    weights: AttentionWeights, spelt: Spelt, source_widths: list[int]
) -> AttentionWeights:
    """Join subwords: sum over those of a source word, average over those of a target word."""
    heights = [height for _, height in spelt]
    weights = weights[: sum(heights), : sum(source_widths)]
    for axis, sizes in enumerate((heights, source_widths)):
        weights = np.add.reduceat(weights, np.cumsum([0, *sizes[:-1]]), axis)
    weights /= weights.sum(1, keepdims=True)
    return weights


def replace_unknown(
    spelt: Spelt, sentence: Sequence[str], weights: AttentionWeights, lookup: Lookup | None
) -> tuple[list[str], AttentionWeights]:
    """An unknown word becomes the `lookup` of the source word attended to, or else that word."""
    originals = (sentence[place] for place in weights.argmax(1))
    phrases = [
        [word] if word else ((lookup and lookup(original)) or original).split()
        for (word, _), original in zip(spelt, originals, strict=True)
    ]
    tokens = [word for phrase in phrases for word in phrase]
    return tokens, weights.repeat(list(map(len, phrases)), 0)
