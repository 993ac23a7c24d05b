"""Public data sets that we know by name: found on this machine, or downloaded and checked."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from corpus.errors import InputError, suggest
from corpus.languages import LanguagePair
from corpus.progress import Progress, Step, silent
from corpus.text import read_lines

DATA_VARIABLE = "REORDERLAB_DATA"

CREDITS = {
    "tanaka/": "Yasuhito Tanaka, EDRDG and Tatoeba; CC BY 2.0 FR",
    "ntrex/": "NTREX-128, by Federmann, Kocmi and Xin; CC BY-SA 4.0",
    "flores/": "FLORES-200, by Meta; CC BY-SA",
    "tatoeba/": "Tatoeba's contributors, collected by Jörg Tiedemann; treat as non-commercial",
    "kyoto/": "The Kyoto corpus, by NICT and Wikipedia's authors; CC BY-SA 3.0",
    "tanzil/": "The Quran from tanzil.net, by Muhammad Saleh and M. Pickthall; non-commercial",
    "mono/udt": "The sentences of the Uyghur UD treebank, by Eli, Zeman and Tyers; CC BY-SA 4.0",
    "glossed/": "The SIGMORPHON 2023 glossing task, and the corpora's makers whom it names; "
    "CC BY-NC 4.0",
    "americas/": "The AmericasNLP shared tasks (Mager, Ebrahimi and others) and the corpora's "
    "makers whom they name; no licence is stated, so treat it as non-commercial",
    "multi30k/": "Multi30k, by Elliott and others; non-commercial",
    "dictionaries/wiktionary": "Wiktionary's contributors, extracted by Mike Izbicki; "
    "presumably CC BY-SA",
    "dictionaries/wikidata": "Wikidata's article titles; CC0",
}
"""Who made the files whose names start so, and on what terms."""


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str


@cache
def downloads() -> dict[str, Download]:
    """The files that can be fetched, by names such as `tanaka/train.en`."""
    _, *rows = (line.split("\t") for line in read_lines(Path(__file__).with_name("downloads.tsv")))
    return {name: Download(url, sha256) for name, url, sha256 in rows}


def credit_for(name: str) -> str:
    return next((credit for prefix, credit in CREDITS.items() if name.startswith(prefix)), "")


def dictionaries_for(languages: LanguagePair) -> list[str]:
    """The known word lists between the two languages."""
    ending = f".{languages.language.code}-{languages.bridge.code}.tsv"
    return [name for name in downloads() if name.endswith(ending)]


def cache_folder() -> Path:
    return user_cache_path("reorderlab") / "data"


def locate(name: str) -> Path | None:
    """Where a data file is, if it needs no download."""
    folders = [Path(folder).expanduser()] if (folder := os.environ.get(DATA_VARIABLE)) else []
    paths = (folder / name for folder in (*folders, cache_folder()))
    return next((path for path in paths if path.is_file()), None)


def fetch(name: str, *, progress: Progress = silent) -> Path:
    """The path of a data file, which is downloaded if it is not on this machine."""
    if path := locate(name):
        return path
    if name not in downloads():
        alike = [each for each in downloads() if each.split("/")[0] == name.split("/")[0]]
        raise InputError(
            f"'{name}' cannot be downloaded. Put it in a folder, and name that folder in "
            f"{DATA_VARIABLE}. {suggest(name, alike) if alike else ''}".strip()
        )
    return _download(name, downloads()[name], progress)


def _download(name: str, source: Download, progress: Progress) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    path = cache_folder() / name
    by_hand = f"save {source.url} as {name} in a folder, and name that folder in {DATA_VARIABLE}"
    downloader = pooch.HTTPDownloader(_Bar(f"Downloading {name}", progress), chunk_size=1 << 16)
    try:
        pooch.retrieve(
            source.url, f"sha256:{source.sha256}", path.name, path.parent, None, downloader
        )
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise InputError(
            f"{name} could not be downloaded ({cause}). Check your connection, or {by_hand}."
        ) from None
    except ValueError:
        raise InputError(
            f"{name} arrived with the wrong checksum and was discarded. Try again, or {by_hand}."
        ) from None
    return path


@dataclass
class _Bar:
    """The part of tqdm's interface that pooch calls."""

    task: str
    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.progress(Step(self.task, min(self.done, self.total or self.done), self.total or None))

    def reset(self) -> None:
        """pooch calls this when the last byte has come."""
        self.total = self.total or self.done

    def close(self) -> None:
        pass
