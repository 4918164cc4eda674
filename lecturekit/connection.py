"""The server's line between a browser and a kernel."""

from functools import partial
from typing import Any

import zmq
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from zmq.eventloop.zmqstream import ZMQStream


def _shortcut_port(content: Any) -> int | None:
    match content:
        case {"data": {"method": "custom", "content": {"lecturekit_shortcut": int(port)}}}:
            return port
    return None


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Gets an explorer's frames onto the screen soon: see `explore/shortcut.py`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._shortcuts: dict[int, ZMQStream] = {}  # by port; a restarted kernel has another

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)  # or TCP holds a small message back for 40 ms
        return super().connect()

    def disconnect(self) -> Any:
        self._close_shortcuts()
        return super().disconnect()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        if self.subprotocol == "v1.kernel.websocket.jupyter.org":
            _, parts = deserialize_msg_from_ws_v1(incoming_msg)
            if port := _shortcut_port(self.session.unpack(parts[3])):
                self.session.send_raw(self._shortcut(port), parts)
                return
        super().handle_incoming_message(incoming_msg)

    def _shortcut(self, port: int) -> Any:
        if port not in self._shortcuts:
            self._close_shortcuts()
            socket: zmq.Socket = zmq.Context.instance().socket(zmq.DEALER)
            socket.connect(f"tcp://127.0.0.1:{port}")
            self._shortcuts[port] = ZMQStream(socket)
            self._shortcuts[port].on_recv(partial(self.handle_outgoing_message, "iopub"))
        return self._shortcuts[port]

    def _close_shortcuts(self) -> None:
        while self._shortcuts:
            self._shortcuts.popitem()[1].close(linger=0)
