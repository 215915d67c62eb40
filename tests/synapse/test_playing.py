"""People play through a real homeserver, with a real client library."""

import csv
import io
import json
import re

import nio
import pytest

from tests.support.deployment import Venue, eventually
from tests.support.game_files import TAPS
from tests.support.operator import Shell, lines
from tests.support.terminal import Terminal
from tests.synapse.deployments import Process
from tests.synapse.members import PASSWORD

pytestmark = pytest.mark.matrix_server


def by(*ways):
    return pytest.mark.parametrize("way", ways)


every_way, both_modes = by("polling", "service", "lambda"), by("polling", "service")


def start(club, terms="", **content):
    club.alice.say(club.room, f"!duel challenge {{}} {terms}", club.bobby, **content)
    challenge = club.bobby.hears(club.room, "challenges")
    club.bobby.say(club.room, "!duel accept", **content)
    club.alice.hears(club.room, "begins")
    return re.search(r"\bd[2-9][a-z0-9]{2,6}\b", challenge.body)[0]


def next_move(club, duel, *preferred):
    name, words, _ = Venue(club.deployed, None).next_move(duel, preferred)
    return getattr(club, name), words


def move(club, duel, *preferred, room=None):
    steps, (player, words) = club.deployed.duel(duel).steps, next_move(club, duel, *preferred)
    player.say(room or club.room, f"!duel {words}")
    eventually(lambda: player.sync(100) or club.deployed.duel(duel).steps > steps)


def reply_to(event):
    return {"m.relates_to": {"m.in_reply_to": {"event_id": event}}}


def set_level(club, user, level):
    levels = club.maude.do(club.maude.client.room_get_state_event(club.room, "m.room.power_levels")).content
    levels["users"][user.id] = level
    club.maude.do(club.maude.client.room_put_state(club.room, "m.room.power_levels", levels))


def level_of(club, user):
    return club.maude.do(club.maude.client.room_get_state_event(club.room, "m.room.power_levels")).content["users"][
        user.id
    ]


@every_way
def test_a_dragons_duel_is_played_to_its_end_and_a_mod_gets_the_standings(club):
    duel = start(club, "dragons")
    while not club.deployed.duel(duel).ending:
        move(club, duel, "attack", "claw", "bite")
    club.maude.hears(club.room, "Dice seed:")
    assert club.deployed.duel(duel).ending.reason not in ("timeout", "void")
    assert "/duel" not in "".join(club.maude.texts(club.room))

    club.alice.say(club.room, "{}: mod standings", club.bot)
    club.alice.hears(club.room, "Only this league's mods")
    club.maude.say(club.room, "!duel mod standings")
    rows = list(csv.reader(io.StringIO(club.maude.download(club.maude.hears(club.room, ".csv")).decode("utf-8-sig"))))
    assert sorted(cell for row in rows for cell in row if cell in ("alice", "bobby")) == ["alice", "bobby"]


@every_way
def test_a_warlords_round_is_played_in_private_rooms_that_are_accepted_late(club):
    duel = start(club, "warlords")
    private = {player: player.accepts_invitation() for player in (club.alice, club.bobby)}
    for player, room in private.items():
        player.hears(room, "Hand:")
    for _ in private:
        move(club, duel, room=private[next_move(club, duel)[0]])
    club.maude.hears(club.room, "Exchange 1")
    assert not [text for text in club.maude.texts(club.room) if "Hand:" in text]
    assert len(club.deployed.items("community")) == 1


@every_way
def test_a_game_file_is_sent_as_an_attachment_and_given_back(club):
    maude, room = club.maude, club.room
    maude.share(room, "taps.toml", TAPS.encode(), caption="!duel mod game add taps")
    maude.hears(room, "confirm=")
    maude.say(room, "!duel mod game add slaps", **reply_to(maude.share(room, "slaps.toml", TAPS.encode())))
    maude.say(room, re.search(r"!duel mod game add slaps confirm=\w+", maude.hears(room, "confirm=").body)[0])
    maude.hears(room, "added the game")
    move(club, start(club, "slaps"), "tap")
    maude.hears(room, "hp 6 → 4")
    maude.say(room, "!duel mod game show slaps")
    assert maude.download(maude.hears(room, "slaps.toml")).decode() == TAPS


@every_way
def test_the_idle_player_is_notified_and_then_forfeits(club):
    idle, _ = next_move(club, start(club, "wolves clock=10s"))
    assert club.maude.hears(club.room, "to move").event_id in idle.notifications()
    club.maude.hears(club.room, "ran out of time")
    assert not club.maude.notifications()


@every_way
def test_a_restart_in_mid_duel_loses_no_move_and_repeats_none(club):
    duel = start(club, "dragons")
    move(club, duel, "rest")
    club.maude.hears(club.room, "(rest)")
    club.deployed.kill()
    player, words = next_move(club, duel, "rest")
    player.say(club.room, f'!duel {words} "Meanwhile."')
    for number in range(60):  # more than one page of a sync, and more than a megabyte of transaction
        club.maude.say(club.room, f"{number} " + "chatter " * 2500)
    club.deployed.launch()
    club.maude.hears(club.room, "Meanwhile.")
    move(club, duel, "rest")
    club.alice.say(club.room, "!duel yield")
    club.maude.hears(club.room, "Dice seed:")
    said = [each.body for each in club.maude.messages[club.room] if each.sender == club.bot.id]
    assert (club.deployed.duel(duel).steps, len(said)) == (4, len(set(said)))
    assert not [text for text in said if "move, not" in text]


@both_modes
def test_what_was_said_before_the_bot_joined_is_not_obeyed(deployed, member):
    alice, bobby = member("alice"), member("bobby")
    room = alice.make_room(bobby.id)
    alice.say(room, f"!duel challenge {bobby.id}")
    alice.do(alice.client.room_invite(room, deployed.bot.id))
    alice.hears(room, "Hello!")
    alice.say(room, "!duel help")
    alice.hears(room, "!duel challenge")
    assert not deployed.items("duel")


def test_a_newcomer_who_mistypes_each_answer_still_gets_a_running_bot(homeserver, member, tmp_path):
    alice, bot = member("alice"), member("referee")
    signing_in = {"type": "m.login.password", "identifier": {"type": "m.id.user", "user": bot.id}, "password": PASSWORD}
    token = homeserver.call("", "POST", "v3/login", signing_in).json()["access_token"]
    with Terminal("setup --port 0", tmp_path) as terminal:
        terminal.answer("Platform", "matrix")
        for url in ("no address", f"{homeserver.url}/elsewhere", homeserver.url):
            terminal.answer("URL", url)
        for typed in ("revoked", token):
            terminal.answer("Token", typed)
        terminal.answer("Start duelbot now")
        alice.hears(alice.make_room(bot.id), "Hello!")
    assert token not in terminal.screen


def test_a_first_start_obeys_no_history_and_accepts_waiting_invitations(homeserver, member, tmp_path):
    alice, bot = member("alice"), member("referee")
    old, new = alice.make_room(bot.id), alice.make_room(bot.id)
    bot.join(old)
    alice.say(old, "!duel solo wolves")
    with Process(folder=tmp_path, MATRIX_URL=homeserver.url, MATRIX_TOKEN=bot.client.access_token) as deployed:
        alice.hears(new, "Hello!")
        alice.say(old, "!duel help")
        alice.hears(old, "!duel challenge")
        assert not deployed.items("duel")


@both_modes
def test_only_a_new_message_is_a_command_and_an_odd_event_costs_no_other(club):
    alice, room, solo = club.alice, club.room, "!duel solo wolves"
    first = alice.say(room, "Hm.")
    alice.say(room, solo, **{"m.relates_to": {"rel_type": "m.replace", "event_id": first}})
    alice.say(room, solo, msgtype="m.notice")
    alice.say(room, solo, extra=json.loads("[" * 60 + "]" * 60))
    alice.say(room, f"> <{club.bobby.id}> {solo}\n\n!duel challenge", **reply_to(club.bobby.say(room, "Anyone?")))
    assert "bobby" in alice.hears(room, "challenges").body
    assert len(club.deployed.items("duel")) == 1


@both_modes
def test_a_duel_stays_in_its_thread_and_follows_its_room_through_an_upgrade(club, homeserver):
    maude, root = club.maude, club.alice.say(club.room, "At dusk.")
    duel = start(club, "dragons", **{"m.relates_to": {"rel_type": "m.thread", "event_id": root}})
    assert maude.hears(club.room, "begins").source["content"]["m.relates_to"]["event_id"] == root
    set_level(club, club.bot, 100)
    upgraded = homeserver.call(
        maude.client.access_token, "POST", f"v3/rooms/{club.room}/upgrade", {"new_version": "12"}
    )
    new = upgraded.json()["replacement_room"]
    for user in (club.alice, club.bobby, club.bot):
        maude.do(maude.client.room_invite(new, user.id))
    for player in (club.alice, club.bobby):
        player.join(new)
    eventually(lambda: len(club.deployed.items("community")) == 2)
    move(club, duel, "rest", room=new)
    maude.hears(new, "(rest)")
    assert len(club.deployed.items("league")) == 1


@both_modes
def test_an_encrypted_room_gets_a_clear_word_and_a_private_one_a_room_that_works(club):
    alice, encrypted = club.alice, [nio.EnableEncryptionBuilder().as_dict()]
    group = alice.make_room(club.bot.id, initial_state=encrypted)
    alice.hears(group, "encryption switched off")
    alice.hears(alice.make_room(club.bot.id, initial_state=encrypted, is_direct=True), "is encrypted")
    private = alice.accepts_invitation()
    alice.say(private, "help")
    alice.hears(private, "!duel challenge")
    assert len(club.deployed.items("community")) == 1


@by("polling")
def test_a_private_room_that_a_player_opened_is_used_until_someone_else_is_let_in(club):
    alice = club.alice
    own = alice.make_room(club.bot.id, is_direct=True)
    alice.hears(own, "Only you and I")
    start(club, "warlords")
    alice.hears(own, "Hand:")
    alice.do(alice.client.room_invite(own, club.bobby.id))
    alice.say(club.room, "!duel status")
    alice.hears(alice.accepts_invitation(), "Hand:")
    assert sum("Hand:" in text for text in alice.texts(own)) == 1


@by("lambda")
def test_a_mute_ends_and_gives_back_the_level_that_it_took(club):
    maude, room = club.maude, club.room
    maude.say(room, "!duel mod set mutes=platform")
    maude.say(room, "!duel mod mute {} 1h", club.alice)
    maude.hears(room, "would not let me")
    set_level(club, club.bot, 100)
    set_level(club, club.bobby, 10)
    maude.say(room, f"!duel mod mute {club.bobby.id} 1h")
    maude.hears(room, "cannot post here until")
    assert not club.bobby.can_post(room)
    club.deployed.ahead = 3700
    eventually(lambda: level_of(club, club.bobby) == 10)
    assert club.bobby.can_post(room)


@both_modes
def test_doctor_checks_the_token_the_way_in_and_each_room(club, way):
    shell = Shell(club.deployed.settings).export(PUBLIC_URL=club.deployed.url if way == "service" else None)
    result = shell.run("doctor")
    assert (result.exit_code, "cannot mute" in lines(result, "warn")) == (0, True), result.output
    assert shell.export(MATRIX_TOKEN="revoked").run("doctor").exit_code == 1
    if way == "service":
        club.deployed.kill()
        assert "homeserver cannot reach" in lines(Shell(club.deployed.settings).run("doctor"), "FAIL")
