import hashlib
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from corpus import datasets
from corpus.datasets import Download, credit_for, fetch
from corpus.errors import InputError

CONTENT = b"a goat\n" * 30_000
KNOWN = datasets.downloads()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Where downloads go, when the only known files are those of a server on loopback."""
    (tmp_path / "file").write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, socket.socket() as deaf:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        deaf.bind(("127.0.0.1", 0))
        url, checksum = (
            f"http://127.0.0.1:{server.server_port}",
            hashlib.sha256(CONTENT).hexdigest(),
        )
        files = {
            "set/good.en": Download(f"{url}/file", checksum),
            "set/changed.en": Download(f"{url}/file", "0" * 64),
            "set/gone.en": Download(f"{url}/none", checksum),
            "set/offline.en": Download(f"http://127.0.0.1:{deaf.getsockname()[1]}/", checksum),
        }
        monkeypatch.setattr(datasets, "downloads", lambda: files)
        monkeypatch.setattr(datasets, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("REORDERLAB_DATA", raising=False)
        yield tmp_path / "cache"
        server.shutdown()


def test_a_file_is_downloaded_once_with_progress(cache):
    steps = []
    assert fetch("set/good.en", progress=steps.append).read_bytes() == CONTENT
    assert 0 < steps[0].done < steps[-1].done == steps[-1].total == len(CONTENT)
    steps.clear()
    assert fetch("set/good.en", progress=steps.append) == cache / "set/good.en"
    assert steps == []


def test_the_data_folder_comes_before_any_download(cache, tmp_path, monkeypatch):
    (tmp_path / "set").mkdir()
    (own := tmp_path / "set/gone.en").touch()
    monkeypatch.setenv("REORDERLAB_DATA", str(tmp_path))
    assert fetch("set/gone.en") == own


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("set/changed.en", "wrong checksum"),
        ("set/gone.en", "could not be downloaded"),
        ("set/offline.en", "could not be downloaded"),
        ("set/god.en", "Did you mean 'set/good.en'"),
    ],
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(cache, name, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        fetch(name)
    assert "REORDERLAB_DATA" in str(refusal.value)
    assert not any(path.is_file() for path in cache.rglob("*"))


def test_every_known_file_has_a_credit_and_a_checksum():
    assert all(credit_for(name) and len(file.sha256) == 64 for name, file in KNOWN.items())
