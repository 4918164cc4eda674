"""The process that starts a confined child for each notebook, and sees to its end.

It starts with an empty environment and never reads a submission or a key, so a child finds in its
memory nothing but its own job. It has one socket for each marker. Where that is safe, it loads the
libraries once and forks. Elsewhere each child is a new Python, which loads them itself.
"""

import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from threading import Thread

from lecturekit.teach.grading import child, preloading
from lecturekit.teach.grading.preloading import Shared

# From a channel and the words that its notebook names to a child, which is waited for at the end.
Start = Callable[[int, list[str]], AbstractContextManager[int]]


@contextmanager
def _forked(control: socket.socket, channel: int, words: list[str]) -> Iterator[int]:
    for word in words:
        preloading.on_demand(word)
    if not (pid := os.fork()):
        os.setsid()
        control.close()
        child.run(channel)
    try:
        yield pid
    finally:
        os.waitpid(pid, 0)


@contextmanager
def _spawned(shared: Shared, channel: int, words: list[str]) -> Iterator[int]:
    orders = json.dumps([channel, shared.modules])
    command = [sys.executable, *sys.orig_argv[1:], orders]
    with subprocess.Popen(command, pass_fds=[channel], start_new_session=True) as process:
        yield process.pid


def _serve(control: socket.socket, start: Start) -> None:
    """One child at a time. Any word from the marker, or its death, ends that child."""
    with control, suppress(OSError):
        while (request := socket.recv_fds(control, 4096, 1))[1]:
            words, (channel,) = json.loads(request[0]), request[1]
            with start(channel, words) as pid:
                try:
                    os.close(channel)
                    control.sendall(pid.to_bytes(4))
                    control.recv(1)
                finally:
                    os.kill(pid, signal.SIGKILL)
                    with suppress(OSError):
                        os.killpg(pid, signal.SIGKILL)
            control.sendall(b".")


def _by_forking(descriptors: list[int], shared: Shared) -> None:
    preloading.everything(shared)
    for mine in descriptors:
        if not os.fork():
            for other in set(descriptors) - {mine}:
                os.close(other)
            _serve(control := socket.socket(fileno=mine), partial(_forked, control))
            os._exit(0)
    for descriptor in descriptors:
        os.close(descriptor)
    for _ in descriptors:
        os.wait()


def _by_spawning(descriptors: list[int], shared: Shared) -> None:
    start = partial(_spawned, shared)
    threads = [Thread(target=_serve, args=(socket.socket(fileno=d), start)) for d in descriptors]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def main() -> None:
    """A new Python for one notebook has its orders as a further argument."""
    if sys.argv[2:]:
        channel, modules = json.loads(sys.argv[2])
        preloading.libraries(modules)
        child.run(channel)
    method, descriptors, shared = json.load(sys.stdin)
    # The file of orders is open for writing too, so no child may have it.
    os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.close(nothing)
    (_by_forking if method == "fork" else _by_spawning)(descriptors, Shared(*shared))
    os._exit(0)


if __name__ == "__main__":
    main()
