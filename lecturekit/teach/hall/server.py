"""What a lecture answers on loopback. Whoever can post here can run code, so all is behind a secret."""

import json
import secrets
from typing import Any

from tornado import routing, web, websocket

from lecturekit.teach import serving
from lecturekit.teach.hall.editors import SCRATCH
from lecturekit.teach.hall.lecture import Lecture

EDITION_CHANGED = 4000  # why a window's socket is closed


class Handler(web.RequestHandler):
    def initialize(self, lecture: Lecture) -> None:
        self.lecture = lecture

    def set_default_headers(self) -> None:
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")


class Files(Handler):
    def get(self, name: str) -> None:
        if name not in self.lecture.files:
            raise web.HTTPError(404)
        self.set_header("Content-Type", serving.content_type(name))
        self.write(self.lecture.files[name])


class Frames(Handler):
    async def post(self) -> None:
        if not (reply := await self.lecture.frames(json.loads(self.request.body))):
            raise web.HTTPError(404)
        self.write(reply)


class Cells(Handler):
    """What a cell shows reaches every window as shared state, and so is no part of the reply."""

    async def post(self) -> None:
        runner = self.lecture.runner
        numbers = range(len(runner.cells))
        match json.loads(self.request.body):
            case {"run": int(number), "source": str(source)} if number in numbers:
                await runner.run(number, source)
            case {"scratch": int(place), "source": str(source)} if 0 <= place <= len(numbers):
                await runner.scratch(place, source)
            case {"back": [_, *_] as cells} if set(cells) <= {*numbers, SCRATCH}:
                await runner.put_back(cells)
            case {"stop": True}:
                runner.stop()
            case _:
                raise web.HTTPError(400)
        self.write("null")


class Window(websocket.WebSocketHandler):
    def initialize(self, lecture: Lecture) -> None:
        self.lecture = lecture

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        if self.get_argument("edition") == self.lecture.edition:
            self.lecture.shared.join(self.send)
        else:
            self.close(EDITION_CHANGED)

    def send(self, text: str) -> None:
        serving.send(self, text)

    def on_message(self, message: str | bytes) -> None:
        if self.send in self.lecture.shared.windows:
            self.lecture.shared.receive(json.loads(message))

    def on_close(self) -> None:
        self.lecture.shared.windows.discard(self.send)


class _WithoutSecret(routing.Matcher):
    def __init__(self, secret: str) -> None:
        self.start = f"/{secret}/".encode()

    def match(self, request: Any) -> dict[str, Any] | None:
        given = request.path.encode()[: len(self.start)]
        return None if secrets.compare_digest(given, self.start) else {}


def application(lecture: Lecture, secret: str) -> web.Application:
    routes = {"frames": Frames, "cells": Cells, "window": Window, "(.+)": Files}
    refusal = routing.Rule(_WithoutSecret(secret), web.ErrorHandler, {"status_code": 403})
    rules = [
        (f"/{secret}/{path}", handler, {"lecture": lecture}) for path, handler in routes.items()
    ]
    return web.Application([refusal, *rules], log_function=lambda handler: None)
