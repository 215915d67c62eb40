"""Setting up and checking a Slack app. A bot token cannot create or change one, so the manifest does that."""

import json
from collections.abc import Collection, Iterator
from urllib.parse import quote

from adapters.chat.installing import START_DUELBOT, Finding, Installer, Need, Probe, Step, failed, ok, warning
from adapters.chat.slack import incoming, signature
from adapters.chat.slack.api import Api
from adapters.chat.slack.manifest import OPTIONAL_SCOPES, SCOPES, manifest
from adapters.chat.slack.settings import NAME, Settings
from engine.text.words import tidy

_APPS = "https://api.slack.com/apps"
_PLACEHOLDER = "https://duels.example.com"


class SlackInstaller(Installer[Settings]):
    name, title = NAME, "Slack"
    credential = "bot_token"
    bad_credential = ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive")
    needs = (
        Need("signing_secret", f"Open the app at {_APPS}. Under Basic Information, copy the Signing Secret."),
        Need(
            "bot_token",
            "Under the app's OAuth & Permissions, install it to the workspace, and copy the Bot User OAuth Token, "
            "which starts with xoxb-.",
        ),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield _with_manifest(
            f"If you have no app yet, open {_APPS}, choose Create New App, then From a manifest, and paste this.",
            public_url,
        )
        if public_url:
            link = f"{_APPS}?new_app=1&manifest_json={quote(json.dumps(manifest(public_url), separators=(',', ':')))}"
            yield Step("Or open this link, which fills the manifest in for you.", link)

    def set_up(self) -> Iterator[Finding | Step]:
        yield from self.check(())
        yield _with_manifest(
            f"If the app was not made from this manifest, open it at {_APPS} and paste this under App Manifest.",
            self.public_url,
        )
        yield START_DUELBOT
        yield Step("Under the app's Event Subscriptions, press Retry if the request URL is not verified, and save.")
        yield Step("In each channel where people will duel, type /invite @duelbot. Then try /duel help.")

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        identity, scopes = Api(self.settings).identify()
        if not identity.get("bot_id"):
            yield failed("DUELBOT_SLACK_BOT_TOKEN is a user's token, and not a bot's.", self.fetch_again("bot_token"))
            return
        yield ok(f"The token is for {tidy(str(identity.get('team')))}, which is {NAME}:{identity.get('team_id')}.")
        lacking = [scope for scope in SCOPES if scope not in scopes]
        if lacking and set(lacking) <= set(OPTIONAL_SCOPES):
            lost = ", and ".join(dict.fromkeys(OPTIONAL_SCOPES[scope] for scope in lacking))
            mend = "Paste the manifest from `duelbot setup slack` under the app's App Manifest, and reinstall the app."
            yield warning(f"The token lacks {', '.join(lacking)}, so {lost}.", mend)
        elif lacking:
            mend = "Add them under the app's OAuth & Permissions, then reinstall it to the workspace."
            yield failed(f"The token lacks these scopes: {', '.join(lacking)}.", mend)
        else:
            yield ok("It has every scope that duelbot uses.")

    def probe(self) -> Probe:
        body, timestamp = b'{"type":"url_verification","challenge":"doctor"}', str(self.clock())
        signed = signature(self.settings, timestamp, body)
        return Probe({incoming.TIMESTAMP: timestamp, incoming.SIGNATURE: signed}, body)


def _with_manifest(text: str, public_url: str) -> Step:
    caveat = "" if public_url else f" Put your public URL in place of each {_PLACEHOLDER}."
    return Step(text + caveat, json.dumps(manifest(public_url or _PLACEHOLDER), indent=2))


INSTALLER = SlackInstaller
