"""Training and searching with a tiny model, to see whether a device computes as it should.

PyTorch's kernels for Apple's GPU differ between versions of macOS, and some fail without a word.
"""

from functools import cache

import numpy as np
import torch

from nmt.engine import Search
from nmt.neural.preparation import acquainted, design_model, number_pairs
from nmt.neural.trainer import Trainer
from nmt.settings import Settings

_UPDATES = 3
_PAIRS = [([f"s{n}", f"s{n % 7}", "."], [f"t{n % 7}", f"t{n}"][n % 2 :]) for n in range(40)]
_TINY = Settings(embedding_size=16, hidden_size=16)


@cache
def agrees_with_processor(device: torch.device) -> bool:
    try:
        found = _figures(device)
    except (RuntimeError, TypeError):  # a kernel or a type of number is missing
        return False
    return np.allclose(found, _figures(torch.device("cpu")), rtol=0.01)


def _figures(device: torch.device) -> list[float]:
    """The loss of each update, and then the scores of some translations."""
    model, _ = design_model(_PAIRS, _TINY, seed=0)
    bitext = number_pairs(_PAIRS, model, longest=model.hyper.max_length)
    model = acquainted(model, bitext)
    model.network.to(device)
    trainer, batch = Trainer(model, torch.float32, bitext, map), [np.arange(len(_PAIRS))]
    losses = [trainer.update(bitext, batch, 0.01, [update])[0] for update in range(_UPDATES)]
    found = model.decode(map, [source for source, _ in _PAIRS[:3]], 1, Search(attention=True))
    return [*losses, *(best.score for [best] in found), *model.score(_PAIRS[:3])]
