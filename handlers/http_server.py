"""The HTTP server under `duelbot serve`."""

from functools import partial
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from handlers import routes
from handlers.web import create_app
from handlers.wiring import Service


def listen(service: Service, host: str, port: int, patience: int = 5) -> BaseWSGIServer | MultiSocketServer:
    """When it is stopped, the requests under way get `patience` seconds."""
    listeners: dict[int, Any] = {}
    server = create_server(
        create_app(service), listeners, host=host, port=port, threads=16, max_request_body_size=routes.LARGEST_READ
    )
    for listener in listeners.values():
        listener.channel_class = _Channel
    threads: Any = server.task_dispatcher
    threads.shutdown = partial(threads.shutdown, timeout=patience)
    return server


class _Refusal(ErrorTask):
    """waitress's own refusal of a huge body would name `LARGEST_READ`, which is not the limit."""

    request: Any

    def execute(self) -> None:
        if not isinstance(self.request.error, RequestEntityTooLarge):
            return super().execute()
        self.status = f"{RequestEntityTooLarge.code} {RequestEntityTooLarge.reason}"
        self.response_headers = [("Content-Type", routes.TOO_LARGE.content_type), ("Connection", "close")]
        self.close_on_finish, self.content_length = True, len(routes.TOO_LARGE.body)
        return self.write(routes.TOO_LARGE.body)


class _Channel(HTTPChannel):
    error_task_class = _Refusal
