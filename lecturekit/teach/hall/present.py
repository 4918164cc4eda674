"""`lecturekit present`: serve a lecture until the instructor ends it in the terminal."""

import asyncio
import os
import signal
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from tornado.httpserver import HTTPServer

from lecturekit.teach import private, serving
from lecturekit.teach.hall import server
from lecturekit.teach.hall.kernel import Kernel
from lecturekit.teach.hall.lecture import Lecture
from lecturekit.teach.publish.lessons import Lesson
from lecturekit.teach.voting.servers import Server

HOW_TO_END = "To end the lecture, type q here and press Enter."
RETURN_SECONDS = 1.5  # in which windows that are still open find the lecture again


def _wait_for_q(end: Callable[[], object]) -> None:
    """Not through sys.stdin, whose lock would hold up Python's exit."""
    with suppress(OSError):
        while os.read(0, 1024).strip().lower() not in (b"q", b"quit"):
            time.sleep(0.2)  # an empty read is not the end: on Windows, Ctrl+C gives one
        end()


def _obey_the_terminal(lecture: Lecture, ended: asyncio.Event) -> None:
    """Ctrl+C only stops a cell, however often it comes."""
    soon = asyncio.get_running_loop().call_soon_threadsafe

    def finish() -> None:
        if lecture.voting:
            lecture.voting.finish()
        ended.set()

    reader = threading.Thread(target=_wait_for_q, args=[lambda: soon(finish)], daemon=True)

    def interrupted() -> None:
        lecture.runner.stop()
        print(f"\nAny running cell is stopped, and the slides go on. {HOW_TO_END}", flush=True)
        if not reader.ident:  # not before: a shell suspends a background job that reads
            reader.start()

    signal.signal(signal.SIGINT, lambda *_: soon(interrupted))
    signal.signal(signal.SIGTERM, lambda *_: soon(ended.set))


async def _open_a_window(lecture: Lecture, url: str, used_before: bool) -> None:
    await asyncio.sleep(RETURN_SECONDS * used_before)
    if not lecture.shared.windows:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def _give(
    lesson: Lesson, kernel: Kernel, port: int, browser: bool, short: bool, vote: Server | None
) -> None:
    lecture, ended = Lecture(lesson, kernel, vote), asyncio.Event()
    record = private.of_lesson(lesson.path, ".json")
    last = serving.last_address(record)
    sockets, address = serving.claim(record, port)
    HTTPServer(server.application(lecture, address.secret)).add_sockets(sockets)
    url = f"{address}slides.html{'?short' * short}"
    _obey_the_terminal(lecture, ended)
    print(
        f"The slides are at {url}\nIn them, ? lists the keys. To end, press Ctrl+C here, then q and Enter.",
        flush=True,
    )
    ahead = asyncio.create_task(lecture.runner.run_ahead())
    ahead.add_done_callback(lambda _: ended.set())
    if lecture.voting:
        lecture.voting.start()
    if browser:
        await _open_a_window(lecture, url, used_before=address == last)
    await ended.wait()
    ahead.cancel()
    with suppress(asyncio.CancelledError):
        await ahead


def present(
    lesson: Lesson,
    port: int = 0,
    browser: bool = True,
    short: bool = False,
    vote: Server | None = None,
) -> None:
    async def with_kernel() -> None:
        await (kernel := Kernel(lesson.path.parent)).start()  # it loads while the deck is made
        try:
            await _give(lesson, kernel, port, browser, short, vote)
        finally:
            await kernel.close()

    asyncio.run(with_kernel())
