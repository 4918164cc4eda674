"""The vote server. It passes questions to phones and votes to `present`, and does nothing else.

It is never sent an answer, runs no code, writes no file and logs no request.
"""

import asyncio
import json
import logging
import os
import re
import secrets
import sys
import traceback
from typing import Any

from tornado import httpserver, ioloop, iostream, netutil, web, websocket

from lecturekit.errors import DataError
from lecturekit.paths import PACKAGE
from lecturekit.teach import serving
from lecturekit.teach.voting.rooms import Message, Refused, Room

KEY_VARIABLE, SHORTEST_KEY = "LECTUREKIT_VOTE_KEY", 20
PORT = 8642
MOST_ROOMS = 50
VOTE_BYTES, PAGE_BYTES = 1_000, 4_000_000
MOST_PARTS, LONGEST_PART = 8, 40  # of one answer
HOLD_SECONDS = 25  # less than a proxy's patience
PING_SECONDS = 5
# What a phone loads, from the package's folder.
FILES: dict[str, list[Any]] = {
    "phone.js": [
        "explore/canvas.js",
        "explore/handles.js",
        "exercises/answer.js",
        *(f"teach/voting/scripts/{name}.js" for name in ("picture", "ballots", "phone")),
    ],
    "phone.css": ["teach/pages.css", "explore/canvas.css", "teach/voting/styles/phone.css"],
    "maths.woff2": ["teach/publish/vendor/latinmodern-math-common.woff2"],
    "phone.html": ["teach/voting/phone.html"],
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; font-src 'self'; img-src data:; "
    "form-action 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",  # an idle line would use up one of the few that a laptop may hold
}


def instructors_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "")
    if len(key) < SHORTEST_KEY or not re.fullmatch("[!-~]+", key):
        raise DataError(
            f"Put the vote server's key in the environment variable {KEY_VARIABLE}: the same "
            f"{SHORTEST_KEY} or more letters and digits on the server and on each lecturer's "
            f"laptop. Here is a new one: {secrets.token_hex(16)}"
        )
    return key


def most_connections() -> int:
    """How many this system lets one process hold, less some for its own files."""
    if sys.platform == "win32":
        return 480  # select() there takes 512
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    wanted = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 10_000)
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted - 32


class Relay(httpserver.HTTPServer):
    def initialize(self, key: str, lines: int) -> None:  # type: ignore[override]
        self.key, self.lines, self.connected, self.held = key, lines, 0, 0
        self.rooms: dict[str, Room] = {}
        self.files = {
            name: b"\n".join((PACKAGE / part).read_bytes() for part in parts)
            for name, parts in FILES.items()
        }
        routes = [
            (r"/(phone\.js|phone\.css|maths\.woff2)", Files),
            (r"/(?:\d{1,12})?()", Files),
            (r"/(\d{6})/state", State),
            (r"/(\d{6})/vote", Vote),
            (r"/(\d{6})/lecturer", Lecturer),
        ]
        application = web.Application(
            routes,
            relay=self,
            log_function=lambda handler: None,
            websocket_ping_interval=PING_SECONDS,
            websocket_max_message_size=PAGE_BYTES,
        )
        limits = {"max_body_size": VOTE_BYTES, "max_header_size": 32_000}
        super().initialize(application, idle_connection_timeout=10, body_timeout=10, **limits)  # type: ignore[arg-type]

    def handle_stream(self, stream: iostream.IOStream, address: tuple) -> None:
        if self.connected >= self.lines:
            stream.close()
        else:
            self.connected += 1
            super().handle_stream(stream, address)

    def on_close(self, server_conn: object) -> None:
        self.connected -= 1
        super().on_close(server_conn)

    def sweep(self) -> None:
        self.rooms = {code: room for code, room in self.rooms.items() if room.sweep()}


class Handler(web.RequestHandler):
    @property
    def relay(self) -> Relay:
        return self.settings["relay"]

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, Refused | web.HTTPError):
            traceback.print_exception(error)  # Tornado's own report would name the sender

    def write_error(self, status_code: int, **details: Any) -> None:
        if isinstance(error := details.get("exc_info", [None, None])[1], Refused):
            self.set_status(error.args[0])
            self.write({"refused": error.args[1]})


class Files(Handler):
    def get(self, name: str) -> None:
        name = name or "phone.html"
        self.set_header("Content-Type", serving.content_type(name))
        self.write(self.relay.files[name])


class FromPhone(Handler):
    def prepare(self) -> None:
        if not (room := self.relay.rooms.get(self.path_args[0])):
            raise Refused(404, "No lecture has this number just now. Check it on the screen.")
        try:
            self.sent = json.loads(self.request.body)
            self.name = re.findall(r"\A[0-9a-f]{32}\Z", self.sent["phone"])[0]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Refused(400, "This did not come from the voting page.") from None
        self.room, self.phone = room, room.admit(self.name)


class State(FromPhone):
    """Answers when there is news. Once half of the lines are held, phones are told to ask again."""

    def initialize(self) -> None:
        self.news = asyncio.Event()

    async def post(self, code: str) -> None:
        crowded = self.relay.held >= self.relay.lines // 2 or len(self.phone.waiting) >= 2
        if self.sent.get("version") == self.room.version_for(self.name) and not crowded:
            self.relay.held += 1
            await self.phone.wait(self.news, HOLD_SECONDS)
            self.relay.held -= 1
        self.write(self.room.state(self.name, self.sent.get("page")) | {"pause": crowded})

    def on_connection_close(self) -> None:
        self.news.set()


class Vote(FromPhone):
    def post(self, code: str) -> None:
        answer = self.sent.get("answer")
        if not (
            isinstance(answer, list)
            and 0 < len(answer) <= MOST_PARTS
            and all(isinstance(part, str) and len(part) <= LONGEST_PART for part in answer)
        ):
            raise Refused(400, f"An answer has at most {LONGEST_PART} characters.")
        self.room.vote(self.name, self.sent.get("round"), answer)
        self.write({"mine": answer})


class Lecturer(Handler, websocket.WebSocketHandler):
    """The one line on which a room's questions are opened and closed. It takes the key."""

    def prepare(self) -> None:
        offered = self.request.headers.get("Authorization", "")
        if not secrets.compare_digest(offered.encode(), f"Bearer {self.relay.key}".encode()):
            raise Refused(403, "That is not this server's key.")
        self.run, room = self.get_argument("run"), self.relay.rooms.get(self.path_args[0])
        if room and room.tell and room.run != self.run:
            raise Refused(409, "Another lecture has this number.")
        if not room and len(self.relay.rooms) >= MOST_ROOMS:
            raise Refused(503, "Every room is in use.")

    def open(self, *path: str, **_: str) -> None:
        self.set_nodelay(True)
        self.room = self.relay.rooms.setdefault(path[0], Room())
        self.room.attach(self.run, self.tell)

    def tell(self, message: Message) -> None:
        serving.send(self, json.dumps(message))

    def on_message(self, text: str | bytes) -> None:
        message = json.loads(text)
        if self.room.tell != self.tell:  # a newer line from the same lecture has taken over
            self.close()
        elif "show" in message:
            self.room.show(**message["show"])
        else:
            self.room.deal(**message["deal"])

    def on_close(self) -> None:
        if hasattr(self, "room") and self.room.tell == self.tell:
            self.room.detach()


async def _serve(address: str, port: int) -> None:
    logging.getLogger("tornado").setLevel(logging.CRITICAL + 1)  # its messages name addresses
    relay = Relay(instructors_key(), most_connections())
    sockets = netutil.bind_sockets(port, address, backlog=2048)
    relay.add_sockets(sockets)
    ioloop.PeriodicCallback(relay.sweep, 30_000).start()
    print(f"The vote server listens on {address}, port {sockets[0].getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


def run(address: str, port: int | None) -> None:
    try:
        asyncio.run(_serve(address, PORT if port is None else port))
    except OverflowError:
        raise DataError(f"There is no port {port}.") from None
