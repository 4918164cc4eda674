"""A socket of the kernel's own for explorers' requests, which `connection.py` sends here.

On the usual way a widget's message passes three threads, and sets off news of a busy kernel that
its reply then waits behind. Messages here are the same, and are signed with the same key.
"""

import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import zmq
from IPython import get_ipython

if TYPE_CHECKING:
    from jupyter_client.session import Session

Answer = Callable[[dict[str, Any]], tuple[dict[str, Any], list[bytes]]]


class Shortcut:
    def __init__(self, session: "Session") -> None:
        self.session = session.clone()
        self.answers: dict[str, Answer] = {}  # by the widget's comm
        self.socket = zmq.Context().socket(zmq.ROUTER)
        self.port = self.socket.bind_to_random_port("tcp://127.0.0.1")
        threading.Thread(target=self._serve, name="explorers", daemon=True).start()

    def _serve(self) -> None:
        while True:
            try:
                asker, request = self.session.recv(self.socket, mode=0)
                self._reply(asker, request)
            except (ValueError, TypeError, LookupError):  # unsigned, or for no explorer of ours
                continue

    def _reply(self, asker: Any, request: Any) -> None:
        comm, data = request["content"]["comm_id"], request["content"]["data"]
        reply, buffers = self.answers[comm](data["content"])
        content = {"comm_id": comm, "data": data | {"content": reply}}
        self.session.send(self.socket, "comm_msg", content, request, asker, list(buffers))
        # JupyterLab holds on to a request until it hears this.
        self.session.send(self.socket, "status", {"execution_state": "idle"}, request, asker)


@cache
def _shortcut(session: "Session") -> Shortcut:
    return Shortcut(session)


def offer(comm: str, answer: Answer) -> int | None:
    """Answer this widget's requests. Gives the port, or None where there is no kernel."""
    session = getattr(getattr(get_ipython(), "kernel", None), "session", None)
    if session is None:
        return None
    _shortcut(session).answers[comm] = answer
    return _shortcut(session).port
