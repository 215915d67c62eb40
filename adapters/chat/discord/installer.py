"""Setting up and checking a Discord application."""

import time
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from adapters.chat.discord import permissions, slash_command
from adapters.chat.discord.api import Api, Refused
from adapters.chat.discord.application import Application, application, set_endpoint
from adapters.chat.discord.gateway import Gateway
from adapters.chat.discord.settings import NAME, Settings
from adapters.chat.discord.shapes import Guild, Id, Permissions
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
from engine.text.words import tidy

_PORTAL = "https://discord.com/developers/applications"

_Commands = list[dict[str, Any]]


class _Server(Struct):
    id: Id
    name: str
    permissions: Permissions


class DiscordInstaller(Installer[Settings]):
    name, title = NAME, "Discord"
    credential, bad_credential = "bot_token", ("discord 401",)
    needs = (
        Need("bot_token", "On the application's Bot page, choose Reset Token and copy it. Leave the intents off."),
        Need("public_key", "On the application's General Information page, copy the Public Key.", webhooks_only=True),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield Step(f"If you have no application yet, open {_PORTAL} and choose New Application. Players see its name.")

    @classmethod
    def learn(cls, values: Values) -> Values:
        if "application_id" in values or "bot_token" not in values:
            return {}
        api = Api(Settings(**values, application_id="0"), lambda: int(time.time()))
        return {"application_id": application(api).id}

    @classmethod
    def polls(cls, values: Values, public_url: str) -> bool:
        return not (public_url or values.get("public_key"))

    @classmethod
    def needs_public_url(cls, values: Values) -> bool:
        """Without one, the gateway is used whenever the application has no endpoint."""
        return False

    def set_up(self) -> Iterator[Finding | Step]:
        ours = application(self._api)
        yield (identity := self._identity(ours))
        if identity.verdict == "failed":
            return
        if not self._is_for_webhooks:
            yield (gateway := self._gateway(ours.interactions_endpoint_url))
            if gateway.verdict == "failed":
                return
        self._api.call("PUT", self._commands, _Commands, slash_command.registration())
        yield ok("/duel is registered.")
        if self._is_for_webhooks:
            yield from self._set_endpoint(ours.interactions_endpoint_url)
        else:
            yield START_DUELBOT if self.settings.public_key else START_POLLING
        yield Step("Open this link, and choose your server. It needs your Manage Server permission.", self._invitation)
        yield Step("Type /duel help in a channel.")

    def remove_webhook(self) -> Iterator[Finding]:
        set_endpoint(self._api, None)
        yield ok("The interactions endpoint is removed.")

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        ours = application(self._api)
        yield (identity := self._identity(ours))
        if identity.verdict == "failed":
            return
        yield (self._endpoint if self._is_for_webhooks else self._gateway)(ours.interactions_endpoint_url)
        if _outline(self._api.call("GET", self._commands, _Commands)) == _outline(slash_command.registration()):
            yield ok("/duel is registered.")
        else:
            yield failed("/duel is not registered, or is another release's.", self.run_setup)
        servers = self._api.call("GET", "/users/@me/guilds", list[_Server])
        if not servers:
            yield failed("The bot is in no server.", f"Invite it: {self._invitation}")
        yield from map(self._rights, servers)
        if self.settings.mod_role_ids:
            yield self._mod_roles(servers)

    def probe(self) -> Probe | None:
        """Only Discord can sign, so the most that we can ask is to be refused."""
        return Probe({}, b'{"type":1}', status=401) if self.settings.public_key else None

    def start(self, tell: Callable[[str], None]) -> Poller | None:
        return None if self._is_for_webhooks else Gateway(self.settings, self.clock, tell)

    @property
    def _is_for_webhooks(self) -> bool:
        return bool(self.public_url and self.settings.public_key)

    @cached_property
    def _api(self) -> Api:
        return Api(self.settings, self.clock)

    @property
    def _commands(self) -> str:
        return f"/applications/{self.settings.application_id}/commands"

    @property
    def _invitation(self) -> str:
        wanted = sum((permissions.NEEDED | permissions.WANTED).values())
        return (
            f"https://discord.com/oauth2/authorize?client_id={self.settings.application_id}"
            f"&scope=bot+applications.commands&permissions={wanted}"
        )

    def _identity(self, ours: Application) -> Finding:
        name = tidy(ours.name)
        for field, real in (("application_id", ours.id), ("public_key", ours.verify_key)):
            if getattr(self.settings, field).lower() not in ("", real.lower()):
                text = f"The token is for the application {name}, and {self.variable(field)} is not."
                return failed(text, f"Set it to {real}.")
        return ok(f"The token is for the application {name}.")

    def _gateway(self, endpoint: str | None) -> Finding:
        if not endpoint:
            return ok("The application has no interactions endpoint, so `duelbot serve` can use the gateway.")
        sends = f"Discord sends commands to {self.elsewhere(endpoint)}"
        remove = "If nothing uses that endpoint any more, run `duelbot setup discord --remove-webhook`."
        if self.settings.public_key:
            return warning(f"{sends}, which was not tested.", f"If that is duelbot, set DUELBOT_PUBLIC_URL. {remove}")
        return failed(f"The gateway cannot work: {sends}.", remove)

    def _set_endpoint(self, before: str | None) -> Iterator[Finding | Step]:
        try:
            set_endpoint(self._api, self.webhook_url)
        except Refused as refusal:
            if refusal.status != 400:
                raise
            yield warning(
                f"Discord tested {self.webhook_url}, and does not take it as the interactions endpoint yet.",
                "duelbot must be running there first, with these settings.",
            )
            yield START_DUELBOT
            yield Step("Run this command again, to set the endpoint.", f"duelbot setup {NAME}")
        else:
            yield self.webhook_is_set("interactions endpoint", before)

    def _endpoint(self, url: str | None) -> Finding:
        mend = f"Start duelbot at DUELBOT_PUBLIC_URL. {self.run_setup}"
        if not url:
            return failed(
                "The application has no interactions endpoint. Discord removes one that fails its tests.", mend
            )
        if url != self.webhook_url:
            return failed(f"Discord sends commands to {self.elsewhere(url)}.", mend)
        return ok("The application has its interactions endpoint.")

    def _rights(self, server: _Server) -> Finding:
        where, held = f"{tidy(server.name)} ({NAME}:{server.id})", int(server.permissions)
        mend = "Grant that to the bot's role, under Server Settings > Roles."
        if lacking := permissions.lacking(held, permissions.NEEDED):
            return failed(f"In {where}, the bot lacks {', '.join(lacking)}.", mend)
        if lacking := permissions.lacking(held, permissions.WANTED):
            return warning(f"In {where}, the bot lacks {'; and '.join(lacking)}.", mend)
        return ok(f"In {where}, the bot can post, open threads and mute.")

    def _mod_roles(self, servers: Collection[_Server]) -> Finding:
        roles = {role.id for server in servers for role in self._api.call("GET", f"/guilds/{server.id}", Guild).roles}
        if unknown := sorted(self.settings.mod_role_ids - roles):
            return failed(
                f"DUELBOT_DISCORD_MOD_ROLES has {', '.join(unknown)}, which is no role in the bot's servers.",
                "Turn on Developer Mode, right-click the role under Server Settings > Roles, and copy its id.",
            )
        return ok("Every role in DUELBOT_DISCORD_MOD_ROLES exists.")


def _outline(options: _Commands) -> list[tuple[object, ...]]:
    """Discord adds fields of its own to a command, and drops those that are false or empty."""
    return [
        (option["name"], option.get("type"), bool(option.get("required")), _outline(option.get("options", [])))
        for option in options
    ]


INSTALLER = DiscordInstaller
