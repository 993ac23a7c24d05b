"""A whole `sup-smt` run on Spanish-Wixarika, side by side with version 0.2.0.

Usage: python benchmarks/phrase_based.py FOLDER_OF_0.2.0

Each starts from an empty cache, tunes on the odd dev lines and translates the even ones. Times are
processor seconds. The first row includes compiling, which a user pays once.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from sacrebleu import corpus_chrf

from corpus.datasets import fetch
from corpus.files import write_lines
from corpus.text import read_lines

HERE = Path(__file__).parents[1]


def write_experiment(folder):
    """In settings that both versions read alike."""
    sides = {"source": "es", "target": "hch"}
    data = {"source_language": "es", "target_language": "hch"}
    data["train"] = {key: str(fetch(f"americas/hch/train.{code}")) for key, code in sides.items()}
    for first, split in enumerate(("dev", "test")):
        data[split] = {key: f"{split}.{code}" for key, code in sides.items()}
        for code in sides.values():
            lines = list(read_lines(fetch(f"americas/hch/dev.{code}")))
            write_lines(folder / f"{split}.{code}", lines[first::2])
    (folder / "run.toml").write_text(tomli_w.dumps({"systems": "sup-smt", "data": data}))


def measured(version, folder, name):
    environment = os.environ | {
        "PYTHONPATH": str(version),
        "REORDERLAB_CACHE": str(folder / f"{name} cache"),
        "NUMBA_CACHE_DIR": str(folder / "compiled"),
    }
    command = [sys.executable, "-c", "from app.cli import main; main()", "run", "run.toml"]
    before = sum(os.times()[2:4])
    arguments = [*command, "--out", name, "--cores", "1"]
    subprocess.run(arguments, cwd=folder, env=environment, check=True, capture_output=True)
    seconds = sum(os.times()[2:4]) - before
    found, wanted = (
        list(read_lines(folder / name / file))
        for file in ("systems/sup-smt/test.txt", "text/test.reference")
    )
    return {
        "seconds": round(seconds, 1),
        "chrf++ of tokens": round(corpus_chrf(found, [wanted], word_order=2).score, 1),
        "length": round(len("".join(found)) / len("".join(wanted)), 2),
    }


def main() -> None:
    versions = {"first run": HERE, "now": HERE, "0.2.0": Path(sys.argv[1]).resolve()}
    with TemporaryDirectory() as scratch:
        write_experiment(folder := Path(scratch))
        print(json.dumps({name: measured(code, folder, name) for name, code in versions.items()}))


if __name__ == "__main__":
    main()
