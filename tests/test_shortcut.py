"""The two ways from an explorer's request to its frames."""

import pytest
import zmq
from jupyter_client.session import Session

import lecturekit as lk
from lecturekit.explore import live
from lecturekit.explore.shortcut import Shortcut


@pytest.fixture
def line():
    session = Session(key=b"the kernel's")
    shortcut = Shortcut(session)
    shortcut.answers["ours"] = lambda request: ({"twice": 2 * request["n"]}, [b"points"])
    with zmq.Context.instance().socket(zmq.DEALER) as socket:
        socket.connect(f"tcp://127.0.0.1:{shortcut.port}")
        socket.rcvtimeo = 20_000
        yield session, socket


def ask(session, socket, comm, n):
    content = {"comm_id": comm, "data": {"method": "custom", "content": {"n": n}}}
    return session.send(socket, "comm_msg", content)


def test_only_a_signed_request_for_a_known_explorer_is_answered(line):
    session, socket = line
    ask(Session(key=b"another"), socket, "ours", 1)
    ask(session, socket, "unknown", 2)
    socket.send(b"no message at all")
    request = ask(session, socket, "ours", 3)
    reply, done = (session.recv(socket, mode=0)[1] for _ in range(2))
    assert reply["content"]["data"] == {"method": "custom", "content": {"twice": 6}}
    assert [bytes(each) for each in reply["buffers"]] == [b"points"]
    assert done["content"] == {"execution_state": "idle"}
    assert done["parent_header"]["msg_id"] == request["msg_id"]


def test_under_any_other_server_the_widget_answers_for_itself(monkeypatch):
    sent, canvas = [], live.widget(lk.explore.correlation())
    monkeypatch.setattr(canvas, "send", lambda reply, buffers: sent.append(reply))
    request = {"view": 1, "want": [["key", [0, 0], 0]], "moved": {}}
    canvas._handle_custom_msg(request, [])
    [[key, head]] = sent[0]["frames"]
    assert key == "key" and head["readout"].startswith("r = −1.00 with n = 5.")
