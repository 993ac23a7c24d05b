"""Which target words go with each source word, known before training from shared sentences."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from nmt.neural.batches import NumberedPairs
from nmt.neural.network import Network
from nmt.neural.vocabulary import END

PARTNERS = 32
_SENTENCES_CONSULTED = 200
_LIKENESS = 0.7
"""The cosine between a source word's first embedding and that of its partners."""


class Associations(NamedTuple):
    partners: Tensor
    """A row for each source word, the closest first, filled up with END."""
    dice: Tensor
    """The coefficient of each, up to a factor for the row. It is 0 for the filling."""
    counts: Tensor
    """Of each target word."""


def associate(bitext: NumberedPairs, source_size: int, target_size: int) -> Associations:
    sources, lengths = np.asarray(bitext.sources.numbers), bitext.sources.lengths()
    counts = bitext.targets.counts(target_size)
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    ends = bitext.sources.counts(source_size).cumsum()
    partners = np.full((source_size, PARTNERS), END)
    strengths = np.zeros(partners.shape, np.float32)
    for word, found in enumerate(np.split(rows[sources.argsort(kind="stable")], ends[:-1])):
        if len(found):
            sample = found[:: -(-len(found) // _SENTENCES_CONSULTED)]
            beside = bitext.targets.table(sample.astype(np.int64))[0]
            words, together = np.unique(beside[beside != END], return_counts=True)
            dice = together / (len(found) + counts[words])
            best = np.argsort(-dice, kind="stable")[:PARTNERS]
            partners[word, : len(best)], strengths[word, : len(best)] = words[best], dice[best]
    return Associations(*map(torch.from_numpy, (partners, strengths, counts)))


@torch.no_grad()
def start_from(associations: Associations, network: Network) -> None:
    """Let an untrained network guess word for word, which a rare word would be slow to teach it.

    The embeddings of the words attended to reach the softmax directly, so a source word that
    starts near its partners proposes them.
    """
    partners, dice, counts = associations
    weights = nn.functional.normalize(dice) ** 3
    towards = nn.functional.embedding_bag(
        partners, network.target_embeddings, mode="sum", per_sample_weights=weights
    )
    network.source_embeddings.mul_((1 - _LIKENESS**2) ** 0.5)
    network.source_embeddings.add_(nn.functional.normalize(towards), alpha=_LIKENESS)
    frequencies = counts.log1p()
    network.output_bias.copy_(frequencies - frequencies.mean())
