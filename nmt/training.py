"""Training a model with any engine."""

from collections.abc import Callable, Sequence
from pathlib import Path

from corpus.links import Links
from corpus.progress import Progress, silent
from nmt.engine import Lookup, Training
from nmt.engines import ENGINES, NEURAL
from nmt.settings import Settings
from nmt.stream import Examples, Pair


def train(
    examples: Examples,
    dev: Sequence[Pair],
    folder: Path,
    settings: Settings | None = None,
    *,
    engine: str = NEURAL,
    seed: int = 1,
    finish: Examples | None = None,
    links: Callable[[], Sequence[Links]] = tuple,
    lookup: Callable[[], Lookup | None] = lambda: None,
    threads: int | None = None,
    progress: Progress = silent,
) -> None:
    """Leave in `folder` a model for `load_model`. `Training` explains the arguments."""
    training = Training(
        examples, dev, settings or Settings(), seed, finish, links, lookup, threads, progress
    )
    ENGINES[engine].train(training, folder)
