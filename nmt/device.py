"""Where a network runs, in which precision, and what to say if memory runs out there."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from corpus.errors import InputError
from nmt.settings import DeviceName, Precision


def choose_device(name: DeviceName) -> torch.device:
    if name == "cpu":
        return torch.device("cpu")
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA device here. Set the device to auto or cpu.")
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def choose_dtype(precision: Precision, device: torch.device) -> torch.dtype:
    """Left to us, bf16 only where it is built in: emulated, it is slower than fp32."""
    if device.type == "cuda":
        built_in = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        built_in = torch.backends.mkldnn.is_available() and bool(  # type: ignore[no-untyped-call]
            torch.cpu.get_capabilities().get("avx512_bf16")
        )
    if precision == "bf16" and not built_in:
        raise InputError("This device has no bf16 arithmetic. Set the precision to auto or fp32.")
    return torch.bfloat16 if built_in and precision != "fp32" else torch.float32


@contextmanager
def memory_guard(remedy: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # On a CPU, PyTorch says so only in the words of a RuntimeError.
        said = any(words in str(error) for words in ("DefaultCPUAllocator", "bad_alloc"))
        if not (said or isinstance(error, MemoryError | torch.OutOfMemoryError)):
            raise
        raise InputError(f"Memory ran out. {remedy}") from None
