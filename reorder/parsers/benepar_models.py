"""Finding a benepar model: a folder, or a name that is fetched on first use."""

import json
import re
from pathlib import Path

from corpus.errors import InputError
from corpus.progress import Note, Progress, Step, silent

MODEL_NAME = re.compile(r"benepar_[a-z]{2}\w*")
WEIGHTS = "benepar_model.bin"


def find_benepar_model(model: str, *, progress: Progress = silent) -> Path:
    """The folder or checkpoint file for `benepar_en3`, `benepar:FOLDER` or a plain path."""
    path = Path(model.removeprefix("benepar:")).expanduser()
    if path.is_file() or (path / WEIGHTS).is_file():
        return path
    if not MODEL_NAME.fullmatch(model):
        raise InputError(
            f"this is no benepar model. Name a folder that holds {WEIGHTS}, a checkpoint file, "
            "or a published model such as benepar_en3.",
            path,
        )
    return _installed(model) or _fetched(model, progress)


def benepar_language(model: Path) -> str:
    """German if the model's tags are, and else English."""
    try:
        if model.is_dir():
            config = json.loads((model / "config.json").read_bytes())["benepar"]
        else:
            import torch

            config = torch.load(model, map_location="meta")["config"]
        return "de" if "VVFIN" in config["tag_vocab"] else "en"
    except Exception:  # loading it for good will say what is wrong
        return "en"


def _installed(name: str) -> Path | None:
    from nltk.data import path as folders  # where benepar.download puts models

    places = (Path(folder) / "models" / name for folder in folders)
    return next((place for place in places if (place / WEIGHTS).is_file()), None)


def _fetched(name: str, progress: Progress) -> Path:
    from benepar.integrations.downloader import get_downloader
    from nltk.downloader import ErrorMessage, ProgressMessage

    progress(Note(f"Fetching the benepar model {name}. This happens once."))
    cause = f"the download holds no {WEIGHTS}"
    try:
        for message in get_downloader().incr_download(name):
            if isinstance(message, ProgressMessage):
                progress(Step(f"Fetching {name}", int(message.progress), 100))
            elif isinstance(message, ErrorMessage):
                cause = " ".join(str(message.message).split())
    except (OSError, ValueError, SyntaxError) as error:  # the last: an index that is not XML
        cause = str(error)
    if folder := _installed(name):
        return folder
    raise InputError(
        f"The benepar model {name} could not be fetched ({cause}). On a machine with internet "
        f"access run: python -c \"import benepar; benepar.download('{name}')\", copy the folder "
        f"nltk_data/models/{name} here, and name it as benepar:FOLDER. Or parse with spaCy, "
        "which is the default."
    )
