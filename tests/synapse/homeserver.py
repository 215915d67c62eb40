"""Synapse on loopback. Its configuration is written here whole, since its own names an outside key server."""

import base64
import json
import os
import socket
import subprocess
from contextlib import suppress

import urllib3

from tests.support.deployment import eventually
from tests.support.paths import ROOT

_UNLIMITED = {"per_second": 1000, "burst_count": 1000}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Homeserver:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._key = f"ed25519 a_test {base64.b64encode(os.urandom(32)).decode().rstrip('=')}"

    def start(self, *registrations):
        (self.folder / "hs.yaml").write_text(json.dumps(self._configuration(registrations)))
        command = [ROOT / ".venv-matrix/bin/python", "-m", "synapse.app.homeserver", "--config-path=hs.yaml"]
        with (self.folder / "synapse.log").open("a") as log:
            self._process = subprocess.Popen(command, cwd=self.folder, env={}, stdout=log, stderr=log)
        eventually(self._is_up)

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def call(self, token, method, path, content=None):
        headers = {"Authorization": f"Bearer {token}"}
        return urllib3.request(
            method, f"{self.url}/_matrix/client/{path}", headers=headers, json=content, retries=False
        )

    def _is_up(self):
        assert self._process.poll() is None, (self.folder / "synapse.log").read_text()
        with suppress(urllib3.exceptions.HTTPError):
            return urllib3.request("GET", f"{self.url}/health", retries=False).status == 200
        return False

    def _configuration(self, registrations):
        listener = {"port": self.port, "bind_addresses": ["127.0.0.1"], "type": "http"}
        return {
            "server_name": "localhost",
            "listeners": [{**listener, "resources": [{"names": ["client"]}]}],
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "report_stats": False,
            "signing_key": self._key,
            "macaroon_secret_key": self._key,
            "database": {"name": "sqlite3", "args": {"database": ":memory:"}},
            "app_service_config_files": list(map(str, registrations)),
            "enable_registration": True,
            "enable_registration_without_verification": True,
            "bcrypt_rounds": 4,
            "presence": {"enabled": False},
            **dict.fromkeys(("rc_registration", "rc_message", "rc_room_creation"), _UNLIMITED),
            "rc_joins": {"local": _UNLIMITED},
            "rc_invites": dict.fromkeys(("per_room", "per_user", "per_issuer"), _UNLIMITED),
        }
