"""Training and translating on a real GPU. Without one, these are skipped."""

import warnings
from dataclasses import replace

import pytest

from nmt.model import load_model
from nmt.settings import Settings
from nmt.stream import fixed
from nmt.training import train
from runtime.gpus import usable_gpus

pytestmark = pytest.mark.skipif(not usable_gpus(), reason="needs a GPU")

SMALL = Settings(hidden_size=64, batch_tokens=200, epochs=12, learning_rate=0.005, dropout=0.05)
KINDS = {
    "lstm": SMALL,
    "fp32": replace(SMALL, precision="fp32"),
    "paper": replace(SMALL, preset="paper", embedding_size=64),
    "transformer": replace(SMALL, architecture="transformer"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_learns_without_warnings_and_also_translates_on_the_cpu(tmp_path, mirror, kind):
    sources, references = zip(*mirror(50, seed=2), strict=True)
    with warnings.catch_warnings(action="error"):
        train(fixed(mirror(1500)), mirror(30, seed=1), tmp_path, KINDS[kind])
        for device in ("cuda", "cpu"):
            model = load_model(tmp_path, device=device)
            assert model.device.type == device
            found = model.translate(sources, attention=True)
            assert sum(a.tokens == b for a, b in zip(found, references, strict=True)) >= 40


def test_a_stopped_training_resumes_to_the_same_model(tmp_path, mirror, monkeypatch):
    monkeypatch.setattr("nmt.neural.loop.SECONDS_BETWEEN_CHECKPOINTS", 0)
    pairs, dev, settings = mirror(200), mirror(20, seed=1), replace(SMALL, epochs=4)

    def stopping(seed, epoch):
        if epoch == 2:
            raise KeyboardInterrupt
        return pairs

    train(fixed(pairs), dev, tmp_path / "whole", settings)
    with pytest.raises(KeyboardInterrupt):
        train(stopping, dev, tmp_path / "broken", settings)
    train(fixed(pairs), dev, tmp_path / "broken", settings)
    whole, broken = (tmp_path / name / "model.safetensors" for name in ("whole", "broken"))
    assert whole.read_bytes() == broken.read_bytes()
