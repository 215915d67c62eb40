import pytest

from engine.text.words import DAY, HOUR


@pytest.mark.parametrize("kind", ["sparring", "quest"])
def test_sparring_or_a_quest_locks_the_loser_out_for_two_days_without_a_word_from_the_winner(club, kind):
    result = club.beat("alice", "bob", kind)
    assert "Bob is locked out until" in result
    assert list(result.buttons) == ["Rematch"]
    assert "released at once" in club.refused("alice", "warlords fate capture")
    assert club.is_locked_out_for("bob", 2 * DAY)


@pytest.mark.parametrize("kind", ["feud", "battle"])
def test_the_lock_out_runs_from_release(field, kind):
    field.beat("alice", "bob", kind)
    field.wait(3 * HOUR)
    assert "awaiting their fate" in field.obstacle("bob")
    assert "Bob is locked out until" in field.say("alice", "warlords fate release").public
    assert "Bob is locked out until" in field.sheet("bob")
    assert field.is_locked_out_for("bob", 5 * DAY)


def test_a_silent_winner_releases_the_loser_after_24_hours(club):
    club.beat("alice", "bob", "feud")
    club.wait(DAY - 1)
    assert "Capture" in club.say("alice", "warlords fate").buttons
    assert "Bob is released" in club.wait(1)
    club.refused("alice", "warlords fate capture")
    assert club.is_locked_out_for("bob", 5 * DAY)


def test_a_late_alarm_neither_frees_the_loser_nor_gives_the_winner_more_time(club):
    club.beat("alice", "bob", "feud")
    club.sandbox.now += DAY + HOUR
    assert "locked out" in club.obstacle("bob")
    club.refused("alice", "warlords fate capture")
    assert club.is_locked_out_for("bob", 5 * DAY - HOUR)


@pytest.mark.parametrize(
    ("kind", "fates"),
    [
        ("feud", ["Release", "Capture", "Execute"]),
        ("battle", ["Release", "Capture", "Execute", "Recruit"]),
    ],
)
def test_each_kind_offers_its_own_fates_as_buttons_after_the_result(field, kind, fates):
    offer = field.beat("alice", "bob", kind).shown[-1].message
    assert [button.label for button in offer.buttons] == fates
    for other in {"Capture", "Execute", "Recruit"} - set(fates):
        assert "offered only after" in field.refused("alice", f"warlords fate {other}")


def test_only_the_winner_chooses(club):
    result = club.beat("alice", "bob", "feud")
    assert all(club.press(player, result, "Release").refused for player in ("bob", "carol", "maude"))


def test_of_two_fates_sent_at_once_only_one_is_applied(club):
    club.beat("alice", "bob", "feud")
    slower, faster = club.race(("alice", "warlords fate execute"), ("alice", "warlords fate release"))
    assert (slower.refused, faster.refused) == (True, False)
    assert "locked out" in club.obstacle("bob")


def test_a_winner_of_two_duels_is_asked_which_is_meant(club):
    club.beat("alice", "bob", "feud")
    duel = club.begin("alice", "carol", "feud")
    club.spare(duel, "alice", "carol")
    assert f"warlords fate capture {duel} for Carol" in club.refused("alice", "warlords fate capture")
    assert "Alice captures Carol." in club.say("alice", f"warlords fate capture {duel}")


@pytest.mark.parametrize("loser", ["@carol", "Carol"])
def test_a_fate_falls_only_on_the_loser_who_is_named(club, loser):
    club.beat("alice", "bob", "feud")
    club.refused("alice", f"warlords fate execute {loser}")
    club.beat("alice", "carol", "feud")
    assert "Alice executes Carol." in club.say("alice", f"warlords fate execute {loser}")


@pytest.mark.parametrize("liberator", ["alice", "maude"])
def test_a_captive_cannot_duel_until_the_captor_or_a_mod_frees_them(club, liberator):
    club.beat("alice", "bob", "feud")
    club.say("alice", "warlords fate capture")
    club.wait("60d")
    assert "held captive" in club.obstacle("bob")
    assert "Captor: alice." in club.sheet("bob")
    assert all("Only alice" in club.refused(other, "warlords free @bob") for other in ("bob", "carol"))
    club.say(liberator, "warlords free @bob")
    assert "not held captive" in club.refused(liberator, "warlords free @bob")
    assert club.is_locked_out_for("bob", 5 * DAY)


def test_the_execute_button_asks_first_and_the_officer_is_then_gone(club):
    question = club.press("alice", club.beat("alice", "bob", "feud"), "Execute")
    assert "Bob" in club.say("bob", "fighters")
    assert "Alice executes Bob." in club.press("alice", question, "Yes, execute")
    assert "has no fighter" in club.refused("bob", "fighters")


@pytest.mark.parametrize("fate", [None, "release", "capture"])
def test_nobody_retires_out_of_a_fate(club, fate):
    club.beat("alice", "bob", "feud")
    if fate:
        club.say("alice", f"warlords fate {fate}")
    assert "Nobody retires out of that" in club.refused("bob", "retire Bob confirm=yes")


def test_an_officer_who_flees_takes_the_loss_but_no_spoils_fate_or_lock_out(club):
    club.mod("rule warlords moves.flee.chance=100")
    club.mod("grant @bob warlords item=Spear")
    assert list(club.flee(club.begin("alice", "bob", "sparring wager=30"), 1).buttons) == ["Rematch"]
    assert "0 wins, 1 loss" in club.sheet("bob")
    assert (club.gold("alice", "bob"), club.obstacle("bob")) == ([100, 100], None)


def test_a_pardon_takes_the_fate_out_of_the_winners_hands(club):
    club.beat("alice", "bob", "feud")
    club.mod("pardon @bob")
    club.refused("alice", "warlords fate execute")
    club.wait("1d")
    assert club.obstacle("bob") is None


def test_a_fate_still_lapses_and_a_battle_still_closes_after_the_loser_is_erased(field):
    field.beat("alice", "bob", "battle")
    question = field.mod("erase @bob")
    field.press("maude", question, next(iter(question.buttons)))
    assert "bob" not in field.say("alice", "warlords battles")
    assert "are settled" in field.mod("battle close winner=Wu")
    assert "is released" in field.wait("1d")


def test_the_captives_of_an_erased_captor_go_free_and_nobody_elses(club):
    captives = [f"loser{number}" for number in range(11)]
    for winner, loser in [*(("alice", captive) for captive in captives), ("bob", "carol")]:
        club.beat(winner, loser, "feud")
        club.say(winner, "warlords fate capture")
    assert club.mod("erase @alice confirm=yes").text.count("goes free") == len(captives)
    assert "held captive" in club.obstacle("carol")
    assert club.is_locked_out_for(captives[-1], 5 * DAY)
