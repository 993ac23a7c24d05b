"""A live workbench, and a real browser to drive it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from app.server.access import link_to

expect.set_options(timeout=60_000)

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SLOW_SOCKET = Path(__file__).with_name("slow_socket.js")


class Workbench:
    """`reorderlab` serving a workspace, started in a folder with a user's own `app.py`."""

    def __init__(self, folder):
        self.folder = folder
        self.workspace = folder / "workspace"
        for name in ("app.py", "eval.py"):
            (folder / name).write_text("raise SystemExit('imported the wrong module')")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.link = link_to(self.workspace, self.port)

    def start(self):
        command = shutil.which("reorderlab", path=os.path.dirname(sys.executable))  # noqa: PTH120
        options = ["--workspace", self.workspace, "--port", str(self.port)]
        self.process = subprocess.Popen([command, *options], cwd=self.folder)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.05)
        pytest.fail("the workbench did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(folder):
    server = Workbench(folder)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    with running(tmp_path_factory.mktemp("workbench")) as server:
        yield server


@pytest.fixture
def second_workbench(tmp_path):
    with running(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=installed, args=QUIET_BROWSER)


@pytest.fixture
def page(browser, workbench):
    """A signed-in tab. The test fails if it shows a traceback or asks another host for things."""
    context = browser.new_context(base_url=workbench.url, viewport={"width": 1500, "height": 1000})
    context.set_default_timeout(60_000)
    hosts = set()
    context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    # The content policy stops such a request before it is made, so count its refusals too.
    context.expose_function("reportRefusal", hosts.add)
    context.add_init_script(
        "addEventListener('securitypolicyviolation', (event) => reportRefusal(event.blockedURI))"
    )
    context.request.get(workbench.link)  # signs in, as the two share their cookies
    tab = context.new_page()
    yield tab
    tracebacks = tab.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert tracebacks == []
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture
def slow():
    """`slow(page, seconds)`, before `goto`, delays each message to and from the server."""

    def delay(page, seconds):
        page.add_init_script(f"{SLOW_SOCKET.read_text()}\ndelaySockets({1000 * seconds});")

    return delay
