"""Finding a spaCy model: a folder, an installed package, or a download on first use."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.errors import InputError
from corpus.progress import Note, Progress, silent

VERSION = "3.8.0"
CHECKSUMS = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "en_core_web_md": "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    "de_core_news_sm": "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
}
MODEL_NAME = re.compile(r"[a-z]{2,3}_[a-z]+_[a-z]+_(sm|md|lg|trf)")


def find_model(model: str, *, progress: Progress = silent) -> Path:
    """The folder that `spacy.load` reads."""
    if folder := _data_in(Path(model)) or _installed(model):
        return folder
    if not MODEL_NAME.fullmatch(model):
        raise InputError(
            f"'{model}' is no parser. Name a spaCy model such as en_core_web_sm, a benepar model "
            "such as benepar_en3, a spaCy model's folder, or benepar:FOLDER."
        )
    folder = _downloads() / f"{model}-{VERSION}"
    if not folder.is_dir():
        progress(Note(f"Fetching the spaCy model {model}. This happens once."))
        _download(model, folder)
    return folder


def model_language(folder: Path) -> str:
    return str(json.loads((folder / "meta.json").read_bytes())["lang"])


def model_stamp(folder: Path) -> str:
    """Changes whenever the model does, without reading hundreds of megabytes."""
    files = sorted(file for file in (folder, *folder.rglob("*")) if file.is_file())
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return f"{folder.name} {sha256(repr(facts).encode()).hexdigest()[:16]}"


def _data_in(folder: Path) -> Path | None:
    """A model's package keeps the model in a folder of its own."""
    found = (place for pattern in ("", "*/") for place in folder.glob(f"{pattern}config.cfg"))
    return next((config.parent for config in found if config.with_name("meta.json").exists()), None)


def _installed(model: str) -> Path | None:
    try:
        return _data_in(Path(str(metadata.distribution(model).locate_file(model))))
    except (metadata.PackageNotFoundError, ValueError):
        return None


def _downloads() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("reorderlab") / "models"


def _download(model: str, folder: Path) -> None:
    import asyncio

    from filelock import FileLock
    from rattler import Channel
    from rattler.networking.client import Client
    from rattler.package_streaming import download_and_extract

    url = (
        f"{Channel('conda-forge').base_url}noarch/spacy-model-{model}-{VERSION}-pyhd8ed1ab_0.conda"
    )
    checksum = bytes.fromhex(CHECKSUMS[model]) if model in CHECKSUMS else None
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as scratch:
        if folder.is_dir():
            return
        unpacked = Path(scratch) / "package"
        try:
            # In a thread, because a notebook's own thread runs an event loop already.
            with ThreadPoolExecutor(1) as thread:
                fetch = download_and_extract(Client(), url, unpacked, checksum)
                digest, _ = thread.submit(asyncio.run, fetch).result()
            if checksum not in (None, digest):
                raise ValueError("its checksum is wrong")
        except Exception as error:  # rattler's errors have no common base
            raise InputError(
                f"The spaCy model {model} could not be fetched ({error}). Check its name and the "
                f"connection, or install it with: python -m spacy download {model}"
            ) from None
        (unpacked / "site-packages" / model / folder.name).rename(folder)
