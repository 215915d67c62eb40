from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, league_key
from engine.league.results.history import appearances
from engine.storage.transaction import Transaction
from tests.engine.commands.mod.steps import anonymously, won
from tests.engine.league.results.tables import beat, draw, player_id


def latest(heard):
    return [row.split(" · ") for row in heard.text.splitlines() if " · " in row]


def test_a_record_has_a_row_for_each_game_played(club):
    beat(club, "alice", "bob")
    beat(club, "bob", "alice", "zoids")
    told = [row.split() for row in club.say("alice", "stats").text.splitlines()]
    assert ["Dragons", "1", "1662?", "1-0-0-0", "W1"] in told
    assert ["Zoids", "2", "1338?", "0-1-0-0", "L1"] in told
    assert "Zoids" not in club.say("alice", "dragons stats")


def test_the_latest_five_duels_come_newest_first_even_within_one_second(club):
    duels = [won(club, "alice", rival) for rival in ("bob", "carol", "dave", "erin", "fay", "gus")]
    assert [row[0] for row in latest(club.say("bob", "stats @alice"))] == duels[:0:-1]


def test_each_duel_says_how_it_went_and_what_it_did_to_the_rating(club):
    duel = club.start("alice", "bob", "clock=1h")
    (idle,) = club.awaited(duel)
    other = "bob" if idle == "alice" else "alice"
    club.wait("2h")
    unrated = won(club, idle, "carol", "rated=no")
    assert latest(club.say(idle, "stats")) == [
        [unrated, "Dragons", "beat carol", "unrated"],
        [duel, "Dragons", f"forfeited to {other}", "1338 (-162)"],
    ]


def test_a_duel_between_a_players_own_fighters_is_no_win(club):
    for name in ("Ash", "Reef"):
        club.say("alice", f"create dragons {name} tribe=seawing")
    duel = club.say("alice", "challenge as=Ash vs=Reef").duel
    club.say("maude", f"mod end {duel} winner=Ash")
    assert latest(club.say("alice", "stats")) == [[duel, "Dragons", "played both sides", "unrated"]]


def test_head_to_head_is_from_the_askers_side(club):
    for winner, loser in (("alice", "bob"), ("alice", "bob"), ("bob", "alice"), ("alice", "carol")):
        beat(club, winner, loser)
    draw(club, "bob", "alice")
    assert "in Dragons you have won 2, lost 1 and drawn 1." in club.say("alice", "stats @bob")
    assert "in Dragons you have won 1, lost 2 and drawn 1." in club.say("bob", "stats @alice")
    assert "no rated duel yet" in club.say("bob", "stats @carol")
    assert "between you and bob" in club.say("carol", "stats @bob")
    assert "Head-to-head" not in club.say("bob", "stats")


def test_a_newcomer_a_stranger_and_an_anonymous_asker_each_get_a_clear_answer(club):
    assert "alice has finished no rated duel in season 1" in club.say("alice", "stats")
    assert "has not played in this league" in club.refused("alice", "stats @nobody")
    assert "Did you mean dragons" in club.refused("alice", "stats dargons")
    assert "@player" in club.refused("alice", "stats bob")
    assert "alice has finished no" in anonymously(club, "stats @alice")
    assert "anonymously" in anonymously(club, "stats")


def test_a_rating_history_is_read_from_the_newest_duel(club):
    for _ in range(3):
        beat(club, "alice", "bob")
    transaction = Transaction(club.sandbox.world)
    league, alice = (
        LeagueContext(transaction, transaction.records.need(League, league_key(club.league))),
        player_id(club, "alice"),
    )
    assert [one.rating for one in appearances(league, alice, limit=2)] == [1753, 1720]


def test_no_item_grows_with_the_duels_played(club):
    def sizes_after(days):
        for _ in range(days):
            club.wait("1d")
            beat(club, "alice", "bob")
        return sum(len(item.body) for item in club.store.scan() if item.kind in ("standing", "rivalry", "player"))

    early = sizes_after(3)
    assert sizes_after(30) <= early + 20
