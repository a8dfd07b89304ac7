"""What a page shows is kept whole, so that a page that has just connected needs nothing else."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

# Pages hear of a change a moment late, so that serving them never competes with the start of a reply.
_SETTLE_SECONDS = 0.03


class View:
    """Its state is replaced, never changed, so another thread may read it at any time."""

    def __init__(self, **state: Any) -> None:
        self.state = state
        self.on_change: Callable[[], None] = lambda: None

    def update(self, **changes: Any) -> None:
        if (changed := self.state | changes) != self.state:
            self.state = changed
            self.on_change()

    def as_json(self) -> str:
        return json.dumps(self.state)


class Feed:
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
