"""Setting up and checking a Discord application."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from adapters.chat.discord import permissions, slash_command
from adapters.chat.discord.api import Api, Refused
from adapters.chat.discord.settings import NAME, Settings
from adapters.chat.discord.shapes import Guild, Id, Permissions
from adapters.chat.installing import START_DUELBOT, Finding, Installer, Need, Probe, Step, failed, ok, warning
from engine.text.words import tidy

_PORTAL = "https://discord.com/developers/applications"
_OURS = "/applications/@me"

_Commands = list[dict[str, Any]]


class _Application(Struct):
    id: Id
    name: str
    verify_key: str
    interactions_endpoint_url: str | None = None


class _Server(Struct):
    id: Id
    name: str
    permissions: Permissions


class DiscordInstaller(Installer[Settings]):
    name, title = NAME, "Discord"
    credential, bad_credential = "bot_token", ("discord 401",)
    needs = (
        Need("application_id", "On the application's General Information page, copy the Application ID."),
        Need("public_key", "On the application's General Information page, copy the Public Key."),
        Need("bot_token", "On the application's Bot page, choose Reset Token and copy it. Leave the intents off."),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield Step(f"If you have no application yet, open {_PORTAL} and choose New Application. Players see its name.")

    def set_up(self) -> Iterator[Finding | Step]:
        application = self._api.call("GET", _OURS, _Application)
        yield (identity := self._identity(application))
        if identity.verdict == "failed":
            return
        self._api.call("PUT", self._commands, _Commands, slash_command.registration())
        yield ok("/duel is registered.")
        yield from self._set_endpoint() if self.public_url else [START_DUELBOT]
        yield Step("Open this link, and choose your server. It needs your Manage Server permission.", self._invitation)
        yield Step("Type /duel help in a channel.")

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        application = self._api.call("GET", _OURS, _Application)
        yield (identity := self._identity(application))
        if identity.verdict == "failed":
            return
        yield self._endpoint(application.interactions_endpoint_url)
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

    def probe(self) -> Probe:
        """Only Discord can sign, so the most that we can ask is to be refused."""
        return Probe({}, b'{"type":1}', status=401)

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

    def _identity(self, application: _Application) -> Finding:
        name = tidy(application.name)
        for field, real in (("application_id", application.id), ("public_key", application.verify_key)):
            if getattr(self.settings, field).lower() != real.lower():
                text = f"The token is for the application {name}, and {self.variable(field)} is not."
                return failed(text, self.fetch_again(field))
        return ok(f"The token, the id and the public key are those of the application {name}.")

    def _set_endpoint(self) -> Iterator[Finding | Step]:
        try:
            self._api.call("PATCH", _OURS, _Application, {"interactions_endpoint_url": self.webhook_url})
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
            yield ok(f"The interactions endpoint is {self.webhook_url}.")

    def _endpoint(self, url: str | None) -> Finding:
        mend = f"Start duelbot at DUELBOT_PUBLIC_URL. {self.run_setup}"
        if not url:
            return failed(
                "The application has no interactions endpoint. Discord removes one that fails its tests.", mend
            )
        if self.public_url and url != self.webhook_url:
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
