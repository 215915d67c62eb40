"""Setting up and checking a Telegram bot."""

import secrets
from collections.abc import Callable, Collection, Iterator
from typing import Any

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
from adapters.chat.telegram import SECRET_HEADER
from adapters.chat.telegram.api import BAD_TOKEN, BAD_WEBHOOK, UPDATE_KINDS, Api
from adapters.chat.telegram.polling import TelegramPoller
from adapters.chat.telegram.settings import NAME, Settings
from engine.ports.chat import Moved, TryLater, Undeliverable
from engine.text.plain import utc_text
from engine.text.words import HOUR, counted, tidy

COMMANDS = {
    "duel": "Any command, such as: challenge @player",
    "help": "Learn how to play",
    "status": "See how your duel stands",
    "standings": "See who leads",
    "fighters": "List your fighters",
    "rules": "Read the rules",
}
"""A tap in Telegram's menu sends the command at once, so none here changes anything."""

_NO_SECRET = failed(
    "DUELBOT_PUBLIC_URL is set and DUELBOT_TELEGRAM_WEBHOOK_SECRET is not, so nothing hears Telegram.",
    "Run `duelbot setup telegram`, which offers a secret. To poll instead, unset DUELBOT_PUBLIC_URL.",
)
_BLOCKS_POLLING = "If nothing uses that webhook any more, run `duelbot setup telegram --remove-webhook`."


class TelegramInstaller(Installer[Settings]):
    name, title = NAME, "Telegram"
    credential, bad_credential = "bot_token", (BAD_TOKEN,)
    needs = (
        Need("bot_token", "Copy the token that @BotFather gave you. Its /mybots shows it again."),
        Need("webhook_secret", "Use this fresh webhook secret.", secrets.token_urlsafe, webhooks_only=True),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield Step(
            "If you have no bot yet, open https://t.me/BotFather and send /newbot. "
            "Give a display name, then a username that ends in “bot”."
        )

    @classmethod
    def learn(cls, values: Values) -> Values:
        if "bot_username" in values or "bot_token" not in values:
            return {}
        api = Api(Settings(**values, bot_username="unknown"))
        return {"bot_username": api.call("getMe", {})["username"]}

    @classmethod
    def polls(cls, values: Values, public_url: str) -> bool:
        return not (public_url or values.get("webhook_secret"))

    @classmethod
    def explain(cls, fault: TryLater | Undeliverable) -> Finding:
        if fault.code != BAD_WEBHOOK:
            return super().explain(fault)
        return failed(
            "Telegram refuses DUELBOT_PUBLIC_URL as a webhook.",
            "It must be an https:// address that the internet can reach, on port 443, 80, 88 or 8443.",
        )

    def set_up(self) -> Iterator[Finding | Step]:
        me = self._call("getMe")
        yield self._identity(me)
        self._call("setMyCommands", commands=[{"command": name, "description": it} for name, it in COMMANDS.items()])
        yield ok(f"The bot's menu has {', '.join(f'/{name}' for name in COMMANDS)}.")
        before = self._call("getWebhookInfo")["url"]
        if self.public_url:
            secret = self.settings.webhook_secret
            self._call("setWebhook", url=self.webhook_url, secret_token=secret, allowed_updates=UPDATE_KINDS)
            yield self.webhook_is_set("webhook", before)
            yield START_DUELBOT
        elif self.is_polling:
            yield self._polling(before)
            yield START_POLLING
        yield Step(
            "Open this link to add the bot to your group as an admin, so that it hears every command and can mute.",
            f"https://t.me/{me['username']}?startgroup&admin=restrict_members",
        )
        yield Step("Send /duel help in the group.")

    def remove_webhook(self) -> Iterator[Finding]:
        self._call("deleteWebhook")
        yield ok("The webhook is removed. Telegram keeps the updates that were waiting.")

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        me = self._call("getMe")
        yield self._identity(me)
        if not me.get("can_join_groups", True):
            yield failed("The bot may not join groups.", "Send /setjoingroups to @BotFather, and choose Enable.")
        webhook = self._call("getWebhookInfo")
        if self.is_polling:
            yield self._polling(webhook["url"])
        else:
            yield self._webhook(webhook) if self.settings.webhook_secret else _NO_SECRET
        for group in communities:
            yield self._rights(group, hears_all=bool(me.get("can_read_all_group_messages")))

    def probe(self) -> Probe | None:
        secret = self.settings.webhook_secret
        return Probe({SECRET_HEADER: secret}, b'{"update_id":0}') if secret else None

    def start(self, tell: Callable[[str], None]) -> TelegramPoller | None:
        if self.is_polling:
            tell(f"Polling Telegram as @{self.settings.handle}, since DUELBOT_PUBLIC_URL is not set.")
            return TelegramPoller(self.settings, self.clock, tell)
        if self.settings.webhook_secret:
            tell("Telegram is not polled: DUELBOT_TELEGRAM_WEBHOOK_SECRET is set, so its updates come by webhook.")
        else:
            tell(f"{_NO_SECRET.text} {_NO_SECRET.mend}")
        return None

    def _identity(self, me: dict[str, Any]) -> Finding:
        if self.settings.is_us(me["username"]):
            return ok(f"The token is for @{me['username']}.")
        return failed(
            f"The token is for @{me['username']}, and DUELBOT_TELEGRAM_BOT_USERNAME names another bot.",
            f"Set DUELBOT_TELEGRAM_BOT_USERNAME to {me['username']}.",
        )

    def _polling(self, webhook: str) -> Finding:
        if webhook:
            return failed(f"Polling cannot work: the bot has a webhook at {self.elsewhere(webhook)}.", _BLOCKS_POLLING)
        return ok("No webhook is set, so `duelbot serve` can poll.")

    def _webhook(self, info: dict[str, Any]) -> Finding:
        if not info["url"]:
            return failed("Telegram has no webhook for the bot.", f"Set DUELBOT_PUBLIC_URL. {self.run_setup}")
        if self.public_url and info["url"] != self.webhook_url:
            return failed(f"Telegram sends updates to {self.elsewhere(info['url'])}.", self.run_setup)
        if not {"message", "callback_query"} <= set(info.get("allowed_updates") or UPDATE_KINDS):
            return failed("The webhook leaves out messages or presses on buttons.", self.run_setup)
        waiting, failed_at = info.get("pending_update_count", 0), info.get("last_error_date", 0)
        if failed_at < self.clock() - HOUR:
            return ok("Telegram has a webhook for the bot, with no error in the last hour.")
        error = f"Telegram's webhook failed at {utc_text(failed_at)}: {tidy(info.get('last_error_message', ''))}."
        if waiting:
            mend = f"Start duelbot at that address. A 401 means that Telegram holds another secret: {self.run_setup}"
            return failed(f"{error} It holds {counted(waiting, 'update')}.", mend)
        return warning(error, "Nothing is waiting now. If it recurs, read duelbot's log for that time.")

    def _rights(self, group: str, *, hears_all: bool) -> Finding:
        where, chat = f"{NAME}:{group}", int(group) if group.removeprefix("-").isdecimal() else group
        try:
            member = self._call("getChatMember", chat_id=chat, user_id=int(self.settings.bot_id))
        except Moved as moved:
            new = f"{NAME}:{moved.place.community}"
            return warning(f"The group {where} has become {new}.", "If DUELBOT_COMMUNITIES has the old id, change it.")
        except Undeliverable:
            member = {"status": "left"}
        if member["status"] in ("left", "kicked"):
            return warning(f"The bot is not in {where}.", "If people still duel there, add it again.")
        promote = "Make it an admin of the group, with the right to ban users."
        if member.get("can_send_messages") is False:
            return failed(f"The bot may not post in {where}.", promote)
        if member["status"] != "administrator" and not hears_all:
            return warning(f"The bot is no admin of {where}, so it can miss a plain /duel, and cannot mute.", promote)
        if not member.get("can_restrict_members"):
            return warning(f"The bot cannot mute in {where}, which only `mod set mutes=platform` needs.", promote)
        return ok(f"The bot hears every command in {where}, and can mute.")

    def _call(self, method: str, **fields: object) -> Any:
        return Api(self.settings).call(method, fields)


INSTALLER = TelegramInstaller
