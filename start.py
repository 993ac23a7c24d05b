"""Sets Reorderlab up in `.venv` beside this file, then runs it. Needs only Python.

python3 start.py [ARGUMENTS]         runs `reorderlab`; with no arguments, the workbench
python3 start.py test [ARGUMENTS]    runs the tests
"""
# Python 3.6 must get as far as the message that it is too old: hence the quoted types.

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

# PyTorch and sil-thot are built for these, and for nothing else.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
BUILDS = [("Linux", "x86_64"), ("Darwin", "arm64"), ("Windows", "amd64")]
OLDEST_MACOS, OLDEST_GLIBC = (14,), (2, 28)
MACHINES = (
    "It runs on Linux and Windows with an Intel or AMD processor, and on Macs with Apple silicon. "
    "You can also run it on such a server, and open it from here: see docs/runs.md."
)
CUDA_INDEX = "https://download.pytorch.org/whl/cu130"


def obstacle() -> str:
    """Why an install cannot work here, or nothing. pip would take minutes to fail less clearly."""
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        versions = "{}.{} to {}.{}".format(*OLDEST_PYTHON, *NEWEST_PYTHON)
        return (
            f"Reorderlab needs Python {versions}, and this is {platform.python_version()}. "
            "Install one of those from python.org, and run start.py with it."
        )
    if sysconfig.get_config_var("Py_GIL_DISABLED") or sys.maxsize < 2**32:
        return "Reorderlab needs the ordinary 64-bit Python, not a free-threaded or 32-bit one."
    system, processor = platform.system(), platform.machine()
    if system == "Windows":  # a Python for Intel processors also runs on Arm there
        processor = sysconfig.get_platform().rpartition("-")[2]
    if (system, processor) not in BUILDS:
        cause = {
            "Darwin": "PyTorch is no longer built for Intel Macs. If yours has Apple silicon, "
            "this Python is the Intel kind: install another from python.org.",
            "Linux": f"sil-thot, the word aligner, is not built for Linux on {processor}.",
            "Windows": "PyTorch is not built for this Python. Try Python's x86-64 build.",
        }.get(system, f"PyTorch is not built for {system}.")
        return f"Reorderlab cannot be installed here. {cause} {MACHINES}"
    if system == "Darwin" and numbers(platform.mac_ver()[0]) < OLDEST_MACOS:
        return f"Reorderlab needs macOS {OLDEST_MACOS[0]} or newer, since PyTorch does."
    if system == "Linux" and numbers(platform.libc_ver()[1]) < OLDEST_GLIBC:
        return "Reorderlab needs a Linux with glibc {}.{} or newer.".format(*OLDEST_GLIBC)
    return ""


def numbers(version: str) -> "tuple[int, ...]":
    return tuple(map(int, re.findall(r"\d+", version)))


def advise_on_cuda() -> None:
    if platform.system() == "Windows" and shutil.which("nvidia-smi"):
        [torch] = re.findall(r"torch==\S+", (ROOT / "requirements.txt").read_text())
        print(
            "On Windows the usual PyTorch cannot use your NVIDIA GPU. For one that can, "
            f"run this in {ROOT}:\n"
            f"  .venv\\Scripts\\python -m pip install --force-reinstall --no-deps {torch} "
            f"--index-url {CUDA_INDEX}",
            file=sys.stderr,
        )


def call(*command: "str | Path", folder: "Path | None" = None) -> None:
    """Run a command, and stop with its status if it fails."""
    process = subprocess.Popen(command, cwd=folder)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # the command got Ctrl+C too, and decides when to end
    if process.returncode:
        sys.exit(process.returncode)


def install(target: str) -> None:
    """Install `target` unless that was done for the present list of dependencies."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(lists + target.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    if obstacle():
        sys.exit(obstacle())
    print(f"Installing Reorderlab in {VENV}. This takes a few minutes, once.", file=sys.stderr)
    # An earlier try with another Python leaves links to that one, which venv would keep.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))
    venv.create(VENV, clear=not packages.is_dir(), with_pip=True, symlinks=os.name != "nt")
    call(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--editable", target, folder=ROOT)
    stamp.touch()
    advise_on_cuda()


def install_browser() -> None:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    on_debian = shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian"
    if on_debian and sys.platform != "win32" and os.geteuid() == 0:
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-qq", "--no-install-recommends", "chromium")
    else:
        call(PROGRAMS / "playwright", "install", "chromium")


def main(arguments: "list[str]") -> None:
    if arguments[:1] == ["test"]:
        install(".[dev]")
        install_browser()
        side_by_side = "-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"
        call(PROGRAMS / "pytest", *side_by_side, *arguments[1:], folder=ROOT)
    else:
        install(".")
        call(PROGRAMS / "reorderlab", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
