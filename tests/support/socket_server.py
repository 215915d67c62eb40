"""What the stand-ins for Discord's gateway and Slack's Socket Mode share: a WebSocket server on loopback."""

import json
import socket
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


class WithSocket:
    """A mixin for a `StandIn`. `push` sends a `Delivery` over the socket, and `is_answered` says how it fared."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.connections = []
        """Those that are open and have been greeted, the newest last."""
        self._sockets = serve(self._handle, "127.0.0.1", 0, ping_interval=None, close_timeout=0.1)
        self.socket_url = f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()
        return super().__enter__()

    def __exit__(self, *failure):
        super().__exit__(*failure)
        self._sockets.shutdown()

    def drop(self):
        """Cut every connection, with no word of goodbye."""
        with self._lock:
            while self.connections:
                with suppress(OSError):
                    self.connections.pop().socket.shutdown(socket.SHUT_RDWR)

    def send(self, connection, **frame):
        with suppress(ConnectionClosed):
            connection.send(json.dumps(frame))

    def _handle(self, connection):
        with suppress(ConnectionClosed):
            self.greet(connection)
            for text in connection:
                with self._lock:
                    if not isinstance(text, str):
                        self.rejected.append("a frame is not text")
                    self.receive(connection, json.loads(text))
        with self._lock:
            if connection in self.connections:
                self.connections.remove(connection)
            self.ended(connection)

    def ended(self, connection):
        pass
