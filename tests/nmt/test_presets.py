import pytest

from corpus.errors import InputError
from nmt.curve import Point, best_point
from nmt.neural.presets import Amount, choose_hyperparameters
from nmt.neural.schedule import learning_rate, out_of_patience
from nmt.settings import Settings

SMALL, LARGE = Amount(3_000, 27_000), Amount(400_000, 10_000_000)


def curve(*scores):
    return [Point(n, 0, 0, 0, 0, loss, bleu) for n, (bleu, loss) in enumerate(scores, 1)]


def test_the_paper_preset_is_the_published_one():
    hyper = choose_hyperparameters(Settings(preset="paper"), SMALL)
    assert (hyper.embedding_size, hyper.hidden_size, hyper.layers) == (300, 256, 1)
    assert (hyper.dropout, hyper.learning_rate, hyper.beam) == (0.2, 0.001, 5)
    assert hyper.feed_context
    assert hyper.batch_tokens == 64 * 9


def test_less_data_gets_more_epochs_and_smaller_batches_unless_the_user_says():
    small, large = (choose_hyperparameters(Settings(), amount) for amount in (SMALL, LARGE))
    assert small.epochs > large.epochs
    assert small.batch_tokens < large.batch_tokens
    own = choose_hyperparameters(Settings(epochs=3, dropout=0), SMALL)
    assert (own.epochs, own.dropout, own.batch_tokens) == (3, 0, small.batch_tokens)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"preset": "quik"}, "Did you mean 'quick'"),
        ({"dropout": float("nan")}, "dropout is nan"),
        ({"hidden_size": 100}, "multiple of 8"),
        ({"architecture": "transformer", "feed_context": True}, "Only an LSTM"),
        ({"architecture": "transformer", "embedding_size": 64}, "hidden_size"),
    ],
)
def test_impossible_settings_are_explained(settings, message):
    with pytest.raises(InputError, match=message):
        Settings(**settings)


def test_the_paper_halves_its_rate_after_three_misses():
    hyper = choose_hyperparameters(Settings(preset="paper"), SMALL)
    rates = [learning_rate(hyper, 0.5, curve(*[(9, 2)] * count)) for count in (0, 3, 4, 7)]
    assert rates == [0.001, 0.001, 0.0005, 0.00025]


def test_patience_runs_out_only_if_neither_bleu_nor_loss_improves():
    hyper = choose_hyperparameters(Settings(patience=2), SMALL)
    assert not out_of_patience(hyper, curve((0, 5), (0, 4), (0, 3)))
    assert not out_of_patience(hyper, curve((7, 2), (8, 3), (9, 4)))
    assert out_of_patience(hyper, curve((9, 2), (8, 3), (9, 2)))
    assert best_point(curve((8, 1), (9, 3), (9, 2), (7, 1))).epoch == 3
