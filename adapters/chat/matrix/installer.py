"""Setting up and checking a Matrix bot."""

import json
import secrets
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path

from adapters.chat import http
from adapters.chat.installing import (
    START_DUELBOT,
    START_POLLING,
    Finding,
    Installer,
    Need,
    Probe,
    Step,
    Values,
    failed,
    ok,
    warning,
)
from adapters.chat.matrix import rooms
from adapters.chat.matrix.api import BAD_TOKEN, FORBIDDEN, Api, path
from adapters.chat.matrix.polling import MatrixPoller
from adapters.chat.matrix.power import Power
from adapters.chat.matrix.settings import NAME, Settings, localpart
from adapters.files import private_output
from engine.ports.chat import TryLater, Undeliverable
from engine.text.refusals import Refusal

SERVICE_ID = "duelbot"
REGISTRATION = Path("duelbot-registration.yaml")

_UNKNOWN = "@unknown:unknown"
_NOT_REGISTERED = (BAD_TOKEN, FORBIDDEN, "M_URL_NOT_SET")
_SIGN_IN = (
    "curl https://HOMESERVER/_matrix/client/v3/login -d "
    """'{"type":"m.login.password","identifier":{"type":"m.id.user","user":"NAME"},"password":"PASSWORD"}'"""
)


class MatrixInstaller(Installer[Settings]):
    name, title = NAME, "Matrix"
    credential, bad_credential, address = "token", (BAD_TOKEN,), "url"
    needs = (
        Need("url", "Copy the homeserver's address, which Element shows in Settings, under Help & About."),
        Need("token", "Copy the access_token from the answer to signing in, without its quotes."),
        Need("hs_token", "Use this fresh token for the homeserver.", secrets.token_urlsafe, webhooks_only=True),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield Step("Make an account for the bot on any homeserver, with a password.")
        yield Step("Fill in this command, and run it to sign the bot in. A chat app's own token can expire.", _SIGN_IN)

    @classmethod
    def learn(cls, values: Values) -> Values:
        if "user" in values or not {"url", "token"} <= values.keys():
            return {}
        return {"user": _whoami(Api(Settings(**values, user=_UNKNOWN)))}

    @classmethod
    def check_early(cls, values: Values) -> Iterator[Finding]:
        if "url" in values and not _is_homeserver(Settings(values["url"], _UNKNOWN, "unknown").url):
            yield failed("No homeserver answers at DUELBOT_MATRIX_URL.", cls.fetch_again("url"))

    @classmethod
    def polls(cls, values: Values, public_url: str) -> bool:
        return not values.get("hs_token")

    def set_up(self) -> Iterator[Finding | Step]:
        if not self.settings.hs_token:
            yield self._identity()
            yield START_POLLING
        elif self._ping() in _NOT_REGISTERED:
            yield from self._register()
        else:
            yield self._identity()
            yield START_DUELBOT
        yield Step("Invite the bot to a room that is not encrypted. It joins, and says hello.", self.settings.user)

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        yield self._identity()
        if self.settings.hs_token:
            yield self._transactions()
        yield from map(self._rights, communities)

    def probe(self) -> Probe | None:
        token = self.settings.hs_token
        return Probe({"Authorization": f"Bearer {token}"}, b"{}") if token else None

    def start(self, tell: Callable[[str], None]) -> MatrixPoller | None:
        if self.settings.hs_token:
            # After an outage Synapse waits up to 8 minutes between tries, unless a ping gets through.
            threading.Thread(target=self._ping, daemon=True).start()
            return None
        tell(f"Polling Matrix as {self.settings.user}, since DUELBOT_MATRIX_HS_TOKEN is not set.")
        return MatrixPoller(self.settings, self.clock, tell)

    @property
    def _api(self) -> Api:
        return Api(self.settings)

    def _identity(self) -> Finding:
        user = _whoami(self._api)
        if user == self.settings.user:
            return ok(f"The token is for {user}.")
        return failed(f"The token is for {user}, and DUELBOT_MATRIX_USER is another.", f"Set it to {user}.")

    def _register(self) -> Iterator[Finding | Step]:
        """The file holds both tokens, so it is not shown."""
        if not self.public_url:
            return
        fields = {
            "id": SERVICE_ID,
            "url": self.webhook_url,
            "as_token": self.settings.token,
            "hs_token": self.settings.hs_token,
            "sender_localpart": localpart(self.settings.user),
            "rate_limited": False,
            "namespaces": {"users": [], "aliases": [], "rooms": []},
        }
        try:
            with private_output(str(REGISTRATION)) as file:
                file.writelines(f"{name}: {json.dumps(value)}\n".encode() for name, value in fields.items())
        except Refusal as refusal:
            yield failed(str(refusal), "Go to a folder of your own.")
            return
        yield ok(f"The homeserver does not know duelbot yet, so its registration is in {REGISTRATION}. Keep it secret.")
        yield Step(
            "Copy that file to the homeserver, add it to `app_service_config_files`, and restart the homeserver."
        )
        yield START_DUELBOT

    def _ping(self) -> str:
        """Has the homeserver call us. Returns the code of what went wrong, if anything did."""
        try:
            self._api.call("POST", f"client/v1/appservice/{SERVICE_ID}/ping", {})
        except (TryLater, Undeliverable) as fault:
            return fault.code
        return ""

    def _transactions(self) -> Finding:
        if not (code := self._ping()):
            return ok("The homeserver can reach duelbot.")
        if code in _NOT_REGISTERED:
            mend = f"{self.run_setup} To poll instead, unset DUELBOT_MATRIX_HS_TOKEN."
            return failed(f"The homeserver has no application service “{SERVICE_ID}” with this token.", mend)
        return failed(
            f"The homeserver cannot reach duelbot ({code}).",
            f"Start duelbot. Its registration must have DUELBOT_MATRIX_HS_TOKEN, and the url {self.webhook_url}.",
        )

    def _rights(self, room: str) -> Finding:
        api, where = self._api, f"{NAME}:{room}"
        with suppress(Undeliverable):
            if api.user in rooms.present(api, room):
                return self._rights_inside(room, where)
        return warning(f"The bot is not in {where}.", "If people still duel there, invite it again.")

    def _rights_inside(self, room: str, where: str) -> Finding:
        power = Power(self._api, room)
        level = power.of(self.settings.user)
        if rooms.is_encrypted(self._api, room):
            return warning(f"{where} is encrypted, so the bot reads nothing there.", "Invite it to a room that is not.")
        if level < power.to_post:
            return failed(f"The bot may not post in {where}.", f"Give it the power level {power.to_post}.")
        if level < power.to_mute:
            return warning(
                f"The bot cannot mute in {where}, which only `mod set mutes=platform` needs.",
                f"Give it the power level {power.to_mute}.",
            )
        return ok(f"The bot can post in {where}, and can mute.")


def _is_homeserver(url: str) -> bool:
    return "versions" in http.call("GET", f"{url.rstrip('/')}/_matrix/client/versions").json()


def _whoami(api: Api) -> str:
    if not (user := api.call("GET", path("account", "whoami")).get("user_id")):
        raise TryLater("not a homeserver")
    return str(user)


INSTALLER = MatrixInstaller
