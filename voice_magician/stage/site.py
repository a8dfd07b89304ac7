"""The routes of the two pages, and who may use them."""

import io
import time
from collections import deque
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

import segno
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from voice_magician.dialogue.events import Corrected, Signal, Typed
from voice_magician.repertoire.registry import installed
from voice_magician.show.inbox import Inbox, Key, Pressed
from voice_magician.web.feed import Feed, View
from voice_magician.web.files import file_routes, page
from voice_magician.web.guard import holds
from voice_magician.web.server import LARGEST_MESSAGE_BYTES

MOST_MESSAGES_A_SECOND = 20
MOST_AUDIENCE_PAGES = 300
OLDEST_CONTROL_SECONDS = 2.0  # link.js gives one up only after this
_CLICKS = {"go": Key.GO, "back": Key.BACK, "mute": Key.MUTE}


class Tokens(NamedTuple):
    operator: str
    clicker: str  # the projector's window holds it, and it can only click


class _Control(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    do: Literal["go", "back", "mute", "skip", "answer", "correct"]
    text: Annotated[str, Field(max_length=200)] = ""
    position: Annotated[int, Field(ge=1, le=13)] | None = None
    question: int | None = None
    clock: float | None = None


def _refusal(status: int = 403, text: str = "This needs the operator's address, with its token.") -> Response:
    return PlainTextResponse(text, status)


class Site:
    def __init__(self, audience: View, operator: View, inbox: Inbox, tokens: Tokens, origin: str) -> None:
        self._token, self._clicker_token = tokens
        self.urls = {
            "audience": f"{origin}/",
            "operator": f"{origin}/operator?token={self._token}",
            "projector": f"{origin}/#{self._clicker_token}",
        }
        operator.update(clicker=self._clicker_token)
        self._inbox = inbox
        self._recent: deque[float] = deque(maxlen=MOST_MESSAGES_A_SECOND)
        self._operator_feed = Feed(operator, most_pages=20, late=0.005)
        self._audience_feed = Feed(audience, MOST_AUDIENCE_PAGES, late=0.03)
        self.app = Starlette(
            routes=[
                Route("/", lambda _: page("audience")),
                WebSocketRoute("/stream", self._stream_to_audience),
                Route("/operator", self._for_operator(lambda: page("operator"))),
                Route("/operator/qr.svg", self._for_operator(self._qr_code)),
                WebSocketRoute("/operator/stream", self._stream_to_operator),
                Route("/control", self._control, methods=["POST"]),
                *file_routes(installed()),
            ]
        )

    @property
    def has_an_operator(self) -> bool:
        return self._operator_feed.has_pages

    def _for_operator(self, respond: Callable[[], Response]) -> Callable[[Request], Response]:
        return lambda request: respond() if holds(request, self._token) else _refusal()

    def _qr_code(self) -> Response:
        picture = io.BytesIO()
        segno.make(self.urls["operator"]).save(picture, kind="svg", scale=6, light="white")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _stream_to_audience(self, socket: WebSocket) -> None:
        await self._audience_feed.serve(socket, with_clock=holds(socket, self._clicker_token))

    async def _stream_to_operator(self, socket: WebSocket) -> None:
        if holds(socket, self._token):
            await self._operator_feed.serve(socket, with_clock=True)
        else:
            await socket.close()

    async def _control(self, request: Request) -> Response:
        is_operator = holds(request, self._token)
        if not (is_operator or holds(request, self._clicker_token)):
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
        if control.clock is not None and not 0 <= time.monotonic() - control.clock <= OLDEST_CONTROL_SECONDS:
            return _refusal(409, "That was held up on the way, and is too old to obey.")
        if control.do == "answer":
            self._inbox.put(Typed(control.text, control.question))
        elif control.do == "correct":
            self._inbox.put(Corrected(control.text, control.position, control.question))
        else:
            self._inbox.put(Pressed(_CLICKS.get(control.do) or Signal.SKIP, control.question))
        return Response(status_code=204)
