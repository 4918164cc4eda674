"""Timing what a user sees in real JupyterLab."""

import asyncio
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tests import browser

STOPWATCH = Path(__file__).with_name("stopwatch.js")
ROUND_TRIP = 0.08
SLIDER = ":is(.noUi-handle, .lk-controls [type=range])"  # a peer's, or ours


@contextmanager
def jupyterlab() -> Iterator[tuple[Any, str, Path]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.serve("start", folder) as address,
        browser.chromium() as chromium,
    ):
        page = chromium.new_page(viewport={"width": 1280, "height": 900})
        page.add_init_script(path=STOPWATCH)
        yield page, address, Path(folder)


async def _delayed(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            asyncio.get_running_loop().call_later(ROUND_TRIP / 2, writer.write, data)
    asyncio.get_running_loop().call_later(ROUND_TRIP, writer.close)


async def _relay(port: int, to: int) -> None:
    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", to)
        await asyncio.gather(_delayed(reader, far_writer), _delayed(far_reader, writer))

    await (await asyncio.start_server(connect, "127.0.0.1", port)).serve_forever()


def slow_line(to: int) -> int:
    """A port that leads to this one, with ROUND_TRIP added."""
    port = browser.free_port()
    threading.Thread(target=asyncio.run, args=[_relay(port, to)], daemon=True).start()
    return port


def show(page: Any, code: str, wait_for: str) -> None:
    """Replace the open notebook's one cell, and run it."""
    page.evaluate(
        "s => jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel.setSource(s)",
        code,
    )
    browser.run_all(page)
    page.locator(wait_for).first.wait_for()
    page.wait_for_timeout(700)


def press(page: Any, key: str, quiet: int = 350) -> float:
    """Milliseconds from a key press to the picture's last change."""
    page.keyboard.press(key)
    page.wait_for_function(
        f"watch.finished && performance.now() - watch.finished > {quiet}", polling=100
    )
    return page.evaluate("watch.finished - watch.pressed")


def steps(page: Any, count: int, control: str = SLIDER) -> list[float]:
    """Step a slider to the right, to positions that have not been shown yet."""
    page.locator(control).first.focus()
    page.wait_for_timeout(500)
    return [press(page, "ArrowRight") for _ in range(count)]
