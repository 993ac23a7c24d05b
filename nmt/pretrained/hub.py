"""A published model: what is known of it before any download, and getting its files.

Only settings, tokenisers and safetensors are ever fetched: no code, and no pickles.
"""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path

from safetensors import SafetensorError, safe_open

from corpus.datasets import cache_folder
from corpus.errors import InputError
from corpus.progress import Note, Progress, Step, silent
from runtime.locks import held

RECOMMENDED = "facebook/nllb-200-distilled-600M"
RECOMMENDATION = (
    f"With a GPU we recommend NLLB-200, {RECOMMENDED}. "
    "Its licence, CC BY-NC 4.0, allows no commercial use."
)
_WEIGHTS = "model*.safetensors"
_FILES = (
    *(_WEIGHTS, "model.safetensors.index.json", "config.json", "*.model", "*.spm"),
    *("tokenizer*.json", "*tokens*.json", "vocab.*", "target_vocab.json", "merges.txt"),
)
_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_CONVERTER = "SFconvertbot"
_SECONDS_TO_ANSWER = 20


@dataclass(frozen=True)
class Published:
    name: str
    parameters: int
    licence: str | None = None
    download: int = 0
    """The bytes that are yet to be fetched."""
    revision: str | None = None
    files: tuple[str, ...] = ()

    def __str__(self) -> str:
        said = f"{self.name} has {self.parameters / 1e6:,.0f} million weights"
        if self.download:
            said += f", and is a download of {self.download / 1e6:,.0f} MB from Hugging Face"
        said += f". Each trained system takes {2 * self.parameters / 1e6:,.0f} MB"
        said += " in its run, and again in the cache."
        return f"{said} Its licence is {self.licence}." if self.licence else said


def describe(name: str) -> Published:
    """Of a folder, or of a name on Hugging Face. The network is asked only about a new name."""
    if not (folder := _folder(name)).is_dir():
        return _look_up(name)
    if not ((folder / "config.json").is_file() and any(folder.glob(_WEIGHTS))):
        cause = "holds no config.json with a model.safetensors beside it. Other formats of weights"
        raise InputError(f"{cause} can run code, so they are never read. Convert them.", folder)
    if not all(name.endswith(".safetensors") for name in _named_weights(folder)):
        raise InputError("names weights that are not safetensors, and so can run code.", folder)
    if (folder / "adapter_config.json").exists():
        raise InputError("holds an adapter. Merge it into its model, and name that.", folder)
    return Published(name, sum(map(_weights_in, folder.glob(_WEIGHTS))))


def own_files(name: str) -> list[Path]:
    """If `name` is the user's folder, the files in it that decide what is trained."""
    return sorted(path for path in Path(name).glob("*") if _is_wanted(path.name))


def fetch(name: str, progress: Progress = silent) -> Path:
    """The model's folder. A download that was broken off goes on with the files that it lacks."""
    folder, found = _folder(name), describe(name)
    if not found.download:
        return folder
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    progress(Note(str(found), passing=True))
    task, partial = f"Downloading {name}", folder.with_name(f"{folder.name}.{found.revision}")
    partial.mkdir(parents=True, exist_ok=True)
    with held(folder.with_name(f"{folder.name}.lock"), task, progress), _asking_for(name):
        if not folder.is_dir():
            progress(Step(task, 0, 1))
            for file in found.files:
                hf_hub_download(name, file, revision=found.revision, local_dir=partial)
            partial.rename(folder)
            progress(Step(task, 1, 1))
    return folder


def _folder(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    if not _NAME.fullmatch(name):
        cause = f"pretrained is '{name}', which is no folder here."
        raise InputError(f"{cause} Name one, or a model on Hugging Face, such as {RECOMMENDED}.")
    return cache_folder().with_name("models") / "hugging-face" / name.replace("/", "--")


@lru_cache
def _look_up(name: str) -> Published:
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_url

    api = HfApi()

    def revisions() -> Iterator[str | None]:
        yield None
        # Older models have their safetensors only in a proposal from the hub's own converter.
        for each in api.get_repo_discussions(name, author=_CONVERTER):
            yield each.git_reference

    with _asking_for(name):
        for revision in revisions():
            info = api.model_info(name, revision=revision, timeout=_SECONDS_TO_ANSWER)
            files = tuple(f.rfilename for f in info.siblings or () if _is_wanted(f.rfilename))
            if not any(fnmatch(file, _WEIGHTS) for file in files):
                continue
            kind = info.transformers_info and info.transformers_info.auto_model
            if kind not in (None, "AutoModel", "AutoModelForSeq2SeqLM"):
                cause = f"{name} is no sequence-to-sequence model of text."
                raise InputError(f"{cause} Name one that is, such as {RECOMMENDED}.")
            addresses = (hf_hub_url(name, file, revision=info.sha) for file in files)
            size = sum(get_hf_file_metadata(each).size or 0 for each in addresses)
            count = info.safetensors.total if info.safetensors else size // 4
            licence = info.card_data.license if info.card_data else None
            return Published(name, count, licence or "not stated", size, info.sha, files)
    raise InputError(f"{name} has no safetensors, and other weights can run code. Name another.")


@contextmanager
def _asking_for(name: str) -> Iterator[None]:
    from httpx2 import HTTPError
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    by_hand = "Or save its files in a folder, and name that."
    try:
        yield
    except (HfHubHTTPError, HFValidationError):
        cause = f"'{name}' is no folder here, and Hugging Face gives no model of that name."
        raise InputError(f"{cause} Check the name, and whether it is public. {by_hand}") from None
    except (HTTPError, ConnectionError, FileNotFoundError):
        cause = f"'{name}' is no folder here, and Hugging Face cannot be reached."
        raise InputError(f"{cause} Check the connection, and try again. {by_hand}") from None


def _is_wanted(file: str) -> bool:
    return "/" not in file and any(fnmatch(file, each) for each in _FILES)


def _named_weights(folder: Path) -> Iterator[str]:
    """Transformers reads the files that these two name, whatever their format."""
    for path in (folder / "config.json", *folder.glob("model.safetensors.index.json")):
        try:
            stored = json.loads(path.read_bytes())
            yield from map(str, stored.get("weight_map", {}).values())
            yield str(stored.get("transformers_weights") or ".safetensors")
        except (ValueError, AttributeError):
            raise InputError("is damaged. Copy it again.", path) from None


def _weights_in(path: Path) -> int:
    try:
        with safe_open(path, "numpy") as file:
            return sum(math.prod(file.get_slice(n).get_shape()) for n in file.keys())  # noqa: SIM118
    except (SafetensorError, OSError):
        raise InputError("is damaged or incomplete. Copy it again.", path) from None
