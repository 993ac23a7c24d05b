"""Train, dev and test: as a corpus gives them, or as they were first drawn from its pairs."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, PositiveInt, ValidationError

from corpus.cleaning import Line, SameLines, name_lines
from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import Language
from corpus.progress import Note, Progress
from corpus.splitting import (
    default_held_out,
    is_entry,
    is_translation,
    split_pairs,
    training_order,
)
from corpus.text import read_whole
from corpus.tokenise import Tokenisers
from experiment.text.sources import Pairs, Parts, held_out_text, read_parts
from runtime.cache import Work, one_file, stage
from runtime.sections import File, Section

_TOLERATED_SHARE = 0.1
HELD_OUT = ("dev", "test")
STORED_SUFFIX = ".held-out.json"
TO_DRAW_ANEW = f"To draw anew, use Change on the Data page, or remove the file *{STORED_SUFFIX}."


class SplitSettings(Section):
    """How many pairs to draw from `train` for a dev or test set that is not given."""

    dev: PositiveInt | None = None
    test: PositiveInt | None = None
    seed: int = 1
    among: Literal["sentences", "all", "auto"] = "sentences"
    """`all` is how version 0.2 drew, and `auto` is for settings that may be as old as that."""
    file: File | None = None
    """Where the sets are stored once they are drawn."""

    @property
    def asked(self) -> tuple[int | None, int | None, int]:
        return self.dev, self.test, self.seed

    @property
    def digest(self) -> str:
        """For cache keys, which must not need the file to be there yet."""
        return repr((self.asked, self.among, str(self.file)))

    def __eq__(self, other: object) -> bool:
        """A run's copy of a corpus is still that corpus."""
        return isinstance(other, SplitSettings) and self.asked == other.asked

    def __hash__(self) -> int:
        return hash(self.asked)


NO_DRAW = SplitSettings.model_construct(dev=0, test=0)
"""Keeps every pair in train. Enough for a lexicon, though not for a run."""


class Drawn(BaseModel):
    """Dev and test as they are stored: as text, so that they depend on no other file."""

    language: str
    asked: tuple[int | None, int | None, int]
    sets: dict[str, list[tuple[str, str]]]


def read_drawn(path: Path) -> Drawn:
    try:
        return Drawn.model_validate_json(read_whole(path))
    except ValidationError as error:
        cause = f"this file of dev and test pairs is damaged ({error.errors()[0]['msg']})."
        raise InputError(f"{cause} Put back a copy of it. {TO_DRAW_ANEW}", path) from None


def unfit_for_testing(given: Parts) -> set[int]:
    """The indices of training pairs that are no translated sentences, or are held out already."""
    held, pairs = SameLines(held_out_text(given)), [line.sides for line in given["train"]]
    unfit = {
        index
        for index, pair in enumerate(pairs)
        if not is_translation(pair) or any(side in held for side in pair)
    }
    with_entries = unfit | {index for index, pair in enumerate(pairs) if is_entry(pair)}
    has_sentences = len(pairs) - len(with_entries) > len(HELD_OUT)
    return with_entries if has_sentences else unfit


def split_lines(given: Parts, draw: SplitSettings) -> Parts:
    """All three parts, by a new draw of those that are not given."""
    train, wanted = given["train"], {"dev": draw.dev, "test": draw.test}
    barred = unfit_for_testing(given) if draw.among == "sentences" else set()
    usual = default_held_out(len(train), len(train) - len(barred))
    dev, test = (0 if name in given else usual if n is None else n for name, n in wanted.items())
    pairs = [line.sides for line in train]
    split = split_pairs(pairs, dev=dev, test=test, seed=draw.seed, barred=barred)
    drawn = {name: [train[index] for index in part] for name, part in split._asdict().items()}
    return {**drawn, **given, "train": drawn["train"]}


@stage(one_file, version=3)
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
    given |= read_parts(parts, tokenisers)
    lines = None
    if draw.among != "sentences" and not kept:
        lines = _drawn_among_all(given, [*unmerged.rows(tokenisers.languages)], draw, work.progress)
    lines = lines or split_lines(given, draw.model_copy(update={"among": "sentences"}))
    sets = kept | {
        name: [(line.sides[0], line.sides[1]) for line in lines[name]]
        for name in HELD_OUT
        if name not in given and lines[name]
    }
    drawn = Drawn(language=tokenisers.languages.language.name, asked=draw.asked, sets=sets)
    write_text(work.out, drawn.model_dump_json(indent=1) + "\n")


def _drawn_among_all(
    given: Parts, rows: list[Line], draw: SplitSettings, progress: Progress
) -> Parts | None:
    """The draw of version 0.2, which stored no sets, among `rows` whose ranges are not merged.

    With `among = "auto"` there is none if too many of its pairs are unfit for testing.
    """
    split = split_lines({**given, "train": rows}, draw)
    drawn = {name: split[name] for name in HELD_OUT if name not in given}
    if draw.among == "auto":
        held = [line for lines in drawn.values() for line in lines]
        unfit = {rows[index] for index in unfit_for_testing({"train": rows})}.intersection(held)
        if len(unfit) > _TOLERATED_SHARE * len(held):
            cause = "Dev and test are drawn among translated sentences only, unlike in version 0.2."
            remedy = 'For the sets of that version, set `among = "all"` under `split`.'
            progress(Note(f"{cause} {remedy} {TO_DRAW_ANEW}"))
            return None
        if unfit:
            cause = f"{len(unfit):,} dev and test pairs are copies or word-list entries, and stay"
            remedy = 'For a new corpus, set `among = "sentences"` under `split`.'
            progress(Note(f"{cause} as version 0.2 drew them. {remedy} {TO_DRAW_ANEW}"))
    merged = {(line.origin, line.number): line for line in given["train"]}
    return {
        name: [now for old in lines if (now := merged.get((old.origin, old.number)))]
        for name, lines in drawn.items()
    }


def split_as_stored(
    given: Parts, stored: Path | None, seed: int, language: Language, progress: Progress
) -> Parts:
    """All three parts, with dev and test as given or else as stored."""
    parts = {"train": given["train"], "dev": [], "test": []} | given
    if stored:
        drawn, train = read_drawn(stored), given["train"]
        held = [(n, pair) for n, pairs in drawn.sets.items() if n not in given for pair in pairs]
        places = _places([pair for _, pair in held], train, progress)
        found = {at for at in places if at is not None}
        if drawn.language != language.name and not found:
            cause = f"these dev and test pairs were drawn from another corpus, of {drawn.language}."
            raise InputError(f"{cause} {TO_DRAW_ANEW}", stored)
        for number, ((name, pair), at) in enumerate(zip(held, places, strict=True), 1):
            parts[name].append(Line(number, pair) if at is None else train[at])
        order = training_order([line.sides for line in train], found, seed)
        parts["train"] = [train[index] for index in order]
    test = SameLines(side for line in parts["test"] for side in line.sides)
    if both := [line.number for line in parts["dev"] if any(side in test for side in line.sides)]:
        cause = f"{len(both):,} of the dev pairs also stand in the test set ({name_lines(both)})"
        progress(Note(f"{cause}. Choices made on dev will flatter the test score there."))
    return parts


def _places(held: list[tuple[str, str]], train: list[Line], progress: Progress) -> list[int | None]:
    """Where each stored pair now stands. It is known by one side if the corpus is read anew."""
    whole = _find([[pair] for pair in held], [[line.sides] for line in train])
    if 2 * whole.count(None) > len(held):
        by_side = _find(held, [line.sides for line in train])
        if 2 * by_side.count(None) < len(held):
            cause = "The pairs read differently than when dev and test were drawn"
            progress(Note(f"{cause}. Dev and test are the same pairs, as they read now."))
            return by_side
    if gone := whole.count(None):
        cause = f"{gone:,} of the {len(held):,} dev and test pairs were changed or removed"
        progress(Note(f"{cause} in the corpus. They stay as they were drawn. {TO_DRAW_ANEW}"))
    return whole


def _find(wanted: Sequence[Sequence[object]], rows: Sequence[Sequence[object]]) -> list[int | None]:
    """For each of `wanted`, the first row with a key in common that is not yet taken."""
    keys, places = {key for each in wanted for key in each}, defaultdict[object, list[int]](list)
    for index, row in enumerate(rows):
        for key in keys.intersection(row):
            places[key].append(index)
    found, taken = list[int | None](), set[int | None]()
    for each in wanted:
        found.append(next((at for key in each for at in places[key] if at not in taken), None))
        taken.add(found[-1])
    return found
