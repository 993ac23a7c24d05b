"""DeMa-BWE (Zhou et al. 2019): mapping without a dictionary, by matching densities.

Each language is a mixture of Gaussians, one on each word. A linear map in each direction learns to
make the other language's vectors likely under it, held in place by words that are spelled alike.
"""

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from corpus.progress import Progress, silent, track
from lexicon.embeddings.csls import Matrix, Rows
from lexicon.embeddings.mappings import best_rotation

WORDS = 20_000
BATCH = 512  # drawn with a chance that falls as the root of the rank
VARIANCES = 0.015, 0.02
RANK_TEMPERATURE = 2
ROUND_TRIP_WEIGHT = 0.5
SAME_SPELLING_WEIGHT = 10
LEARNING_RATE = 0.003
STEPS = 150


def match_densities(
    sources: Matrix, targets: Matrix, alike: Rows, *, seed: int = 1, progress: Progress = silent
) -> Matrix:
    """The linear map of sources onto targets. Rows must run from common words to rare ones."""
    random = torch.Generator().manual_seed(seed)
    spaces = [torch.tensor(side[:WORDS]) for side in (sources, targets)]
    anchors = [torch.tensor(sources[alike[:, 0]]), torch.tensor(targets[alike[:, 1]])]
    # The paper starts at random and takes 150,000 steps on a GPU. A warm start needs far fewer.
    start = torch.tensor(best_rotation(sources, targets, alike))
    maps = [start.clone().requires_grad_(), start.T.clone().requires_grad_()]
    optimiser = torch.optim.Adam(maps, lr=LEARNING_RATE)
    for _ in track(range(STEPS), "Matching densities", progress):
        optimiser.zero_grad()
        for here, there in ((0, 1), (1, 0)):
            rows = torch.multinomial(_ranks(spaces[here]) ** -0.5, BATCH, True, generator=random)
            words = spaces[here][rows]
            noised = words + torch.randn(words.shape, generator=random) * VARIANCES[here] ** 0.5
            mapped = noised @ maps[here]
            loss = (
                _unlikelihood(mapped, rows + 1, spaces[there], VARIANCES[there])
                - torch.linalg.slogdet(maps[here]).logabsdet
                + ROUND_TRIP_WEIGHT * _apart(mapped @ maps[there], words)
                + SAME_SPELLING_WEIGHT * _apart(anchors[here] @ maps[here], anchors[there])
            )
            loss.backward()
        optimiser.step()
    return maps[0].detach().numpy()


def _ranks(space: Tensor) -> Tensor:
    return torch.arange(1.0, len(space) + 1)


def _apart(these: Tensor, those: Tensor) -> Tensor:
    return 1 - cosine_similarity(these, those).mean()


def _unlikelihood(points: Tensor, ranks: Tensor, centres: Tensor, variance: float) -> Tensor:
    """Has the gradient of the mixture's negative log-likelihood, which pulls each point to the
    mean of the centres that may have produced it. Centres of like frequency weigh more."""
    with torch.no_grad():
        logits = (ranks.log()[:, None] - _ranks(centres).log()).abs_()
        # The centres have unit length, so their distances differ only in this product.
        logits.addmm_(points, centres.T, beta=-1 / RANK_TEMPERATURE, alpha=1 / variance)
        expected = logits.softmax(dim=1) @ centres
    return (points - expected).square().sum(dim=1).mean() / (2 * variance)
