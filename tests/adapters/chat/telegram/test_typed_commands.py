import pytest

from adapters.chat.platform import Response
from engine.ports.chat import Migration
from engine.text.people import Person, Place
from tests.adapters.chat.telegram.vocabulary import ARENA, COMMUNITY, NOW, handle, person, read
from tests.support.telegram import BOT, GROUP

IGNORED = Response(200)
COMMAND = {"type": "bot_command", "offset": 0, "length": 5}
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


def test_a_command_in_a_group_says_who_sent_it_and_where_and_when(telegram, bot):
    request = read(bot, telegram.say("alice", "status"))
    assert (request.sender, request.community, request.place) == (person("alice"), COMMUNITY, ARENA)
    assert (request.sent_at, request.private, request.inline, request.is_admin) == (NOW, False, 0, None)
    assert bot.respond(request, None, more_follows=True) == Response(200)
    assert telegram.calls == []


@pytest.mark.parametrize(
    ("text", "parts", "overheard"),
    [
        ("/duel tail club", ("tail club",), False),
        ("/Duel@refBOT  punch ", ("punch",), False),
        ("/duel", (), False),
        ("/duel /duel status", ("status",), False),
        ("@RefBot, punch", ("punch",), False),
        ("@refbot /duel punch", ("punch",), False),
        ("@RefBot /punch", ("punch",), False),
        ("@RefBot", (), False),
        ("/punch@RefBot", ("punch",), False),
        ('/punch "Take that"', ('punch "Take that"',), True),
        ("/duels", ("duels",), True),
        ("/help dragons", ("help dragons",), True),
        ("/start@RefBot yield", ("help",), False),
        ("/duel punch\nShe swings wide.", ("punch\nShe swings wide.",), False),
        ("She swings 🔥 wide.\n@RefBot punch\nAnd roars.", ("punch\nAnd roars.",), False),
        ("/duel\n/yield", ("\n/yield",), False),
        ("/duel @RefBot", (Person("telegram", str(BOT["id"]), handle="refbot", is_bot=True),), False),
    ],
)
def test_each_way_of_calling_the_bot_gives_what_follows_the_trigger(telegram, bot, text, parts, overheard):
    request = read(bot, telegram.write("alice", text))
    assert (request.parts, request.overheard) == (parts, overheard)


@pytest.mark.parametrize(
    "text",
    ["punch", "/duel@OtherBot punch", "/punch@RefBot2", "@RefBot2 punch", "try /duel yield", "ask @RefBot", "a\n/duel"],
)
def test_talk_in_a_group_and_other_bots_commands_are_ignored(telegram, bot, text):
    assert read(bot, telegram.write("alice", text)) == IGNORED


@pytest.mark.parametrize("text", ["status", "\nstatus", "/status", "/duel status", "@RefBot status"])
def test_in_a_private_chat_any_text_is_a_command(telegram, bot, text):
    request = read(bot, telegram.write("alice", text, private=True))
    assert (request.parts, request.community, request.place) == (("status",), None, None)
    assert (request.private, request.overheard) == (True, False)


def test_a_picture_counts_only_for_its_caption(telegram, bot):
    assert read(bot, telegram.write("alice", "", caption="/duel punch", caption_entities=[COMMAND])).parts == ("punch",)
    assert read(bot, telegram.write("alice", "", private=True)) == IGNORED


@pytest.mark.parametrize("kind", ["blockquote", "expandable_blockquote", "code", "pre"])
def test_a_quoted_command_is_not_run(telegram, bot, kind):
    opening, later = {"type": kind, "offset": 0, "length": 11}, {"type": kind, "offset": 3, "length": 13}
    assert read(bot, telegram.write("alice", "/duel yield", entities=[opening, COMMAND])) == IGNORED
    assert read(bot, telegram.write("alice", "🔥\n@RefBot yield", entities=[later])) == IGNORED


@pytest.mark.parametrize(
    "fields",
    [
        {"forward_origin": {"type": "hidden_user"}},
        {"is_automatic_forward": True},
        {"via_bot": BOT},
        {"from": BOT},
        {"from": None},
        {"chat": {"id": -5, "type": "channel"}},
    ],
)
def test_what_no_member_typed_is_not_run(telegram, bot, fields):
    assert read(bot, telegram.write("alice", "/duel yield", **fields)) == IGNORED


def test_an_edit_is_not_run(telegram, bot):
    assert read(bot, telegram.deliver(edited_message=telegram.message("alice", "/duel yield"))) == IGNORED


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("challenge 🔥 @Bobby!", ("challenge 🔥 ", handle("bobby"), "!")),
        ("@bob dragons", (handle("bob"), " dragons")),
        ("report bob@example.com example.com/@bob", ("report bob@example.com example.com/@bob",)),
    ],
)
def test_a_username_becomes_a_person_with_only_a_handle(telegram, bot, text, parts):
    assert read(bot, telegram.say("alice", text)).parts == parts


def test_a_member_with_no_username_is_found_by_utf16_offsets(telegram, bot):
    user = {"id": 5, "first_name": "Bo", "last_name": "🐉"}
    picked = {"type": "text_mention", "offset": 19, "length": 5, "user": user}
    request = read(bot, telegram.write("alice", "/duel challenge 🔥 Bo 🐉 wolves", entities=[COMMAND, picked]))
    assert request.parts == ("challenge 🔥 ", Person("telegram", "5", "Bo 🐉"), " wolves")


def test_looking_up_a_handle_tells_only_whether_it_is_ours(bot):
    assert bot.look_up(COMMUNITY, handle("bobby")) == handle("bobby")
    assert bot.look_up(COMMUNITY, handle("refbot")).is_bot


def test_a_reply_names_the_author_of_the_earlier_message(telegram, bot):
    reply = telegram.write("alice", "/duel challenge", reply_to_message=telegram.message("bobby", "Fight me"))
    assert read(bot, reply).replying_to == person("bobby")


@pytest.mark.parametrize(
    "earlier", [{"forum_topic_created": {}}, {"from": BOT}, {"sender_chat": {"id": -5, "type": "channel"}}]
)
def test_a_reply_to_a_topics_opening_or_a_bot_or_a_channel_names_nobody(telegram, bot, earlier):
    reply = telegram.write("alice", "/duel challenge", reply_to_message=telegram.message("bobby", "", **earlier))
    assert read(bot, reply).replying_to is None


def test_a_topic_is_a_place_and_a_chain_of_replies_is_not(telegram, bot):
    in_topic = telegram.write("alice", "/duel", message_thread_id=7, is_topic_message=True)
    assert read(bot, in_topic).place == Place("telegram", COMMUNITY, COMMUNITY, "7")
    assert read(bot, telegram.write("alice", "/duel", message_thread_id=7)).place == ARENA


@pytest.mark.parametrize(("chat", "is_admin"), [(GROUP, True), (-5, False)])
def test_an_anonymous_sender_is_an_admin_only_of_the_group_that_they_speak_for(telegram, bot, chat, is_admin):
    hidden = {"from": ANONYMOUS_ADMIN, "sender_chat": {"id": chat, "type": "supergroup"}}
    request = read(bot, telegram.write("maude", "/duel mod log", **hidden))
    assert (request.anonymous, request.is_admin, request.sender.id) == (True, is_admin, str(chat))


def test_telegram_itself_is_no_player(telegram, bot):
    assert read(bot, telegram.write("alice", "/duel accept", **{"from": {"id": 777000}})) == Response()


def test_both_notices_of_an_upgrade_give_the_same_migration(telegram, bot):
    notices = telegram.upgrade()
    assert [read(bot, notice) for notice in notices] == [Migration("telegram", COMMUNITY, str(GROUP - 1))] * 2
