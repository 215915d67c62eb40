"""A whole duelbot bridge, for a "forum" that is this terminal. It needs only Python's standard library.

    DUELBOT_BRIDGE_SECRET=whsec_... python3 bridge_client.py http://127.0.0.1:8000/webhooks/bridge

To connect a real forum, keep `Bridge`, and replace `TerminalForum` and `read_command`.
docs/platforms/bridge.md has the contract.
"""

import argparse
import base64
import hmac
import json
import os
import re
import sys
import threading
import time
import urllib.error
import urllib.request
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer

VERSION = 1
REPLAY_WINDOW = 300
LARGEST_EVENT = 2**20
RETRY_PAUSES = (1, 5, 25)


class Bridge:
    """Both directions of the contract. `forum` has a `post` method, and `mute` and `unmute` if it can mute."""

    def __init__(self, secret, forum, clock=time.time):
        self.key = base64.b64decode(secret.removeprefix("whsec_"))
        self.forum = forum
        self.clock = clock
        self.answers = {}  # by event id; a real bridge keeps these in its database

    def sign(self, event_id, command):
        """The headers and body of a command event."""
        body = json.dumps({"version": VERSION, "type": "command", "data": command}).encode()
        return self.headers(event_id, body), body

    def headers(self, event_id, body):
        timestamp = str(int(self.clock()))
        return {
            "content-type": "application/json",
            "webhook-id": event_id,
            "webhook-timestamp": timestamp,
            "webhook-signature": self._signature(event_id, timestamp, body),
        }

    def send(self, url, event_id, command, pause=time.sleep):
        """Return duelbot's verdict on a command. Every try has the same id, so the command counts once."""
        for seconds in RETRY_PAUSES:
            try:
                return self._send_once(url, event_id, command)
            except urllib.error.HTTPError as error:
                if error.code < 500 and error.code != 429:
                    raise
            except OSError:
                pass
            pause(seconds)
        return self._send_once(url, event_id, command)

    def receive(self, headers, body):
        """Act once on an event from duelbot, and return the status and JSON to answer with."""
        if not self._is_authentic(headers, body):
            return 401, {}
        event_id, event = headers["webhook-id"], json.loads(body)
        if event["version"] != VERSION:
            return 400, {}
        if event["type"] == "post" and event_id not in self.answers:
            self.forum.post(event["data"])
            self.answers[event_id] = {}
        elif event["type"] in ("mute", "unmute") and event_id not in self.answers and hasattr(self.forum, "mute"):
            self.answers[event_id] = {"outcome": getattr(self.forum, event["type"])(event["data"])}
        return 200, self.answers.get(event_id, {})

    def _send_once(self, url, event_id, command):
        headers, body = self.sign(event_id, command)
        with urllib.request.urlopen(urllib.request.Request(url, body, headers), timeout=15) as response:
            return json.loads(response.read() or "{}")

    def _is_authentic(self, headers, body):
        timestamp = headers.get("webhook-timestamp", "")
        if not re.fullmatch("[0-9]{1,12}", timestamp) or abs(self.clock() - int(timestamp)) > REPLAY_WINDOW:
            return False
        expected = self._signature(headers.get("webhook-id", ""), timestamp, body).encode()
        return any(
            hmac.compare_digest(given.encode(), expected) for given in headers.get("webhook-signature", "").split()
        )

    def _signature(self, event_id, timestamp, body):
        digest = hmac.digest(self.key, f"{event_id}.{timestamp}.".encode() + body, "sha256")
        return "v1," + base64.b64encode(digest).decode()


class TerminalForum:
    def post(self, post):
        """A real forum must escape `text`, and notify the users in `notify` and nobody else."""
        reader = "everyone" if post["place"] else f"{post['user']['name']} alone"
        files = [f"{file['name']}:\n{file['text']}" for file in post["files"]]
        print(f"[to {reader}] {post['text']}", *files, sep="\n", flush=True)


def attachment(name, content):
    """A file's bytes, as an item of a command's `attachments`."""
    return {"name": name, "base64": base64.b64encode(content).decode()}


def user(name):
    return {"id": name, "name": name, "handle": name}


def read_command(line, admins=()):
    """The command in `alice: /duel challenge @bob` or `bob (private): /duel status`, if the line is one."""
    typed = re.fullmatch(r"(?P<name>[\w-]+)(?P<private> \(private\))?: *(?P<text>/duel(?: .*)?)", line.strip())
    if typed is None:
        return None
    mentioned = re.findall(r"(?<!\w)@([A-Za-z0-9_-]+)", typed["text"])
    return {
        "community": "terminal",
        "place": None if typed["private"] else {"channel": "arena"},
        "sender": user(typed["name"]),
        "is_admin": typed["name"] in admins,
        "text": typed["text"],
        "mentions": [{"text": f"@{name}", "user": user(name)} for name in mentioned],
    }


def callback_server(bridge, port):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            length = self.headers.get("Content-Length", "")
            if length.isdecimal() and int(length) <= LARGEST_EVENT:
                status, answer = bridge.receive(self.headers, self.rfile.read(int(length)))
            else:
                status, answer = 413, {}
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    return HTTPServer(("127.0.0.1", port), Handler)


def relay(bridge, url, line, admins):
    command = read_command(line, admins)
    if command is None:
        print("Type a name and a command, such as  alice: /duel help", flush=True)
        return
    try:
        verdict = bridge.send(url, uuid.uuid4().hex, command)
    except OSError as error:
        verdict = {"reason": error}
    if not verdict.get("accepted"):
        print(f"duelbot did not take that: {verdict.get('reason', 'it could not read the event')}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Play duelbot through its bridge, from this terminal.")
    parser.add_argument("url", help="duelbot's address, ending in /webhooks/bridge")
    parser.add_argument("--port", type=int, default=8090, help="where to listen for duelbot's posts (default: 8090)")
    parser.add_argument("--admin", action="append", default=[], metavar="NAME", help="make this user an admin")
    options = parser.parse_args()
    secret = os.environ.get("DUELBOT_BRIDGE_SECRET") or parser.error("set DUELBOT_BRIDGE_SECRET")
    bridge = Bridge(secret, TerminalForum())
    server = callback_server(bridge, options.port)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"Listening for duelbot at http://127.0.0.1:{server.server_port}/", flush=True)
    for line in sys.stdin:
        relay(bridge, options.url, line, options.admin)


if __name__ == "__main__":
    main()
