"""The base of each platform's stand-in: a loopback server that refuses what the vendor would refuse.

One scenario suite drives every platform through the methods of `StandIn`.
"""

import json
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Call:
    """One request that the bot made to the platform."""

    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)

    def form(self):
        return dict(parse_qsl(self.body.decode()))

    def multipart(self):
        """Each part's name, with its filename and bytes."""
        head = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode()
        parts = BytesParser(policy=HTTP).parsebytes(head + self.body).iter_parts()
        return {
            part.get_param("name", header="content-disposition"): (
                part.get_filename(),
                part.get_payload(decode=True),
            )
            for part in parts
        }


@dataclass
class Delivery:
    """A signed webhook, ready to be posted to `/webhooks/<platform>`."""

    platform: str
    headers: dict
    body: bytes
    user: str = ""
    method: str = "POST"
    below: str = ""
    """What the platform adds to the route."""

    @property
    def path(self):
        return f"/webhooks/{self.platform}{self.below}"


@dataclass
class Seen:
    """A message as people see it on the platform."""

    to: str
    """`public`, or the name of the only user who can see it."""
    text: str
    """As displayed: markup is gone, and entities are decoded."""
    buttons: dict = field(default_factory=dict)
    """The value behind each label. An edit that removes the buttons empties it."""
    pings: set = field(default_factory=set)
    """The users who were notified, and `everyone` for any broadcast."""
    styled: list = field(default_factory=list)
    """Each stretch of text that was shown bold, italic, struck through or as a link."""
    files: dict = field(default_factory=dict)
    """The bytes of each attached file, by name."""
    thread: str = ""


class StandIn(ABC):
    """Its community has the members `alice`, `bobby` and `carol`, and the admin `maude`."""

    platform: str
    has_buttons: bool

    def __init__(self, clock=time.time):
        self.clock = clock
        self.calls = []
        self.seen = []
        self.rejected = []
        """Why each call was refused, where the bot broke one of the vendor's rules."""
        self.muted = {}
        """When each muted user's mute ends."""
        self.faults = []
        """Answers, each `(status, headers, body)`, that the next calls get in place of the real ones."""
        self._lock = threading.RLock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @abstractmethod
    def environment(self):
        """The `DUELBOT_*` settings that connect the bot to this stand-in."""

    @abstractmethod
    def say(self, user, text, *, private=False, file=None):
        """The `Delivery` of a command, given without its trigger. `@bobby` in it becomes a real mention.

        It is typed in the community's main place in the usual way, or in a private conversation with the bot.
        A `file`, as its name and its bytes, is attached to it.
        """

    def paste(self, user, command, text, *, private=False):
        """The `Delivery` of a command with text pasted after it, in the way that suits the platform."""
        return self.say(user, f"{command}\n```toml\n{text}\n```", private=private)

    def press(self, user, message, label):
        """The `Delivery` of a press on one of a `Seen` message's buttons."""
        raise NotImplementedError

    def answered(self, delivery, status, body):  # noqa: B027
        """Take the HTTP response to a delivery, and add to `seen` whatever the platform would show of it."""

    @abstractmethod
    def serve(self, call):
        """Answer one API call with `(status, headers, body)`. A body is bytes, a generator of them, or JSON."""

    def _answer(self, call):
        with self._lock:
            self.calls.append(call)
            return self.faults.pop(0) if self.faults else self.serve(call)


def _handler(stand_in):
    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            url = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            status, extra, content = stand_in._answer(
                Call(self.command, url.path, dict(parse_qsl(url.query)), headers, body)
            )
            if not isinstance(content, bytes | Generator):
                content, extra = json.dumps(content).encode(), {"Content-Type": "application/json", **extra}
            self.send_response(status)
            is_whole = isinstance(content, bytes)
            for name, value in (extra | ({"Content-Length": len(content)} if is_whole else {})).items():
                self.send_header(name, str(value))
            self.end_headers()
            with suppress(ConnectionError):  # the bot may stop reading
                self.wfile.writelines([content] if is_whole else content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer  # noqa: N815

        def log_message(self, *_):
            pass

    return Handler
