"""Which messages are commands, and whom they name."""

import pytest

from adapters.chat.platform import Response
from tests.support.matrix import BOT, USERS

BOBBY, CAROL = USERS["bobby"], USERS["carol"]


def pill(user, label):
    return f'<a href="https://matrix.to/#/{user}">{label}</a>'


def parts(bot, body, formatted=None, **content):
    request = bot.read(bot.stand_in.write("alice", body, formatted_body=formatted, **content))
    return None if isinstance(request, Response) else [getattr(part, "id", part) for part in request.parts]


@pytest.mark.parametrize(
    ("body", "formatted"),
    [
        (f"!duel challenge {BOBBY}", None),
        ("!Duel challenge Sir Bob & Co", f"!Duel challenge {pill(BOBBY, 'Sir Bob &amp; Co')}"),
        ("!duel challenge @Bob", f"!duel challenge {pill(BOBBY.replace('@', '%40').replace(':', '%3A'), '@Bob')}"),
        (f"!duel challenge [Bob](https://matrix.to/#/{BOBBY})", f"!duel challenge {pill(BOBBY, 'Bob')}"),
        ("!duel challenge challenge", f"!duel challenge {pill(BOBBY, 'challenge')}"),
        (f"!duel challenge {CAROL}", f"!duel challenge {pill(BOBBY, CAROL)}"),
        ("Ref: challenge Ref", f"{pill(BOT, 'Ref')}: challenge {pill(BOBBY, 'Ref')}"),
        (f"{BOT} !duel challenge {BOBBY}", None),
    ],
)
def test_a_player_is_named_as_any_client_would_name_them(bot, body, formatted):
    assert parts(bot, body, formatted) == ["challenge ", BOBBY]


@pytest.mark.parametrize(
    ("body", "content"),
    [
        ("Try !duel yield", {}),
        ("!duellist", {}),
        ("> !duel yield", {}),
        (f"{BOT}.org yield", {}),
        ("!duel yield", {"msgtype": "m.notice"}),
        ("!duel yield", {"msgtype": "m.emote"}),
        ("!duel yield", {"msgtype": "m.file", "url": "mxc://a/b"}),
        ("!duel yield", {"m.relates_to": {"rel_type": "m.replace", "event_id": "$1"}}),
    ],
)
def test_anything_else_is_no_command(bot, body, content):
    assert parts(bot, body, **content) is None


def test_a_reply_is_read_without_its_quotation_and_names_whom_it_answers(bot):
    earlier = bot.stand_in.message("bobby", "!duel yield")["event_id"]
    relation = {"m.in_reply_to": {"event_id": earlier}}
    delivery = bot.stand_in.write(
        "alice",
        f"> <{BOBBY}> !duel yield\n> carol\n\n!duel challenge carol",
        formatted_body=f"<mx-reply>{pill(BOBBY, 'carol')}</mx-reply>!duel challenge {pill(CAROL, 'carol')}",
        **{"m.relates_to": relation},
    )
    request = bot.read(delivery)
    assert (request.parts[0], request.parts[1].id, request.replying_to.id) == ("challenge ", CAROL, BOBBY)
    in_thread = {"m.relates_to": {**relation, "rel_type": "m.thread", "event_id": earlier, "is_falling_back": True}}
    request = bot.read(bot.stand_in.write("alice", "!duel challenge", **in_thread))
    assert (request.place.thread, request.replying_to) == (earlier, None)


@pytest.mark.parametrize(("author", "names"), [("maude", ["a.toml"]), ("alice", [])])
def test_a_reply_takes_only_ones_own_file(bot, author, names):
    file = bot.stand_in.message(author, "a.toml", msgtype="m.file", url="mxc://a/b")["event_id"]
    reply = bot.stand_in.write(
        "maude", "!duel mod game add a", **{"m.relates_to": {"m.in_reply_to": {"event_id": file}}}
    )
    assert [attachment.name for attachment in bot.read(reply).attachments] == names


def test_someone_who_is_not_in_the_room_cannot_be_challenged(room):
    assert room.say("alice", "challenge @nobody:wings.example")
    assert not room.deployed.items("duel")
