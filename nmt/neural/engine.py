"""The neural engine's side of the protocol."""

from pathlib import Path

from nmt.engine import Amount, Cost, Model, Training
from nmt.neural.presets import choose_hyperparameters
from nmt.settings import Settings

MOST_VALIDATIONS = 12
SUBWORDS_A_WORD = 1.25
TRANSLATING, TRANSLATING_IN_BULK = 3, 1.5
"""The work of translating a token, in tokens trained on."""


class NeuralEngine:
    file = "model.safetensors"
    uses_gpu = True

    def used(self, settings: Settings) -> Settings:
        return settings

    def train(self, training: Training, folder: Path) -> None:
        from nmt.neural.training import train_network

        train_network(training, folder)

    def load(self, folder: Path, settings: Settings) -> Model:
        from nmt.neural.model import load_network

        return load_network(folder, settings)

    def measure(self, settings: Settings, sentence_length: int) -> dict[str, float]:
        from nmt.neural.speed import measure_training

        return measure_training(settings, sentence_length)

    def cost(self, speed: dict[str, float], settings: Settings, epoch: Amount, dev: Amount) -> Cost:
        hyper = choose_hyperparameters(settings, epoch)
        unit = speed["a token"] + speed["an update"] / hyper.batch_tokens
        # The time grows about as the width does, and was measured at that for little text.
        unit *= hyper.hidden_size / choose_hyperparameters(settings, Amount(1, 1)).hidden_size
        unit *= SUBWORDS_A_WORD if hyper.subwords else 1
        tokens = hyper.epochs * epoch.tokens + min(hyper.epochs, MOST_VALIDATIONS) * dev.tokens
        return Cost(unit * tokens, unit * TRANSLATING, unit * TRANSLATING_IN_BULK)
