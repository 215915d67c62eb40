"""`duelbot doctor`: a healthy deployment passes, and each check fails when its subject is broken."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from adapters.chat import PLATFORMS
from adapters.store.sqlite import SqliteStore
from engine.league.duels.heartbeat import Heartbeat
from engine.league.duels.outages import Deafness
from engine.league.model.leagues import League
from engine.ports.store import Put, Unavailable
from engine.storage.outbox_items import OutboxItem, Send, SetAside
from engine.text.messages import message
from engine.text.people import Direct, Person, Place
from engine.text.words import DAY, HOUR
from tests.support.discord import BOT_PERMISSIONS, GUILD, MOD_ROLE
from tests.support.operator import Shell, lines, stand_in_for, without_aws_credentials
from tests.support.telegram import GROUP, error

NOW = int(time.time())
CHANNEL, DM = Place("slack", "T1", "C1"), Direct("slack", "T1", Person("slack", "U1"))
ELSEWHERE = "https://old.example.org/hook"


@pytest.fixture
def healthy(tmp_path):
    """Makes a running deployment on one platform, which `duelbot setup` has connected."""

    def deploy(platform="slack"):
        stand_in = stack.enter_context(stand_in_for(platform))
        shell = Shell(stand_in.environment()).export(STORE=str(tmp_path / "duelbot.db"))
        store = SqliteStore(shell.settings["DUELBOT_STORE"])
        stack.callback(store.close)

        def keep(record):
            stored = store.get([record.key]).get(record.key)
            store.commit([Put(record.to_item("v"), stored and stored.version)])

        keep(Heartbeat(at=NOW, every=HOUR))
        keep(League(league="l1", communities=[f"telegram:{GROUP}"]))
        stack.enter_context(shell.serving())
        assert shell.run(f"setup {platform}").exit_code == 0
        return SimpleNamespace(stand_in=stand_in, shell=shell, keep=keep, store=store)

    with ExitStack() as stack:
        yield deploy


def letter(to, written_at):
    return OutboxItem(league="l1", lane="x", order=1, id="1", written_at=written_at, effect=Send(to, message()))


def aside(to, at):
    return SetAside(league="l1", id="1", at=at, error="is_archived", letter=letter(to, at).body())


def setting(**changes):
    return lambda deployed: deployed.shell.export(**changes)


def state(**changes):
    return lambda deployed: vars(deployed.stand_in).update(changes)


def stored(record):
    return lambda deployed: deployed.keep(record)


def answer(fault):
    return lambda deployed: deployed.stand_in.faults.append(fault)


def webhook(**changes):
    return lambda deployed: deployed.stand_in.webhook.update(changes)


def server(permissions):
    return state(servers=[{"id": GUILD, "name": "The Arena", "permissions": str(permissions)}])


FAILURES = [
    ("slack", "Did you mean DUELBOT_ADMINS?", setting(ADMIN="slack:U1")),
    ("slack", "Entry 1 of DUELBOT_COMMUNITIES", setting(COMMUNITIES="T1")),
    ("slack", "DUELBOT_PUBLIC_URL must", setting(PUBLIC_URL="example.org")),
    ("slack", "must stop before /webhooks", setting(PUBLIC_URL="https://example.org/webhooks/slack/")),
    ("slack", "DUELBOT_SLACK_SIGNING_SECRET is not set", setting(SLACK_SIGNING_SECRET=None)),
    ("slack", "No platform", setting(SLACK_SIGNING_SECRET=None, SLACK_BOT_TOKEN=None, SLACK_API_URL=None)),
    ("slack", "DUELBOT_STORE is not set", setting(STORE=None)),
    ("slack", "cannot be created", setting(STORE="/no/such/folder/duelbot.db")),
    ("slack", "must be a SQLite file", setting(STORE="postgres://db")),
    ("slack", "The sweep last ran", stored(Heartbeat(at=NOW - HOUR, every=10))),
    ("slack", "still to come", stored(Heartbeat(at=NOW + 40 * DAY, every=10))),
    ("slack", "still to come", stored(Heartbeat(at=NOW, every=HOUR, back_at=NOW + 40 * DAY))),
    ("slack", "has not heard telegram since", stored(Deafness(source="telegram", gaps=[(NOW - HOUR, NOW + DAY)]))),
    ("slack", "League l2 is only half imported", stored(League(league="l2", import_digest="abc"))),
    ("slack", "1 stuck message (slack: 1)", stored(letter(CHANNEL, NOW - HOUR))),
    ("slack", "set aside 1 message (is_archived: 1)", stored(aside(CHANNEL, NOW))),
    ("slack", "got no answer", setting(PUBLIC_URL="http://127.0.0.1:9")),
    ("slack", "A call to Slack failed (http_502)", answer((502, {}, b""))),
    ("slack", "refuses DUELBOT_SLACK_BOT_TOKEN", setting(SLACK_BOT_TOKEN="xoxb-revoked")),
    ("slack", "a user's token", state(identity={"team_id": "T1"})),
    ("slack", "lacks these scopes: files:write.", lambda deployed: deployed.stand_in.scopes.remove("files:write")),
    ("slack", "has another secret", setting(SLACK_SIGNING_SECRET="a-different-one")),
    ("telegram", "refuses DUELBOT_TELEGRAM_BOT_TOKEN", setting(TELEGRAM_BOT_TOKEN="1:revoked")),
    ("telegram", "to RefBot", setting(TELEGRAM_BOT_USERNAME="other_bot")),
    ("telegram", "/setjoingroups", lambda deployed: deployed.stand_in.profile.update(can_join_groups=False)),
    ("telegram", "has no webhook", webhook(url="")),
    ("telegram", "another address, on old.example.org.", webhook(url=ELSEWHERE)),
    ("telegram", "leaves out", webhook(allowed_updates=["message"])),
    ("telegram", "It holds 3 updates", webhook(pending_update_count=3, last_error_date=NOW, last_error_message="502")),
    ("telegram", "nothing hears Telegram", setting(TELEGRAM_WEBHOOK_SECRET=None)),
    ("telegram", "Polling cannot work", setting(TELEGRAM_WEBHOOK_SECRET=None, PUBLIC_URL=None)),
    ("telegram", "may not post", state(bot_member={"status": "restricted", "can_send_messages": False})),
    ("telegram", "has another secret", setting(TELEGRAM_WEBHOOK_SECRET="a-different-one")),
    ("discord", "refuses DUELBOT_DISCORD_BOT_TOKEN", setting(DISCORD_BOT_TOKEN="revoked-token")),
    ("discord", "DUELBOT_DISCORD_APPLICATION_ID is not", setting(DISCORD_APPLICATION_ID="7")),
    ("discord", "DUELBOT_DISCORD_PUBLIC_KEY is not", setting(DISCORD_PUBLIC_KEY="ab" * 32)),
    ("discord", "no interactions endpoint", state(endpoint=None)),
    ("discord", "another address", state(endpoint=ELSEWHERE)),
    ("discord", "/duel is not registered", lambda deployed: deployed.stand_in.commands[0]["options"].pop()),
    ("discord", "in no server", state(servers=[])),
    ("discord", "lacks Send Messages in Threads, Attach Files.", server(3072)),
    ("discord", "MOD_ROLES has 5,", setting(DISCORD_MOD_ROLES=f"{MOD_ROLE},5")),
    ("discourse", "refuses DUELBOT_DISCOURSE_API_KEY", setting(DISCOURSE_API_KEY="revoked-key")),
    ("discourse", "DUELBOT_DISCOURSE_URL redirects", answer((301, {}, b""))),
    ("discourse", "no moderator", state(referee_is_moderator=False)),
    ("discourse", "too narrow", state(key_is_global=False)),
    ("discourse", "has another secret", setting(DISCOURSE_WEBHOOK_SECRET="a-different-one")),
    ("bridge", "refuses duelbot's signature", setting(BRIDGE_SECRET="whsec_" + "A" * 32)),
    ("bridge", "with HTTP 404", answer((404, {}, b""))),
    ("bridge", "A call to the bridge failed", setting(BRIDGE_CALLBACK_URL="http://127.0.0.1:9/")),
    ("bridge", "anyone can post", state(faults=[(200, {}, b""), (200, {}, b"")])),
]

WARNINGS = [
    ("slack", "is ignored", setting(ZEBRA="1")),
    ("slack", "was not tested", setting(PUBLIC_URL=None)),
    ("slack", "has never run", setting(STORE=":memory:")),
    ("slack", "set aside 1 message", stored(aside(CHANNEL, NOW - 2 * DAY))),
    ("telegram", "Nothing is waiting", webhook(last_error_date=NOW, last_error_message="502")),
    ("telegram", "can miss a plain /duel", state(bot_is_admin=False)),
    ("telegram", "cannot mute", state(bot_member={"status": "administrator"})),
    ("telegram", "not in telegram:-5", setting(COMMUNITIES="telegram:-5")),
    ("telegram", "has become", lambda deployed: deployed.stand_in.upgrade()),
    ("discord", "lacks Moderate Members", server(BOT_PERMISSIONS - (1 << 40))),
    ("discord", "lacks Create Public Threads", server(BOT_PERMISSIONS - (1 << 35))),
    ("discourse", "every PM", state(referee_is_admin=True)),
]


def cases(rows):
    return pytest.mark.parametrize(("platform", "told", "damage"), rows, ids=[f"{row[0]}: {row[1]}" for row in rows])


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_healthy_deployment_passes_and_is_left_as_it_was(healthy, platform):
    deployed = healthy(platform)
    deployed.keep(aside(DM, NOW))
    deployed.keep(letter(CHANNEL, int(time.time())))
    before = list(deployed.store.scan())
    result = deployed.shell.run("doctor")
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "0 failures, 0 warnings.")
    assert f"duelbot answers at {deployed.shell.settings['DUELBOT_PUBLIC_URL']}" in result.output
    assert (list(deployed.store.scan()), deployed.stand_in.seen, deployed.stand_in.rejected) == (before, [], [])


@cases(FAILURES)
def test_a_failure_comes_with_its_mend_and_exits_with_1(healthy, platform, told, damage):
    deployed = healthy(platform)
    damage(deployed)
    result = deployed.shell.run("doctor")
    assert told in lines(result, "FAIL")
    assert result.exit_code == 1


@cases(WARNINGS)
def test_a_warning_comes_with_its_mend_and_fails_nothing(healthy, platform, told, damage):
    deployed = healthy(platform)
    damage(deployed)
    result = deployed.shell.run("doctor")
    assert told in lines(result, "warn")
    assert result.exit_code == 0


@pytest.mark.parametrize(("method", "told"), [("scan", "cannot be read"), ("commit", "cannot be written")])
def test_a_store_that_cannot_be_used_fails(healthy, monkeypatch, method, told):
    def unavailable(*_):
        raise Unavailable("SQLite: disk I/O error")

    deployed = healthy()
    monkeypatch.setattr(SqliteStore, method, unavailable)
    assert f"{told}: SQLite: disk I/O error" in lines(deployed.shell.run("doctor"), "FAIL")


def test_a_record_from_a_newer_release_fails(healthy, monkeypatch):
    deployed = healthy()
    monkeypatch.setattr("engine.storage.records.FORMAT", 0)
    assert "Upgrade duelbot" in lines(deployed.shell.run("doctor"), "FAIL")


def test_a_service_that_lacks_the_platform_fails(healthy):
    deployed = healthy()
    with stand_in_for("bridge") as bridge:
        result = Shell(deployed.shell.settings | bridge.environment()).run("doctor")
    assert "does not have DUELBOT_BRIDGE_* settings" in lines(result, "FAIL")


def test_a_laptop_with_only_a_token_passes_and_no_file_is_made(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with stand_in_for("telegram") as telegram:
        shell = Shell(telegram.environment()).export(TELEGRAM_BOT_USERNAME=None, TELEGRAM_WEBHOOK_SECRET=None)
        result = shell.run("doctor")
        telegram.faults.append(error(401, "Unauthorized"))
        assert "@BotFather" in lines(shell.run("doctor"), "FAIL")
    assert (result.exit_code, "does not exist yet" in lines(result, "warn"), list(tmp_path.iterdir())) == (0, True, [])


def test_stored_settings_that_cannot_be_read_are_explained_without_instance_metadata():
    with without_aws_credentials() as switches:
        result = Shell().export(SECRETS_PATH="/duelbot").run("doctor")
    assert (result.exit_code, switches, "aws configure" in result.output) == (1, ["true"], True)
