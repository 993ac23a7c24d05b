"""The stage that draws dev and test, once in a corpus's life."""

from pathlib import Path

from corpus.cleaning import Line
from corpus.files import write_text
from corpus.progress import Note
from corpus.text import read_lines
from corpus.tokenise import Tokenisers
from experiment.text.mixture import Mixed
from experiment.text.sources import Pairs, read_rows
from experiment.text.splits import (
    HELD_OUT,
    TO_DRAW_ANEW,
    Drawn,
    Parts,
    SplitSettings,
    given_lines,
    read_drawn,
    split_lines,
    unfit_for_testing,
)
from runtime.cache import Work, one_file, stage

_TOLERATED_SHARE = 0.1


@stage(one_file, version=2)
def draw_held_out(
    work: Work[Path],
    parts: dict[str, Pairs],
    unmerged: Pairs,
    tokenisers: Tokenisers,
    draw: SplitSettings,
    stored: Path | None,
) -> None:
    """Draw the sets that are neither given nor `stored`. `unmerged` is train with its ranges."""
    kept = read_drawn(stored).sets if stored else {}
    given = {name: [Line(0, pair) for pair in pairs] for name, pairs in kept.items()}
    given |= given_lines(parts, tokenisers)
    lines = None
    if draw.among != "sentences" and not kept:
        lines = _as_before(work, given, unmerged, tokenisers, draw)
    lines = lines or split_lines(given, draw.model_copy(update={"among": "sentences"}))
    sets = kept | {
        name: [(line.sides[0], line.sides[1]) for line in lines[name]]
        for name in HELD_OUT
        if name not in given and lines[name]
    }
    drawn = Drawn(language=tokenisers[0].language.name, asked=draw.asked, sets=sets)
    write_text(work.out, drawn.model_dump_json(indent=1) + "\n")


def _as_before(
    work: Work[Path],
    given: Parts,
    unmerged: Pairs,
    tokenisers: Tokenisers,
    draw: SplitSettings,
) -> Parts | None:
    """Version 0.2 stored no sets, so its corpora keep theirs by drawing once more as it did.

    Settings do not say how old they are. They count as new if that draw is largely of pairs that
    are unfit for testing, and the cache shows no earlier use of it.
    """
    if isinstance(unmerged, Mixed):
        rows = unmerged.lines(tokenisers)
    else:
        rows = list(read_rows(unmerged, tokenisers[0].language.name))
    split = split_lines({**given, "train": rows}, draw)
    names = [name for name in HELD_OUT if name not in given]
    held = [line for name in names for line in split[name]]
    unfit = {rows[index] for index in unfit_for_testing({"train": rows})}.intersection(held)
    if draw.among == "auto" and len(unfit) > _TOLERATED_SHARE * len(held):
        text = {side for line in held for side in line.sides}
        used = work.cache.root.glob("prepare/*/held-out")  # as version 0.2 named them
        if not any(text.issubset(read_lines(file)) for file in used):
            return None
    if draw.among == "auto" and unfit:
        cause = f"{len(unfit):,} dev and test pairs are copies or word-list entries, and stay"
        remedy = 'For a new corpus, set `among = "sentences"` under `split`.'
        work.progress(Note(f"{cause} as version 0.2 drew them. {remedy} {TO_DRAW_ANEW}"))
    merged = {(line.origin, line.number): line for line in given["train"]}
    return {
        name: [now for old in split[name] if (now := merged.get((old.origin, old.number)))]
        for name in names
    }
