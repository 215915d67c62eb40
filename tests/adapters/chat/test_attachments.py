"""Files and pasted code blocks that come with a command, on every platform."""

import threading
from unittest import mock

import msgspec
import pytest

from adapters.chat import downloads
from adapters.chat.attachments import inline
from adapters.chat.room import ROOM, Room
from engine.ports.chat import Attachment, TryLater, Undeliverable
from engine.text.messages import line, message
from tests.support import discord, discourse, matrix, slack, telegram
from tests.support.adapters import Bot
from tests.support.bridge import BridgeStandIn

HOSTING = (
    slack.SlackStandIn,
    telegram.TelegramStandIn,
    discord.DiscordStandIn,
    discourse.DiscourseStandIn,
    matrix.MatrixStandIn,
)
SECRETS = (slack.BOT_TOKEN, telegram.TOKEN, discord.BOT_TOKEN, discourse.API_KEY, matrix.TOKEN)
ADD = "mod game add wands"
TEXT = 'name = "🪄 *Wands* @nobody"\n\n  when = "me.hp < 3 & 2 > 1 &amp;"\n> say = "\\"a\\_b\\" ``` <!-- [quote] :x:"\n'
CONTENT = b"PK\x03\x04\xff\x00\r\n" + TEXT.encode()
FILE = ("my wands.toml", CONTENT)


def on(*stand_ins):
    return pytest.mark.parametrize("bot", stand_ins, indirect=True, ids=lambda stand_in: stand_in.platform)


everywhere, where_files_are_hosted = on(*HOSTING, BridgeStandIn), on(*HOSTING)


@pytest.fixture
def bot(request):
    bot = Bot(request.param)
    with bot.stand_in:
        yield bot
    assert bot.stand_in.rejected == []


@pytest.fixture
def elsewhere():
    with BridgeStandIn() as server:
        yield server


def attached(bot):
    """Faults that are waiting are left for the download."""
    with mock.patch.object(bot.stand_in, "faults", []):
        (attachment,) = bot.read(bot.stand_in.say("maude", ADD, file=FILE)).attachments
    return attachment


def serve_instead(bot, *answers):
    """Slack and Telegram are first asked where the file is."""
    found = {"ok": True, "result": {"file_path": "a"}, "file": {"url_private": f"{bot.stand_in.url}/files-pri/a"}}
    lookup = [(200, {}, found)] if bot.stand_in.platform in ("slack", "telegram") else []
    bot.stand_in.faults += [*lookup, *answers]


def failure(bot, attachment, most=1000, kind=Undeliverable):
    with pytest.raises(kind) as fault:
        bot.adapter.fetch(attachment, most)
    return fault.value.code


def in_room(text, **how):
    return Room([]).request("maude", text, "1", None, pressed=False, **how)


@everywhere
@pytest.mark.parametrize("private", [False, True])
def test_a_file_is_fetched_exactly_from_what_was_stored(bot, private):
    request = bot.read(bot.stand_in.say("maude", ADD, file=FILE, private=private))
    stored = msgspec.json.encode(request.attachments)
    (attachment,) = msgspec.json.decode(stored, type=tuple[Attachment, ...])
    assert (request.parts, attachment.name) == ((ADD,), "my wands.toml")
    assert bot.adapter.fetch(attachment, len(CONTENT)) == CONTENT
    assert not any(secret.encode() in stored for secret in SECRETS)


@everywhere
@pytest.mark.parametrize("private", [False, True])
def test_pasted_text_arrives_exactly_and_is_no_part_of_the_command(bot, private):
    request = bot.read(bot.stand_in.paste("maude", ADD, TEXT, private=private))
    assert (request.parts, request.attachments) == ((ADD,), (Attachment("", len(TEXT.encode()), text=TEXT),))
    assert bot.adapter.fetch(request.attachments[0], 1000) == TEXT.encode()


@everywhere
def test_a_block_can_open_on_the_commands_line(bot):
    text = 'a = "\\*"\nb = 2' if bot.stand_in.platform != "discord" else 'a = "\\*"'
    request = bot.read(bot.stand_in.say("maude", f"{ADD} ```{text}```"))
    assert (request.parts[0].split("\n")[0], request.attachments[0].text) == (ADD, text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("```a = 1```", "a = 1"),
        ("```toml\r\na = 1\r\n```", "a = 1"),
        ("\n````\n```\na\n```\n````", "```\na\n```"),
        ("\n~~~toml\na = 1\n~~~", "a = 1"),
        ("\n[CODE]\nname\nAsh\n[/CODE]", "name\nAsh"),
        ("\n```\na = 1", "a = 1"),
        pytest.param("\n```\n" + "a = 1\n" * 11_000 + "```", ("a = 1\n" * 11_000)[:-1], id="64 KB"),
    ],
)
def test_fences_and_a_language_tag_are_taken_off(typed, text):
    request = in_room(f"**{ADD}** {typed}")
    assert (request.parts, request.attachments[0].text) == ((ADD,), text)


@everywhere
@pytest.mark.parametrize("command", ["punch", "mod ban", "mod games"])
def test_after_any_other_command_a_block_stays_in_the_text(bot, command):
    request = bot.read(bot.stand_in.say("maude", f"{command}\n```\nRoar!\n```"))
    assert ("Roar!" in request.parts[0], request.attachments) == (True, ())


def test_the_room_takes_files_and_has_nowhere_to_download_from():
    file, pasted = in_room(f"{ADD} ```a```", attachments=[inline(*FILE)]).attachments
    assert [Room([]).fetch(each, 1000) for each in (file, pasted)] == [CONTENT, b"a"]
    with pytest.raises(Undeliverable, match="unsupported"):
        Room([]).fetch(Attachment("a", ref=ROOM), 1000)


@everywhere
@pytest.mark.parametrize("stated", [0, 1, len(CONTENT)])
def test_a_file_is_too_large_whatever_size_was_stated(bot, stated):
    assert failure(bot, msgspec.structs.replace(attached(bot), size=stated), len(CONTENT) - 1) == "too large"


@where_files_are_hosted
def test_a_body_without_end_is_cut_off(bot):
    serve_instead(bot, (200, {}, (b"a" * 100 for _ in iter(int, 1))))
    assert failure(bot, attached(bot)) == "too large"


@where_files_are_hosted
def test_a_body_that_drips_is_given_up(bot, monkeypatch):
    monkeypatch.setattr(downloads, "SECONDS", 0.1)
    over = threading.Event()
    serve_instead(bot, (200, {}, (b"a" for _ in iter(lambda: over.wait(0.01), True))))
    failure(bot, attached(bot), 10**6, TryLater)
    over.set()


@where_files_are_hosted
def test_half_a_file_is_not_taken_for_the_whole(bot):
    serve_instead(bot, (200, {"Content-Length": 20}, (half for half in [b"a" * 10])))
    assert failure(bot, attached(bot), kind=TryLater) == "ProtocolError"


@where_files_are_hosted
@pytest.mark.parametrize(("status", "kind"), [(404, Undeliverable), (429, TryLater), (503, TryLater)])
def test_a_refusal_gives_only_its_status(bot, status, kind):
    serve_instead(bot, (status, {}, b"no"))
    assert failure(bot, attached(bot), kind=kind) == f"HTTP {status}"


@where_files_are_hosted
def test_a_redirect_is_followed_only_on_the_platform(bot, elsewhere):
    serve_instead(bot, (302, {"Location": "/moved"}, b""), (200, {}, b"here"))
    assert bot.adapter.fetch(attached(bot), 1000) == b"here"
    serve_instead(bot, (302, {"Location": f"{elsewhere.url}/a"}, b""))
    assert (failure(bot, attached(bot)), elsewhere.calls) == ("foreign host", [])


@on(slack.SlackStandIn, discord.DiscordStandIn)
@pytest.mark.parametrize("url", ["http://{other}", "{own}@{other}"])
def test_a_foreign_address_is_never_asked(bot, elsewhere, url):
    ref = url.format(own=bot.stand_in.url, other=elsewhere.url.removeprefix("http://")) + "/files-pri/a"
    if bot.stand_in.platform == "slack":
        file = bot.stand_in.share(*FILE)
        file["url_private"], ref = ref, file["id"]
    assert (failure(bot, Attachment("a", ref=ref)), elsewhere.calls) == ("foreign host", [])


@everywhere
@pytest.mark.parametrize("pasted", [False, True])
def test_a_later_answer_reaches_the_sender_as_privately_as_the_platform_allows(bot, pasted):
    venue = bot.stand_in
    delivery = venue.paste("maude", ADD, TEXT) if pasted else venue.say("maude", ADD, file=FILE)
    request = bot.answer(delivery, message(line("I am reading that file.")))
    bot.now += 70
    (seen,) = bot.post(request.reply, message(line("Here is the preview of your game.")))
    assert (seen.to, "preview" in seen.text) == ("maude" if venue.platform in ("slack", "discord") else "public", True)


@on(slack.SlackStandIn)
@pytest.mark.parametrize("only_its_id", [False, True])
def test_slack_needs_the_scope_for_reading_files(bot, only_its_id):
    file = bot.stand_in.share(*FILE)
    delivery = bot.stand_in.mention("maude", ADD, files=[{"id": file["id"]} if only_its_id else file])
    (attachment,) = bot.read(delivery).attachments
    assert bot.adapter.fetch(attachment, 1000) == CONTENT
    bot.stand_in.scopes.remove("files:read")
    assert failure(bot, attachment) == "no access"


@where_files_are_hosted
def test_a_page_for_signing_in_is_not_taken_for_the_file(bot):
    serve_instead(bot, (200, {"Content-Type": "text/html"}, b" " * 100_000))
    assert failure(bot, attached(bot)) == "no access"


@on(slack.SlackStandIn)
def test_doctor_only_warns_of_that_scope(bot):
    bot.stand_in.scopes.remove("files:read")
    installer = bot.adapter.installer()(bot.adapter.settings, "", lambda: bot.now)
    assert [finding.verdict for finding in installer.check(())] == ["ok", "warning"]


@on(slack.SlackStandIn)
def test_a_file_that_is_kept_outside_slack_cannot_call_its_api(bot):
    file = bot.stand_in.share(*FILE)
    file.update(is_external=True, url_private=f"{bot.stand_in.url}/api/auth.test")
    assert failure(bot, Attachment("a", ref=file["id"])) == "foreign host"
    assert [call.path for call in bot.stand_in.calls] == ["/api/files.info"]


@on(telegram.TelegramStandIn)
@pytest.mark.parametrize(("text", "pasted"), [("a = 1\nb = 2", ["a = 1\nb = 2"]), ("wands", [])])
def test_monospace_on_telegram_is_a_block_if_it_has_several_lines(bot, text, pasted):
    sent = bot.stand_in.message("maude", f"{ADD} {text}", private=True)
    sent["entities"] = [{"type": "code", "offset": len(ADD) + 1, "length": len(text)}]
    assert [each.text for each in bot.read(bot.stand_in.deliver("maude", message=sent)).attachments] == pasted


@on(telegram.TelegramStandIn)
@pytest.mark.parametrize(("author", "names"), [("maude", ["my wands.toml"]), ("alice", [])])
def test_a_reply_on_telegram_takes_only_ones_own_document(bot, author, names):
    earlier = bot.stand_in.message(author, "", document=bot.stand_in.document(*FILE))
    request = bot.read(bot.stand_in.write("maude", f"/duel {ADD}", reply_to_message=earlier))
    assert [attachment.name for attachment in request.attachments] == names


@on(discord.DiscordStandIn)
def test_discord_opens_a_form_only_when_asked_and_given_no_file(bot):
    venue, options = bot.stand_in, {"command": "game add wands", "form": True}
    delivery = venue.run("maude", "mod", options)
    response = bot.read(delivery)
    venue.answered(delivery, response.status, response.body)
    assert venue.forms == [{"command": ADD, "text": ""}]
    assert bot.read(venue.run("maude", "mod", options | {"form": False})).parts == (ADD,)
    assert bot.read(venue.run("maude", "mod", options, file=FILE)).parts == (ADD,)
    assert bot.read(venue.paste("maude", ADD, "```toml\na = 1\n```")).attachments[0].text == "a = 1"


@on(discourse.DiscourseStandIn)
def test_a_quoted_file_or_block_is_not_the_authors(bot):
    link = bot.stand_in.attach(*FILE)
    raw = f'/duel {ADD}\n[quote="alice"]\n{link}\n```\na\n```\n[/quote]\n> {link} ```b```\n\n[code]\nc\\_\n[/code]'
    assert bot.read(bot.stand_in.write("maude", raw)).attachments == (inline("", "c\\_"),)


@on(discourse.DiscourseStandIn)
def test_a_forums_own_storage_is_asked_without_the_key(bot, elsewhere):
    serve_instead(bot, (302, {"Location": f"{elsewhere.url}/original/a.toml"}, b""))
    elsewhere.faults.append((200, {}, CONTENT))
    assert bot.configured(uploads_url=elsewhere.url).fetch(attached(bot), 1000) == CONTENT
    assert discourse.API_KEY not in str(elsewhere.calls)


@on(BridgeStandIn)
def test_a_bridge_sends_a_file_as_text_or_as_base64(bot):
    def sent(**content):
        return bot.read(bot.stand_in.say("maude", ADD, attachments=[{"name": "a", **content}]))

    assert sent(text="é").attachments == (Attachment("a", 2, text="é"),)
    assert b"either `text` or `base64`" in sent().body
    assert b"Invalid base64" in sent(base64="?").body
