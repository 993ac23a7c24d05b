"""Starts the workbench on this machine, and on no other interface."""

import mimetypes
import os
import socket
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from threading import Thread

import streamlit as st
import uvicorn
from streamlit.web.bootstrap import load_config_options

from app.console import note
from app.pages import navigation, session
from app.pages.rules.routes import ROUTES as STUDIO_ROUTES
from app.pages.translate.routes import ROUTES as EDITOR_ROUTES
from app.server.access import ADDRESS, link_to, opened_in_browser, token_for
from app.server.guard import guarded
from corpus.errors import InputError
from experiment.workspace.folder import DEFAULT_WORKSPACE, Workspace

USUAL_PORTS = range(8501, 8601)
MAX_UPLOAD_MB = 1000

# These override the user's own Streamlit settings.
STREAMLIT_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "global.developmentMode": False,
    "logger.enableRich": False,
    "runner.postScriptGC": False,  # it would walk every parsed tree after every click
    "server.address": ADDRESS,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": MAX_UPLOAD_MB,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#0b6aa8",
    "theme.dark.primaryColor": "#2f8fd0",
}


def serve(
    folder: Path | None, port: int | None, render: Callable[[], None] = navigation.render
) -> None:
    workspace = Workspace.open(folder or DEFAULT_WORKSPACE)
    session.use(workspace)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and modules then fail
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        load_config_options({**STREAMLIT_OPTIONS, "server.port": port})
        routes = [*STUDIO_ROUTES, *EDITOR_ROUTES]
        pages = st.App(render, routes=routes, on_script_error=session.explain)
        app = guarded(pages, token_for(workspace.root, port))
        link = link_to(workspace.root, port)
        note(f"Reorderlab is at {link}")
        note(f"Keep this link to yourself. Your workspace is {workspace.root}. Ctrl+C stops it.")
        config = uvicorn.Config(
            app, log_level="warning", ws_per_message_deflate=False, timeout_graceful_shutdown=3
        )
        Thread(target=navigation.load_pages, daemon=True).start()  # while the browser starts
        browser = opened_in_browser(link) if _has_screen() else nullcontext()
        with browser, suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _has_screen() -> bool:
    """Without one, as over SSH, Python would open a text browser and wait for it to close."""
    is_named = any(os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))
    return sys.stderr.isatty() and (is_named or sys.platform in ("darwin", "win32"))


def _listen(port: int | None) -> socket.socket:
    for candidate in [port] if port else USUAL_PORTS:
        with suppress(OSError):
            listener = socket.create_server((ADDRESS, candidate))
            # Without this, each small message to the page waits 40 ms for the one before it.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"Port {candidate} is in use or not allowed. Name another with --port.")
