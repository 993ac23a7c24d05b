"""The workbench answers this machine's own pages, and nobody else's."""

import http.client
import socket
import subprocess
import sys
from pathlib import Path

import pytest

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(workbench, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", workbench.port, timeout=60)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


@pytest.mark.parametrize(
    ("path", "extra", "welcome"), [("/", {}, 200), ("/_stcore/stream", UPGRADE, 101)]
)
def test_only_local_hosts_and_its_own_origin_are_answered(workbench, path, extra, welcome):
    local = f"localhost:{workbench.port}"
    assert status(workbench, path, Host=local, Origin=f"http://{local}", **extra) == welcome
    assert status(workbench, path, Host="rebound.invalid", **extra) == 403
    assert status(workbench, path, Host="localhost.invalid", **extra) == 403
    assert status(workbench, path, Host=local, Origin="http://other.invalid", **extra) == 403
    assert status(workbench, path, Host=local, Origin="http://localhost:1", **extra) == 403


@pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's table of sockets")
def test_it_listens_on_loopback_alone(workbench):
    tables = [Path(f"/proc/net/{name}") for name in ("tcp", "tcp6")]
    rows = [
        row.split() for table in tables if table.exists() for row in table.read_text().splitlines()
    ]
    listening = [
        row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{workbench.port:04X}")
    ]
    assert listening == [f"0100007F:{workbench.port:04X}"]


@pytest.mark.browser
def test_the_first_screen_leads_to_the_sample_and_to_real_data(page):
    page.goto("/")
    assert "corpus=sample" in page.get_by_role("link", name="first rule").get_attribute("href")
    assert "corpus=tanaka" in page.get_by_role("link", name="on Tanaka").get_attribute("href")


def test_a_port_in_use_is_one_clear_error(reorderlab, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = reorderlab("--workspace", tmp_path, "--port", taken.getsockname()[1])
    assert outcome.status == 2
    assert "--port" in outcome.err


@pytest.mark.parametrize("modules", ["app.cli", "app.server.launch, app.pages.home.page"])
def test_help_and_the_first_screen_do_not_wait_for_torch_or_spacy(modules):
    code = f"import sys, {modules}; print(*sorted({{'torch', 'spacy'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
