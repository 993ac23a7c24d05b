"""Opening a trained model of any engine."""

from pathlib import Path

from corpus.errors import InputError
from nmt.combination.storage import FILE, PHRASE_BASED_FOLDER, stored_combination
from nmt.engine import Model
from nmt.engines import ENGINES
from nmt.reranking import CHANNEL_FOLDER, stored_reranker
from nmt.settings import DeviceName, Precision, Settings


def load_model(
    folder: Path, *, device: DeviceName = "auto", precision: Precision = "auto"
) -> Model:
    settings = Settings(device=device, precision=precision)
    model = _load(folder, settings)
    if (folder / FILE).exists():
        return stored_combination(model, _load(folder / PHRASE_BASED_FOLDER, settings), folder)
    if not (folder / CHANNEL_FOLDER).exists():
        return model
    return stored_reranker(model, _load(folder / CHANNEL_FOLDER, settings), folder)


def _load(folder: Path, settings: Settings) -> Model:
    for engine in ENGINES.values():
        if (folder / engine.file).is_file():
            return engine.load(folder, settings)
    files = " or ".join(dict.fromkeys(engine.file for engine in ENGINES.values()))
    raise InputError(f"holds no {files}. Name a folder that training wrote.", folder)
