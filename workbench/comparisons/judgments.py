"""Blind better, equal or worse judgments of two systems, after Collins et al. (2005).

A study keeps its own copy of the sentences, so it outlives the runs that it came from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal, TypeVar

import numpy as np
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from corpus.errors import InputError
from corpus.files import write_text
from eval.sample import Sample
from eval.selection import differing
from eval.systems import System
from eval.texts import Text
from experiment.workspace.folder import Workspace, checked_name
from runtime.cache import fingerprint

STUDY = "study.json"
Choice = Literal["first", "equal", "second"]
M = TypeVar("M", bound=BaseModel)


class Item(BaseModel):
    line: int
    """Counted from 1."""
    source: str | None
    reference: str
    baseline: str
    system: str


class Design(BaseModel):
    test_set: str
    baseline: str
    system: str
    lengths: tuple[int, int]
    identical: int
    """Sentences of these lengths that were left out, as both systems say the same."""
    items: list[Item]


class Answers(BaseModel):
    judge: str
    lines: dict[int, Literal[-1, 0, 1]] = {}
    """1 where the system is better than the baseline, and -1 where it is worse."""


@dataclass(frozen=True)
class Study:
    folder: Path
    design: Design

    @property
    def title(self) -> str:
        """For judges to see, so it names no system."""
        design, (shortest, longest) = self.design, self.design.lengths
        sentences = f"{len(design.items):,} sentences of {shortest}–{longest} tokens"
        return f"Study {self.folder.name[:6]}: {sentences} from {design.test_set}"

    def is_of(self, systems: Sequence[System]) -> bool:
        """Whether both sides are among these, whatever they and their runs are called by now."""
        items = self.design.items
        last = max(item.line for item in items)
        outputs = [
            [_as_judged(output.text, item.line - 1, running) for item in items]
            for system in systems
            for output in system.outputs
            for running in (False, True)
            if len(output.text) >= last
        ]
        sides = [item.baseline for item in items], [item.system for item in items]
        return all(side in outputs for side in sides)

    def translations(self, judge: str, item: Item) -> tuple[str, str]:
        """In the order in which this judge sees them."""
        pair = item.system, item.baseline
        return pair if self._system_is_first(judge, item) else (pair[1], pair[0])

    def answers(self, judge: str) -> Answers:
        path = self.path(judge)
        return _read(path, Answers) if path.exists() else Answers(judge=judge)

    def everyone(self) -> list[Answers]:
        """Those who have judged a sentence."""
        every = (_read(path, Answers) for path in sorted(self.folder.glob("judge-*.json")))
        return [answers for answers in every if answers.lines]

    def next_item(self, judge: str) -> Item | None:
        done = self.answers(judge).lines
        return next((item for item in self.design.items if item.line not in done), None)

    def record(self, judge: str, item: Item, choice: Choice | None) -> None:
        """Save which translation is better. None takes the judgment back."""
        with FileLock(self.folder / ".lock"):
            answers = self.answers(judge)
            answers.lines.pop(item.line, None)
            if choice is not None:
                better = (choice == "first") == self._system_is_first(judge, item)
                answers.lines[item.line] = 0 if choice == "equal" else 1 if better else -1
            write_text(self.path(judge), answers.model_dump_json(indent=1))

    def rename_judge(self, old: str, new: str) -> None:
        with FileLock(self.folder / ".lock"):
            answers = self.answers(old)
            if self.path(new) != self.path(old) and self.answers(new).lines:
                raise InputError(f"The name '{new}' is taken. Choose another.")
            if self.path(old).exists():
                self.path(old).replace(self.path(new))
                answers.judge = new
                write_text(self.path(new), answers.model_dump_json(indent=1))

    def path(self, judge: str) -> Path:
        return self.folder / f"judge-{checked_name(judge).lower()}.json"

    def _system_is_first(self, judge: str, item: Item) -> bool:
        return Random(f"{self.folder.name} {judge.lower()} {item.line}").random() < 0.5


def start_study(
    workspace: Workspace,
    sample: Sample,
    baseline: System,
    system: System,
    *,
    size: int = 100,
    lengths: tuple[int, int] = (10, 20),
) -> Study:
    """Draw sentences whose reference has these lengths. The same request gives the same study."""
    reference, theirs, ours = sample.references[0], baseline.outputs[0].text, system.outputs[0].text
    name = fingerprint([sample, theirs, ours, size, lengths])[:12]
    folder = workspace.path("judgments", name)
    if not (folder / STUDY).exists():
        fitting = (reference.lengths >= lengths[0]) & (reference.lengths <= lengths[1])
        lines = np.flatnonzero(fitting & differing(ours, theirs)).tolist()
        if not lines:
            raise InputError(
                f"The two systems differ on no sentence of {lengths[0]} to {lengths[1]} tokens. "
                "Widen the range, or choose other systems."
            )
        # Both in one form, or else capitals and spacing could give a system away.
        running = bool(theirs.running and ours.running)
        items = [
            Item(
                line=line + 1,
                source=sample.source.readable.lines[line] if sample.source else None,
                reference=reference.readable.lines[line],
                baseline=_as_judged(theirs, line, running),
                system=_as_judged(ours, line, running),
            )
            for line in Random(name).sample(lines, min(size, len(lines)))
        ]
        design = Design(
            test_set=sample.name,
            baseline=baseline.name,
            system=system.name,
            lengths=lengths,
            identical=int(fitting.sum()) - len(lines),
            items=items,
        )
        write_text(folder / STUDY, design.model_dump_json(indent=1))
    return open_study(folder)


def _as_judged(text: Text, line: int, running: bool) -> str:
    return text.running.lines[line] if running and text.running else " ".join(text.words[line])


def open_study(folder: Path) -> Study:
    return Study(folder, _read(folder / STUDY, Design))


def studies(workspace: Workspace) -> list[Study]:
    """The last used first."""
    folders = (workspace.path("judgments", name) for name in workspace.names("judgments"))
    return [open_study(folder) for folder in folders if (folder / STUDY).exists()]


def _read(path: Path, model: type[M]) -> M:
    try:
        return model.model_validate_json(path.read_bytes())
    except ValidationError:
        raise InputError("this file is damaged. Restore it, or move it away.", path) from None
