"""A server, in a thread of its own."""

import ipaddress
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeVar

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from voice_magician.errors import MagicianError
from voice_magician.web.guard import Guard

LARGEST_MESSAGE_BYTES = 2048
_LAST_STATE_SECONDS = 0.15


class _HasApp(Protocol):
    @property
    def app(self) -> ASGIApp: ...


SomeSite = TypeVar("SomeSite", bound=_HasApp)


def _addresses(host: str, bound: str) -> list[str]:
    """What this machine can be reached by, the best for a phone first."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [host, bound]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    own.sort(key=lambda ip: (ipaddress.ip_address(ip).is_loopback, ipaddress.ip_address(ip).is_link_local))
    return [*own, socket.gethostname().casefold()]


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    port, *others = ports
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError) as error:
        if others:
            return _listen(host, others)
        raise MagicianError(f"I cannot serve on {host}, port {port}: {error}. Try --port 0.") from error


@contextmanager
def serving(site_at: Callable[[str], SomeSite], host: str, ports: Sequence[int]) -> Iterator[SomeSite]:
    """On the first of these ports that is free. `site_at` is given the origin that the pages will have."""
    listener = _listen(host, ports)
    bound, port = listener.getsockname()[:2]
    names = _addresses(host.casefold(), bound)
    origin = f"http://{f'[{names[0]}]' if ':' in names[0] else names[0]}:{port}"
    site = site_at(origin)
    server = uvicorn.Server(
        uvicorn.Config(
            Guard(site.app, {"localhost", *names}),
            interface="asgi3",
            lifespan="off",
            log_config=None,
            log_level="critical",
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE_BYTES,
            ws_per_message_deflate=False,
        )
    )
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    try:
        yield site
    finally:
        time.sleep(_LAST_STATE_SECONDS)
        server.should_exit = True
