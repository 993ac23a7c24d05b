"""The pretrained engine's side of the protocol."""

import time
from dataclasses import replace
from pathlib import Path

from nmt.engine import Amount, Cost, Model, Training
from nmt.pretrained.hub import describe
from nmt.pretrained.schedule import DEV_PAIRS, MOST_VALIDATIONS, choose_schedule
from nmt.settings import Settings

FILE = "pretrained.json"

PRODUCTS_A_WEIGHT = 12
"""The time for a word trained on, in products for each weight. Measured with t5-small."""
TRANSLATING, TRANSLATING_IN_BULK = 2.5, 1
"""The work of translating a token, in tokens trained on."""
OPENING = 10.0
"""Seconds to load and store a model."""
_MATRIX = 400, 1_024, 1_024


class UntunedEngine:
    """It keeps a published model as it is."""

    file = FILE
    uses_gpu = True

    def used(self, settings: Settings) -> Settings:
        hardware = Settings(device=settings.device, precision=settings.precision)
        return replace(hardware, pretrained=settings.pretrained, beam=settings.beam)

    def train(self, training: Training, folder: Path) -> None:
        from nmt.pretrained.training import store_untuned

        store_untuned(training, folder)

    def load(self, folder: Path, settings: Settings) -> Model:
        from nmt.device import choose_device, choose_dtype
        from nmt.pretrained.model import PretrainedModel
        from nmt.pretrained.storage import load

        device = choose_device(settings.device)
        network, vocabulary = load(folder, choose_dtype(settings.precision, device))
        return PretrainedModel(network.to(device), vocabulary)

    def measure(self, settings: Settings, sentence_length: int) -> dict[str, float]:
        """The model may not be downloaded yet, so this times the products that it consists of."""
        import torch

        from nmt.device import choose_device, choose_dtype
        from nmt.pretrained.model import using_threads

        device, (rows, inner, columns), times = choose_device(settings.device), _MATRIX, []
        dtype = choose_dtype(settings.precision, device)
        left, right = (torch.ones(n, inner, device=device, dtype=dtype) for n in (rows, columns))
        with using_threads(1):
            for _ in range(10):
                started = time.perf_counter()
                (left @ right.T)[0, 0].item()  # a GPU must finish to give it
                times.append(time.perf_counter() - started)
        return {"a product": min(times) / (rows * inner * columns)}

    def cost(self, speed: dict[str, float], settings: Settings, epoch: Amount, dev: Amount) -> Cost:
        weights = describe(settings.pretrained or "").parameters
        unit = PRODUCTS_A_WEIGHT * weights * speed["a product"]
        training = OPENING + unit * self._tokens_trained(settings, epoch, dev)
        return Cost(training, unit * TRANSLATING, unit * TRANSLATING_IN_BULK)

    def _tokens_trained(self, settings: Settings, epoch: Amount, dev: Amount) -> float:
        return 0


class PretrainedEngine(UntunedEngine):
    def used(self, settings: Settings) -> Settings:
        heeded = ("preset", "epochs", "batch_tokens", "learning_rate", "label_smoothing")
        more = {name: getattr(settings, name) for name in (*heeded, "dropout", "max_length")}
        return replace(super().used(settings), **more)

    def train(self, training: Training, folder: Path) -> None:
        from nmt.pretrained.training import fine_tune

        fine_tune(training, folder)

    def _tokens_trained(self, settings: Settings, epoch: Amount, dev: Amount) -> float:
        epochs = choose_schedule(settings, epoch).epochs
        validation = 2 * dev.tokens * min(1, DEV_PAIRS / max(1, dev.pairs))
        return epochs * epoch.tokens + min(epochs, MOST_VALIDATIONS) * validation
