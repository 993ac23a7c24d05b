"""The workbench answers the user who started it, on its own pages, and nobody else."""

import http.client
import os
import socket
import subprocess
import sys
from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from app.server.access import opened_in_browser, token_for
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from workbench.corpora.saving import save_corpus

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def answer(workbench, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", workbench.port, timeout=60)
    connection.request(method, path, headers=headers)
    return connection.getresponse()


def cookie_of(workbench):
    link = urlsplit(workbench.link)
    return answer(workbench, f"/?{link.query}").headers["set-cookie"].partition(";")[0]


def status(workbench, path, **headers):
    return answer(workbench, path, Cookie=cookie_of(workbench), **headers).status


@pytest.fixture
def secret(monkeypatch, tmp_path):
    monkeypatch.setattr("app.server.access.user_state_path", lambda *_, **__: tmp_path / "state")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return tmp_path / "state" / "secret"


@pytest.mark.parametrize(
    ("method", "path", "extra"),
    [
        ("GET", "/", {}),
        ("GET", "/rules?corpus=sample", {}),
        ("GET", "/?token=", {}),
        ("GET", "/?token=%C3%BC", {}),
        ("GET", "/_stcore/stream", UPGRADE),
        ("GET", "/_stcore/health", {}),
        ("GET", "/media/0.zip", {}),
        ("GET", "/studio/main.js", {}),
        ("PUT", "/_stcore/upload_file/session/file", {}),
    ],
)
def test_nothing_is_answered_without_the_token(workbench, method, path, extra):
    for cookie in ("", cookie_of(workbench)[:-1], f"reorderlab-{workbench.port}="):
        refusal = answer(workbench, path, method, Cookie=cookie, **extra)
        assert refusal.status == 403
        assert extra or b"open the whole link" in refusal.read()


@pytest.mark.browser
def test_the_link_signs_in_each_workbench_for_good(workbench, second_workbench, page):
    page.context.clear_cookies()
    page.goto("/")
    expect(page.get_by_text("only for the person who started it")).to_be_visible()
    page.goto(f"{workbench.link}&corpus=sample")
    assert page.url == f"{workbench.url}/?corpus=sample"
    [cookie] = [each for each in page.context.cookies() if each["name"].startswith("reorderlab")]
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")

    other = page.context.new_page()
    assert other.goto(second_workbench.url).status == 403
    assert other.goto(f"{second_workbench.url}/?token={cookie['value']}").status == 403
    assert other.goto(second_workbench.link).status == 200

    expect(page.get_by_role("link", name="first rule")).to_be_visible()
    page.evaluate("window.notReloaded = true")
    app, state = page.get_by_test_id("stApp"), "data-test-connection-state"
    workbench.stop()
    expect(app).not_to_have_attribute(state, "CONNECTED")
    workbench.start()
    expect(app).to_have_attribute(state, "CONNECTED")
    assert page.evaluate("window.notReloaded")
    server = psutil.Process(workbench.process.pid)
    assert cookie["value"] not in f"{server.cmdline()} {server.environ()}"


@pytest.mark.browser
def test_pages_say_that_the_server_is_gone_and_come_back_by_themselves(workbench, page):
    start, data, runs = tabs = [page, page.context.new_page(), page.context.new_page()]
    for tab, address in zip(tabs, ("/", "/data?new", "/runs?corpus=removed"), strict=True):
        tab.goto(address)
    lost = {"name": "lost.tsv", "mimeType": "text/plain", "buffer": b"a\tb"}
    data.locator("input[type=file]").set_input_files(lost)
    expect(data.get_by_text("Now choose the language")).to_be_visible()
    expect(start.get_by_text("Your work is kept")).to_be_visible()
    expect(runs.get_by_text("No runs yet")).to_be_visible()

    workbench.stop()
    for tab in tabs:
        expect(tab.get_by_text("Reorderlab is not answering")).to_be_visible()
    save_corpus(Workspace.open(workbench.workspace), "removed", load_corpus("sample"))
    workbench.start()
    expect(start.get_by_text("1 own corpus")).to_be_visible()
    expect(runs.get_by_role("button", name="Start run")).to_be_visible()
    expect(data.get_by_text("lost.tsv")).to_have_count(0)
    data.get_by_role("button", name="Cancel").click()
    expect(data.get_by_role("combobox", name="Corpus")).to_be_visible()
    for tab in tabs:
        expect(tab.get_by_text("Reorderlab is not answering")).to_be_hidden()


def test_the_link_is_printed(workbench, capfd):
    workbench.stop()
    workbench.start()
    assert status(workbench, "/") == 200
    assert workbench.link in capfd.readouterr().err.split()


@pytest.mark.browser
def test_the_browser_is_opened_with_no_token_on_its_command_line(
    workbench, page, secret, monkeypatch
):
    addresses = Queue()
    monkeypatch.setattr("webbrowser.open", addresses.put)
    page.context.clear_cookies()
    with opened_in_browser(workbench.link):
        address = addresses.get()
        [file] = secret.parent.glob("*.html")
        assert address == file.as_uri()
        assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
        page.goto(address, wait_until="commit")
        expect(page.get_by_role("link", name="first rule")).to_be_visible()
    assert not file.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_secret_that_others_could_read_or_that_is_damaged_is_replaced(secret, tmp_path):
    tokens = [token_for(tmp_path, 8501)]
    assert token_for(tmp_path, 8501) == tokens[0]
    for spoil in (lambda: secret.chmod(0o644), lambda: secret.write_text(""), secret.unlink):
        assert secret.stat().st_mode & 0o777 == 0o600
        spoil()
        tokens.append(token_for(tmp_path, 8501))
    assert len(set(tokens)) == 4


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
