"""A WebSocket straight into the kernel, for explorers in a browser on the same computer.

The usual way, through the server and the kernel's own threads, takes longer than a picture.
The socket is on loopback, admits only the server's own pages, and gives nothing but frames.
"""

import asyncio
import json
import os
import secrets
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from tornado import httpserver, netutil, web, websocket

from lecturekit.paths import ORIGIN_VARIABLE

Answer = Callable[[dict[str, Any]], tuple[dict[str, Any], list[bytes]]]

_answers: dict[str, Answer] = {}  # by the secret in the explorer's address


class Line(websocket.WebSocketHandler):
    def check_origin(self, origin: str) -> bool:
        return origin == os.environ.get(ORIGIN_VARIABLE)

    def prepare(self) -> None:
        if self.path_args[0] not in _answers:
            raise web.HTTPError(404)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)

    def on_message(self, message: str | bytes) -> None:
        """The reply is JSON, a zero byte, and then the frames' numbers."""
        reply, buffers = _answers[self.path_args[0]](json.loads(message))
        head = json.dumps([reply, list(map(len, buffers))]).encode()
        self.write_message(b"".join([head, b"\0", *buffers]), binary=True)


@cache
def _port() -> int:
    """Begin to listen. One socket serves all the explorers of a kernel."""
    sockets = netutil.bind_sockets(0, "127.0.0.1")

    async def serve() -> None:
        application = web.Application([(r"/(\w+)", Line)], log_function=lambda _: None)
        httpserver.HTTPServer(application).add_sockets(sockets)
        await asyncio.Event().wait()

    loop = asyncio.SelectorEventLoop()  # on Windows too, where it is not the default
    threading.Thread(target=loop.run_until_complete, args=[serve()], daemon=True).start()
    return sockets[0].getsockname()[1]


def offer(answer: Answer) -> dict[str, str] | None:
    """The address of this explorer, and the pages that may use it. Only `start` names any."""
    if not (origin := os.environ.get(ORIGIN_VARIABLE)):
        return None
    _answers[secret := secrets.token_hex(24)] = answer
    return {"origin": origin, "address": f"ws://127.0.0.1:{_port()}/{secret}"}
