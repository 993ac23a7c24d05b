"""Where a network runs, in which precision, and what to say if memory runs out there."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from corpus.errors import InputError
from nmt.settings import DeviceName, Precision
from runtime.gpus import try_gpu

UNTRIED = (
    "Apple's GPU (MPS) passed a short trial and is used. Reorderlab has never been tested on one, "
    "so set the device to cpu if training fails or is slow."
)


def choose_device(name: DeviceName) -> torch.device:
    """The first GPU that works, if one may be used."""
    for index in range(torch.cuda.device_count() if name in ("auto", "cuda") else 0):
        if not try_gpu(index):
            return torch.device("cuda", index)
    if name == "cuda":
        cause = f"There is no CUDA device here that works. {try_gpu(0)}"
        raise InputError(f"{cause} Or set the device to auto or cpu.")
    if name != "cpu" and torch.backends.mps.is_available():
        from nmt.neural.rehearsal import agrees_with_processor  # which needs this module

        if agrees_with_processor(torch.device("mps")):
            return torch.device("mps")
    if name == "mps":
        raise InputError("There is no Apple GPU here that works. Set the device to auto or cpu.")
    return torch.device("cpu")


def choose_dtype(precision: Precision, device: torch.device) -> torch.dtype:
    """Left to us, bf16 only where it is built in: emulated, it is slower than fp32."""
    if device.type == "cuda":
        built_in = torch.cuda.get_device_capability(device) >= (8, 0)
        # cuDNN takes bf16. Unless this list says so, an LSTM copies its weights at every call.
        torch.backends.cudnn.CUDNN_TENSOR_DTYPES.add(torch.bfloat16)
    elif device.type == "mps":
        built_in = False
    else:
        in_use = torch.backends.cpu.get_cpu_capability()  # the environment can hold it down
        built_in = in_use == "AVX512" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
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
