"""A system's training text, real and synthetic, in the forms that other toolkits read."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Literal

from corpus.errors import InputError
from corpus.files import new_folder, write_lines
from corpus.text import read_lines
from experiment.results import Cell, Results, read_results
from experiment.systems import SYSTEMS, supervised
from experiment.workspace.folder import name_from

PairFormat = Literal["text", "tsv", "jsonl"]


def export_pairs(run: Path, cell: Cell, form: PairFormat, out: Path) -> dict[str, int]:
    """Write a new folder, with dev and test too. Gives the number of pairs in each part."""
    results, counts = read_results(run), {}
    codes = [results.language(side).code for side in ("source", "target")]
    with new_folder(out) as folder:
        for part, names in _parts(run, results, cell).items():
            sides = [list(read_lines(run / name)) for name in names]
            counts[part] = len(sides[0])
            if form == "text":
                for code, lines in zip(codes, sides, strict=True):
                    write_lines(folder / f"{part}.{name_from(code)}", lines)
            else:
                write_lines(folder / f"{part}.{form}", _rows(sides, codes, form))
    return counts


def _parts(run: Path, results: Results, cell: Cell) -> dict[str, tuple[str, str]]:
    real = next(each for each in results.training if each.pairs == cell.pairs)
    parts = {"train.real": (real.source, real.target)}
    recipe = SYSTEMS.get(cell.system)
    if cell.synthetic is None and not (recipe and recipe.recipe is supervised):
        cause = f"this run is from before version 0.4, and did not keep the pairs of {cell.system}."
        raise InputError(f"{cause} Run it again.", run)
    if cell.synthetic:
        parts["train.synthetic"] = cell.synthetic[0], cell.synthetic[1]
    held_out = ((name, (each.source, each.references)) for name, each in results.sets.items())
    return dict(chain(parts.items(), held_out))


def _rows(sides: list[list[str]], codes: list[str], form: PairFormat) -> Iterator[str]:
    for pair in zip(*sides, strict=True):
        if form == "tsv":
            yield "\t".join(pair)
        else:
            yield json.dumps(
                {"translation": dict(zip(codes, pair, strict=True))}, ensure_ascii=False
            )
