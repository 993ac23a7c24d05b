"""Sets Reorderlab up in `.venv` beside this file, then runs it. Needs only Python 3.11.

python3 start.py [ARGUMENTS]         runs `reorderlab`; with no arguments, the workbench
python3 start.py test [ARGUMENTS]    runs the tests
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def call(*command: str | Path, folder: Path | None = None) -> None:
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
    print(f"Installing Reorderlab in {VENV}. This takes a few minutes, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    call(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--editable", target, folder=ROOT)
    stamp.touch()


def install_browser() -> None:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    on_debian = shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian"
    if on_debian and sys.platform != "win32" and os.geteuid() == 0:
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-qq", "--no-install-recommends", "chromium")
    else:
        call(PROGRAMS / "playwright", "install", "chromium")


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can say so
        sys.exit("Reorderlab needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install(".[dev]")
        install_browser()
        call(PROGRAMS / "pytest", "-n", "auto", "--dist", "loadfile", *arguments[1:], folder=ROOT)
    else:
        install(".")
        call(PROGRAMS / "reorderlab", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
