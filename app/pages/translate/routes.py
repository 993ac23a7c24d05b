"""What the sentence editor asks of the server.

These are plain requests, which need no session and outlive the page that sends them.
"""

from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from app.pages import session
from corpus.errors import InputError
from corpus.files import explained


async def _exchange(request: Request) -> JSONResponse:
    return JSONResponse(await run_in_threadpool(_answer, await request.body()))


def _answer(body: bytes) -> dict[str, Any]:
    from app.pages.translate.exchange import exchange  # too slow to import for the server's start

    try:
        return exchange(session.workspace(), body)
    except (InputError, OSError) as error:
        return {"error": str(explained(error) if isinstance(error, OSError) else error)}


ROUTES = [
    Route("/editor/exchange", _exchange, methods=["POST"]),
    Mount("/editor", StaticFiles(directory=Path(__file__).with_name("web"))),
]
