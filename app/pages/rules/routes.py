"""What the studio asks of the server besides Streamlit: its scripts, and keeping its drafts.

Drafts come as plain requests, which need no session and outlive the page that sends them.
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
from runtime.sections import Section
from workbench.studio.document import BLANK, Draft, RuleDocument


class DraftRequest(Section):
    rules: str
    blank: str = BLANK
    """The text of a rule set that is not saved yet."""
    draft: Draft | None = None
    """None from an editor that is opening."""
    keep: bool = False


async def _draft(request: Request) -> JSONResponse:
    try:
        asked = DraftRequest.model_validate_json(await request.body())
    except ValueError:
        return JSONResponse({"error": "The draft is not kept: it holds a broken character."}, 400)
    return JSONResponse(await run_in_threadpool(_answer, asked))


def _answer(asked: DraftRequest) -> dict[str, Any]:
    try:
        document = RuleDocument(session.workspace(), asked.rules, blank=asked.blank)
        newest = document.draft
        if asked.draft:
            document.hold(asked.draft)
        if asked.keep:
            document.edit(document.text, document.draft.typed)
        return {
            "standing": document.standing(),
            "base": document.draft.base,
            "typed": newest.typed,
            "opened": None if asked.draft else newest.model_dump(),
        }
    except (InputError, OSError) as error:
        return {"error": str(explained(error) if isinstance(error, OSError) else error)}


ROUTES = [
    Route("/studio/draft", _draft, methods=["POST"]),
    Mount("/studio", StaticFiles(directory=Path(__file__).with_name("web"))),
]
