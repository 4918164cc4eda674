"""The process in which one notebook runs: it takes its job, confines itself, and answers."""

import json
import os
import resource
import sys
from pathlib import Path
from typing import Any, NoReturn

import psutil

from lecturekit.teach.grading import confinement, runner

MAX_FILE_BYTES = 50_000_000


def _limit(memory: int) -> None:
    limits = {resource.RLIMIT_FSIZE: MAX_FILE_BYTES, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":  # macOS ignores this limit; there the marker watches the memory
        limits[resource.RLIMIT_AS] = psutil.Process().memory_info().vms + memory
    for kind, most in limits.items():
        ours = resource.getrlimit(kind)[1]  # a limit that the marker runs under cannot be raised
        most = most if ours == resource.RLIM_INFINITY else min(most, ours)
        resource.setrlimit(kind, (most, most))


def _answer(channel: int) -> None:
    def send(message: Any) -> None:
        data = json.dumps(message).encode() + b"\n"
        while data:
            data = data[os.write(channel, data) :]

    os.write(channel, b"+")  # the notebook's time starts here
    with open(channel, "rb", closefd=False) as incoming:
        job = json.loads(incoming.readline())
    os.chdir(job["scratch"])
    os.environ.update(HOME=job["scratch"], TMPDIR=job["scratch"], MPLCONFIGDIR=job["scratch"])
    _limit(job["memory"])
    if job["confined"]:
        try:
            confinement.confine(Path(job["scratch"]), job["disposable"])
        except Exception as error:
            send({"unconfined": str(error)})
            return
    send(runner.run(job, lambda cell, step: send({"cell": cell, "step": step})))


def run(channel: int) -> NoReturn:
    """It ends without running anything that the notebook has left for the exit."""
    try:
        os.dup2(1, 2)
        _answer(channel)
    finally:
        os._exit(0)
