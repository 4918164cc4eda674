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
from playwright.sync_api import sync_playwright

from lecturekit.paths import NOTEBOOK_METADATA

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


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
    """Run `lecturekit start` or `present`, and yield the address that it prints."""
    options = ["--no-browser", f"--port={free_port()}"]
    options += (
        [] if "present" in words else ["--expose-app-in-browser", *["--allow-root"] * IS_ROOT]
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
