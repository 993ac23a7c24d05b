from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import torch

from nmt.neural.model import new_model
from nmt.neural.presets import Amount, choose_hyperparameters
from nmt.neural.vocabulary import learn_words
from nmt.settings import Settings

NETWORKS = {
    "lstm": Settings(),
    "paper": Settings(preset="paper"),
    "two layers": Settings(layers=2, embedding_size=24),
    "transformer": Settings(architecture="transformer"),
}


@pytest.fixture(autouse=True)
def _one_thread():
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def mirror():
    """Pairs of a toy language whose translation has the opposite order."""

    def pairs(count, seed=0):
        random = Random(seed)
        rows = (random.sample(range(12), random.randint(2, 5)) for _ in range(count))
        return [([f"s{n}" for n in row], [f"t{n}" for n in reversed(row)]) for row in rows]

    return pairs


@pytest.fixture(params=NETWORKS)
def untrained(request):
    """A small fp32 model of each kind, with 200 words a side and strong, random opinions."""
    hyper = choose_hyperparameters(
        replace(NETWORKS[request.param], hidden_size=16), Amount(10, 100)
    )
    hyper = replace(hyper, embedding_size=NETWORKS[request.param].embedding_size or 16)
    words = learn_words(Counter(f"w{n}" for n in range(198)), 200, drop_rare=False)
    model = new_model(hyper, words, words, seed=3)
    with torch.no_grad():
        for parameter in model.network.parameters():
            parameter *= 3
    model.network.eval()
    return model
