"""The token that keeps this machine's other accounts out of the workbench."""

import hmac
import os
import secrets
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from threading import Thread, Timer

from filelock import FileLock
from platformdirs import user_state_path

ADDRESS = "127.0.0.1"
SECRET_BYTES = 32
SECONDS_TO_OPEN = 60


def token_for(workspace: Path, port: int) -> str:
    """The same after a restart, so that open tabs reconnect, but no two workbenches share one."""
    workbench = os.fsencode(f"{port} {workspace.resolve()}")
    return hmac.new(_secret(), workbench, "sha256").hexdigest()[:48]


def link_to(workspace: Path, port: int) -> str:
    return f"http://{ADDRESS}:{port}/?token={token_for(workspace, port)}"


@contextmanager
def opened_in_browser(link: str) -> Iterator[None]:
    """Go through a private file, since every account can read a browser's command line."""
    # Ubuntu's browsers are snaps, which can read neither hidden folders nor /tmp.
    folder = Path.home() if (Path.home() / "snap").is_dir() else _private_folder()
    descriptor, name = mkstemp(".html", "open-reorderlab-", folder)
    with os.fdopen(descriptor, "w") as file:
        file.write(f'<!doctype html><meta http-equiv="refresh" content="0;url={link}">')
    page = Path(name)
    removal = Timer(SECONDS_TO_OPEN, page.unlink, [True])
    removal.start()
    # Python waits for a browser that BROWSER names, and that browser waits for the server.
    Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
    try:
        yield
    finally:
        removal.cancel()
        page.unlink(missing_ok=True)


def _private_folder() -> Path:
    folder = user_state_path("reorderlab", appauthor=False)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def _secret() -> bytes:
    file = _private_folder() / "secret"
    with FileLock(file.with_suffix(".lock"), mode=0o600):
        if not _is_whole_and_private(file):
            file.unlink(missing_ok=True)
            file.touch(0o600, exist_ok=False)
            file.write_bytes(secrets.token_bytes(SECRET_BYTES))
        return file.read_bytes()


def _is_whole_and_private(file: Path) -> bool:
    if not file.exists():
        return False
    facts = file.stat()
    # Windows has no such bits, and keeps the whole folder private.
    return facts.st_size == SECRET_BYTES and (os.name == "nt" or not facts.st_mode & 0o077)
