"""Choosing a device, with stand-ins for GPUs. `test_cuda.py` needs a real one."""

from itertools import count

import pytest
import torch

from corpus.errors import InputError
from nmt.device import choose_device, choose_dtype
from nmt.neural import rehearsal
from nmt.neural.optimiser import Optimiser
from runtime import gpus

NO_KERNELS = "CUDA error: no kernel image is available for execution on the device\nMore advice."


@pytest.fixture
def machine(monkeypatch):
    """Gives the machine GPUs, each of which works or is too old for PyTorch's build."""

    def install(*working):
        ones = torch.ones

        def on_gpu(size, device):
            if not working[int(device.removeprefix("cuda:"))]:
                raise RuntimeError(NO_KERNELS)
            return ones(size)

        monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: len(working))
        monkeypatch.setattr(torch, "ones", on_gpu)
        gpus.try_gpu.cache_clear()

    yield install
    gpus.try_gpu.cache_clear()


def test_the_first_gpu_that_works_is_chosen(machine):
    machine(False, True)
    assert choose_device("auto") == torch.device("cuda:1")
    assert choose_device("cpu").type == "cpu"


def test_a_gpu_that_is_too_old_leaves_the_work_to_the_processor(machine):
    machine(False)
    assert choose_device("auto").type == "cpu"
    with pytest.raises(InputError, match=r"no CUDA device.*no kernel image.*device\. Update"):
        choose_device("cuda")


def test_only_working_gpus_are_queued_for(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,7,5")
    monkeypatch.setattr(gpus, "_faults", lambda _: [None, "too old", None])
    assert (gpus.usable_gpus(), gpus.gpu_fault()) == (["4", "5"], None)


@pytest.mark.skipif(torch.backends.cuda.is_built(), reason="needs a PyTorch without CUDA")
def test_a_driver_without_a_pytorch_for_it_gets_a_note(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "12")
    monkeypatch.setattr(gpus, "_has_driver", lambda: True)
    assert gpus.usable_gpus() == []
    assert "the processor does the work. This PyTorch was built without CUDA" in gpus.gpu_fault()


@pytest.mark.parametrize(("capability", "dtype"), [((8, 0), torch.bfloat16), ((7, 5), torch.float)])
def test_bf16_is_chosen_where_it_is_built_in(monkeypatch, capability, dtype):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: capability)
    assert choose_dtype("auto", torch.device("cuda")) == dtype
    assert choose_dtype("fp32", torch.device("cuda")) == torch.float32


def test_a_processor_without_bf16_is_explained(monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    assert choose_dtype("auto", torch.device("cpu")) == torch.float32
    with pytest.raises(InputError, match="no bf16"):
        choose_dtype("bf16", torch.device("cpu"))


def test_a_device_must_compute_as_the_processor_does(monkeypatch):
    agrees = rehearsal.agrees_with_processor.__wrapped__
    assert agrees(torch.device("cpu"))
    assert not agrees(torch.device("meta"))  # it holds no numbers
    steps, step = count(), Optimiser.step

    def lost_at_first(*arguments):
        if next(steps):
            step(*arguments)

    monkeypatch.setattr(Optimiser, "step", lost_at_first)
    assert not agrees(torch.device("cpu"))


@pytest.mark.parametrize(("works", "chosen"), [(True, "mps"), (False, "cpu")])
def test_apples_gpu_is_chosen_if_it_works(machine, monkeypatch, works, chosen):
    machine()
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr(rehearsal, "agrees_with_processor", lambda _: works)
    assert [choose_device(name).type for name in ("auto", "cpu")] == [chosen, "cpu"]
    assert choose_dtype("auto", torch.device("mps")) == torch.float32
    if not works:
        with pytest.raises(InputError, match="no Apple GPU"):
            choose_device("mps")
