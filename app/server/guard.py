"""Keeps other web sites away from the workbench, and the workbench away from other hosts."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOCAL_NAMES = ("127.0.0.1", "localhost")
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
)


def is_local(headers: Headers) -> bool:
    """Whether a request names this machine, and comes from no other site's page."""
    host = headers.get("host", "")
    own_origin = f"http://{host}"
    return (
        host.partition(":")[0].lower() in LOCAL_NAMES
        and headers.get("origin", own_origin) == own_origin
    )


def local_only(app: ASGIApp) -> ASGIApp:
    """Refuse foreign requests before Streamlit sees them.

    Streamlit checks the host of WebSockets only, and answers an unknown origin by asking a
    public service for this machine's address.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = CONTENT_POLICY
                headers.setdefault("cache-control", "no-cache")  # an upgrade changes our scripts
            await send(message)

        if scope["type"] == "lifespan" or is_local(Headers(scope=scope)):
            await app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = PlainTextResponse("The workbench answers only at 127.0.0.1.", 403)
            await refusal(scope, receive, send)

    return guarded
