import pytest

from tests.engine.commands.mod.steps import mute_duel, reverse, tallies, won
from tests.support.game_files import EIGHT, MELEE
from tests.support.stakes import gold


def without_previews(records):
    return {key: body for key, body in records.items() if not key.name.startswith("preview")}


def test_a_preview_says_what_would_change_and_changes_nothing(club):
    duel = mute_duel(club, "alice", "bob")
    club.say("maude", "mod log")
    before = club.records()
    preview = club.say("maude", f'mod reverse {duel} @bob "alice cheated"')
    assert "No longer muted: bob" in preview
    assert "→" not in preview
    assert "alice is muted until" in preview
    assert not preview.public
    assert without_previews(club.records()) == before


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        ("@bob", {"bob": (1, 0, 0), "alice": (0, 1, 0)}),
        ("draw", {"alice": (0, 0, 1), "bob": (0, 0, 1)}),
        ("void", {}),
    ],
)
def test_a_result_can_go_to_the_other_side_or_become_a_draw_or_void(club, verdict, expected):
    duel = won(club, "alice", "bob")
    assert f"maude reversed duel {duel}" in reverse(club, duel, verdict).public
    assert tallies(club) == expected
    assert "A mod's reversal: “a mistake”" in club.say("alice", f"status {duel}")
    assert "Reason: “a mistake”" in club.say("maude", "mod log")


def test_earlier_results_stay_and_a_reversal_can_be_reversed(club):
    won(club, "alice", "bob")
    club.wait("1h")
    duel = won(club, "alice", "bob")
    reverse(club, duel, "@bob")
    assert tallies(club) == {"alice": (1, 1, 0), "bob": (1, 1, 0)}
    reverse(club, duel, "@alice")
    assert tallies(club) == {"alice": (2, 0, 0), "bob": (0, 2, 0)}


def test_the_mute_moves_to_the_new_loser(club):
    reverse(club, mute_duel(club, "alice", "bob"), "@bob")
    club.say("bob", "challenge @carol")
    assert "muted" in club.refused("alice", "challenge @carol")


def test_a_platform_mute_is_lifted_with_the_result(club):
    asked = []
    club.sandbox.room.mute = lambda community, person, *_: asked.append(("mute", person.id)) or "done"
    club.sandbox.room.unmute = lambda community, person, *_: asked.append(("unmute", person.id)) or "done"
    club.say("maude", "mod set mutes=platform")
    reverse(club, mute_duel(club, "alice", "bob"), "void")
    assert asked == [("mute", "bob"), ("unmute", "bob")]


def test_a_dead_dragon_lives_again(club):
    duel = won(club, "alice", "bob", "dragons death")
    club.refused("bob", "fighters")
    reverse(club, duel, "draw")
    assert "in use" in club.say("bob", "fighters")


@pytest.mark.parametrize(("verdict", "change"), [("@bob", -10), ("draw", 0), ("void", 0)])
def test_a_wager_follows_the_new_result_even_after_a_fate(club, verdict, change):
    def gold(name):
        return int(club.say(name, "sheet").text.split("Purse: ")[1].split()[0].replace(",", ""))

    club.say("maude", "mod set approvals=off")
    duel = club.start("alice", "bob", "warlords sparring wager=10")
    opening = gold("alice") + 10
    club.say("maude", f"mod end {duel} @alice")
    club.send("alice", f"warlords fate release {duel}")
    assert "locked out" in club.say("bob", "sheet")
    reverse(club, duel, verdict)
    assert (gold("alice"), gold("bob")) == (opening + change, opening - change)
    assert "locked out" not in club.say("bob", "sheet")


@pytest.mark.parametrize("game", ["dragons", "warlords", "zoids", "angels", "wolves"])
def test_a_played_out_duel_of_any_game_can_be_voided(club, game):
    duel = club.start("alice", "bob", game)
    club.play_out(duel)
    reverse(club, duel, "void")
    assert tallies(club, game) == {}
    club.start("alice", "bob", game)


def test_a_later_result_is_no_obstacle_and_stands(club):
    duel = won(club, "alice", "bob")
    won(club, "alice", "carol")
    reverse(club, duel, "@bob")
    assert tallies(club) == {"bob": (1, 0, 0), "alice": (1, 1, 0), "carol": (0, 1, 0)}


def test_a_later_mute_stays_and_is_listed(club):
    duel = mute_duel(club, "alice", "bob")
    club.say("maude", "mod mute @bob 30d")
    assert "mod pardon" in reverse(club, duel, "@bob")
    club.wait("20d")
    assert "muted" in club.refused("bob", "challenge @carol")


def test_a_running_duel_is_listed_and_goes_on(club):
    duel = won(club, "alice", "bob", "wolves")
    running = club.start("alice", "carol", "wolves")
    assert running in reverse(club, duel, "@bob")
    club.play_out(running)
    assert sum(tallies(club, "wolves")["alice"]) == 2


def test_a_fighter_who_has_died_since_stays_dead_and_is_listed(club):
    duel = won(club, "alice", "bob", "dragons death")
    won(club, "carol", "alice", "dragons death")
    assert "mod create" in reverse(club, duel, "draw")
    club.refused("alice", "fighters")
    club.say("bob", "fighters")


@pytest.mark.parametrize(("passes_on", "leader"), [(False, "alice"), (True, "carol")])
def test_a_throne_goes_back_unless_it_has_passed_on(club, passes_on, leader):
    for name in ("alice", "bob", "carol"):
        club.say(name, f"create dragons {name.title()}wing tribe=seawing")
    club.say("maude", "mod crown @alice")
    duel = club.say("bob", "challenge @alice throne").duel
    club.say("alice", "yield")
    if passes_on:
        club.wait("60d")
        club.say("carol", "challenge @bob throne")
        club.say("bob", "yield")
    assert ("mod crown" in reverse(club, duel, "@alice")) == passes_on
    assert f"({leader})" in club.say("maude", "dragons thrones")


def test_gold_that_was_spent_is_listed_and_is_never_paid_twice(club):
    def purses():
        return [gold(club, name, "warlords") for name in ("alice", "bob")]

    club.say("maude", "mod set approvals=off")
    duel = club.start("alice", "bob", "warlords sparring wager=40")
    club.say("maude", f"mod end {duel} @alice")
    club.say("maude", "mod take @alice warlords gold=130")
    heard = reverse(club, duel, "@bob")
    assert "70 by alice" in heard
    assert "mod take" in heard
    assert purses() == [0, 140]
    assert "mod take" not in reverse(club, duel, "@alice")
    assert purses() == [10, 60]


def test_the_preview_of_a_fight_of_eight_is_short(club):
    club.install("melee", MELEE + 'purse = 100\nkinds.mortal = { loser_dies = true, mute = "1h", gold = 10 }')
    duel = club.start_group(EIGHT[0], EIGHT[1:], "melee")
    club.say("maude", f"mod end {duel} @{EIGHT[0]}")
    preview = club.say("maude", f'mod reverse {duel} @{EIGHT[1]} "why"')
    assert "No longer muted: bob." in preview
    assert len(preview.text.splitlines()) <= 12


@pytest.mark.parametrize("kind", ["dragons death", "wolves", "zoids", "warlords sparring", "warlords quest"])
def test_retiring_the_winner_does_not_put_a_result_beyond_reach(club, kind):
    game = kind.split()[0]
    club.say("maude", "mod set approvals=off")
    duel = club.start("alice", "bob", kind)
    club.say("maude", f"mod end {duel} @alice")
    club.say("alice", "retire confirm=yes")
    reverse(club, duel, "@bob")
    club.wait("3d")
    assert tallies(club, game) == {"bob": (1, 0, 0), "alice": (0, 1, 0)}
    assert "has no fighter" in club.refused("alice", "fighters")


def test_it_needs_a_result_a_different_one_and_a_reason(club):
    duel = club.start("alice", "bob")
    assert "is not over" in club.refused("maude", f'mod reverse {duel} @bob "why"')
    club.say("bob", "yield")
    assert "result already" in club.refused("maude", f'mod reverse {duel} @alice "why"')
    assert "needs a reason" in club.refused("maude", f"mod reverse {duel} @bob")
    reverse(club, duel, "void")
    assert "no result to reverse" in club.refused("maude", f'mod reverse {duel} @bob "why"')


def test_only_a_mods_own_latest_preview_is_confirmed_and_only_once(club):
    duel = won(club, "alice", "bob")
    club.say("maude", "mod appoint @nina mod")
    assert "previewed first" in club.refused("maude", f'mod reverse {duel} @bob "why" confirm=yes')
    assert "latest preview" in club.refused("maude", f"mod reverse {duel} confirm=yes")
    older, newer = (club.say("maude", f'mod reverse {duel} {how} "why"') for how in ("void", "@bob"))
    assert club.press("maude", older, "Yes, reverse it").refused
    assert club.press("nina", newer, "Yes, reverse it").refused
    assert not club.press("maude", newer, "Yes, reverse it").refused
    assert club.press("maude", newer, "Yes, reverse it").refused


def test_a_preview_is_spent_by_another_mods_reversal_or_by_an_hour(club):
    duel = won(club, "alice", "bob")
    club.say("maude", "mod appoint @nina mod")
    preview = club.say("maude", f'mod reverse {duel} @bob "why"')
    reverse(club, duel, "draw", mod="nina")
    club.wait(3599)
    assert "changed since your preview" in club.press("maude", preview, "Yes, reverse it")
    club.wait(1)
    assert "past hour" in club.press("maude", preview, "Yes, reverse it")


def test_a_mod_who_reverses_their_own_duel_is_shown_as_such(club):
    duel = won(club, "alice", "maude")
    assert "reversal on their own duel" in reverse(club, duel, "@maude").public
    assert "on their own duel" in club.say("alice", f"status {duel}")


@pytest.mark.parametrize("fate", ["capture", "execute"])
def test_a_retired_officer_who_is_made_the_loser_can_meet_a_fate(club, fate):
    club.say("maude", "mod set approvals=off")
    duel = club.start("alice", "bob", "warlords feud")
    club.say("maude", f"mod end {duel} @alice")
    club.say("alice", "retire confirm=yes")
    reverse(club, duel, "@bob")
    assert "Zhang Fei" in club.say("bob", f"warlords fate {fate} {duel} confirm=yes")


@pytest.mark.parametrize("name", ["Heir", "Bolt"])
def test_a_dead_dragon_lives_again_beside_its_successor_but_not_under_one_name(club, name):
    club.say("bob", "create dragons Bolt tribe=seawing")
    duel = won(club, "alice", "bob", "dragons death")
    club.say("bob", f"create dragons {name} tribe=skywing")
    assert ("mod edit" in reverse(club, duel, "@bob")) == (name == "Bolt")
    revived = "Bolt 2" if name == "Bolt" else "Bolt"
    assert f"as {name}" in club.say("bob", "challenge @carol")
    assert f"as {revived}" in club.say("bob", f'challenge @dave as="{revived}"')
    club.refused("alice", "fighters")


def test_a_purse_that_a_result_opened_goes_back_to_what_it_opened_with(club):
    club.say("maude", "mod set approvals=off")
    duel = club.start("alice", "bob", "warlords sparring")
    club.say("maude", f"mod end {duel} @alice")
    club.say("maude", "mod rule warlords opening_gold=500")
    reverse(club, duel, "void")
    assert [gold(club, name, "warlords") for name in ("alice", "bob")] == [100, 100]


def test_a_reversed_reward_does_not_come_back_with_a_later_reversal(club):
    duels = [won(club, "alice", loser, 'dragons reward terms="a gem"') for loser in ("bob", "carol", "dave", "erin")]
    for duel in (duels[0], duels[3]):
        reverse(club, duel, "void")
    assert [duel in club.say("alice", "sheet") for duel in duels] == [False, True, True, False]


def test_an_earlier_mute_that_a_reversal_leaves_is_listed(club):
    club.install("melee", MELEE + 'kinds.grudge = { mute = "2d" }')
    duel = club.start("alice", "bob", "melee")
    club.say("maude", "mod mute @bob 1d")
    club.say("maude", f"mod end {duel} @alice")
    assert "mod pardon" in reverse(club, duel, "void")
