"""Which GPUs really work. PyTorch also counts one that its build has no kernels for."""

import json
import os
import subprocess
import sys
import warnings
from ctypes import CDLL
from functools import cache
from pathlib import Path

from runtime.workers import gpu_names


def usable_gpus() -> list[str]:
    """Their names for CUDA_VISIBLE_DEVICES. This process neither loads PyTorch nor starts CUDA."""
    faults = _faults(os.environ.get("CUDA_VISIBLE_DEVICES"))
    return [name for name, fault in zip(gpu_names(len(faults)), faults, strict=False) if not fault]


def gpu_fault() -> str | None:
    """A note for the user, if the machine has a GPU and none works."""
    faults = _faults(os.environ.get("CUDA_VISIBLE_DEVICES"))
    if not faults or not all(faults):
        return None
    return f"The GPU cannot be used, so the processor does the work. {faults[0]}"


@cache
def try_gpu(index: int) -> str | None:
    """Compute on a GPU in this process. Gives the reason if that fails."""
    import torch

    if not torch.backends.cuda.is_built():  # type: ignore[no-untyped-call]
        return "This PyTorch was built without CUDA. pytorch.org has builds with it."
    try:
        with warnings.catch_warnings(action="ignore"):
            torch.ones(1, device=f"cuda:{index}").add(1).item()
    except RuntimeError as error:
        said = str(error).strip().splitlines()[0].rstrip(".")
        return f"PyTorch says: {said}. Update the driver, or install a PyTorch that suits the GPU."
    return None


@cache
def _faults(visible: str | None) -> list[str | None]:
    if visible in ("", "-1") or not _has_driver():
        return []
    probe = subprocess.run([sys.executable, "-P", "-m", __name__], capture_output=True, check=False)
    return ["PyTorch crashed on trying it."] if probe.returncode else json.loads(probe.stdout)


def _has_driver() -> bool:
    """Most machines have none, and are spared the seconds that PyTorch takes to load."""
    try:
        CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return Path("/dev/kfd").exists()  # AMD's, which PyTorch also calls CUDA
    return True


if __name__ == "__main__":
    from torch.cuda import device_count

    json.dump([try_gpu(index) for index in range(device_count() or 1)], sys.stdout)
