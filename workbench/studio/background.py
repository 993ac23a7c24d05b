"""Slow evidence is gathered in a thread, so that editing goes on meanwhile."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from threading import Thread
from typing import Generic, TypeVar

from corpus.progress import Note, Progress, Step

T = TypeVar("T")


class Background(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.task, self.share_done = "", 0.0
        self._abandoned = False
        self._future: Future[T] = Future()
        Thread(target=self._run, args=[work], daemon=True).start()

    def result(self, patience: float = 0) -> T | None:
        return self._future.result() if self.is_done(patience) else None

    def is_done(self, patience: float = 0) -> bool:
        return bool(wait([self._future], patience).done)

    def abandon(self) -> None:
        """The work stops when it next reports its progress."""
        self._abandoned = True

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._future.set_result(work(self._listen))
        except Exception as error:  # raised again by `result`
            self._future.set_exception(error)

    def _listen(self, event: Step | Note) -> None:
        if self._abandoned:
            raise CancelledError
        if isinstance(event, Step):
            self.task = event.task
            if event.total:
                self.share_done = event.share
