"""Disk use, and clean-up. Runs, rules, edits and judgments are never touched."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpus.datasets import cache_folder
from corpus.files import discard
from experiment.disk.contents import cache_by_state, scratch_in, unrecorded_work
from experiment.jobs.listing import all_jobs
from experiment.results import SETTINGS
from experiment.workspace import trash
from experiment.workspace.folder import Workspace
from experiment.workspace.uploads import unused_uploads
from runtime.cache import default_root
from runtime.usage import all_usages, usage_lock


@dataclass(frozen=True)
class DiskUse:
    """In bytes."""

    runs: dict[str, int]
    needed: int
    """The part of the cache that a live process or an unfinished run has used."""
    finished: int
    """The part that only finished runs have used. They have their own copies of their results."""
    unused: int
    """The rest of the cache, and what killed processes left behind."""
    uploads: dict[str, int]
    """The uploaded files that nothing names any more, by their path in the workspace."""
    trash: int
    downloads: int
    free: int
    """On the fuller of the workspace's and the cache's disk."""


def disk_use(workspace: Workspace) -> DiskUse:
    root = default_root()
    unrecorded = unrecorded_work(workspace, root)
    with usage_lock(root):
        cache = cache_by_state(root, unrecorded)
    uploads = _unused_uploads(workspace, root)
    return DiskUse(
        runs={job.run.name: _size([job.run]) for job in all_jobs(workspace)},
        needed=_size(cache["in use"] + cache["stopped"]),
        finished=_size(cache["finished"]),
        unused=_size([*cache["unused"], *scratch_in(workspace)]),
        uploads={file.relative_to(workspace.root).as_posix(): _size([file]) for file in uploads},
        trash=_size(removal.folder for removal in trash.removals(workspace)),
        downloads=_size([cache_folder(), cache_folder().with_name("models")]),
        free=min(shutil.disk_usage(f).free for f in (root, workspace.root) if f.exists()),
    )


def clean_up(workspace: Workspace, *, finished: bool = False, uploads: bool = False) -> int:
    """Delete what `DiskUse` counts as unused, and `finished` if asked. Gives its bytes.

    Uploads are the user's, so they only go to the trash.
    """
    root = default_root()
    unrecorded = unrecorded_work(workspace, root)
    for file in _unused_uploads(workspace, root) if uploads else ():
        trash.remove(workspace, f"the upload '{file.name}'", file)
        with suppress(OSError):  # it holds more
            file.parent.rmdir()
    deletable = list(scratch_in(workspace))
    with usage_lock(root):
        cache = cache_by_state(root, unrecorded)
        deletable += cache["unused"] + (cache["finished"] if finished else [])
        freed = _size(deletable)
        for path in deletable:
            discard(path)
    return freed


def _unused_uploads(workspace: Workspace, root: Path) -> list[Path]:
    """Runs outside the workspace may name its uploads too."""
    runs = filter(None, (usage.run for usage in all_usages(root)))
    return unused_uploads(workspace, (run / SETTINGS for run in runs))


def _size(paths: Iterable[Path]) -> int:
    total = 0
    for path in paths:
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        for file in inside if path.is_dir() and not path.is_symlink() else [path]:
            with suppress(OSError):  # a job may replace it just now
                total += file.lstat().st_size
    return total
