import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy
from torch.testing import assert_close

from nmt.neural.batches import NumberedPairs, NumberedSentences
from nmt.neural.dropout import Dropout, seed_dropout
from nmt.neural.linear import LateWeightGradient, OneDnnLinear
from nmt.neural.loss import SampledWords, draw_candidates, gradients, token_losses
from nmt.neural.optimiser import Optimiser

BITEXT = NumberedPairs(
    NumberedSentences([[5, 6, 7], [8], [9, 5]]),
    NumberedSentences([[4, 0], [7, 7, 9, 0], [3, 2, 0]]),
)
SOURCE, TARGET = BITEXT.padded(np.arange(3), torch.device("cpu"))
WANTED = TARGET.numbers[TARGET.real]


def logits(network):
    outputs = network(SOURCE, TARGET)[0][TARGET.real]
    return outputs @ network.target_embeddings.T + network.output_bias


def assert_gradients(found, loss, network):
    for ours, theirs in zip(found, torch.autograd.grad(loss, network.parameters()), strict=True):
        assert_close(ours.to_dense(), theirs.to_dense(), atol=2e-3, rtol=1e-3)


@pytest.mark.parametrize("smoothing", [0, 0.2])
def test_the_fused_loss_agrees_with_autograd(untrained, smoothing):
    network = untrained.network
    loss, found = gradients(network, SOURCE, TARGET, smoothing=smoothing)

    plain = cross_entropy(logits(network), WANTED, reduction="sum").item()
    assert loss == pytest.approx(plain, rel=1e-4)
    assert token_losses(network, SOURCE, TARGET).sum().item() == pytest.approx(plain, rel=1e-4)
    smoothed = cross_entropy(logits(network), WANTED, reduction="sum", label_smoothing=smoothing)
    assert_gradients(found, smoothed, network)


def test_the_sampled_loss_agrees_with_autograd(untrained):
    words = torch.tensor([0, 2, 3, 4, 7, 9, 50, 120])
    stands_for = torch.tensor([1.0, 1, 1, 1, 1, 1, 44, 150])
    candidates = SampledWords(words, stands_for.log())
    _, found = gradients(untrained.network, SOURCE, TARGET, smoothing=0.2, candidates=candidates)

    wanted = 0.8 * (WANTED[:, None] == words) + 0.2 * stands_for / 200
    sampled = logits(untrained.network)[:, words] + stands_for.log()
    assert_gradients(found, cross_entropy(sampled, wanted, reduction="sum"), untrained.network)


def test_candidates_hold_the_wanted_words_and_stand_for_all_on_average():
    random = np.random.default_rng(0)
    appeal, seen = 1 / np.sqrt(np.arange(1, 101)), np.zeros(100)
    for _ in range(2_000):
        words, boosts = draw_candidates(torch.tensor([90, 3, 90]), appeal, 30, random)
        assert len(words) == 30
        assert boosts[(words == 90) | (words == 3)].tolist() == [0, 0]
        seen[words] += boosts.exp().numpy()
    assert seen / 2_000 == pytest.approx(np.ones(100), abs=0.2)
    assert draw_candidates(torch.tensor([3]), appeal, 90, random) is None


def test_the_late_weight_gradient_agrees_with_autograd():
    torch.manual_seed(0)
    sums, weight = torch.randn(2, 5, 3, requires_grad=True), torch.randn(3, 3, requires_grad=True)

    def recur(steps, matrix, rows):
        state = torch.ones(2, 3)
        for step in steps.unbind(1):
            rows.append(state.detach())
            state = (step + state @ matrix.T).tanh()
        return torch.autograd.grad(state.sum(), [sums, weight])

    late = LateWeightGradient.apply(sums, weight, rows := [])
    assert_close(recur(late, weight.detach(), rows), recur(sums, weight, []))


def test_the_network_has_the_gradient_that_small_changes_show(untrained):
    network = untrained.network.double()
    _, found = gradients(network, SOURCE, TARGET, smoothing=0)
    torch.manual_seed(0)
    for parameter, gradient in zip(network.parameters(), found, strict=True):
        change, losses = torch.randn_like(parameter) * 1e-6, []
        with torch.no_grad():
            for sign in (1, -2):
                parameter += sign * change
                losses.append(cross_entropy(logits(network), WANTED, reduction="sum").item())
            parameter += change
        expected = 2 * (gradient.to_dense() * change).sum().item()
        assert losses[0] - losses[1] == pytest.approx(expected, rel=1e-3, abs=1e-9)


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")
@pytest.mark.parametrize("with_bias", [True, False])
def test_the_onednn_product_agrees_with_autograd(with_bias):
    torch.manual_seed(0)
    rows, weight, bias = (torch.randn(s, requires_grad=True) for s in [(3, 4, 5), (6, 5), (6,)])
    inputs, bias = ([rows, weight, bias], bias) if with_bias else ([rows, weight], None)
    ours = OneDnnLinear.apply(rows.transpose(0, 1), weight, bias)
    theirs = torch.nn.functional.linear(rows.transpose(0, 1), weight, bias)
    assert_close(ours, theirs)
    assert_close(*(torch.autograd.grad(each.sin().sum(), inputs) for each in (ours, theirs)))


def test_the_optimiser_is_adamw_on_the_clipped_mean_gradient(untrained):
    network, hyper = untrained.network, untrained.hyper
    copies = [parameter.detach().clone() for parameter in network.parameters()]
    optimiser = Optimiser(network, hyper, torch.float32)
    moments = [[0, 0] for _ in copies]
    for step, size in enumerate([1, 1_000, 1], 1):  # the second is clipped
        found = [g * size for g in gradients(network, SOURCE, TARGET, smoothing=0)[1]]
        means = [2 * gradient.to_dense() / hyper.batch_tokens for gradient in found]
        factor = min(1, hyper.clip / torch.cat([mean.flatten() for mean in means]).norm())
        optimiser.step([found, found], 0.01, map)
        for copy, mean, moment in zip(copies, means, moments, strict=True):
            moment[0] = 0.9 * moment[0] + 0.1 * mean * factor
            moment[1] = 0.998 * moment[1] + 0.002 * (mean * factor) ** 2
            change = moment[0] / (1 - 0.9**step) / ((moment[1] / (1 - 0.998**step)).sqrt() + 1e-8)
            copy -= 0.01 * (change + hyper.weight_decay * copy)
    assert_close([p.detach() for p in network.parameters()], copies, atol=1e-3, rtol=0)


def test_dropout_keeps_the_mean_and_follows_its_seed_alone():
    def masks(dropout):
        seed_dropout(np.random.default_rng(1))
        return dropout(torch.ones(100, 100)), dropout(torch.ones(100, 100))

    first, second = masks(dropout := Dropout(0.25))
    assert (first == 0).float().mean() == pytest.approx(0.25, abs=0.02)
    assert first.mean() == pytest.approx(1, abs=0.03)
    assert not first.equal(second)
    dropout(torch.ones(500_000))  # makes the stock grow
    assert_close(masks(dropout), (first, second))
    assert dropout.eval()(torch.ones(9)).tolist() == [1] * 9
