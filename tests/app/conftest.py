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

    def __init__(self, folder, port):
        self.folder = folder
        self.workspace = folder / "workspace"
        for name in ("app.py", "eval.py"):
            (folder / name).write_text("raise SystemExit('imported the wrong module')")
        self.port = port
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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(folder, port):
    server = Workbench(folder, port)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def port():
    """The same for all modules, so that the browser loads and compiles Streamlit's scripts once."""
    return free_port()


@pytest.fixture(scope="module")
def workbench(tmp_path_factory, port):
    with running(tmp_path_factory.mktemp("workbench"), port) as server:
        yield server


@pytest.fixture
def second_workbench(tmp_path):
    with running(tmp_path, free_port()) as server:
        yield server


@pytest.fixture(scope="session")
def hosts():
    """Those that the browser has asked for things during this test."""
    return set()


@pytest.fixture(scope="session")
def browser(tmp_path_factory, port, hosts):
    """With a profile on disk, as a private window keeps no compiled scripts."""
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("browser"),
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=[*QUIET_BROWSER, "--disable-gpu"],  # imitating one took a third of a test's time
            reduced_motion="reduce",
            base_url=f"http://127.0.0.1:{port}",
            viewport={"width": 1500, "height": 1000},
        )
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        # The content policy stops such a request before it is made, so count its refusals too.
        context.expose_function("reportRefusal", hosts.add)
        context.add_init_script(
            "addEventListener('securitypolicyviolation', (each) => reportRefusal(each.blockedURI))"
        )
        yield context
        context.close()


@pytest.fixture
def page(browser, workbench, hosts):
    """A signed-in tab. The test fails if it shows a traceback or asks another host for things."""
    hosts.clear()
    browser.set_default_timeout(60_000)
    browser.set_offline(False)
    browser.clear_cookies()
    browser.request.get(workbench.link, max_redirects=0)  # signs in: the two share their cookies
    tab = browser.new_page()
    stored = {"origin": workbench.url, "storageTypes": "local_storage"}
    browser.new_cdp_session(tab).send("Storage.clearDataForOrigin", stored)
    yield tab
    tracebacks = tab.get_by_test_id("stException").all_inner_texts()
    for each in browser.pages[1:]:  # the first is blank, and keeps the browser open
        each.close()
    assert tracebacks == []
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture
def slow():
    """`slow(page, seconds)`, before `goto`, delays each message to and from the server."""

    def delay(page, seconds):
        page.add_init_script(f"{SLOW_SOCKET.read_text()}\ndelaySockets({1000 * seconds});")

    return delay
