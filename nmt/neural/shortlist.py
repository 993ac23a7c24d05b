"""The target words worth trying for a sentence: the common ones, and those its words suggest."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nmt.neural.batches import NumberedPairs, Padded
from nmt.neural.vocabulary import END, UNKNOWN

COMMON = 400
SUGGESTIONS = 6
_SENTENCES_CONSULTED = 200


class Shortlist(NamedTuple):
    common: Tensor
    suggestions: Tensor
    """A row for each source word, filled up with END."""

    def allowed(self, source: Padded, vocabulary: int) -> Tensor:
        """For each sentence and target word, whether the search may use it."""
        table = torch.zeros(len(source.real), vocabulary, dtype=torch.bool)
        table[:, self.common] = True
        table.scatter_(1, self.suggestions[source.numbers.cpu()].flatten(1), True)
        return table.to(source.real.device)


def learn_shortlist(bitext: NumberedPairs, source_size: int, target_size: int) -> Shortlist:
    """A source word suggests the uncommon words that share most sentences with it, by Dice."""
    sources, lengths = np.asarray(bitext.sources.numbers), bitext.sources.lengths()
    counts = bitext.targets.counts(target_size)
    common = np.union1d(np.argsort(-counts, kind="stable")[:COMMON], [END])
    uncommon = np.isin(range(target_size), common, invert=True)
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    ends = bitext.sources.counts(source_size).cumsum()
    suggestions = np.full((source_size, SUGGESTIONS), END)
    for word, found in enumerate(np.split(rows[sources.argsort(kind="stable")], ends[:-1])):
        if len(found):
            sample = found[:: -(-len(found) // _SENTENCES_CONSULTED)]
            beside = bitext.targets.table(sample.astype(np.int64))[0]
            words, together = np.unique(beside[uncommon[beside]], return_counts=True)
            dice = together / (len(found) + counts[words])
            best = words[np.argsort(-dice, kind="stable")[:SUGGESTIONS]]
            suggestions[word, : len(best)] = best
    suggestions[UNKNOWN, -1] = UNKNOWN
    return Shortlist(torch.from_numpy(common), torch.from_numpy(suggestions))
