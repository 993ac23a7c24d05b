"""The stages that choose what is trained on: how many real pairs, and which monolingual lines."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from shutil import copyfile
from sys import maxsize

from corpus.cleaning import clean
from corpus.errors import InputError
from corpus.files import write_lines, write_text
from corpus.leaks import HeldOut
from corpus.links import format_links, read_links, swap_links
from corpus.progress import Note
from corpus.selection import Scored, Selection, select
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, tokeniser
from experiment.cache import Cache, Work, stage
from experiment.text.data import Data, prepared
from experiment.text.preparation import HELD_OUT_FILE, MONOLINGUAL_FILES
from experiment.text.sources import locate, read_text

SELECTION_FILE = "selection.json"


def training_text(cache: Cache, data: Data, pairs: int | None, lines: int | None = None) -> Path:
    """A folder of real.* and monolingual.* files, with at most `lines` in the latter."""
    everything = prepared(cache, data)
    if data.selection is None:
        return divide(cache, everything, pairs, lines)
    text = divide(cache, everything, pairs, None)
    keep = min(data.selection.keep, lines or data.selection.keep)
    sample = data.selection.in_domain and locate(cache, data.selection.in_domain)
    return select_monolingual(cache, text, sample or None, data.tokenisers[1], data.encoding, keep)


@stage(version=2)
def divide(work: Work, text: Path, pairs: int | None, monolingual_lines: int | None) -> None:
    """Keep the first `pairs` as real.*; the target side of the rest joins monolingual.*."""
    available = sum(1 for _ in read_lines(text / "train.target"))
    if pairs is not None and pairs > available:
        cause = f"{pairs:,} real pairs are wanted, but the training text has {available:,} usable."
        raise InputError(f"{cause} Lower `pairs`, or leave it out to use all.")
    for path in text.glob("train.*"):
        write_lines(work.out / path.name.replace("train", "real"), islice(read_lines(path), pairs))
    for name in MONOLINGUAL_FILES:
        rest = islice(read_lines(text / f"train.{name}"), pairs or available, None)
        lines = chain(rest, read_lines(text / f"monolingual.{name}"))
        write_lines(work.out / f"monolingual.{name}", islice(lines, monolingual_lines))
    copyfile(text / HELD_OUT_FILE, work.out / HELD_OUT_FILE)


@stage(version=2)
def select_monolingual(
    work: Work, text: Path, in_domain: Path | None, reader: Tokeniser, encoding: str, keep: int
) -> None:
    """`text` again, with only the `keep` monolingual lines most like the domain."""

    def pool() -> Iterator[str]:
        return read_lines(text / "monolingual.target.cased")

    domain = []
    if in_domain:
        held_out, what = HeldOut(read_lines(text / HELD_OUT_FILE)), "The domain's sample"
        sample = read_text(in_domain, encoding, reader.language.code, work.progress)
        fit = clean(
            sample,
            [reader],
            held_out=held_out,
            max_tokens=maxsize,
            what=what,
            progress=work.progress,
        )
        if not (domain := [" ".join(tokens) for _, [tokens] in fit]):
            work.progress(Note(f"{what} has no usable line, so the real pairs serve in its place."))
    at_spaces = tokeniser(reader.language.code, tokenized=True)
    domain = domain or list(read_lines(text / "real.target"))
    found = select(domain, pool, at_spaces, keep=keep, progress=work.progress)
    kept = {scored.line for scored in found.kept}
    for name in MONOLINGUAL_FILES:
        lines = enumerate(read_lines(text / f"monolingual.{name}"), 1)
        write_lines(work.out / f"monolingual.{name}", (line for n, line in lines if n in kept))
    for path in (*text.glob("real.*"), text / HELD_OUT_FILE):
        copyfile(path, work.out / path.name)
    write_text(work.out / SELECTION_FILE, json.dumps(asdict(found), ensure_ascii=False))
    work.progress(Note(f"Selection {found}"))


@stage(version=1)
def first_lines(work: Work, text: Path, part: str, count: int) -> None:
    """The start of one part's target side, so that no more than that is parsed."""
    for name in (f"{part}.{suffix}" for suffix in MONOLINGUAL_FILES):
        write_lines(work.out / name, islice(read_lines(text / name), count))


def read_selection(text: Path) -> Selection:
    stored = json.loads((text / SELECTION_FILE).read_bytes())
    kept, missed = (list(map(Scored._make, stored[name])) for name in ("kept", "just_missed"))
    return Selection(kept, missed, {int(key): n for key, n in stored["histogram"].items()})


@stage(version=1)
def turn_round(work: Work, text: Path) -> None:
    """What `prepare` made, for translating the other way. Its English-only parts are emptied."""
    for path in text.glob("*.source*"):
        other = path.with_name(path.name.replace(".source", ".target"))
        copyfile(path, work.out / other.name)
        copyfile(other, work.out / path.name)
    for path in text.glob("*.links"):
        write_lines(work.out / path.name, (format_links(swap_links(n)) for n in read_links(path)))
    for path in text.glob("*.trees"):
        write_lines(work.out / path.name, ("" for _ in read_lines(path)))
    for name in MONOLINGUAL_FILES:
        write_lines(work.out / f"monolingual.{name}", ())
    copyfile(text / HELD_OUT_FILE, work.out / HELD_OUT_FILE)
