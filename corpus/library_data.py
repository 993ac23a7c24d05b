"""Word lists that libraries keep as Python files, read without importing the library."""

import runpy
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def library_data(package: str, file: str) -> dict[str, Any]:
    """The names that a package's file defines, or none if there is no such file."""
    spec = find_spec(package)
    path = Path(spec.origin).parent / file if spec and spec.origin else None
    return runpy.run_path(str(path)) if path and path.is_file() else {}
