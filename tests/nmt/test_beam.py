from itertools import pairwise
from random import Random

import numpy as np
import pytest
import torch

from nmt.neural.batches import NumberedSentences
from nmt.neural.beam import BeamSearch
from nmt.neural.shortlist import Shortlist
from nmt.neural.vocabulary import END


def padded(*sentences):
    return NumberedSentences(sentences).padded(np.arange(len(sentences)), torch.device("cpu"))


def next_words(network, source, prefix, allowed=range(200)):
    """By the training path, from scratch: no state, no padding, no other sentence."""
    output = network(padded(source), padded([*prefix, END]))[0][0, len(prefix)]
    logits = network.target_embeddings @ output + network.output_bias
    logits[[word not in allowed for word in range(200)]] = -torch.inf
    return logits.log_softmax(0).tolist()


def plain_search(network, source, limit, beam, allowed=range(200), repeat=1):
    def penalty(prefix, word):
        return np.log(repeat) * [*pairwise(prefix)].count((*prefix[-1:], word))

    live, best = [(0.0, [])], (-np.inf, [])
    for length in range(1, limit + 1):
        candidates = [
            (score + gain + penalty(prefix, word), [*prefix, word])
            for score, prefix in live
            for word, gain in enumerate(next_words(network, source, prefix, allowed))
            if word != END or length > 1
        ]
        kept = sorted(candidates, reverse=True)[:beam]
        ended = [
            (score / length, words) for score, words in kept if END in words or length == limit
        ]
        best = max([best, *ended])
        live = [(score, words) for score, words in kept if words[-1] != END]
        if not live or live[0][0] / (length + 2) <= best[0]:
            break
    return best[0], [word for word in best[1] if word != END]


@pytest.mark.parametrize(("beam", "repeat"), [(1, 1), (1, 0.1), (5, 0.4)])
@torch.inference_mode()
def test_batched_search_equals_a_plain_one_sentence_search(untrained, beam, repeat):
    network, random = untrained.network, Random(beam)
    sources = [random.choices(range(2, 200), k=random.randint(1, 9)) for _ in range(10)]
    limits = [random.randint(1, 9) for _ in sources]
    # Make END a close rival, so that some sentences end by themselves and others are cut off.
    first = np.array([next_words(network, source, [5]) for source in sources])
    network.output_bias[END] += float(np.median(first.max(1) - first[:, END]))

    found = BeamSearch(network, beam, repeat=repeat)(padded(*sources), torch.tensor(limits))

    for source, limit, [hypothesis] in zip(sources, limits, found, strict=True):
        score, words = plain_search(network, source, limit, beam, repeat=repeat)
        assert hypothesis.numbers == words
        assert hypothesis.score == pytest.approx(score, abs=1e-4)
    cut_off = {len(each.numbers) == limit for [each], limit in zip(found, limits, strict=True)}
    assert cut_off == {True, False}


@torch.inference_mode()
def test_a_beam_wider_than_the_blocks_of_the_vocabulary(untrained):
    [[found]] = BeamSearch(untrained.network, 30)(padded([4, 5]), torch.tensor([2]))
    assert found.numbers == plain_search(untrained.network, [4, 5], 2, 30)[1]


@torch.inference_mode()
def test_each_sentence_searches_its_own_shortlist_only(untrained):
    suggestions = torch.arange(200)[:, None] * torch.tensor([1, 3, 7]) % 200
    search = BeamSearch(untrained.network, 5, Shortlist(torch.arange(9), suggestions))
    sources = [[20, 31, 42], [53], [64, 75]]
    found = search(padded(*sources), torch.tensor([4, 4, 4]))
    for source, [hypothesis] in zip(sources, found, strict=True):
        allowed = {*range(9), *suggestions[source].flatten().tolist()}
        score, words = plain_search(untrained.network, source, 4, 5, allowed)
        assert (hypothesis.numbers, hypothesis.score) == (words, pytest.approx(score, abs=1e-4))


def test_a_model_that_loves_one_word_is_made_to_move_on(untrained):
    with torch.no_grad():
        untrained.network.output_bias[7] += 60
        untrained.network.output_bias[END] -= 100
    source, limits = padded([4, 5]), torch.tensor([6])
    [[plain]] = BeamSearch(untrained.network, 1)(source, limits)
    [[varied]] = BeamSearch(untrained.network, 1, repeat=0)(source, limits)
    assert plain.numbers == [7] * 6
    assert varied.numbers[:2] == [7, 7] != varied.numbers[1:3]
