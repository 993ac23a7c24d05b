"""A process of its own, for a library that cannot share one with what is loaded here.

Unlike a worker of the pool, it does not import the main script, which may itself load that.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO, Any, TypeVar, cast

from corpus.errors import InputError
from corpus.progress import Note, Progress, Step, silent

R = TypeVar("R")

_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.serve()"


class WorkerDiedError(InputError):
    """The task itself may be sound."""


class SeparateProcess:
    """It starts at a call, and ends with this process. It imports from `first_paths` first."""

    def __init__(self, first_paths: Sequence[Path] = ()) -> None:
        self._command = [sys.executable, "-P", "-c", _START, *map(str, [*first_paths, *sys.path])]
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[[Progress], R], progress: Progress = silent) -> R:
        """`function` must be importable. After a failure, the next call gets a new process."""
        if self._process is None:
            self._process = subprocess.Popen(self._command, stdin=PIPE, stdout=PIPE)
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        try:
            _send(function, self._process.stdin)
            while isinstance(answer := _receive(self._process.stdout), Step | Note):
                progress(answer)
            if isinstance(answer, Exception):
                raise answer
        except BaseException:
            self.close()
            raise
        return cast(R, answer)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()

    __del__ = close


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    with suppress(WorkerDiedError):
        while True:
            function = _receive(sys.stdin.buffer)
            try:
                answer = function(lambda event: _send(event, answers))
            except Exception as error:
                answer = error
            _send(answer, answers)
    os._exit(0)  # an ordinary exit would complain of the broken pipe


def _send(message: object, pipe: IO[bytes]) -> None:
    try:
        pickle.dump(message, pipe)
        pipe.flush()
    except OSError:
        raise _died() from None


def _receive(pipe: IO[bytes]) -> Any:
    try:
        return pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        raise _died() from None


def _died() -> WorkerDiedError:
    return WorkerDiedError("A worker process died. If memory ran out, close other programs.")
