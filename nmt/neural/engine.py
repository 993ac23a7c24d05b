"""The neural engine's side of the protocol."""

from pathlib import Path

from nmt.engine import Model, Training
from nmt.settings import Settings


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
