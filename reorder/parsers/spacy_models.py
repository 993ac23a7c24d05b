"""A spaCy model as a parser. It is a folder, an installed package, or fetched on first use."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import current_thread, main_thread
from typing import Any

from corpus.errors import InputError
from corpus.progress import Note, Progress, silent
from reorder.parsers.parser import ParseBatch, Parser, model_stamp
from reorder.scheme import RENAMED, only_scheme, schemes_knowing
from reorder.tree import Tree
from runtime.separate import SeparateProcess

VERSION = "3.8.0"
ACCURATE_PARSER = "en_core_web_trf"
ACCURATE_MEGABYTES = 450
ACCURATE_SECONDS_A_WORD = 0.004
CHANNEL = "conda-forge"
MODEL_NAME = re.compile(r"[a-z]{2,3}_[a-z]+_[a-z]+_(sm|md|lg|trf)")


class Spacy(Parser):
    def load(self) -> ParseBatch:
        folder = find_model(self.name)
        if libraries := libraries_of(folder):  # spaCy may be imported here without them
            process = SeparateProcess([libraries])
            apart = partial(_parse_apart, folder, self.entities)
            return lambda sentences: process.call(partial(apart, sentences))
        return _loaded(folder, self.entities)


class AccurateSpacy(Spacy):
    def megabytes_to_fetch(self) -> int:
        is_here = _installed(self.name) or _fetched(self.name).is_dir()
        return 0 if is_here else ACCURATE_MEGABYTES


def find_accurate(name: str, progress: Progress) -> Parser:
    """It is described without being fetched. Entity types add little to its time."""
    if name != ACCURATE_PARSER or Path(name).exists():
        return find_spacy(name, progress)
    digest = model_stamp(folder) if (folder := _installed(name)) else f"{name} {VERSION}"
    speed = ACCURATE_SECONDS_A_WORD
    return AccurateSpacy(
        name, "dependency", "en", "spacy", digest, entities=True, seconds_a_word=speed
    )


def find_spacy(name: str, progress: Progress) -> Parser:
    """The model's labels tell its scheme."""
    meta = _meta(folder := find_model(name, progress=progress))
    own, renamed = meta.get("labels", {}).get("parser", ()), RENAMED.get(meta["lang"], {})
    labels = {("relation", renamed.get(label, label)): 1 for label in own}
    scheme = only_scheme(schemes_knowing("dependency", labels))
    return Spacy(name, "dependency", meta["lang"], scheme, model_stamp(folder))


def find_model(model: str, *, progress: Progress = silent) -> Path:
    """The folder that `spacy.load` reads."""
    if folder := _data_in(Path(model)) or _installed(model):
        return folder
    if not MODEL_NAME.fullmatch(model):
        raise InputError(
            f"'{model}' is no parser. Name a spaCy model such as en_core_web_sm, a benepar model "
            "such as benepar_en3, a spaCy model's folder, or benepar:FOLDER."
        )
    folder = _fetched(model)
    _fetch_once(folder, f"the spaCy model {model}", partial(_download, model), progress)
    if libraries := libraries_of(folder):
        install = partial(_install, _missing_libraries(folder))
        _fetch_once(libraries, f"the libraries that {model} needs", install, progress)
    return folder


def libraries_of(folder: Path) -> Path | None:
    """Where a fetched model's own libraries go, if it needs any that are not installed.

    They stay out of the user's environment, where a plug-in would slow every other model down.
    """
    if folder.parent != _downloads() or not _missing_libraries(folder):
        return None
    environment = sha256(f"{sys.prefix} {sys.version}".encode()).hexdigest()[:12]
    return folder.with_name(f"{folder.name}-libraries-{environment}")


def _loaded(folder: Path, entities: bool) -> ParseBatch:
    # spaCy imports PyTorch if it can, which doubles its time and memory. Only plug-ins need it,
    # and pages, which run in threads and may be loading a translation model.
    plug_ins = metadata.entry_points(group="spacy_factories")
    if current_thread() is main_thread() and all(p.module.startswith("spacy.") for p in plug_ins):
        sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    try:
        from reorder.parsers.spacy import SpacyParser
    finally:
        if sys.modules.get("torch") is None:
            sys.modules.pop("torch", None)
    return SpacyParser(folder, entities)


_kept = cache(_loaded)


def _parse_apart(
    folder: Path, entities: bool, sentences: list[list[str]], _: Progress
) -> list[Tree]:
    return _kept(folder, entities)(sentences)


def _meta(folder: Path) -> Any:
    return json.loads((folder / "meta.json").read_bytes())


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


def _fetched(model: str) -> Path:
    return _downloads() / f"{model}-{VERSION}"


def _missing_libraries(folder: Path) -> list[str]:
    wanted = _meta(folder).get("requirements", [])
    names = {each: re.split(r"[^\w.-]", each)[0] for each in wanted}
    return [each for each in wanted if not any(metadata.distributions(name=names[each]))]


def _fetch_once(folder: Path, what: str, fetch: Callable[[Path], Path], progress: Progress) -> None:
    """One process at a time may `fetch` into a scratch folder. What it returns becomes `folder`."""
    if folder.is_dir():
        return
    from filelock import FileLock

    progress(Note(f"Fetching {what}. This happens once."))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.is_dir():
            fetch(Path(scratch) / "unpacked").rename(folder)


def _download(model: str, scratch: Path) -> Path:
    import asyncio

    try:
        # In a thread, because a notebook's own thread runs an event loop already.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _unpack_package(model, scratch)).result()
    except Exception as error:  # rattler's errors have no common base
        raise InputError(
            f"The spaCy model {model} could not be fetched ({error}). Check its name and the "
            f"connection, or install it with: {sys.executable} -m spacy download {model}"
        ) from None
    return scratch / "site-packages" / model / f"{model}-{VERSION}"


async def _unpack_package(model: str, folder: Path) -> None:
    from rattler import Gateway
    from rattler.networking.client import Client
    from rattler.package_streaming import download_and_extract

    index, wanted = Gateway(_downloads() / "index"), f"spacy-model-{model} =={VERSION}"
    found = await index.query([CHANNEL], ["noarch"], [wanted], recursive=False)
    if not (builds := [build for source in found for build in source]):
        raise LookupError(f"{CHANNEL} has no such model")
    newest = max(builds, key=lambda build: build.build_number)
    digest, _ = await download_and_extract(Client(), newest.url, folder, newest.sha256)
    if newest.sha256 not in (None, digest):
        raise ValueError("its checksum is wrong")


def _install(requirements: list[str], scratch: Path) -> Path:
    """Install only what the environment lacks. `--target` alone would fetch PyTorch again."""

    def pip(*arguments: str) -> bytes:
        command = [sys.executable, "-P", "-m", "pip", "install", "--quiet", *arguments]
        done = subprocess.run(command, capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            quoted = " ".join(f'"{each}"' for each in requirements)
            raise InputError(
                f"The libraries that this spaCy model needs could not be fetched ({said}). Check "
                f"the connection, or install them with: {sys.executable} -m pip install {quoted}"
            )
        return done.stdout

    kept = f"spacy=={metadata.version('spacy')}"
    plan = json.loads(pip("--dry-run", "--report", "-", "--", kept, *requirements))
    lacking = ["{name}=={version}".format_map(each["metadata"]) for each in plan["install"]]
    pip("--no-deps", "--target", str(scratch), "--", *lacking)
    return scratch
