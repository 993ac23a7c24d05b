"""Opening a trained model of any engine."""

from pathlib import Path

from corpus.errors import InputError
from nmt.engine import Model
from nmt.engines import ENGINES
from nmt.reranking import with_channel
from nmt.settings import DeviceName, Precision, Settings


def load_model(
    folder: Path, *, device: DeviceName = "auto", precision: Precision = "auto"
) -> Model:
    settings = Settings(device=device, precision=precision)
    for engine in ENGINES.values():
        if (folder / engine.file).is_file():
            return with_channel(engine.load(folder, settings), folder, settings)
    files = " or ".join(engine.file for engine in ENGINES.values())
    raise InputError(f"holds no {files}. Name a folder that training wrote.", folder)
