import pytest

from engine.text.plain import plain_text


def test_a_knockout_runs_from_a_button_to_its_winner_with_no_mod_present(cup):
    opened = cup.say("maude", 'tournament create "Winter Cup"')
    for name in ("p1", "p2", "p3"):
        assert "is in Winter Cup (t1)" in cup.press(name, opened, "Join")
    started = cup.say("maude", "tournament start winter cup")
    assert "the semi-finals: p2 vs p3.\nWith a bye: p1." in started
    assert started.pings == {"p2", "p3"}
    assert "p3 goes through to the final" in cup.lose("p2")
    ended = cup.lose("p1")
    assert "@p3 wins Winter Cup (t1)!" in ended.public
    assert "rematch" not in ended.text.lower()
    assert "won by p3" in cup.say("zed", "tournament list")


@pytest.mark.parametrize("command", ["create", "start", "disqualify @p1", "cancel"])
def test_only_a_mod_runs_a_tournament(cup, command):
    cup.open(2)
    assert "Only this league's mods" in cup.refused("p2", f"tournament {command}")


def test_each_of_a_mods_actions_is_logged(cup):
    cup.begin(4)
    cup.say("maude", 'tournament disqualify @p4 "two accounts"')
    cup.say("maude", "tournament cancel")
    log = cup.say("maude", "mod log")
    assert all(word in log for word in ("opened", "started", "disqualified p4", "two accounts", "cancelled"))


def test_the_terms_can_come_in_any_order(cup):
    heard = cup.say("maude", "tournament create Best of Three round-robin clock=2h WOLVES rated=no")
    assert "Wolves round robin · best of 3 · 2 hours a move · unrated" in heard
    assert "head-to-head, then Sonneborn-Berger, then seed" in heard


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("create swis", "Did you mean Swiss?"),
        ("create Winter Cup", "A name goes in quotes"),
        ("create zoids dragons", "one game and one format"),
        ("create knockout swiss", "one game and one format"),
        ('create "T7"', "taken for a tournament's id"),
        ("join as Ember", "tournament join [id] [as=<fighter>]"),
        ("create best_of=5", "best of 1 or of 3"),
        ("create rounds=3", "Leave out rounds="),
        ("create swiss rounds=11", "from 1 to 10 rounds"),
        ("create swiss rounds=many", "rounds"),
        ("create clock=1s", "A clock must be"),
        ("create prize=5", "There is no option"),
        ("create name=cup", "Choose another name"),
        (f"create name={'x' * 41}", "at most 40"),
        ("jion", "Did you mean join?"),
        ("join t9", "no tournament t9"),
        ("join as=nobody", "no fighter named"),
        ("start", "at least 2 entrants"),
        ("leave", "maude is not in"),
        ("disqualify", "Mention the entrant"),
        ("cancel cpu", "did not understand"),
        ("show round 1", "no round 1"),
        ("show round 1?", "no round 1"),
        ("show round", "Give the round's number"),
        ("show 2", "no page 2"),
    ],
)
def test_a_refusal_names_its_cause(cup, command, cause):
    cup.open(1, "name=Cup")
    assert cause in cup.refused("maude", f"tournament {command}")


@pytest.mark.parametrize("verb", ["create", "join", "leave", "start", "cancel"])
def test_a_command_that_mentions_someone_is_not_carried_out_on_the_sender_or_on_everyone(cup, verb):
    cup.open(2)
    cup.say("maude", "tournament join")
    assert "takes no mention" in cup.refused("maude", f"tournament {verb} @p1")


@pytest.mark.parametrize("words", ["status", "bracket", "standings t1"])
def test_other_words_for_looking_show_it_too(cup, words):
    cup.begin(2)
    assert cup.say("zed", f"tournament {words}").text == cup.show().text


def test_a_name_still_means_its_tournament_when_that_is_over(cup):
    cup.begin(2, '"Winter Cup"')
    cup.lose("p1")
    cup.say("maude", 'tournament create "Spring Cup"')
    assert "p2 won it" in cup.show(what="winter cup")
    assert "nothing to cancel" in cup.refused("maude", 'tournament cancel "Winter Cup"')
    cup.say("maude", 'tournament create "Winter Cup"')
    assert "(t3)" in cup.say("p1", "tournament join winter cup")


def test_a_short_clock_is_explained_before_anyone_enters(cup):
    assert "ready" in cup.say("maude", "tournament create warlords")
    assert "ready" not in cup.say("maude", "tournament create clock=1h")


def test_a_league_has_at_most_five_under_way_and_each_is_then_named(cup):
    for _ in range(5):
        cup.say("maude", "tournament create")
    assert "which is the limit" in cup.refused("maude", "tournament create")
    assert "Which tournament" in cup.refused("p1", "tournament join")
    cup.say("p1", "tournament t2 join")
    assert "has left tournament t2" in cup.say("p1", "tournament leave")
    cup.say("maude", "tournament cancel t1")
    assert "t6" in cup.say("maude", "tournament create")


def test_a_round_robin_is_full_at_forty(cup):
    cup.open(40, "round robin")
    assert "at most 40 entrants" in cup.refused("late", "tournament join")


def test_entries_close_at_the_start(cup):
    cup.begin(2)
    assert "entries are closed" in cup.refused("late", "tournament join")
    assert "has started" in cup.refused("maude", "tournament start")


def test_before_the_start_a_leaver_can_come_back_and_the_disqualified_cannot(cup):
    cup.open(2)
    assert "already" in cup.refused("p1", "tournament join")
    cup.say("p1", "tournament leave")
    assert "as entrant 2" in cup.say("p1", "tournament join")
    cup.say("maude", "tournament disqualify @p2")
    assert "disqualified you" in cup.refused("p2", "tournament join")


def test_an_entrant_can_change_their_fighter_until_the_start(cup):
    cup.open(2)
    cup.say("p1", "create dragons Ember tribe=skywing")
    cup.say("p1", "tournament join as=Ember")
    assert "Ember" in cup.say("maude", "tournament start")


@pytest.mark.parametrize(("terms", "size"), [("knockout", 2), ("knockout", 8), ("swiss", 6)])
def test_entrants_without_a_fighter_are_not_lent_their_opponents(cup, terms, size):
    started = cup.begin(size, terms)
    assert started.text.count("The duel begins") == size // 2
    assert " II" not in started


def test_each_keeps_the_fighter_that_they_were_lent(cup):
    cup.begin(3, "round robin")
    met = set()
    while duels := cup.open_duels():
        seats = cup.duel(duels[0]).seats
        met |= {(seat.name, seat.sheet["name"]) for seat in seats}
        cup.lose(seats[0].name)
    assert met == {("p1", "Updraft"), ("p2", "Silt"), ("p3", "Rime")}


def test_a_first_fighter_that_is_made_after_joining_is_the_one_entered(cup):
    cup.open(1)
    assert "no Dragons fighter yet" in cup.say("p2", "tournament join")
    cup.say("p2", "create dragons Updraft tribe=icewing")
    assert "Your fighter is Updraft" in cup.show("p2")
    cup.say("maude", "tournament start")
    assert [seat.sheet["name"] for seat in cup.duel(cup.duel_of("p1")).seats] == ["Silt", "Updraft"]


def test_seeds_follow_rating_and_then_the_order_of_joining(cup):
    cup.open(4)
    cup.start("p1", "p4")
    cup.lose("p1")
    cup.say("maude", "tournament start")
    assert [player.name for player in cup.bracket.players.values()] == ["p4", "p2", "p3", "p1"]


def test_joins_at_the_same_instant_all_count(cup):
    cup.open(1)
    cup.at_once((f"p{number}", "tournament join") for number in range(2, 9))
    assert "8 entrants" in cup.show()


def test_cancelling_voids_every_open_duel_and_frees_the_fighters(cup):
    cup.open(90, "swiss")
    cup.say("p1", "away")
    cup.say("maude", "tournament start")
    cup.lose("p2")
    assert cup.say("maude", "tournament cancel").text.count("Its tournament was cancelled") == 44
    assert "No duel is open" in cup.say("zed", "duels")
    assert "It was cancelled" in cup.show()
    assert "wins" not in cup.wait("30d")


def test_show_has_the_askers_own_match_and_row_on_every_page(cup):
    cup.begin(24, "swiss")
    shown = cup.show("p24")
    assert f"you meet p12: {cup.duel_of('p24')}" in shown
    assert "\n24  p24" in shown
    assert "\n11  p11" in cup.press("p24", shown, "Next page")
    assert "1 p1" in cup.press("p24", shown, "Matches")


def test_show_fits_a_message_with_the_longest_names(cup):
    names = [f"{number:02d}" + "w" * 38 for number in range(40)]
    cup.say("maude", f"tournament create round robin bo3 name={'N' * 40}")
    for name in names:
        cup.say(name, "tournament join")
    started = cup.say("maude", "tournament start")
    views = [cup.show(names[-1], view) for view in ("", "table 2", "round 1", "round=1 page=2")]
    assert max(len(plain_text(one.message.blocks)) for heard in (started, *views) for one in heard.shown) <= 1800


def test_the_list_pages_with_those_under_way_first(cup):
    cup.open(0)
    for number in range(2, 11):
        cup.say("maude", "tournament create")
        cup.say("maude", f"tournament cancel t{number}")
    first = cup.say("zed", "tournament list")
    assert first.text.startswith("Tournament t1 ")
    assert cup.press("zed", first, "Next page").text.count("cancelled") == 2
