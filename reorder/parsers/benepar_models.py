"""A model of the Berkeley Neural Parser as a parser. It is a folder, or fetched on first use."""

import json
import re
import zlib
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from corpus.errors import InputError, suggest
from corpus.files import discard
from corpus.progress import Note, Progress, silent, track
from reorder.parsers.parser import ParseBatch, Parser, model_stamp

MODEL_NAME = re.compile(r"benepar_[a-z]{2}\w*")
WEIGHTS = "benepar_model.bin"
MEGABYTE = 10**6
SECONDS_OF_PATIENCE = 60
SCHEMES = {"en": "penn", "de": "tiger"}


class Benepar(Parser):
    def load(self) -> ParseBatch:
        from reorder.parsers.benepar import load_benepar

        return load_benepar(find_benepar_model(self.name), gpu=self.uses_gpu)


def find_benepar(name: str, progress: Progress) -> Parser:
    """The model's language tells its scheme."""
    folder = find_benepar_model(name, progress=progress)
    language = benepar_language(folder)
    scheme = SCHEMES.get(language, "")
    return Benepar(name, "phrase", language, scheme, model_stamp(folder), uses_gpu=True)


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
    """A published model's name tells it. Any other is German or English if its tags are."""
    if published := re.match(r"benepar_([a-z]{2})\d", model.name):
        return published[1]
    try:
        if model.is_dir():
            config = json.loads((model / "config.json").read_bytes())["benepar"]
        else:
            import torch

            config = torch.load(model, map_location="meta")["config"]
        tags = config["tag_vocab"]
        return "de" if "VVFIN" in tags else "en" if {"VBD", "VBZ"} & set(tags) else ""
    except Exception:  # loading it for good will say what is wrong
        return ""


def _installed(name: str) -> Path | None:
    from nltk.data import path as folders  # where benepar.download puts models

    places = (Path(folder) / "models" / name for folder in folders)
    return next((place for place in places if (place / WEIGHTS).is_file()), None)


def _fetched(name: str, progress: Progress) -> Path:
    """From benepar's index into NLTK's folder. NLTK's own downloader refuses to use a proxy."""
    import requests
    from benepar.integrations import downloader
    from filelock import FileLock

    progress(Note(f"Fetching the benepar model {name}. This happens once."))
    folder = Path(downloader.get_downloader().default_download_dir(), "models", name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    url = downloader.BENEPAR_SERVER_INDEX
    by_hand = f"download the zip file that {url} names for it"
    try:
        with FileLock(f"{folder}.lock"):
            if not (folder / WEIGHTS).is_file():
                url = _address_in_index(name, url)
                by_hand = f"download {url}"
                _download(url, folder, progress)
    except (requests.RequestException, ElementTree.ParseError, BadZipFile, zlib.error) as error:
        raise InputError(
            f"The benepar model {name} could not be fetched ({error}). Check your connection, or "
            f"{by_hand} in a browser, unpack it, and name its folder as benepar:FOLDER."
        ) from None
    return folder


def _address_in_index(name: str, index: str) -> str:
    packages = ElementTree.fromstring(b"".join(_blocks(index, silent))).iter("package")
    addresses = {each.get("id", ""): each.get("url", "") for each in packages}
    if name not in addresses:
        raise InputError(f"benepar has published no model '{name}'. {suggest(name, addresses)}")
    return addresses[name]


def _download(url: str, folder: Path, progress: Progress) -> None:
    """A kill leaves no part of a model under its name."""
    with TemporaryDirectory(dir=folder.parent) as scratch, TemporaryFile(dir=scratch) as packed:
        packed.writelines(_blocks(url, progress))
        with ZipFile(packed) as archive:
            archive.extractall(scratch)
        if not (unpacked := Path(scratch, folder.name)).joinpath(WEIGHTS).is_file():
            raise BadZipFile(f"the download holds no {WEIGHTS}")
        discard(folder)  # what a broken download by NLTK has left
        unpacked.rename(folder)


def _blocks(url: str, progress: Progress) -> Iterator[bytes]:
    import requests

    with requests.get(url, stream=True, timeout=SECONDS_OF_PATIENCE) as response:
        response.raise_for_status()
        total = ceil(int(response.headers.get("content-length", 0)) / MEGABYTE) or None
        yield from track(response.iter_content(MEGABYTE), "Downloading, in MB", progress, total)
