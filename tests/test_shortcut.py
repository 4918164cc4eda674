"""The two ways from an explorer's request to its frames."""

import json

import pytest
import websocket

import lecturekit as lk
from lecturekit.explore import live
from lecturekit.paths import ORIGIN_VARIABLE

PAGES = "http://127.0.0.1:8888"
REQUEST = {"view": 1, "want": [["key", [0, 0], 0]], "moved": {}}


def connect(address, origin=PAGES):
    return websocket.create_connection(address, 20, origin=origin, http_no_proxy=["*"])


def test_only_the_servers_pages_get_frames_and_only_with_the_secret(monkeypatch):
    monkeypatch.setenv(ORIGIN_VARIABLE, PAGES)
    address = live.widget(lk.explore.correlation()).setup["shortcut"]["address"]
    for way, status in (((address + "0",), 404), ((address, "http://127.0.0.1:8889"), 403)):
        with pytest.raises(websocket.WebSocketBadStatusException, match=str(status)):
            connect(*way)
    line = connect(address)
    line.send(json.dumps(REQUEST))
    head, _, numbers = line.recv().partition(b"\0")
    line.close()
    reply, sizes = json.loads(head)
    assert reply["frames"][0][1]["readout"].startswith("r = −1.00 with n = 5.")
    assert sizes == [len(numbers)] == [5 * 2 * 4]


def test_under_any_other_server_the_widget_answers_for_itself(monkeypatch):
    monkeypatch.delenv(ORIGIN_VARIABLE, raising=False)
    sent, canvas = [], live.widget(lk.explore.correlation())
    assert canvas.setup["shortcut"] is None
    monkeypatch.setattr(canvas, "send", lambda reply, buffers: sent.append(reply))
    canvas._handle_custom_msg(REQUEST, [])
    [[key, head]] = sent[0]["frames"]
    assert key == "key" and head["readout"].startswith("r = −1.00 with n = 5.")
