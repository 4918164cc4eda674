"""Timing what a user sees in real JupyterLab."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests import browser

STOPWATCH = Path(__file__).with_name("stopwatch.js")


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


def steps(page: Any, count: int, control: str = ".noUi-handle") -> list[float]:
    """Step a slider to the right, to positions that have not been shown yet."""
    page.locator(control).first.focus()
    page.wait_for_timeout(500)
    return [press(page, "ArrowRight") for _ in range(count)]
