"""Tensors and JSON in one safetensors file: written atomically, and read without running code."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from corpus.errors import InputError
from corpus.files import replacing

FORMAT = 3


def write_tensors(path: Path, tensors: Mapping[str, Tensor], facts: Mapping[str, object]) -> None:
    on_cpu = {name: tensor.cpu() for name, tensor in tensors.items()}
    with replacing(path) as scratch:
        scratch.write_bytes(save(on_cpu, {"reorderlab": json.dumps({"format": FORMAT, **facts})}))


@contextmanager
def reading_tensors(path: Path) -> Iterator[tuple[dict[str, Tensor], dict[str, Any]]]:
    """Give the tensors and facts. If they turn out not to fit together, the file is blamed."""
    try:
        with safe_open(path, "pt") as file:
            facts = json.loads(file.metadata()["reorderlab"])
            # Copies, because a mapped file cannot be replaced on Windows.
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        if facts["format"] != FORMAT:
            raise InputError("is from another version of Reorderlab. Train it again.", path)
        yield tensors, facts
    except (SafetensorError, LookupError, TypeError, ValueError, RuntimeError):
        cause = "is damaged, or not from Reorderlab. Copy it again, or train in a new folder."
        raise InputError(cause, path) from None
