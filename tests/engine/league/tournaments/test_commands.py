import pytest

from engine.text.plain import plain_text


def test_a_knockout_runs_from_a_button_to_its_winner_with_no_mod_present(club):
    opened = club.say("maude", 'tournament create "Winter Cup"')
    for name in ("p1", "p2", "p3"):
        assert "is in Winter Cup (t1)" in club.press(name, opened, "Join")
    started = club.say("maude", "tournament start winter cup")
    assert "the semi-finals: p2 vs p3.\nWith a bye: p1." in started
    assert started.pings == {"p2", "p3"}
    assert "p3 goes through to the final" in club.lose("p2")
    ended = club.lose("p1")
    assert "@p3 wins Winter Cup (t1)!" in ended.public
    assert "rematch" not in ended.text.lower()
    assert "won by p3" in club.say("zed", "tournament list")


@pytest.mark.parametrize("command", ["create", "start", "disqualify @p1", "cancel"])
def test_only_a_mod_runs_a_tournament(club, command):
    club.open(2)
    assert "Only this league's mods" in club.refused("p2", f"tournament {command}")


def test_each_of_a_mods_actions_is_logged(club):
    club.begin(4)
    club.say("maude", 'tournament disqualify @p4 "two accounts"')
    club.say("maude", "tournament cancel")
    log = club.say("maude", "mod log")
    assert all(word in log for word in ("opened", "started", "disqualified p4", "two accounts", "cancelled"))


def test_the_terms_can_come_in_any_order(club):
    heard = club.say("maude", "tournament create Best of Three round-robin clock=2h WOLVES rated=no")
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
        ("create fee=5", "There is no option"),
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
def test_a_refusal_names_its_cause(club, command, cause):
    club.open(1, "name=Cup")
    assert cause in club.refused("maude", f"tournament {command}")


@pytest.mark.parametrize("verb", ["create", "join", "leave", "start", "cancel"])
def test_a_command_that_mentions_someone_is_not_carried_out_on_the_sender_or_on_everyone(club, verb):
    club.open(2)
    club.say("maude", "tournament join")
    assert "takes no mention" in club.refused("maude", f"tournament {verb} @p1")


@pytest.mark.parametrize("words", ["status", "bracket", "standings t1"])
def test_other_words_for_looking_show_it_too(club, words):
    club.begin(2)
    assert club.say("zed", f"tournament {words}").text == club.show().text


def test_a_name_still_means_its_tournament_when_that_is_over(club):
    club.begin(2, '"Winter Cup"')
    club.lose("p1")
    club.say("maude", 'tournament create "Spring Cup"')
    assert "p2 won it" in club.show(what="winter cup")
    assert "nothing to cancel" in club.refused("maude", 'tournament cancel "Winter Cup"')
    club.say("maude", 'tournament create "Winter Cup"')
    assert "(t3)" in club.say("p1", "tournament join winter cup")


def test_a_short_clock_is_explained_before_anyone_enters(club):
    assert "ready" in club.say("maude", "tournament create warlords")
    assert "ready" not in club.say("maude", "tournament create clock=1h")


def test_a_league_has_at_most_five_under_way_and_each_is_then_named(club):
    for _ in range(5):
        club.say("maude", "tournament create")
    assert "which is the limit" in club.refused("maude", "tournament create")
    assert "Which tournament" in club.refused("p1", "tournament join")
    club.say("p1", "tournament t2 join")
    assert "has left tournament t2" in club.say("p1", "tournament leave")
    club.say("maude", "tournament cancel t1")
    assert "t6" in club.say("maude", "tournament create")


def test_a_round_robin_is_full_at_forty(club):
    club.open(40, "round robin")
    assert "at most 40 entrants" in club.refused("late", "tournament join")


def test_entries_close_at_the_start(club):
    club.begin(2)
    assert "entries are closed" in club.refused("late", "tournament join")
    assert "has started" in club.refused("maude", "tournament start")


def test_before_the_start_a_leaver_can_come_back_and_the_disqualified_cannot(club):
    club.open(2)
    assert "already" in club.refused("p1", "tournament join")
    club.say("p1", "tournament leave")
    assert "as entrant 2" in club.say("p1", "tournament join")
    club.say("maude", "tournament disqualify @p2")
    assert "disqualified you" in club.refused("p2", "tournament join")


def test_an_entrant_can_change_their_fighter_until_the_start(club):
    club.open(2)
    club.say("p1", "create dragons Ember tribe=skywing")
    club.say("p1", "tournament join as=Ember")
    assert "Ember" in club.say("maude", "tournament start")


@pytest.mark.parametrize(("terms", "size"), [("knockout", 2), ("knockout", 8), ("swiss", 6)])
def test_entrants_without_a_fighter_are_not_lent_their_opponents(club, terms, size):
    started = club.begin(size, terms)
    assert started.text.count("The duel begins") == size // 2
    assert " II" not in started


def test_each_keeps_the_fighter_that_they_were_lent(club):
    club.begin(3, "round robin")
    met = set()
    while duels := club.open_duels():
        seats = club.duel(duels[0]).seats
        met |= {(seat.name, seat.sheet["name"]) for seat in seats}
        club.lose(seats[0].name)
    assert met == {("p1", "Updraft"), ("p2", "Silt"), ("p3", "Rime")}


def test_a_first_fighter_that_is_made_after_joining_is_the_one_entered(club):
    club.open(1)
    assert "no Dragons fighter yet" in club.say("p2", "tournament join")
    club.say("p2", "create dragons Updraft tribe=icewing")
    assert "Your fighter is Updraft" in club.show("p2")
    club.say("maude", "tournament start")
    assert [seat.sheet["name"] for seat in club.duel(club.duel_of("p1")).seats] == ["Silt", "Updraft"]


def test_seeds_follow_rating_and_then_the_order_of_joining(club):
    club.open(4)
    club.start("p1", "p4")
    club.lose("p1")
    club.say("maude", "tournament start")
    assert [player.name for player in club.bracket.players.values()] == ["p4", "p2", "p3", "p1"]


def test_joins_at_the_same_instant_all_count(club):
    club.open(1)
    club.at_once((f"p{number}", "tournament join") for number in range(2, 9))
    assert "8 entrants" in club.show()


def test_cancelling_voids_every_open_duel_and_frees_the_fighters(club):
    club.open(90, "swiss")
    club.say("p1", "away")
    club.say("maude", "tournament start")
    club.lose("p2")
    assert club.say("maude", "tournament cancel").text.count("Its tournament was cancelled") == 44
    assert "No duel is open" in club.say("zed", "duels")
    assert "It was cancelled" in club.show()
    assert "wins" not in club.wait("30d")


def test_show_has_the_askers_own_match_and_row_on_every_page(club):
    club.begin(24, "swiss")
    shown = club.show("p24")
    assert f"you meet p12: {club.duel_of('p24')}" in shown
    assert "\n24  p24" in shown
    assert "\n11  p11" in club.press("p24", shown, "Next page")
    assert "1 p1" in club.press("p24", shown, "Matches")


def test_show_fits_a_message_with_the_longest_names(club):
    names = [f"{number:02d}" + "w" * 38 for number in range(40)]
    club.say("maude", f"tournament create round robin bo3 name={'N' * 40}")
    for name in names:
        club.say(name, "tournament join")
    started = club.say("maude", "tournament start")
    views = [club.show(names[-1], view) for view in ("", "table 2", "round 1", "round=1 page=2")]
    assert max(len(plain_text(one.message.blocks)) for heard in (started, *views) for one in heard.shown) <= 1800


def test_the_list_pages_with_those_under_way_first(club):
    club.open(0)
    for number in range(2, 11):
        club.say("maude", "tournament create")
        club.say("maude", f"tournament cancel t{number}")
    first = club.say("zed", "tournament list")
    assert first.text.startswith("Tournament t1 ")
    assert club.press("zed", first, "Next page").text.count("cancelled") == 2


def test_an_entrant_who_is_out_is_not_announced_as_having_a_bye(club):
    club.open(3)
    club.say("maude", "mod ban @p1")
    assert "bye" not in club.say("maude", "tournament start")


@pytest.mark.parametrize("command", ["status", "standings"])
def test_a_tournaments_id_given_to_another_command_is_pointed_to_its_own(club, command):
    club.open(2)
    assert "tournament show t1" in club.refused("p1", f"{command} T1")
