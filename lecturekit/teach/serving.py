"""What the instructor's servers share, above all an address that outlasts a restart."""

import secrets
import socket
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tornado import netutil, websocket

from lecturekit import filenames
from lecturekit.errors import DataError
from lecturekit.teach import private

FORMAT = 1
HOST = "127.0.0.1"


class Address(NamedTuple):
    port: int
    secret: str

    def __str__(self) -> str:
        return f"http://{HOST}:{self.port}/{self.secret}/"


def last_address(record: Path) -> Address | None:
    match private.read(record):
        case {"format": 1, "port": int(port), "secret": str(secret)}:
            return Address(port, secret)
    return None


def claim(record: Path, port: int = 0) -> tuple[list[socket.socket], Address]:
    """Listen at the address in `record` if that is free, so that pages left open work again.

    Otherwise the secret is new too, since whatever has the old port may have been sent the old one.
    """
    if (last := last_address(record)) and port in (0, last.port):
        with suppress(OSError):
            return netutil.bind_sockets(last.port, HOST), last
    try:
        sockets = netutil.bind_sockets(port, HOST)
    except (OSError, OverflowError) as error:
        raise DataError(f"Port {port} cannot be used ({error}). Leave out --port.") from None
    address = Address(sockets[0].getsockname()[1], secrets.token_hex(24))
    with suppress(OSError):  # a full disk is no reason not to start
        private.write(record, {"format": FORMAT} | address._asdict())
    return sockets, address


def content_type(name: str) -> str:
    """Of one of the package's own files, whose text is all in UTF-8."""
    return f"{filenames.media_type(name)}; charset=utf-8"


def send(line: websocket.WebSocketHandler | websocket.WebSocketClientConnection, text: str) -> None:
    """A line that has closed is no fault here: whoever reads from it hears of that."""
    with suppress(websocket.WebSocketClosedError):
        line.write_message(text).add_done_callback(
            lambda sent: sent.cancelled() or sent.exception()  # taken, so that it is not logged
        )
