import pytest

from engine.text.words import DAY, HOUR


@pytest.mark.parametrize("kind", ["sparring", "quest"])
def test_sparring_or_a_quest_locks_the_loser_out_for_two_days_without_a_word_from_the_winner(camp, kind):
    result = camp.beat("alice", "bob", kind)
    assert "Bob is locked out until" in result
    assert list(result.buttons) == ["Rematch"]
    assert "released at once" in camp.refused("alice", "warlords fate capture")
    assert camp.is_locked_out_for("bob", 2 * DAY)


@pytest.mark.parametrize("kind", ["feud", "battle"])
def test_the_lock_out_runs_from_release(field, kind):
    field.beat("alice", "bob", kind)
    field.wait(3 * HOUR)
    assert "awaiting their fate" in field.obstacle("bob")
    assert "Bob is locked out until" in field.say("alice", "warlords fate release").public
    assert "Bob is locked out until" in field.sheet("bob")
    assert field.is_locked_out_for("bob", 5 * DAY)


def test_a_silent_winner_releases_the_loser_after_24_hours(camp):
    camp.beat("alice", "bob", "feud")
    camp.wait(DAY - 1)
    assert "Capture" in camp.say("alice", "warlords fate").buttons
    assert "Bob is released" in camp.wait(1)
    camp.refused("alice", "warlords fate capture")
    assert camp.is_locked_out_for("bob", 5 * DAY)


def test_a_late_alarm_neither_frees_the_loser_nor_gives_the_winner_more_time(camp):
    camp.beat("alice", "bob", "feud")
    camp.sandbox.now += DAY + HOUR
    assert "locked out" in camp.obstacle("bob")
    camp.refused("alice", "warlords fate capture")
    assert camp.is_locked_out_for("bob", 5 * DAY - HOUR)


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


def test_only_the_winner_chooses(camp):
    result = camp.beat("alice", "bob", "feud")
    assert all(camp.press(player, result, "Release").refused for player in ("bob", "carol", "maude"))


def test_of_two_fates_sent_at_once_only_one_is_applied(camp):
    camp.beat("alice", "bob", "feud")
    slower, faster = camp.race(("alice", "warlords fate execute"), ("alice", "warlords fate release"))
    assert (slower.refused, faster.refused) == (True, False)
    assert "locked out" in camp.obstacle("bob")


def test_a_winner_of_two_duels_is_asked_which_is_meant(camp):
    camp.beat("alice", "bob", "feud")
    duel = camp.begin("alice", "carol", "feud")
    camp.spare(duel, "alice", "carol")
    assert f"warlords fate capture {duel} for Carol" in camp.refused("alice", "warlords fate capture")
    assert "Alice captures Carol." in camp.say("alice", f"warlords fate capture {duel}")


@pytest.mark.parametrize("loser", ["@carol", "Carol"])
def test_a_fate_falls_only_on_the_loser_who_is_named(camp, loser):
    camp.beat("alice", "bob", "feud")
    camp.refused("alice", f"warlords fate execute {loser}")
    camp.beat("alice", "carol", "feud")
    assert "Alice executes Carol." in camp.say("alice", f"warlords fate execute {loser}")


@pytest.mark.parametrize("liberator", ["alice", "maude"])
def test_a_captive_cannot_duel_until_the_captor_or_a_mod_frees_them(camp, liberator):
    camp.beat("alice", "bob", "feud")
    camp.say("alice", "warlords fate capture")
    camp.wait("60d")
    assert "held captive" in camp.obstacle("bob")
    assert "Captor: alice." in camp.sheet("bob")
    assert all("Only alice" in camp.refused(other, "warlords free @bob") for other in ("bob", "carol"))
    camp.say(liberator, "warlords free @bob")
    assert "not held captive" in camp.refused(liberator, "warlords free @bob")
    assert camp.is_locked_out_for("bob", 5 * DAY)


def test_the_execute_button_asks_first_and_the_officer_is_then_gone(camp):
    question = camp.press("alice", camp.beat("alice", "bob", "feud"), "Execute")
    assert "Bob" in camp.say("bob", "fighters")
    assert "Alice executes Bob." in camp.press("alice", question, "Yes, execute")
    assert "has no fighter" in camp.refused("bob", "fighters")


@pytest.mark.parametrize("fate", [None, "release", "capture"])
def test_nobody_retires_out_of_a_fate(camp, fate):
    camp.beat("alice", "bob", "feud")
    if fate:
        camp.say("alice", f"warlords fate {fate}")
    assert "Nobody retires out of that" in camp.refused("bob", "retire Bob confirm=yes")


def test_an_officer_who_flees_takes_the_loss_but_no_spoils_fate_or_lock_out(camp):
    camp.mod("rule warlords moves.flee.chance=100")
    camp.mod("grant @bob warlords item=Spear")
    assert list(camp.flee(camp.begin("alice", "bob", "sparring wager=30"), 1).buttons) == ["Rematch"]
    assert "0 wins, 1 loss" in camp.sheet("bob")
    assert (camp.gold("alice", "bob"), camp.obstacle("bob")) == ([100, 100], None)


def test_a_pardon_takes_the_fate_out_of_the_winners_hands(camp):
    camp.beat("alice", "bob", "feud")
    camp.mod("pardon @bob")
    camp.refused("alice", "warlords fate execute")
    camp.wait("1d")
    assert camp.obstacle("bob") is None


def test_a_fate_still_lapses_and_a_battle_still_closes_after_the_loser_is_erased(field):
    field.beat("alice", "bob", "battle")
    question = field.mod("erase @bob")
    field.press("maude", question, next(iter(question.buttons)))
    assert "bob" not in field.say("alice", "warlords battles")
    assert "are settled" in field.mod("battle close winner=Wu")
    assert "is released" in field.wait("1d")


def test_the_captives_of_an_erased_captor_go_free_and_nobody_elses(camp):
    captives = [f"loser{number}" for number in range(11)]
    for winner, loser in [*(("alice", captive) for captive in captives), ("bob", "carol")]:
        camp.beat(winner, loser, "feud")
        camp.say(winner, "warlords fate capture")
    assert camp.mod("erase @alice confirm=yes").text.count("goes free") == len(captives)
    assert "held captive" in camp.obstacle("carol")
    assert camp.is_locked_out_for(captives[-1], 5 * DAY)
