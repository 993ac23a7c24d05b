"""Importing spaCy without PyTorch, which would take two thirds of the time and go unused."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from importlib.abc import MetaPathFinder
from threading import get_ident
from typing import Any


@contextmanager
def spacy_without_torch() -> Iterator[None]:
    """spaCy's Thinc tries PyTorch once, and does without if that fails.

    A plug-in, such as the one for transformer models, may need it, so then nothing is hidden.
    """
    plug_ins = metadata.entry_points(group="spacy_factories")
    if any(not each.module.startswith("spacy.") for each in plug_ins):
        yield
        return
    hider = _Hider()
    # The list is replaced, not changed, since another thread may be going through it.
    sys.meta_path = [hider, *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not hider]


class _Hider(MetaPathFinder):
    """Only from its own thread: another page may be loading a translation model."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        if name == "torch" and get_ident() == self._thread:
            raise ModuleNotFoundError(name=name)
