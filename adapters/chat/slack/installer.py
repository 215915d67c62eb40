"""Setting up and checking a Slack app. A bot token cannot create or change one, so the manifest does that."""

import json
from collections.abc import Callable, Collection, Iterator
from urllib.parse import quote

from adapters.chat.installing import (
    START_DUELBOT,
    START_POLLING,
    Finding,
    Installer,
    Need,
    Poller,
    Probe,
    Step,
    Values,
    failed,
    ok,
    warning,
)
from adapters.chat.slack import incoming, signature
from adapters.chat.slack.api import Api
from adapters.chat.slack.manifest import EVENTS, OPTIONAL_SCOPES, SCOPES, manifest
from adapters.chat.slack.settings import NAME, Settings
from adapters.chat.slack.socket_mode import SocketMode, socket_url
from engine.ports.chat import Undeliverable
from engine.text.words import tidy

_APPS = "https://api.slack.com/apps"
_PLACEHOLDER = "https://duels.example.com"


class SlackInstaller(Installer[Settings]):
    name, title = NAME, "Slack"
    credential = "bot_token"
    bad_credential = ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive")
    needs = (
        Need(
            "signing_secret",
            f"Open the app at {_APPS}. Under Basic Information, copy the Signing Secret.",
            webhooks_only=True,
        ),
        Need(
            "app_token",
            "Under the app's Basic Information > App-Level Tokens, generate a token with the scope connections:write, "
            "and copy it. It starts with xapp-.",
            polling_only=True,
        ),
        Need(
            "bot_token",
            "Under the app's OAuth & Permissions, install it to the workspace, and copy the Bot User OAuth Token, "
            "which starts with xoxb-.",
        ),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield Step(
            "If you have no app yet, open this link, which fills in its manifest. Choose your workspace, and Create.",
            f"{_APPS}?new_app=1&manifest_json={quote(json.dumps(manifest(public_url), separators=(',', ':')))}",
        )

    @classmethod
    def check_early(cls, values: Values) -> Iterator[Finding]:
        if "app_token" in values:
            yield cls(Settings(**{"bot_token": "unknown", **values}), "", lambda: 0)._app_token()

    @classmethod
    def polls(cls, values: Values, public_url: str) -> bool:
        """An app token asks for Socket Mode, unless webhooks have all that they need."""
        for_webhooks = (public_url, values.get("signing_secret"))
        return not all(for_webhooks) if values.get("app_token") else not any(for_webhooks)

    def set_up(self) -> Iterator[Finding | Step]:
        yield from self.check(())
        if self.is_polling:
            if self.settings.signing_secret:
                yield Step(f"If the app has used webhooks, open it at {_APPS} and turn on Socket Mode.")
            yield START_POLLING
        else:
            caveat = "" if self.public_url else f" Put your public URL in place of each {_PLACEHOLDER}."
            yield Step(
                f"If the app was not made from this manifest, open it at {_APPS} and paste this under App Manifest."
                + caveat,
                json.dumps(manifest(self.public_url or _PLACEHOLDER), indent=2),
            )
            yield START_DUELBOT
            yield Step("Under the app's Event Subscriptions, press Retry if the request URL is not verified, and save.")
        yield Step("In each channel where people will duel, type /invite @duelbot. Then try /duel help.")

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        yield from self._bot_token()
        if self.is_polling:
            yield self._app_token()

    def probe(self) -> Probe | None:
        if self.is_polling:
            return None
        body, timestamp = b'{"type":"url_verification","challenge":"doctor"}', str(self.clock())
        signed = signature(self.settings, timestamp, body)
        return Probe({incoming.TIMESTAMP: timestamp, incoming.SIGNATURE: signed}, body)

    def start(self, tell: Callable[[str], None]) -> Poller | None:
        return SocketMode(self.settings, self.clock, tell) if self.is_polling else None

    def _app_token(self) -> Finding:
        """It opens no connection, which would take commands from the running service."""
        try:
            socket_url(self.settings)
        except Undeliverable as refusal:
            return failed(f"Slack refuses DUELBOT_SLACK_APP_TOKEN ({refusal.code}).", self.fetch_again("app_token"))
        return ok("The app token is good, so `duelbot serve` can use Socket Mode.")

    def _bot_token(self) -> Iterator[Finding]:
        identity, scopes = Api(self.settings).identify()
        if not identity.get("bot_id"):
            yield failed("DUELBOT_SLACK_BOT_TOKEN is a user's token, and not a bot's.", self.fetch_again("bot_token"))
            return
        yield ok(f"The token is for {tidy(str(identity.get('team')))}, which is {NAME}:{identity.get('team_id')}.")
        lacking = [scope for scope in SCOPES if scope not in scopes]
        mend = (
            "Add them under the app's OAuth & Permissions. Check that its Event Subscriptions has "
            f"{', '.join(EVENTS)}. Then reinstall it to the workspace."
        )
        if lacking and set(lacking) <= set(OPTIONAL_SCOPES):
            lost = ", and ".join(dict.fromkeys(OPTIONAL_SCOPES[scope] for scope in lacking))
            yield warning(f"The token lacks {', '.join(lacking)}, so {lost}.", mend)
        elif lacking:
            yield failed(f"The token lacks these scopes: {', '.join(lacking)}.", mend)
        else:
            yield ok("It has every scope that duelbot uses.")


INSTALLER = SlackInstaller
