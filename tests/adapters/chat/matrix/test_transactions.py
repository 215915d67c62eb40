"""One transaction holds several events, and each counts once whatever becomes of the others."""

import json

from engine.ports.store import Unavailable
from tests.support.matrix import ARENA, BOT, USERS, error


def three_solos(room):
    return [room.stand_in.message(user, "!duel solo wolves") for user in ("alice", "bobby", "carol")]


def fail_for_bobby(room, monkeypatch, fault):
    handle = room.deployed.referee.handle

    def failing(request):
        if request.sender.id == USERS["bobby"]:
            raise fault
        return handle(request)

    monkeypatch.setattr(room.deployed.referee, "handle", failing)


def test_a_passing_fault_stops_it_and_its_redelivery_loses_and_repeats_nothing(room, monkeypatch):
    events = three_solos(room)
    with monkeypatch.context() as patch:
        fail_for_bobby(room, patch, Unavailable())
        assert room.deployed.post(room.stand_in.transaction(*events))[0] == 503
    assert len(room.deployed.items("duel")) == 1
    assert room.deliver(room.stand_in.transaction(*events)).text.count("I play") == len(room.stand_in.seen) == 3


def test_an_event_that_crashes_twice_gets_an_apology_though_its_age_has_changed(room, monkeypatch):
    events = three_solos(room)
    fail_for_bobby(room, monkeypatch, KeyError())
    assert room.deployed.post(room.stand_in.transaction(*events))[0] == 500
    assert "fault of my own" in room.deliver(room.stand_in.transaction(*events))
    assert len(room.deployed.items("duel")) == 2


def test_a_malformed_deep_or_bulky_event_costs_no_other(room):
    odd = [room.stand_in.message("bobby", 5), room.stand_in.message("bobby", "", x=json.loads("[" * 99 + "]" * 99))]
    bulky = [room.stand_in.message("bobby", "a" * 60_000)] * 20
    room.deliver(room.stand_in.transaction(*odd, *bulky, *three_solos(room)))
    assert len(room.deployed.items("duel")) == 3


def test_the_bot_says_hello_once_and_founds_no_league_in_a_private_room(room):
    server = room.stand_in
    group, private = server.make_room("!new", USERS["alice"]), server.make_room("!own", USERS["bobby"])
    invitation = server.invitation("alice", group)
    assert "first three commands" in room.deliver(invitation)
    assert room.deliver(invitation) == []
    assert "secret moves" in room.deliver(server.invitation("bobby", private, is_direct=True))
    assert len(room.deployed.items("league")) == 1


def test_a_room_that_cannot_be_entered_holds_up_the_others_only_briefly(room):
    invitation = room.stand_in.invitation("alice", room.stand_in.make_room("!far", USERS["alice"]))
    room.stand_in.faults += [error(502, "M_UNKNOWN")] * 2
    assert room.deployed.post(invitation)[0] == 503
    room.wait("2m")
    assert room.deployed.post(invitation)[0] == 200


def test_an_encrypted_room_is_told_once_a_day(room):
    def speak():
        return room.deliver(room.stand_in.transaction(room.stand_in.event("alice", "m.room.encrypted", {})))

    assert "encrypted" in speak()
    assert speak() == []
    room.wait("1d")
    assert "encrypted" in speak()


def test_a_league_follows_an_upgrade_only_if_both_rooms_agree(room):
    server = room.stand_in
    room.start()
    claimant = server.make_room("!claimant", USERS["carol"], predecessor={"room_id": ARENA})
    assert "first three commands" in room.deliver(server.invitation("carol", claimant))
    room.deliver(
        server.transaction(
            server.event("carol", "m.room.tombstone", {"replacement_room": ARENA}, claimant, state_key="")
        )
    )
    assert "Dragons" in room.say("alice", "status")

    new = server.make_room("!new", USERS["maude"], *USERS.values(), BOT, predecessor={"room_id": ARENA})
    room.deliver(server.transaction(server.event("maude", "m.room.tombstone", {"replacement_room": new}, state_key="")))
    room.deliver(server.write("alice", "!duel yield", new))
    room.wait(5)
    assert "Dice seed:" in server.seen[-1].text
    assert "%21new/send" in server.calls[-1].path
