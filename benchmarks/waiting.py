"""How long a user waits on all cores, with this checkout and with another version's.

    python benchmarks/waiting.py OTHER_CHECKOUT [--parts page check run] [--repeats 3]

Needs kyoto/, tatoeba/ and tanaka/ in REORDERLAB_DATA, Chromium, and a machine that is idle.
"""

import argparse
import compileall
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scale import meters, visits

from corpus.datasets import fetch
from corpus.files import write_lines, write_text
from corpus.text import read_parallel

ROOT = Path(__file__).resolve().parents[1]
CHECKED = [
    ("kyoto/train", "ja", 3_000),
    ("tatoeba/en-tr", "tr", 13_907),
    ("kyoto/train", "ja", 30_000),
    ("kyoto/train", "ja", 200_000),
]
ONE_SYSTEM = 'data = "tanaka"\npairs = 3000\nsystems = "reorder-plus"\nmodel.preset = "quick"\n'

Cases = Iterator[tuple[str, Callable[[Path, meters.Setting], meters.Cost]]]


def page(work: Path) -> Cases:
    """A new browser, at the moment when the server first answers."""
    shutil.copytree(ROOT / "tests" / "released" / "workspace", work / "workspace")
    yield "First visit to the Runs page", partial(meters.of_page, visits.runs, work)


def check(work: Path) -> Cases:
    for name, code, size in CHECKED:
        pairs = islice(read_parallel(fetch(f"{name}.en"), fetch(f"{name}.{code}")), size)
        write_lines(work / "pairs.tsv", map("\t".join, pairs))
        command = [meters.REORDERLAB, "data", "check", "pairs.tsv", "--language", code]
        yield f"`data check`, {size:,} pairs of {name}", partial(meters.of_command, command, work)


def run(work: Path) -> Cases:
    def measure(cores: int, scratch: Path, setting: meters.Setting) -> meters.Cost:
        command = [meters.REORDERLAB, "run", "one.toml", "--out", str(scratch / "out")]
        return meters.of_command([*command, "--cores", str(cores)], work, scratch, setting)

    write_text(work / "one.toml", ONE_SYSTEM)
    for cores in (1, 2):
        yield f"`reorder-plus`, `quick`, `--cores {cores}`", partial(measure, cores)


def main() -> None:
    parts = {part.__name__: part for part in (page, check, run)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=["page", "check"])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    checkouts = options.other.resolve(), ROOT
    for package in (file.parent for each in checkouts for file in each.glob("*/__init__.py")):
        compileall.compile_dir(package, quiet=1)  # as an install leaves it
    print("| Work | Wall s, other → this | Ratio | CPU s, other → this | Ratio |")
    print("|---" * 5 + "|")
    with TemporaryDirectory() as name:
        work = Path(name)
        for label, measure in (case for part in options.parts for case in parts[part](work)):
            costs = [[] for _ in checkouts]
            for _ in range(options.repeats):
                for own, checkout in zip(costs, checkouts, strict=True):
                    with meters.scratch_folder(work) as scratch:
                        own.append(measure(scratch, meters.Setting(False, checkout)))
            cells = [label]
            for kind in ("wall", "cpu"):
                other, this = (median(getattr(cost, kind) for cost in own) for own in costs)
                cells += [f"{other:.2f} → {this:.2f}", f"{other / this:.1f}"]
            print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
