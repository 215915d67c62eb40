"""Setting up and checking a bridge, with a `ping` event, which the contract has both ends ignore."""

import base64
import secrets
from collections.abc import Collection, Iterator, Sequence

import msgspec

from adapters.chat import http
from adapters.chat.bridge.settings import NAME, VERSION, Settings
from adapters.chat.bridge.signing import signed_headers
from adapters.chat.installing import START_DUELBOT, Finding, Installer, Need, Probe, Step, Values, failed, ok, warning
from engine.ports.chat import TryLater

_PING = msgspec.json.encode({"version": VERSION, "type": "ping", "data": {}})


def _fresh_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class BridgeInstaller(Installer[Settings]):
    name, title = NAME, "the bridge"
    credential, bad_credential, address = "secret", (), "callback_url"
    needs = (
        Need("secret", "Use this fresh secret, and give the bridge the same one.", _fresh_secret),
        Need("callback_url", "Say where the bridge listens. The example listens at http://127.0.0.1:8090/."),
    )

    @classmethod
    def needs_public_url(cls, values: Values) -> bool:
        """A bridge can run on the same machine."""
        return False

    def set_up(self) -> Iterator[Finding | Step]:
        try:
            yield from self.check(())
        except TryLater as fault:
            yield warning(f"The bridge does not answer yet ({fault.code}).", "Start it, as below.")
        yield START_DUELBOT
        yield Step(
            "Start the bridge with the same DUELBOT_BRIDGE_SECRET. This example's forum is your terminal, "
            "and docs/platforms/bridge.md says how to connect a real one.",
            f"python3 examples/bridge_client.py {self.public_url or 'http://127.0.0.1:8000'}/webhooks/{NAME}",
        )
        yield Step("Type “alice: /duel help” into the example.")

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        answer = self._ping(self.settings.keys())
        if answer.status in (401, 403):
            mend = "Give the bridge the value of DUELBOT_BRIDGE_SECRET, and check both machines' clocks."
            yield failed(f"The bridge refuses duelbot's signature (HTTP {answer.status}).", mend)
        elif not answer.is_success:
            mend = "Check DUELBOT_BRIDGE_CALLBACK_URL. A bridge must answer 200 to an event that it does not know."
            yield failed(f"The bridge answers a ping with HTTP {answer.status}.", mend)
        elif self._ping([secrets.token_bytes(32)]).is_success:
            mend = "Have it verify webhook-signature, as examples/bridge_client.py does."
            yield failed("The bridge takes an event with a wrong signature, so anyone can post as the referee.", mend)
        else:
            yield ok("The bridge takes duelbot's signature, and refuses a wrong one.")

    def probe(self) -> Probe:
        return Probe(self._headers(self.settings.keys()), _PING)

    def _ping(self, keys: Sequence[bytes]) -> http.Answer:
        return http.call("POST", self.settings.callback_url, headers=self._headers(keys), body=_PING)

    def _headers(self, keys: Sequence[bytes]) -> dict[str, str]:
        return signed_headers(keys, f"ping-{secrets.token_hex(8)}", self.clock(), _PING)


INSTALLER = BridgeInstaller
