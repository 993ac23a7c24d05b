"""Corrected trees and links on their way between workspaces, each as the line that holds it."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from corpus.files import write_lines
from corpus.text import read_lines
from experiment.workspace.corrections import LINKS_FILE, corrections_lock, read_corrections


def copy_corrections(source: Path, target: Path, is_wanted: Callable[[str], bool]) -> int:
    """Add those of wanted sentences that `target` has not corrected itself. Gives their number."""
    added = 0
    for file in checked_files(source):
        path = target / file.name
        own = list(filter(str.strip, read_lines(path))) if path.exists() else []
        known = {_sentences(line, file) for line in own}
        lines = filter(str.strip, read_lines(file))
        new = [
            x for x in lines if (s := _sentences(x, file)) not in known and any(map(is_wanted, s))
        ]
        if new:
            write_lines(path, own + new)
        added += len(new)
    return added


def merge_corrections(source: Path, target: Path) -> int:
    with corrections_lock(target):
        list(checked_files(target))
        return copy_corrections(source, target, lambda sentence: True)


def checked_files(folder: Path) -> Iterator[Path]:
    for file in sorted([*folder.glob("trees.*.jsonl"), *folder.glob(LINKS_FILE)]):
        read_corrections(folder, file.name.split(".")[1])
        yield file


def _sentences(line: str, file: Path) -> frozenset[str]:
    if file.name == LINKS_FILE:
        return frozenset(line.split("\t")[:2])
    return frozenset([" ".join(word[0] for word in json.loads(line)["words"])])
