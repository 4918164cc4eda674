"""What the server tells JupyterLab of a busy kernel."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_client.session import Session

from lecturekit import connection as line


@pytest.mark.parametrize(
    "cause, lasts, heard",
    [
        ("comm_msg", False, ["reply", "idle"]),
        ("comm_msg", True, ["busy", "reply", "idle"]),
        ("execute_request", False, ["busy", "reply", "idle"]),
    ],
)
def test_only_a_widgets_brief_work_goes_unmentioned(monkeypatch, cause, lasts, heard):
    session, sent = Session(), []
    monkeypatch.setattr(line, "BRIEF_SECONDS", 0)
    monkeypatch.setattr(
        line.ZMQChannelsWebsocketConnection,
        "handle_outgoing_message",
        lambda _, stream, parts: sent.append(session.unpack(parts[-1])),
    )

    async def work():
        connection, request = line.PromptConnection(session=session), session.msg(cause)

        def publish(kind, **content):
            parts = session.serialize(session.msg(kind, content, request), b"topic")
            connection.handle_outgoing_message("iopub", parts)

        publish("status", execution_state="busy")
        if lasts:
            await asyncio.sleep(0.01)
        publish("comm_msg", data={})
        publish("status", execution_state="idle")
        await asyncio.sleep(0.01)

    # Playwright may hold this thread's loop.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, work()).result()
    assert [content.get("execution_state", "reply") for content in sent] == heard
