"""The server's line between a browser and a kernel."""

import asyncio
from functools import partial
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

BRIEF_SECONDS = 0.15  # of work for a widget, which nobody needs to be told about


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Gets a widget's reply onto the screen soon.

    TCP would hold each small message back for 40 ms. And JupyterLab lays out its toolbar again
    whenever the kernel turns busy, so it hears of a widget's work only if that lasts.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._held: dict[str, asyncio.TimerHandle] = {}  # "busy", by the message that caused it

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def disconnect(self) -> Any:
        while self._held:
            self._held.popitem()[1].cancel()
        return super().disconnect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        send = partial(super().handle_outgoing_message, stream, outgoing_msg)
        _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
        unpack = self.session.unpack
        if (
            unpack(header)["msg_type"] == "status"
            and (cause := unpack(parent)).get("msg_type") == "comm_msg"
        ):
            if held := self._held.pop(cause["msg_id"], None):
                held.cancel()
            if unpack(content)["execution_state"] == "busy":
                self._held[cause["msg_id"]] = asyncio.get_running_loop().call_later(
                    BRIEF_SECONDS, send
                )
                return
        send()
