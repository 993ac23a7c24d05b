"""Compiling inner loops to machine code with Numba. Importing this takes half a second."""

import inspect
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe import numbers

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime, passing an array counts no references, but a loop cannot allocate.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}

leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)
trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)
"""Of a number's 64 bits. Only compiled code can call these."""


def compiled(function: F) -> F:
    """For a loop that Python calls. It fills arrays that it is given, and lets other threads run.

    The machine code is kept beside the source or, if that is read-only, in the user's cache.
    """
    # Numba notices a change only in the function's own file, and not in those of what it calls.
    function.__qualname__ += "_" + sha256(repr([*_sources(function)]).encode()).hexdigest()[:12]
    try:
        return cast(F, numba.njit(function, cache=True, nogil=True, **_OPTIONS))
    except RuntimeError:  # there is nowhere to keep it
        return cast(F, numba.njit(function, nogil=True, **_OPTIONS))


def compiled_part(function: F) -> F:
    """For a function that only compiled ones call."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(function, **options))


def _sources(function: Callable[..., Any]) -> Iterator[str]:
    """Its file and the numbers that it may read, and the same for what it may call elsewhere."""
    yield Path(inspect.getfile(function)).read_text("utf-8")
    for name, value in function.__globals__.items():
        if isinstance(value, int | float):
            yield f"{name} = {value}"
        elif numba.extending.is_jitted(value) and value.__module__ != function.__module__:
            yield from _sources(value.py_func)
