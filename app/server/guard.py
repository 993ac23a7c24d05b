"""Keeps other sites and accounts away from the workbench, and it away from other hosts."""

from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOCAL_NAMES = ("127.0.0.1", "localhost")
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
)
# Streamlit's "Connection error" dialog would take the keyboard from an editor in mid-word.
HOST_SETTINGS = {"allowedOrigins": [], "metricsUrl": "off", "blockErrorDialogs": True}
COOKIE_SECONDS = 365 * 24 * 60 * 60
NOT_LOCAL = "The workbench answers only at 127.0.0.1."
NO_TOKEN = """This Reorderlab workbench opens only for the person who started it.

If that is you, open the whole link that Reorderlab printed in its terminal, including the part
after "?token=". This browser will then remember you. If you have lost the link, stop Reorderlab
and start it again. Your runs go on meanwhile.

If somebody else started it, start your own with the command: reorderlab
"""


def is_local(headers: Headers) -> bool:
    """Whether a request names this machine, and comes from no other site's page."""
    host = headers.get("host", "")
    own_origin = f"http://{host}"
    return (
        host.partition(":")[0].lower() in LOCAL_NAMES
        and headers.get("origin", own_origin) == own_origin
    )


def guarded(app: ASGIApp, token: str) -> ASGIApp:
    """Refuse requests from other sites, and those without the token, before Streamlit sees them.

    Streamlit checks the host of WebSockets only, and answers an unknown origin by asking a
    public service for this machine's address.
    """

    def answerer(request: HTTPConnection) -> ASGIApp:
        if not is_local(request.headers):
            return _refusal(request, NOT_LOCAL)
        # A browser keeps one set of cookies for all ports. Through a tunnel its port is not ours.
        cookie = f"reorderlab-{request.url.port}"
        offered = request.query_params.get("token", ""), request.cookies.get(cookie, "")
        if not any(compare_digest(each.encode(), token.encode()) for each in offered):
            return _refusal(request, NO_TOKEN)
        if request.url.path == "/_stcore/host-config":
            return JSONResponse(HOST_SETTINGS)
        if request.scope.get("method") != "GET" or "token" not in request.query_params:
            return app
        redirect = RedirectResponse(request.url.remove_query_params("token"), 303)
        # A strict cookie would not be sent after a link that was opened from a file.
        redirect.set_cookie(cookie, token, COOKIE_SECONDS, httponly=True, samesite="lax")
        return redirect

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = CONTENT_POLICY
                headers.setdefault("cache-control", "no-cache")  # an upgrade changes our scripts
            await send(message)

        answer = app if scope["type"] == "lifespan" else answerer(HTTPConnection(scope))
        await answer(scope, receive, send_with_policy)

    return guard


def _refusal(request: HTTPConnection, text: str) -> ASGIApp:
    is_socket = request.scope["type"] == "websocket"
    return WebSocketClose() if is_socket else PlainTextResponse(text, 403)
