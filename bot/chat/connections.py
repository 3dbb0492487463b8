"""Connections to Discord's API. Opening one costs two round trips, so they are kept through a pause for thought."""

import socket
import ssl
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import aiohttp
from aiohttp.connector import Connection

T = TypeVar("T")

KEPT_SECONDS = 300
"""The far end keeps an idle connection for about 400 s."""
_PROBE_SECONDS = 45


def client_options() -> dict[str, Any]:
    """For discord.py's Client, which sends an interaction's answers through the same session as all else."""
    connector, trace = _Connector(), aiohttp.TraceConfig()
    trace.on_request_exception.append(connector.note_failure)
    return {"connector": connector, "http_trace": trace}


async def again_if_closed(send: Callable[[], Awaitable[T]]) -> T:
    """A kept connection may have been closed unnoticed, and aiohttp never sends a POST or a PATCH again by itself."""
    try:
        return await send()
    except aiohttp.ClientConnectionError:
        return await send()


class _Connector(aiohttp.TCPConnector):
    """What closed one connection has often closed the rest, so none from before a failure is used after it."""

    def __init__(self) -> None:
        super().__init__(limit=0, keepalive_timeout=KEPT_SECONDS, ssl=_certificates(), socket_factory=_probing_socket)
        self._failures = 0
        self._failures_when_opened: WeakKeyDictionary[Any, int] = WeakKeyDictionary()

    async def note_failure(self, *_: object) -> None:
        self._failures += 1

    async def connect(self, *args: Any, **kwargs: Any) -> Connection:
        while True:
            connection = await super().connect(*args, **kwargs)
            if self._failures_when_opened.setdefault(connection.protocol, self._failures) == self._failures:
                return connection
            connection.close()


def _certificates() -> ssl.SSLContext | bool:
    """The system's. On Linux the standard context finds them, and truststore would read them at each connection."""
    if sys.platform == "linux":
        return True
    import truststore  # python.org's build for macOS comes with no root certificates of its own.

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _probing_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """A router forgets a silent connection without telling either end, and a tap sent down it would hang."""
    family, kind, protocol, _, _ = address
    opened = socket.socket(family, kind, protocol)
    opened.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    # macOS has its own name for it, and Windows before 2017 has none.
    if idle := getattr(socket, "TCP_KEEPALIVE" if sys.platform == "darwin" else "TCP_KEEPIDLE", None):
        opened.setsockopt(socket.IPPROTO_TCP, idle, _PROBE_SECONDS)
    return opened
