"""`duelbot setup` by itself, through a pseudo-terminal."""

import time

import pytest
from dotenv import dotenv_values

from adapters.chat import PLATFORMS
from adapters.store.sqlite import SqliteStore
from handlers.cli.setup_settings import installer_of
from tests.support.deployment import InRealTime, eventually
from tests.support.operator import Shell, stand_in_for
from tests.support.over_sockets import SOCKET_STAND_INS, OverSockets
from tests.support.terminal import Terminal

slow = pytest.mark.slow

SECRETS = {"telegram": ["Bot token"], "discord": ["Bot token"], "slack": ["App token", "Bot token"]}
INVITATIONS = {"telegram": r"https://t.me/\w+\?startgroup", "discord": "oauth2/authorize", "slack": "/invite"}


def stand_in(platform):
    return SOCKET_STAND_INS[platform](time.time) if platform in SOCKET_STAND_INS else stand_in_for(platform)


def setting(stand_in, label):
    return stand_in.environment()[f"DUELBOT_{stand_in.platform}_{label}".upper().replace(" ", "_")]


def setting_up(stand_in, folder, flags="", **settings):
    """The shell has only the stand-in's address."""
    address = {name: url for name, url in stand_in.environment().items() if name.endswith("API_URL")}
    return Terminal(f"setup --port 0 {flags}", folder, address | {f"DUELBOT_{k}": v for k, v in settings.items()})


def paste_secrets(terminal, stand_in):
    terminal.answer("Platform", stand_in.platform.title())
    for label in SECRETS[stand_in.platform]:
        terminal.answer(label, setting(stand_in, label))


def finish(terminal):
    terminal.answer("Start duelbot now", "n")
    assert terminal.status() == 0


def connect(stand_in, folder, **settings):
    with setting_up(stand_in, folder, **settings) as terminal:
        paste_secrets(terminal, stand_in)
        finish(terminal)


def serves(folder):
    """The platforms that start from the file alone."""
    with Terminal("serve --port 0", folder) as terminal:
        return terminal.sees("Listening on .*\n").partition(" for ")[2].strip()


@pytest.fixture
def telegram():
    with stand_in("telegram") as telegram:
        yield telegram


@pytest.fixture
def slack():
    with stand_in("slack") as slack:
        yield slack


class JustSetUp(InRealTime):
    """What runs after the operator has answered every question in an empty folder."""

    def __init__(self, platform, folder):
        super().__init__(platform)
        self._platform, self._folder = platform, folder

    def stand_in_for(self, name):
        return stand_in(name)

    def _start(self):
        chat = self[self._platform].stand_in
        self.terminal = self._stack.enter_context(setting_up(chat, self._folder))
        paste_secrets(self.terminal, chat)
        self.terminal.sees(INVITATIONS[self._platform])
        self.terminal.answer("Start duelbot now")
        self.terminal.sees("Listening on")
        self.store = SqliteStore(str(self._folder / "duelbot.db"))
        self._stack.callback(self.store.close)

    def post(self, delivery):
        if delivery.platform in SOCKET_STAND_INS:
            return OverSockets.post(self, delivery)
        telegram = self["telegram"].stand_in
        telegram.queue(delivery)
        eventually(lambda: not telegram.unconfirmed)
        return 200, b""


@pytest.mark.parametrize("platform", ["telegram", "discord", "slack"])
def test_a_newcomer_goes_from_an_empty_folder_to_a_finished_duel(platform, tmp_path):
    with JustSetUp(platform, tmp_path) as bot:
        venue = bot[platform]
        duel = venue.start("wolves")
        venue.say("alice", "auto"), venue.say("bobby", "auto")
        assert bot.duel(duel).ending
        eventually(lambda: any("Dice seed:" in seen.text for seen in venue.stand_in.seen))
        assert bot.terminal.interrupt() == 0
    secrets = {setting(venue.stand_in, label) for label in SECRETS[platform]}
    assert [secret for secret in secrets if secret in bot.terminal.screen] == []
    assert secrets <= set(dotenv_values(tmp_path / ".env").values())
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("platform", ["slack", *(pytest.param(name, marks=slow) for name in ("telegram", "discord"))])
def test_a_wrong_secret_is_asked_for_again_at_once_and_is_neither_shown_nor_saved(platform, tmp_path):
    wrong = ["two wörds", "1:revoked", "xapp-revoked", "un\u200bseen"]
    with stand_in(platform) as chat, setting_up(chat, tmp_path) as terminal:
        terminal.answer("Platform", "irc")
        terminal.answer("Platform", platform)
        for label in SECRETS[platform]:
            for typed in [*wrong, f" “{setting(chat, label)}” "]:
                terminal.answer(label, typed)
        finish(terminal)
    assert [typed for typed in wrong if typed in terminal.screen + (tmp_path / ".env").read_text()] == []


@slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_platform_can_be_connected_behind_a_public_address(platform, tmp_path):
    url, kind = "https://duels.example.org", installer_of(platform)
    with stand_in_for(platform) as chat, setting_up(chat, tmp_path, PUBLIC_URL=url) as terminal:
        terminal.answer("Platform", platform)
        for need in kind.missing({}, polls=kind.polls({}, url)):
            if not need.fresh:
                terminal.answer(f"(?i:{need.field.replace('_', ' ')})", setting(chat, need.field))
        if platform == "bridge":  # which must be given the fresh secret
            terminal.sees("refuses")
            secret = dotenv_values(tmp_path / ".env")["UNFINISHED_DUELBOT_BRIDGE_SECRET"]
            chat.bridge = type(chat.bridge)(secret, chat, time.time)
            terminal.answer("Try again")
        finish(terminal)
        assert serves(tmp_path) == platform


@slow
def test_a_second_platform_joins_the_first_and_the_files_other_lines_stay(telegram, slack, tmp_path):
    own = '# Zoë\'s notes\n\nexport OTHER="a b"  # kept\nDUELBOT_STORE=mine.db'
    (tmp_path / ".env").write_bytes(own.replace("\n", "\r\n").encode("utf-16"))
    connect(telegram, tmp_path)
    connect(slack, tmp_path)
    saved = (tmp_path / ".env").read_text()
    assert (saved.startswith(own + "\n"), "UNFINISHED" in saved, saved.count("STORE")) == (True, False, 1)
    assert (serves(tmp_path), (tmp_path / ".env").stat().st_mode & 0o777) == ("slack, telegram", 0o600)


@slow
def test_ctrl_c_keeps_what_was_checked_and_does_not_stop_the_first_platform(telegram, slack, tmp_path):
    connect(telegram, tmp_path)
    with setting_up(slack, tmp_path) as terminal:
        terminal.answer("Platform", "1")
        terminal.answer("App token", setting(slack, "App token"))
        assert terminal.interrupt("Bot token") == 1
    assert serves(tmp_path) == "telegram"
    with setting_up(slack, tmp_path) as terminal:
        terminal.answer("Platform", "slack")
        terminal.answer("Bot token", setting(slack, "Bot token"))
        finish(terminal)
    assert serves(tmp_path) == "slack, telegram"


@slow
def test_a_revoked_token_is_replaced_along_with_what_was_learnt_from_it(telegram, tmp_path):
    (tmp_path / ".env").write_text("DUELBOT_TELEGRAM_BOT_TOKEN=1:revoked\nDUELBOT_TELEGRAM_BOT_USERNAME=OldBot\n")
    connect(telegram, tmp_path)
    saved = dotenv_values(tmp_path / ".env")
    assert (saved["DUELBOT_TELEGRAM_BOT_USERNAME"], "revoked" in (tmp_path / ".env").read_text()) == ("RefBot", False)


@slow
def test_a_platform_that_is_down_costs_no_retyping(telegram, tmp_path):
    telegram.faults.append((502, {}, b"<html>"))
    with setting_up(telegram, tmp_path) as terminal:
        paste_secrets(terminal, telegram)
        terminal.answer("Try again")
        finish(terminal)


@slow
@pytest.mark.parametrize(("typed", "is_left"), [("", True), ("y", False)])
def test_a_webhook_that_is_in_the_way_is_removed_only_on_a_yes(telegram, tmp_path, typed, is_left):
    telegram.webhook = {"url": "https://old.example.org/hook"}
    with setting_up(telegram, tmp_path) as terminal:
        paste_secrets(terminal, telegram)
        terminal.answer("Remove", typed)
        terminal.sees("Stopped" if is_left else "Start duelbot now")
    assert bool(telegram.webhook["url"]) == is_left


@slow
@pytest.mark.parametrize("has_telegram", [False, True])
def test_a_forum_needs_an_address_which_is_saved_unless_it_would_end_polling(telegram, tmp_path, has_telegram):
    if has_telegram:
        connect(telegram, tmp_path)
    with stand_in("discourse") as forum, setting_up(forum, tmp_path) as terminal:
        terminal.answer("Platform", "discourse")
        terminal.answer("Public URL", "duels.example.org")
        terminal.answer("Public URL", "https://duels.example.org")
        for label, typed in {"URL": forum.url, "Username": setting(forum, "Username"), "API key": "wrong"}.items():
            terminal.answer(label, typed)
        terminal.answer("URL"), terminal.answer("Username")
        terminal.answer("API key", setting(forum, "API key"))
        terminal.sees("https://duels.example.org/webhooks/discourse")
        finish(terminal)
    saved = dotenv_values(tmp_path / ".env")
    assert ("DUELBOT_PUBLIC_URL" in saved) != has_telegram
    assert saved["DUELBOT_DISCOURSE_WEBHOOK_SECRET"] not in terminal.screen


@slow
def test_a_named_file_is_made_on_request_and_takes_over_the_shells_settings(telegram, tmp_path):
    (tmp_path / "etc").mkdir()
    shell = {"TELEGRAM_BOT_TOKEN": setting(telegram, "Bot token"), "STORE": "it's mine.db"}
    with setting_up(telegram, tmp_path, "--env-file etc/bot.env", **shell) as terminal:
        terminal.answer("There is no", "y")
        terminal.answer("Platform", "telegram")
        finish(terminal)
    saved = dotenv_values(tmp_path / "etc/bot.env")
    assert saved["DUELBOT_TELEGRAM_BOT_TOKEN"] == shell["TELEGRAM_BOT_TOKEN"]
    assert (saved["DUELBOT_STORE"], (tmp_path / ".env").exists()) == (str(tmp_path / "it's mine.db"), False)


@slow
def test_with_a_platforms_name_it_asks_nothing_even_in_a_terminal(tmp_path):
    with Terminal("setup telegram", tmp_path) as terminal:
        assert (terminal.status(), list(tmp_path.iterdir())) == (0, [])


def test_without_a_terminal_it_asks_nothing():
    result = Shell().run("setup", typing="telegram\n")
    assert (result.exit_code, result.output.startswith("Usage:")) == (2, True)
