"""Wall time, CPU time and peak memory of a process and of all that it starts."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from app.server.access import link_to

REORDERLAB = shutil.which("reorderlab", path=Path(sys.executable).parent)
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: int
    """Of the largest process."""


class Setting(NamedTuple):
    """By default it is one core, so that every interface does the same work."""

    one_core: bool = True
    checkout: Path | None = None
    """Another version's code, to be run in this environment."""


USUAL = Setting()


def of_command(command: list[str], folder: Path, scratch: Path, setting: Setting = USUAL) -> Cost:
    start = time.perf_counter()
    with _started(command, folder, scratch, setting) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{' '.join(command)} failed:\n{(scratch / 'log').read_text()[-2000:]}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak // 10**6)


def of_page(
    visit: Callable,
    folder: Path,
    scratch: Path,
    setting: Setting = USUAL,
    *,
    from_launch: bool = False,
) -> Cost:
    """The server and its jobs, while a browser does `visit`. Only wall time counts the browser."""
    from playwright.sync_api import sync_playwright

    workspace = shutil.copytree(folder / "workspace", scratch / "workspace", copy_function=os.link)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [REORDERLAB, "--workspace", str(workspace), "--port", str(port)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*QUIET_BROWSER, "--disable-gpu"]
        )
        page = browser.new_page(
            base_url=f"http://127.0.0.1:{port}", viewport={"width": 1500, "height": 950}
        )
        page.set_default_timeout(3_600_000)  # jobs give way to all else on a busy machine
        start, before = time.perf_counter(), 0.0
        with _started(command, folder, scratch, setting) as server, _peak(server) as peaks:
            _wait_for(server, port)
            page.request.get(link_to(workspace, port))  # signs in
            if not from_launch:
                start, before = time.perf_counter(), _cpu(server)
            visit(page, folder)
            return Cost(time.perf_counter() - start, _cpu(server) - before, max(peaks) // 10**6)


@contextmanager
def scratch_folder(work: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="scratch-", dir=work) as name:
        yield Path(name)


@contextmanager
def _started(
    command: list[str], folder: Path, scratch: Path, setting: Setting
) -> Iterator[psutil.Popen]:
    """With an empty stage cache."""
    environment = {**os.environ, "REORDERLAB_CACHE": str(scratch / "cache"), "OMP_NUM_THREADS": "1"}
    if setting.checkout:
        environment["PYTHONPATH"] = str(setting.checkout)
    with (scratch / "log").open("w") as log:
        process = psutil.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=log
        )
    if setting.one_core and hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[-1:])
    try:
        yield process
    finally:
        for each in _family(process):
            with suppress(psutil.Error):
                each.kill()


def _family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _cpu(process: psutil.Process) -> float:
    total = 0.0
    for each in _family(process):
        with suppress(psutil.Error):
            total += sum(each.cpu_times()[:4])  # its own, and that of children that have ended
    return total


@contextmanager
def _peak(process: psutil.Process) -> Iterator[list[int]]:
    sizes, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.2):
            for each in _family(process):
                with suppress(psutil.Error):
                    sizes.append(each.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield sizes
    finally:
        done.set()


def _wait_for(server: psutil.Popen, port: int) -> None:
    while server.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise RuntimeError("The workbench did not start.")
