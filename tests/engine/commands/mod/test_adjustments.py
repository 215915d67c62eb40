import json

import pytest

from engine.bouts.verification import verify
from engine.rules.registry import GAMES
from engine.text.plain import plain_text
from engine.text.refusals import Refusal
from tests.support.club import Club
from tests.support.game_files import TAPS


def started(game):
    club = Club()
    club.install("taps", TAPS)
    return club, club.start("alice", "bob", f"{game} friendly")


def gauge(club, duel, seat=1):
    live = club.live(duel)
    return live.game.gauges(live.state, seat)[0]


def record(club, duel):
    club.say("maude", f"mod void {duel}")
    return json.loads(club.say("alice", f"log {duel}").files[0].text)


@pytest.mark.parametrize("game", [*GAMES, "taps"])
def test_an_adjustment_is_logged_and_verifies_and_changes_no_turn_or_clock(game):
    club, duel = started(game)
    club.move(duel)
    bar, before = gauge(club, duel), (club.awaited(duel), club.duel(duel).deadline)
    wanted = bar.maximum - 1 if bar.value == bar.maximum else bar.maximum
    club.say("maude", f'mod adjust {duel} @bob {bar.name}={wanted} "A slip"')
    assert (gauge(club, duel).value, club.awaited(duel), club.duel(duel).deadline) == (wanted, *before)
    club.move(duel)
    told = f"from {bar.value} to {wanted}"
    assert told in club.say("carol", f"log {duel}")
    assert told in club.say("maude", "mod log")
    assert told in plain_text(verify(json.dumps(record(club, duel))).report())


@pytest.mark.parametrize("game", [*GAMES, "taps"])
def test_a_value_stays_within_its_limits_and_cannot_end_the_duel(game):
    club, duel = started(game)
    bar = gauge(club, duel)
    beaten = club.live(duel).game.rules.faints_at if game == "wolves" else 0
    for value in (beaten, beaten - 3, bar.maximum + 1, bar.value, "+5", "lots"):
        club.refused("maude", f"mod adjust {duel} @bob {bar.name}={value}")
    club.refused("maude", f"mod adjust {duel} @bob luck=3")
    club.refused("maude", f"mod adjust {duel} @maude {bar.name}=5")
    club.refused("alice", f"mod adjust {duel} @bob {bar.name}=5")


def test_every_move_rolls_the_dice_that_it_would_have_rolled():
    rolls = []
    for is_adjusted in (False, True):
        club, duel = started("wolves")
        if is_adjusted:
            club.say("maude", f"mod adjust {duel} @bob hp={gauge(club, duel).value - 1}")
        club.move(duel)
        club.move(duel)
        rolls.append([(step["by"], step["rolls"]) for step in record(club, duel)["steps"]])
    assert rolls[0] == rolls[1]


@pytest.mark.parametrize("change", [{"to": 41}, {"seat": 0}, {"after": 9}, None])
def test_a_record_whose_adjustment_is_changed_or_left_out_is_refused(change):
    club, duel = started("dragons")
    club.say("maude", f"mod adjust {duel} @bob armor=40")
    filed = record(club, duel)
    filed["adjustments"] = [filed["adjustments"][0] | change] if change else []
    with pytest.raises(Refusal):
        verify(json.dumps(filed))


def test_a_redaction_leaves_an_adjusted_record_sound():
    club, duel = started("zoids")
    club.move(duel)
    club.say("maude", f"mod adjust {duel} @bob hp=7")
    club.say("maude", "mod erase @bob confirm=yes")
    assert verify(club.say("alice", f"log {duel}").files[0].text).adjustments


def test_a_secret_pick_stands_and_stays_secret():
    club, duel = started("warlords")
    club.move(duel)
    sides = club.live(duel).state.sides
    heard = club.say("maude", f"mod adjust {duel} @alice bp=9")
    assert [(side.hand, side.picks) for side in club.live(duel).state.sides] == [(one.hand, one.picks) for one in sides]
    assert not any(pick in heard.text.lower() for pick in sides[0].picks)


def test_a_value_that_would_leave_no_move_is_refused_and_voids_nothing():
    club = Club()
    club.install(
        "tiring",
        'format = 1\ntitle = "Tiring"\nbars = { hp = 6, wind = 9 }\nend.out.lose = "me.hp <= 0"\n'
        'moves.jab = { cost = { wind = 1 }, do = "foe.hp -= 1" }\n',
    )
    duel = club.start("alice", "bob", "tiring")
    club.refused("maude", f"mod adjust {duel} @{club.awaited(duel)[0]} wind=0")
