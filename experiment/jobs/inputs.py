"""A run's own copies of what a user goes on editing while it waits, works or lies stopped."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from experiment.config import Experiment
from experiment.grid import rule_sets
from experiment.settings import validated
from experiment.text.accepted import ACCEPTED_FILE
from experiment.text.splits import STORED_SUFFIX
from experiment.workspace.folder import Workspace
from reorder.language import shipped

FOLDER = "inputs"


def editable(workspace: Workspace, experiment: Experiment) -> dict[Path, Path]:
    """Where under `inputs/` each such file or folder goes."""
    places: dict[Path, Path] = {}
    included = (file for rules in rule_sets(experiment).values() for file in rules.included)
    own = [file.resolve() for file in (*experiment.rules, *included) if isinstance(file, Path)]
    if own := [file for file in own if not file.is_relative_to(shipped.FOLDER.resolve())]:
        common = os.path.commonpath([file.parent for file in own])  # includes are relative
        places |= {file: "rules" / file.relative_to(common) for file in own}

    named: list[Path] = []
    map_paths(experiment.model_dump(exclude={"rules", "corrections"}), named.append)
    for file in named:
        parts = file.relative_to(workspace.root).parts if workspace.root in file.parents else ("",)
        if parts[0] == "runs" and parts[2:3] == (FOLDER,):  # a clone outlives its original
            places[file] = Path(*parts[3:])
        elif parts[0] == "lexicons":
            places[file] = Path(*parts)
    if experiment.corrections:
        places[experiment.corrections] = Path("corrections")
    if accepted := experiment.data.accepted:
        places[accepted] = Path(ACCEPTED_FILE)
    if drawn := experiment.data.split.file:  # its corpus may be renamed, removed or drawn anew
        places[drawn] = Path(f"corpus{STORED_SUFFIX}")
    return places


def copy_inputs(places: dict[Path, Path], run: Path) -> None:
    for path, place in places.items():
        copy = run / FOLDER / place
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, copy, ignore=shutil.ignore_patterns(".*"))
        elif path.exists():  # a workspace has no corrections until the first is made
            shutil.copyfile(path, copy)


def on_copies(experiment: Experiment, places: dict[Path, Path], run: Path) -> Experiment:
    def moved(path: Path) -> Path:
        return run / FOLDER / places[path] if path in places else path

    return validated(map_paths(experiment.model_dump(), moved), Experiment)


def map_paths(value: Any, change: Callable[[Path], object]) -> Any:
    if isinstance(value, dict):
        return {key: map_paths(inner, change) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [map_paths(inner, change) for inner in value]
    return change(value) if isinstance(value, Path) else value
