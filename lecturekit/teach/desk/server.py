"""The `mark` command: the desk's page, served on loopback behind a secret."""

import asyncio
import json
import secrets
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import Timeout
from tornado import httpserver, web

from lecturekit.errors import DataError
from lecturekit.teach import serving
from lecturekit.teach.desk import finishing, stored
from lecturekit.teach.desk.desk import Desk, read_pile
from lecturekit.teach.desk.states import Json
from lecturekit.teach.desk.views import Views

PAGE = Path(__file__).with_name("page")
FONTS = Path(__file__).parent.parent / "publish/vendor"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "font-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
KEEP_UP = 0.5  # seconds between two looks at marks.csv


class Office:
    """One thread does all that changes the desk, so that showing an answer waits for no disk."""

    def __init__(self, out: Path) -> None:
        self.desk, self.clerk = Desk(out), ThreadPoolExecutor(1)
        self.views, self.finishing = Views(self.desk), asyncio.Lock()
        self.files = {path.name: path for path in [*PAGE.iterdir(), *FONTS.glob("*.woff2")]}

    async def in_turn(self, job: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.wrap_future(self.clerk.submit(job, *arguments))

    def exchange(self, request: Json) -> Json:
        refused = self.desk.press(request["keys"])
        news = self.desk.news(request["sitting"], request["since"]) | {"refused": refused}
        if self.views.sitting != self.desk.sitting:
            self.views = Views(self.desk)
        if request["sitting"] != self.desk.sitting:
            news["layout"] = self.views.layout()
        command = finishing.last_command(self.desk.out)
        return news | {
            "command": command and str(command),
            "folder": command and str(command.folder),
        }

    async def finish(self) -> Json:
        async with self.finishing:
            if (command := finishing.last_command(self.desk.out)) is None:
                return {"failed": True, "lines": ["Run your grade command again."]}
            result = await asyncio.to_thread(command.run)
            await self.in_turn(self.desk.keep_up)
            return result

    async def keep_up(self) -> None:
        while True:
            await self.in_turn(self.desk.keep_up)
            await asyncio.sleep(KEEP_UP)


class Handler(web.RequestHandler):
    def initialize(self, office: Office, secret: str) -> None:
        self.office, self.secret = office, secret

    def prepare(self) -> None:
        if not secrets.compare_digest(self.path_args[0].encode(), self.secret.encode()):
            raise web.HTTPError(403)
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def get(self, secret: str, name: str) -> None:
        views = self.office.views
        if card := views.cards.get(name):
            self.write(views.card(card, named=bool(self.get_argument("named", ""))))
        elif path := self.office.files.get(name or "desk.html"):
            self.set_header("Content-Type", serving.content_type(path.name))
            self.write(path.read_bytes())
        else:
            raise web.HTTPError(404)

    async def post(self, secret: str, name: str) -> None:
        office = self.office
        try:
            if name == "finish":
                self.write(await office.finish())
            else:
                self.write(await office.in_turn(office.exchange, json.loads(self.request.body)))
        except (OSError, DataError) as error:  # the page keeps its keys, and sends them again
            self.set_status(507)
            self.write({"problem": str(error)})


def _record(out: Path) -> Path:
    """The address is kept, as a page that has outlived the desk may hold keys that it must send."""
    return stored.folder(out) / "address"


def _announce(words: str, address: serving.Address, browser: bool) -> None:
    print(words.format(address), flush=True)
    if browser:
        webbrowser.open(str(address))


async def _serve(office: Office, port: int, browser: bool) -> None:
    sockets, address = serving.claim(_record(office.desk.out), port)
    routes = [(r"/([^/]+)/([^/]*)", Handler, {"office": office, "secret": address.secret})]
    # A log would hold the secret.
    application = web.Application(routes, log_function=lambda _: None)
    httpserver.HTTPServer(application).add_sockets(sockets)
    _announce("The desk is at {}\nIn it, ? lists the keys. Here, Ctrl+C stops.", address, browser)
    await office.keep_up()


def _parting(desk: Desk) -> list[str]:
    lines = ["Every mark is saved." + f" marks.csv lacks some: {desk.problem}" * bool(desk.problem)]
    if not desk.is_handed_back:
        command = finishing.last_command(desk.out)
        how = f"in {command.folder}:\n{command}" if command else "your grade command again."
        lines.append(f"For the totals, the upload and the feedback, run {how}")
    return lines


def mark(out: Path, port: int = 0, browser: bool = True) -> None:
    read_pile(out)  # before anything is written into a folder that may be the wrong one
    try:
        held = stored.lock(out, "desk").acquire(timeout=0)
    except Timeout:
        if not (address := serving.last_address(_record(out))):
            raise DataError(f"A desk is just being opened on {out}.") from None
        return _announce("This desk is open already, at {}", address, browser)
    with held:
        office = Office(out)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(office, port, browser))
        office.clerk.shutdown()
        office.desk.close()
        print("", *_parting(office.desk), sep="\n")
