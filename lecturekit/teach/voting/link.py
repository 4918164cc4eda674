"""The line from `present` to a vote server. When it drops, it is made again."""

import asyncio
import hashlib
import json
import secrets
import socket
import traceback
from collections.abc import Callable
from datetime import date
from pathlib import Path

from tornado import httpclient, iostream, websocket

from lecturekit.teach import serving
from lecturekit.teach.voting import relay
from lecturekit.teach.voting.rooms import Message
from lecturekit.teach.voting.servers import Server

RETRY_SECONDS = 1
TAKEN = 409
CAUSES = {
    403: f"the server does not take the key in {relay.KEY_VARIABLE}",
    503: "the server has no room free",
}
FAILURES = (
    OSError,
    httpclient.HTTPClientError,
    websocket.WebSocketError,
    iostream.StreamClosedError,
)


def room_number(attempt: int) -> str:
    """The same all day for one lecturer, so that phones stay joined from one deck to the next."""
    who = f"{socket.gethostname()} {Path.home()} {date.today()} {attempt}"
    return str(100_000 + int.from_bytes(hashlib.sha256(who.encode()).digest()) % 900_000)


class Link:
    def __init__(self, server: Server, hear: Callable[[Message], None]) -> None:
        """`hear` gets the server's messages, and {"address": ...} or {"fault": ...} from here."""
        self.server, self.hear = server, hear
        self.run = secrets.token_hex(8)
        self.attempt, self.number = 0, room_number(0)
        self.line: websocket.WebSocketClientConnection | None = None

    def send(self, message: Message) -> None:
        if self.line:
            serving.send(self.line, json.dumps(message))

    async def keep(self) -> None:
        try:
            while True:
                await self._try_once()
        finally:
            self.server.close()

    async def _try_once(self) -> None:
        try:
            await self._listen(f"{await self.server.reach()}/{self.number}")
            fault = "the line to the vote server has dropped"
        except FAILURES as error:
            if (status := getattr(error, "code", 0)) == TAKEN:
                self.attempt += 1
                self.number = room_number(self.attempt)
                return
            fault = CAUSES.get(status, f"the vote server cannot be reached ({error})")
        self.hear({"fault": fault})
        await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, address: str) -> None:
        request = httpclient.HTTPRequest(
            f"ws{address[4:]}/lecturer?run={self.run}",
            headers={"Authorization": f"Bearer {self.server.key}"},
            connect_timeout=5,
            request_timeout=5,
            follow_redirects=False,
        )
        self.line = await websocket.websocket_connect(request, ping_interval=relay.PING_SECONDS)
        try:
            self.hear({"address": address})
            while text := await self.line.read_message():
                try:
                    self.hear(json.loads(text))
                except Exception:  # one vote that an author's question trips on stops no other
                    traceback.print_exc()
        finally:
            self.line.close()
            self.line = None
