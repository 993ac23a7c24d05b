"""See `corpus.gpus`."""

from corpus.gpus import gpu_fault, usable_gpus

__all__ = ["gpu_fault", "usable_gpus"]
