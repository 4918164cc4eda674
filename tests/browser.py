"""A real JupyterLab in a real Chromium, for tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from lecturekit.paths import NOTEBOOK_METADATA

# The shell is Chromium without its windows and menus, and takes a quarter less CPU.
BUILDS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BUILDS)), None)
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# The centre of the blue on a canvas, and how far it tilts, from its pixels.
PAINTED = """(canvas) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const at = [];
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] > 60 && data[i + 2] > data[i] + 100) at.push([(i / 4) % width, -i / 4 / width]);
    }
    const mean = (f) => at.reduce((sum, p) => sum + f(p), 0) / at.length;
    const [x, y] = [mean((p) => p[0]), mean((p) => p[1])];
    const spread = Math.sqrt(mean((p) => (p[0] - x) ** 2) * mean((p) => (p[1] - y) ** 2));
    return { x, y, r: mean((p) => (p[0] - x) * (p[1] - y)) / spread };
}"""


def missing(reason):
    """A test cannot run without a browser, and CI must not pass over that."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serve(*words, program=(sys.executable, "-m", "lecturekit")):
    """Run `lecturekit start`, `present` or `mark`, and yield the address that it prints."""
    options = ["--no-browser", f"--port={free_port()}"]
    options += (
        []
        if words[0] in ("present", "mark")
        else ["--expose-app-in-browser", *["--allow-root"] * IS_ROOT]
    )
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "log")
        env = os.environ | {f"JUPYTER_{name}_DIR": home for name in ("CONFIG", "DATA", "RUNTIME")}
        command = [*program, *map(str, words), *options]
        with log.open("w") as out:
            server = subprocess.Popen(command, stdout=out, stderr=out, env=env, cwd=home)
        try:
            deadline = time.monotonic() + 600
            while not (
                found := re.search(
                    r"http://127\.0\.0\.1:\d+/\S*[0-9a-f]{48}\S*(?=\s)", log.read_text()
                )
            ):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield found.group()
        finally:
            server.terminate()
            server.wait(30)


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=NOTEBOOK_METADATA), path)


def edit_notebook(path, *new_cells, replace=("", "")):
    """Change a notebook as someone would in JupyterLab. A string is a text cell."""
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace(*replace)
    notebook.cells += [
        nbformat.v4.new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in new_cells
    ]
    nbformat.write(notebook, path)


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=120_000,
    )


def open_notebook(page, address, name):
    root, token = re.fullmatch(r"(http://[^/]+)/.*(token=\w+)", address).groups()
    page.goto(f"{root}/lab/workspaces/w{time.time_ns()}/tree/{name}?{token}")
    wait_for_kernel(page)


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def painted(explorer):
    return explorer.locator("canvas").evaluate(PAINTED)


def screen_position(explorer, x=None, y=None):
    """Where the first draggable point is on the screen, or else where (x, y) in its panel is."""
    explorer.locator("canvas").scroll_into_view_if_needed()
    return explorer.locator("canvas").evaluate(
        """(canvas, [x, y]) => {
        const { painter } = canvas.parentNode.parentNode, [handle] = painter.handles, { box, panel } = handle;
        const share = (v, [low, high]) => (v - low) / (high - low), rect = canvas.getBoundingClientRect();
        const at = x === null ? [handle.x, handle.y] : [box.x + box.w * share(x, panel.xlim), box.y + box.h * (1 - share(y, panel.ylim))];
        return [rect.left + (at[0] * rect.width) / painter.width, rect.top + (at[1] * rect.width) / painter.width];
    }""",
        [x, y],
    )


def drag(page, explorer, x, y):
    page.mouse.move(*screen_position(explorer))
    page.mouse.down()
    page.mouse.move(*screen_position(explorer, x, y), steps=25)
    page.mouse.up()
