"""Starting JupyterLab with this Python as its kernel, and with nothing to click away."""

import glob
import os
import signal
import sys
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stderr
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.paths import jupyter_runtime_dir
from jupyter_server.serverapp import ServerApp, list_running_servers
from jupyterlab.labapp import LabApp
from tornado.ioloop import PeriodicCallback
from tornado.platform.asyncio import BaseAsyncIOLoop
from traitlets import default

from lecturekit.paths import ORIGIN_VARIABLE, PACKAGE

EXTENSIONS = str(PACKAGE / "lab-extensions")
# JupyterLab takes this path for a pattern when it looks for extensions, and as it is to serve them.
SPELLINGS = sorted({EXTENSIONS, glob.escape(EXTENSIONS)})
OPTIONS = [
    "--ServerApp.kernel_spec_manager_class=lecturekit.lab.OwnKernel",
    "--ServerApp.kernel_websocket_connection_class=lecturekit.connection.PromptConnection",
    "--ServerApp.extra_services=lecturekit.exercises.serving",
    f"--LabApp.app_settings_dir={PACKAGE / 'lab-settings'}",
    *(f"--LabApp.extra_labextensions_path={path}" for path in SPELLINGS),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LatexExporter.preprocessors=lecturekit.latex.ForPaper",
]
LOG_BYTES = 1_000_000  # past this, the next start begins the log afresh


class OwnKernel(KernelSpecManager):
    """With no folder of kernels to search, "python3" can only be the Python that is running."""

    @default("kernel_dirs")
    def _no_folders(self) -> list[str]:
        return []


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """Send standard error to a file, the kernels' too. A failure shows the last line."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)  # it holds the secret part of the address
    if path.stat().st_size > LOG_BYTES:
        os.truncate(path, 0)
    begun, terminal = path.stat().st_size, os.dup(2)
    with path.open("ab") as log:
        os.dup2(log.fileno(), 2)
    # On Windows, Python's own stream can write only to a console.
    stream = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    try:
        with redirect_stderr(stream):
            yield
    except SystemExit as stop:
        if not stop.code:
            raise
        ending = path.read_bytes()[begun:].decode(errors="replace").strip().splitlines()[-1:]
        sys.exit("\n".join([*ending, f"JupyterLab could not start. Its log is {path}"]))
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


def _answers(other: dict[str, Any]) -> bool:
    """A server whose window was closed leaves its details behind, and its number gets reused."""
    direct = build_opener(ProxyHandler({}))
    try:
        direct.open(f"{other['url']}api/status?token={other['token']}", timeout=5).close()
    except OSError:
        return False
    return True


def _join_running(server: ServerApp) -> bool:
    """Show the JupyterLab that already has this folder open, if one has."""
    for other in list_running_servers(server.runtime_dir):
        if Path(other["root_dir"]) == Path(server.root_dir) and _answers(other):
            print("The course is already running in another window. Its address is:")
            print(f"\n  {other['url']}lab?token={other['token']}\n", flush=True)
            if server.open_browser:  # by Jupyter's file, which keeps the secret off a command line
                page = Path(server.runtime_dir, f"jpserver-{other['pid']}-open.html")
                webbrowser.open(page.as_uri())
            return True
    return False


def _stop_on_ctrl_c(server: ServerApp) -> None:
    """An open page may hold typing that only it can save, so then the first press is a warning."""
    warned = stopping = False

    def pressed() -> None:
        nonlocal warned, stopping
        if not warned and any(each["connections"] for each in server.kernel_manager.list_kernels()):
            warned = True
            print("\nThe course is still open in your browser. Choose File > Save All there,")
            print("then press Ctrl+C here again.", flush=True)
        elif not stopping:
            stopping = True
            server.stop()

    loop = cast(BaseAsyncIOLoop, server.io_loop).asyncio_loop
    signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(pressed))
    if sys.platform == "win32":  # where a signal does not wake a waiting loop
        PeriodicCallback(lambda: None, 250).start()


def _greet(server: ServerApp, log: Path | None) -> None:
    print("The course is running. If your browser does not show it, go to this address:")
    print(f"\n  {server.display_url}\n")
    if log:
        print(f"JupyterLab keeps its log in {log}")
    print("Leave this window open while you work. To stop, press Ctrl+C here.", flush=True)


def launch(folder: Path, notebook: str, options: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped. `options` override the course's defaults."""
    defaults = [
        *OPTIONS,
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
    ]
    given = {option.partition("=")[0] for option in options}
    kept = [option for option in defaults if option.partition("=")[0] not in given]
    log = None if "--debug" in given else Path(jupyter_runtime_dir(), "lecturekit.log")
    with _logging_to(log) if log else nullcontext():
        server = LabApp.initialize_server([*kept, *options])
        if "port" not in server.config.ServerApp and _join_running(server):
            return
        os.environ[ORIGIN_VARIABLE] = f"http://127.0.0.1:{server.port}"
        _stop_on_ctrl_c(server)
        server.io_loop.add_callback(_greet, server, log)  # its turn comes once the port is open
        server.start()
    print("\nThe course has stopped.")
