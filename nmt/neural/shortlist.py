"""The target words worth trying for a sentence: the common ones, and those its words suggest."""

from typing import NamedTuple

import torch
from torch import Tensor

from nmt.neural.association import Associations
from nmt.neural.batches import Padded
from nmt.neural.vocabulary import END, UNKNOWN

COMMON = 400
SUGGESTIONS = 6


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


def learn_shortlist(associations: Associations) -> Shortlist:
    """A source word suggests its closest partners among the uncommon words."""
    partners, _, counts = associations
    commonest = counts.argsort(descending=True, stable=True)[:COMMON]
    common = torch.tensor(sorted({END, *commonest.tolist()}))
    places = torch.isin(partners, common).byte().argsort(dim=1, stable=True)[:, :SUGGESTIONS]
    suggestions = partners.gather(1, places)
    suggestions[torch.isin(suggestions, common)] = END
    suggestions[UNKNOWN, -1] = UNKNOWN
    return Shortlist(common, suggestions)
