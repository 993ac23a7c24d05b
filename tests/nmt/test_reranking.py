import pytest
import torch

from corpus.errors import InputError
from nmt.engine import Search
from nmt.model import load_model
from nmt.neural.model import save_model
from nmt.reranking import CHANNEL_FOLDER, WEIGHTS_FILE, Reranker

SENTENCES = [[f"w{n * step % 190}" for n in range(1, 2 + step % 3)] for step in range(3, 15)]


@pytest.fixture
def model(untrained):
    """Its translations end by themselves, at various lengths."""
    with torch.no_grad():
        untrained.network.output_bias[0] += 6
        untrained.network.output_bias[1] -= 100
    return untrained


def words(translations):
    return [each.tokens for each in translations]


def test_candidates_differ_and_come_best_first_with_their_true_scores(model):
    found = model.decode(map, SENTENCES, 4, Search(beam=6, reranked=True), repeat=1)
    assert max(map(len, found)) == 4
    for sentence, own in zip(SENTENCES, found, strict=True):
        assert len({tuple(each.tokens) for each in own}) == len(own)
        means = [each.score / (len(each.tokens) + 1) for each in own]
        assert means == sorted(means, reverse=True)
        ended = [each for each in own if len(each.tokens) < 3 * len(sentence) + 10]
        if ended:
            totals = model.score([(sentence, each.tokens) for each in ended])
            assert totals == pytest.approx([each.score for each in ended], abs=1e-3)


def test_the_channel_chooses_the_candidate_that_best_explains_the_source(model):
    chosen = Reranker(model, model, (0, 1, 0), beam=5).translate(SENTENCES)
    found = model.candidates(SENTENCES, 5, Search(beam=5, reranked=True))
    for sentence, translation, own in zip(SENTENCES, chosen, found, strict=True):
        backward = model.score([(each.tokens, sentence) for each in own])
        assert translation.tokens == own[backward.argmax()].tokens
    assert words(chosen) != words(own[0] for own in found)


def test_tuning_learns_to_trust_a_channel_that_picks_the_references(model):
    references = words(Reranker(model, model, (0, 1, 0), beam=5).translate(SENTENCES))
    reranker = Reranker(model, model, (0.1, 0, 0), beam=5)
    tuned, _ = reranker.tuned(list(zip(SENTENCES, references, strict=True)), Search())

    def right(chooser):
        return sum(map(list.__eq__, words(chooser.translate(SENTENCES)), references))

    assert right(tuned) > right(reranker)


def test_dev_is_translated_with_weights_that_never_saw_its_references(model):
    """Of one sentence alone, nothing is left to tune on."""
    untuned = Reranker(model, model, (0.01, 0, 0), beam=5)
    dev = max(SENTENCES, key=lambda each: len(untuned.translate([each])[0].tokens))
    [usual, *_, reference] = words(untuned.candidates([dev], 5, Search())[0])
    tuned, translations = untuned.tuned([(dev, reference)], Search())
    assert words(translations) == [usual] != words(tuned.translate([dev]))


def test_an_empty_line_stays_empty_and_attention_fits_the_choice(model):
    empty, full = Reranker(model, model, beam=3).translate([[], ["w1", "w2"]], attention=True)
    assert empty.tokens == []
    assert [len(row) for row in full.attention] == [2] * len(full.tokens)


def test_a_saved_reranker_translates_alike_and_damage_is_named(model, tmp_path):
    reranker = Reranker(model, model, (1, 0.7, 2), beam=3)
    save_model(model, tmp_path)
    save_model(model, tmp_path / CHANNEL_FOLDER)
    reranker.save_weights(tmp_path)
    loaded = load_model(tmp_path, precision="fp32")
    assert words(loaded.translate(SENTENCES)) == words(reranker.translate(SENTENCES))

    next(tmp_path.rglob(WEIGHTS_FILE)).write_bytes(b"cut")
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path)


def test_asking_for_more_candidates_does_not_change_the_translation(model):
    firsts = (own[0] for own in model.candidates(SENTENCES, 8, Search()))
    assert words(firsts) == words(model.translate(SENTENCES))
