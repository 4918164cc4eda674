"""The marker's side of running a student's code: limits, restarts, and trusting nothing sent."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from lecturekit.errors import DataError
from lecturekit.paths import PACKAGE
from lecturekit.teach.grading import preloading

MAX_RESTARTS = 6
MAX_REPLY_BYTES = 4_000_000
MAX_SCRATCH_BYTES = 200_000_000
CELLS_OF_TIME = 12  # a whole run may take as long as this many cells may
WAITING_COUNTS = 0.2  # of a second in which the code has no processor, asleep or crowded out
CHOICES = (
    "Student code cannot be confined on this system ({}), so none was run. Mark on Linux 5.13 or "
    "later with libseccomp or on macOS. Or, in a virtual machine or "
    "container that holds nothing of value, pass --unconfined."
)
NOT_ON_WINDOWS = (
    "Marking does not run on Windows, where student code cannot be confined. Nothing was changed. "
    "Run this command on Linux, on macOS or inside WSL 2 (to get that, run: wsl --install)."
)
GONE = "The process that runs the notebooks has stopped. Run the command again."
# On macOS NumPy calls Accelerate as it is imported. Neither that nor the Objective-C runtime can
# be relied on after a fork, so there every process is a new Python.
START_METHOD = "spawn" if sys.platform == "darwin" else "fork"
# Imports make much to keep and little to collect, so the collector is told to wait.
START = (
    "import gc, runpy, sys; gc.set_threshold(50_000); sys.path.append(sys.argv[1]); "
    "runpy.run_module('lecturekit.teach.grading.forkserver', run_name='__main__')"
)
THREADS = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]
PROBE = """
import os
def opens(path):
    try:
        os.close(os.open(path, os.O_RDONLY))
    except PermissionError:
        return "no"
    return "yes"
"""


@dataclass(frozen=True)
class Limits:
    seconds: float = 10  # for each cell, by a `Stopwatch`
    megabytes: int = 1000
    confined: bool = True
    disposable: bool = False  # in a container of its own, another user can stand in for Landlock


class Stopped(Exception):
    """The child had to be ended, at this step and for this reason."""


class Stopwatch:
    """A process's own time, so that a busy computer costs no marks. Code that sleeps still ends."""

    def __init__(self, pid: int) -> None:
        self.pid, self.seconds, self.cpu = pid, 0.0, 0.0
        self.cpu, self.clock = self._cpu(), time.monotonic()

    def _cpu(self) -> float:
        with suppress(psutil.Error):  # it has just ended
            return float(sum(psutil.Process(self.pid).cpu_times()[:2]))
        return self.cpu

    def advance(self) -> None:
        cpu, clock = self._cpu(), time.monotonic()
        self.seconds += max(cpu - self.cpu, WAITING_COUNTS * (clock - self.clock))
        self.cpu, self.clock = cpu, clock


def can_run() -> bool:
    return hasattr(os, "fork")


def _environment() -> dict[str, str]:
    processor = {name: value for name, value in os.environ.items() if name == "OPENBLAS_CORETYPE"}
    basics = {"PATH": os.defpath, "LANG": "C.UTF-8", "MPLBACKEND": "agg"}
    # A fork and an exit cost by the page. With these, glibc keeps Python's objects in large pages.
    pages = {"PYTHONMALLOC": "malloc", "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
    forking = pages if START_METHOD == "fork" else {}
    return basics | dict.fromkeys(THREADS, "1") | processor | forking


@contextmanager
def forkserver(count: int, shared: preloading.Shared) -> Iterator[list[socket.socket]]:
    """Start the server, and yield a connection to it for each of `count` markers."""
    pairs = [socket.socketpair() for _ in range(count)]
    theirs = [pair[1].fileno() for pair in pairs]
    with tempfile.TemporaryFile() as orders:  # they can be too long for a command line
        orders.write(json.dumps([START_METHOD, theirs, shared]).encode())
        orders.seek(0)
        server = subprocess.Popen(
            # With -P, nothing in the working folder can stand in for a library.
            [sys.executable, "-P", "-B", "-c", START, str(PACKAGE.parent)],
            env=_environment(),
            stdin=orders,
            stdout=subprocess.DEVNULL,
            pass_fds=theirs,
            cwd="/",
            start_new_session=True,  # Ctrl+C is for the marker, which then ends the children
        )
    for pair in pairs:
        pair[1].close()
    try:
        yield [pair[0] for pair in pairs]
    finally:
        for ours, _ in pairs:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RDWR)
            ours.close()
        server.wait()


def _disk_use(folder: str) -> int:
    total = 0
    for root, folders, files in os.walk(folder):
        total += 20_000 * len(folders + files)  # so that a swarm of empty files counts too
        with suppress(OSError):
            total += sum(os.lstat(os.path.join(root, name)).st_size for name in files)
    return total


def _listen(
    channel: socket.socket, watch: Stopwatch, scratch: str, limits: Limits
) -> dict[str, Any]:
    buffer, received, cell, step = b"", 0, None, ""
    cell_began, looked = 0.0, time.monotonic()
    channel.settimeout(0.1)
    while True:
        with suppress(TimeoutError):
            try:
                data = channel.recv(1 << 16)
            except ConnectionError:
                data = b""
            if not data:
                raise Stopped(step, "Python crashed or was told to quit")
            if (received := received + len(data)) > MAX_REPLY_BYTES:
                raise Stopped(step, "the answers are far too large")
            *lines, buffer = (buffer + data).split(b"\n")
            for line in lines:
                try:
                    message = dict(json.loads(line))
                except (ValueError, TypeError, RecursionError):
                    raise Stopped(step, "the code wrote into the marker's connection") from None
                if "step" not in message:
                    return message | {"started": bool(step)}
                cell_began = cell_began if message.get("cell") == cell else watch.seconds
                cell, step = message.get("cell"), str(message["step"])[:100]
        if (now := time.monotonic()) - looked < 0.1:
            continue
        looked = now
        watch.advance()
        with suppress(psutil.Error):
            if psutil.Process(watch.pid).memory_info().rss > (limits.megabytes + 400) * 10**6:
                raise Stopped(step, f"the code used over {limits.megabytes} MB of memory")
        if max(watch.seconds - cell_began, watch.seconds / CELLS_OF_TIME) > limits.seconds:
            raise Stopped(step, f"the cell ran for over {limits.seconds:g} seconds")
        if _disk_use(scratch) > MAX_SCRATCH_BYTES:
            raise Stopped(step, "the code wrote too many or too large files")


def _once(
    server: socket.socket, job: dict[str, Any], files: Sequence[Path], limits: Limits
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="lecturekit-", ignore_cleanup_errors=True) as scratch:
        for file in files:
            shutil.copyfile(file, Path(scratch, file.name))
        ours, theirs = socket.socketpair()
        with theirs:
            words = json.dumps(preloading.named_in(job["cells"]))
            socket.send_fds(server, [words.encode()], [theirs.fileno()])
        if not (pid := int.from_bytes(server.recv(4))):
            raise OSError(GONE)
        try:
            if not ours.recv(1):  # loading the libraries takes none of the notebook's time
                raise OSError(GONE)
            setup = {
                "scratch": scratch,
                "memory": limits.megabytes * 10**6,
                "confined": limits.confined,
                "disposable": limits.disposable,
            }
            watch = Stopwatch(pid)
            ours.sendall(json.dumps(job | setup).encode() + b"\n")
            return _listen(ours, watch, scratch, limits)
        finally:
            server.sendall(b"-")
            server.recv(1)  # the child is gone before its folder is removed
            ours.close()


def run(
    server: socket.socket, job: dict[str, Any], files: Sequence[Path], limits: Limits
) -> dict[str, Any]:
    """The answers of one notebook. A step that hangs or crashes is left out of a fresh run."""
    stopped: dict[str, str] = {}
    for _ in range(MAX_RESTARTS):
        try:
            reply = _once(server, job | {"stopped": stopped}, files, limits)
        except Stopped as stop:
            step, reason = stop.args
            if not step or step in stopped:
                raise DataError(reason) from None
            stopped[step] = f"Stopped: {reason}"
        else:
            if "unconfined" in reply and not reply["started"]:
                raise PermissionError(CHOICES.format(reply["unconfined"]))
            return reply
    raise DataError(f"it had to be stopped {MAX_RESTARTS} times, last because {reason}")


def prove_confinement(server: socket.socket, secrets: Sequence[Path], limits: Limits) -> None:
    """Before any student's code runs, see that a child really cannot read these places."""
    places = {f"place_{i}": path.resolve() for i, path in enumerate(secrets)}
    code = PROBE + "".join(f"{name} = opens({str(path)!r})\n" for name, path in places.items())
    job = {"cells": [("code", code)], "given": [], "answers": list(places), "cases": {}}
    answers = run(server, job, [], replace(limits, seconds=60))["answers"]
    for name, path in places.items():
        if answers[name] != ["no"]:
            raise DataError(
                f"Student code could read {path.name}, so none was run. Keep the assignment, the "
                "submissions and the results outside Python's own folders."
            )
