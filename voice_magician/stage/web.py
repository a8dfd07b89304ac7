"""The routes of the two pages, and who may use them."""

import asyncio
import io
import ipaddress
import mimetypes
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal
from urllib.parse import urlsplit

import segno
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from voice_magician.dialogue.events import Corrected, Signal, Typed
from voice_magician.resources import PACKAGE
from voice_magician.show.inbox import Inbox, Key
from voice_magician.stage.views import View

LARGEST_MESSAGE_BYTES = 2048
MOST_MESSAGES_A_SECOND = 20
MOST_AUDIENCE_PAGES = 300
_PAGES = PACKAGE / "stage" / "pages"
# Pages hear of a change a moment late, so that serving them never competes with the start of a reply.
_SETTLE_SECONDS = 0.03
_CLICKS = {"go": Key.GO, "back": Key.BACK, "mute": Key.MUTE}
# Windows takes these from its registry, which may call a script plain text. A browser then refuses it.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Control(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    do: Literal["go", "back", "mute", "skip", "answer", "correct"]
    text: Annotated[str, Field(max_length=200)] = ""
    position: Annotated[int, Field(ge=1, le=13)] | None = None


class _Stream:
    """Sends each page the latest state of a view. A slow page only misses the states in between."""

    def __init__(self, view: View, most_pages: int) -> None:
        self._view, self._most_pages = view, most_pages
        self._pages: set[asyncio.Event] = set()

    def _wake_pages(self) -> None:
        for changed in self._pages:
            changed.set()

    async def serve(self, socket: WebSocket) -> None:
        if len(self._pages) >= self._most_pages:
            await socket.close()
            return
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake_soon() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(loop.call_later, _SETTLE_SECONDS, self._wake_pages)

        self._view.on_change = wake_soon
        self._pages.add(changed)
        await socket.accept()
        sending = asyncio.create_task(self._send(socket, changed))
        try:
            await socket.receive()  # a page says nothing here, so any message ends its stream
        finally:
            sending.cancel()
            self._pages.discard(changed)

    async def _send(self, socket: WebSocket, changed: asyncio.Event) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                changed.clear()
                await socket.send_text(self._view.as_json())
                await changed.wait()


def _holds(connection: HTTPConnection, token: str) -> bool:
    return secrets.compare_digest(
        connection.query_params.get("token", "").encode(errors="replace"), token.encode()
    )


def _refusal(status: int = 403, text: str = "This needs the operator's address, with its token.") -> Response:
    return PlainTextResponse(text, status)


class Site:
    """The projector's window holds a second token, which can only click."""

    def __init__(
        self, audience: View, operator: View, inbox: Inbox, host_names: set[str], origin: str
    ) -> None:
        for ending, media_type in _TYPES.items():
            mimetypes.add_type(media_type, ending)
        self._token, self._clicker_token = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        self.urls = {
            "audience": f"{origin}/",
            "operator": f"{origin}/operator?token={self._token}",
            "projector": f"{origin}/#{self._clicker_token}",
        }
        operator.update(clicker=self._clicker_token)
        self._inbox, self._host_names = inbox, host_names
        self._recent: deque[float] = deque(maxlen=MOST_MESSAGES_A_SECOND)
        self._operator_stream = _Stream(operator, most_pages=20)
        self._app = Starlette(
            routes=[
                Route("/", lambda _: FileResponse(_PAGES / "audience.html")),
                WebSocketRoute("/stream", _Stream(audience, MOST_AUDIENCE_PAGES).serve),
                Route("/operator", self._for_operator(lambda: FileResponse(_PAGES / "operator.html"))),
                Route("/operator/qr.svg", self._for_operator(self._qr_code)),
                WebSocketRoute("/operator/stream", self._stream_to_operator),
                Route("/control", self._control, methods=["POST"]),
                Mount("/static", StaticFiles(directory=_PAGES / "static")),
            ]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if self._is_our_own(HTTPConnection(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            await _refusal(text="This is not the show's own address.")(scope, receive, send)

    def _is_our_own(self, connection: HTTPConnection) -> bool:
        """Another site's page sends its own Origin, or, by rebinding its name to us, its own Host."""
        host = connection.headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            name = (
                "localhost"
                if name not in self._host_names and ipaddress.ip_address(name).is_loopback
                else name
            )
        except ValueError:
            return False
        return name in self._host_names and connection.headers.get("origin") in (None, f"http://{host}")

    def _for_operator(self, respond: Callable[[], Response]) -> Callable[[Request], Response]:
        return lambda request: respond() if _holds(request, self._token) else _refusal()

    def _qr_code(self) -> Response:
        picture = io.BytesIO()
        segno.make(self.urls["operator"]).save(picture, kind="svg", scale=6, light="white")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _stream_to_operator(self, socket: WebSocket) -> None:
        await (self._operator_stream.serve(socket) if _holds(socket, self._token) else socket.close())

    async def _control(self, request: Request) -> Response:
        is_operator = _holds(request, self._token)
        if not (is_operator or _holds(request, self._clicker_token)):
            return _refusal()
        if len(self._recent) == MOST_MESSAGES_A_SECOND and time.monotonic() - self._recent[0] < 1:
            return _refusal(429, f"At most {MOST_MESSAGES_A_SECOND} messages a second.")
        self._recent.append(time.monotonic())
        body = b""
        try:
            async for piece in request.stream():
                if len(body := body + piece) > LARGEST_MESSAGE_BYTES:
                    return _refusal(413, f"At most {LARGEST_MESSAGE_BYTES} bytes.")
            control = _Control.model_validate_json(body)
        except (ValidationError, ClientDisconnect):
            return _refusal(400, "That is not a control.")
        if not is_operator and control.do not in _CLICKS:
            return _refusal()
        if control.do == "answer":
            self._inbox.put(Typed(control.text))
        elif control.do == "correct":
            self._inbox.put(Corrected(control.text, control.position))
        else:
            self._inbox.put(Signal.SKIP if control.do == "skip" else _CLICKS[control.do])
        return Response(status_code=204)
