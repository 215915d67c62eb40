"""Who is a mod, and mutes, which only we end."""

import pytest

from tests.support.matrix import ARENA, BOT, USERS, error

ALICE = USERS["alice"]


@pytest.fixture
def muted(room):
    """alice had a level of her own."""
    room.stand_in.levels["users"][ALICE] = 10
    room.say("maude", "mod set mutes=platform")
    assert "cannot post here until" in room.say("maude", "mod mute @alice 1h")
    assert level(room) < 0
    return room


def level(room):
    return room.stand_in.levels["users"].get(ALICE)


@pytest.mark.parametrize(
    ("creation", "power", "membership", "is_mod"),
    [
        ({}, 49, "join", False),
        ({}, "50", "join", True),
        ({}, 100, "ban", False),
        ({"additional_creators": [ALICE]}, 0, "join", True),
        ({"additional_creators": [ALICE], "room_version": "11"}, 0, "join", False),
    ],
)
def test_a_rooms_moderators_and_creators_are_mods(room, creation, power, membership, is_mod):
    state = room.stand_in.rooms[ARENA]
    state["m.room.create", ""]["content"] |= creation
    state["m.room.member", ALICE]["membership"], room.stand_in.levels["users"][ALICE] = membership, power
    assert ("mod queue" in room.say("alice", "mod help")) == is_mod


def test_a_mute_ends_on_time_though_the_homeserver_fails_at_first(muted):
    muted.wait("59m")
    assert level(muted) < 0
    muted.stand_in.faults += [error(502, "M_UNKNOWN")] * 5
    muted.wait("10m")
    assert (level(muted), muted.deployed.items("mute-end")) == (10, [])


def test_a_longer_mute_outlasts_the_end_of_the_first(muted):
    muted.say("maude", "mod mute @alice 3h")
    muted.wait("2h")
    assert level(muted) < 0
    muted.wait("1h")
    assert level(muted) == 10


def test_a_pardon_ends_it_early(muted):
    assert "can post here again" in muted.say("maude", "mod pardon @alice")
    assert (level(muted), muted.wait("2h")) == (10, [])


def test_it_ends_though_its_player_was_erased(muted):
    muted.say("maude", "mod erase @alice confirm=yes")
    assert not [item for item in muted.deployed.items("player") if ALICE in item.body]
    muted.wait("1h")
    assert level(muted) == 10


def test_it_ends_in_the_room_that_its_own_has_become(muted):
    server = muted.stand_in
    new = server.rooms[server.make_room("!new", USERS["maude"], BOT, predecessor={"room_id": ARENA})]
    new["m.room.power_levels", ""] = server.levels
    server.event("maude", "m.room.tombstone", {"replacement_room": "!new"}, state_key="")
    muted.wait("1h")
    assert new["m.room.power_levels", ""]["users"][ALICE] == 10


def test_a_moderators_own_penalty_is_neither_lifted_nor_replaced(muted):
    muted.stand_in.levels["users"][ALICE] = -1
    muted.wait("1h")
    assert "already under a moderator's penalty" in muted.say("maude", "mod mute @alice 1h")
    muted.wait("1h")
    assert level(muted) == -1


def test_the_room_is_told_if_the_bot_can_no_longer_end_it(muted):
    muted.stand_in.levels["users"][BOT] = 0
    assert "An admin must" in muted.wait("1h")


def test_a_moderator_cannot_be_muted(room):
    room.stand_in.levels["users"][ALICE] = 50
    room.say("maude", "mod set mutes=platform")
    assert "would not let me" in room.say("maude", "mod mute @alice 1h")
    assert level(room) == 50
