"""Which run a clone came from. Names change and are used again, so an original gets a token."""

import secrets
from pathlib import Path

from corpus.files import write_text
from experiment.jobs.job import Job


def mark_as_clone(clone: Job, original: Job) -> None:
    if not (token := original.read("token")):
        write_text(original.file("token"), token := secrets.token_hex(16))
    write_text(clone.file("original"), token)


def original_of(run: Path) -> Path | None:
    """The folder of the run that this one is a clone of, if it is still beside it."""
    if not (token := Job(run).read("original")):
        return None
    beside = sorted(run.parent.iterdir())
    return next((other for other in beside if Job(other).read("token") == token), None)
