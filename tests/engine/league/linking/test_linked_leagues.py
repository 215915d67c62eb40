from typing import ClassVar

import pytest

from engine import alarms
from engine.ports.chat import Migration
from engine.storage.records import Record
from engine.storage.transaction import transact
from tests.engine.league.linking.clubs import NORTH, OLD, SOUTH, Clubs, pinged_in


@pytest.fixture
def club():
    return Clubs()


def challenge_in_the_north(club, first="nina", second="ned"):
    return club.say(first, f"challenge @{second}", **NORTH)


def start_in_the_north(club):
    duel = challenge_in_the_north(club).duel
    club.say("ned", "accept", **NORTH)
    return duel


def finish_in_the_north(club):
    duel = start_in_the_north(club)
    club.say("ned", "yield", **NORTH)
    return duel


def hide_from_the_index(club, monkeypatch):
    monkeypatch.setattr(club.store, "listed", lambda *_, **__: [])


# Joining


def test_both_communities_are_told_and_both_audit_logs_have_it(club):
    heard = club.join()
    assert "maude brought a Room community into this league" in heard.to("room/hall")
    assert "maude linked this community to another league" in heard.to("north/hall")
    assert f"standings league={OLD}" in heard.to("north/hall")
    assert "brought a Room community" in club.say("maude", "mod log", **NORTH)
    assert "linked this community" in club.say("maude", f"mod log league={OLD}", **NORTH)


def test_only_a_mod_invites_and_only_a_mod_joins(club):
    assert "Only this league's mods" in club.refused("alice", "mod link")
    assert "Only this league's mods" in club.refused("nina", f"mod link {club.invitation()}", pressed=True, **NORTH)


def test_a_community_with_a_running_duel_joins_only_once_it_is_over(club):
    duel, code = start_in_the_north(club), club.invitation()
    assert duel in club.refused("maude", f"mod link {code}", pressed=True, **NORTH)
    club.say("ned", "yield", **NORTH)
    assert "read-only" in club.say("maude", f"mod link {code}", pressed=True, **NORTH).to("maude")


def test_the_inviting_leagues_duels_go_on(club):
    duel = club.start("alice", "bob")
    club.join()
    assert "Dice seed:" in club.play_out(duel)


def test_a_league_cannot_join_itself(club):
    assert "this very league" in club.refused("maude", f"mod link {club.invitation()}", pressed=True)


@pytest.mark.parametrize("community", ["room", "north"])
def test_a_shared_league_cannot_be_left(club, community):
    club.join()
    code = club.invitation(**SOUTH)
    assert "share this league" in club.refused("maude", f"mod link {code}", pressed=True, community=community)


def test_a_code_dies_with_its_league(club):
    code = club.invitation(**NORTH)
    club.join()
    assert "has since joined another" in club.refused("maude", f"mod link {code}", pressed=True, **SOUTH)


def test_a_league_holds_ten_communities(club):
    spare = club.invitation()
    for number in range(9):
        club.join(community=f"c{number}")
    assert "at most 10" in club.refused("maude", f"mod link {spare}", pressed=True, **NORTH)


def test_nothing_is_merged(club):
    finish_in_the_north(club)
    club.say("maude", "mod appoint @nina mod", **NORTH)
    club.join()
    assert "Nobody has finished" in club.say("nina", "standings", **NORTH)
    assert "no fighter" in club.refused("nina", "fighters", **NORTH)
    assert "Only this league's mods" in club.refused("nina", "mod help", **NORTH)


def test_news_reaches_each_community_once_in_its_own_home(club):
    club.join()
    club.join(**SOUTH)
    club.say("maude", "mod set home=here", channel="news", **NORTH)
    club.say("maude", "mod set home=here", channel="board", **SOUTH)
    heard = club.say("maude", "mod appoint @alice mod", channel="desk")
    assert sorted(shown.to for shown in heard.shown) == ["north/news", "room/desk", "south/board"]


def test_a_community_that_gets_a_new_id_keeps_its_news_and_its_old_league(club):
    finish_in_the_north(club)
    club.join()
    club.sandbox.referee.migrate(Migration("room", "north", "greater-north"))
    assert "nina" in club.say("ned", f"standings league={OLD}", community="greater-north")
    heard = club.say("maude", "mod appoint @alice mod")
    assert sorted(shown.to for shown in heard.shown) == ["greater-north/hall", "room/hall"]


# The old league


def test_every_open_challenge_ends_however_many_there_are(club):
    duels = [challenge_in_the_north(club, f"nina{number}", f"ned{number}").duel for number in range(30)]
    told = club.join().to("north/hall")
    assert [duel for duel in duels if told.count(f"Duel {duel} is void") != 1] == []


def test_a_duel_that_the_index_shows_late_is_voided_within_a_minute(club, monkeypatch):
    duel = start_in_the_north(club)
    hide_from_the_index(club, monkeypatch)
    club.join()
    monkeypatch.undo()
    heard = club.wait("1m")
    assert f"Duel {duel} is void" in heard
    assert "Dice seed:" in heard


def test_a_duel_that_the_index_never_shows_is_voided_and_forfeits_nobody(club, monkeypatch):
    duel = start_in_the_north(club)
    hide_from_the_index(club, monkeypatch)
    club.join()
    assert "read-only" in club.refused("ned", f"yield {duel} league={OLD}", **NORTH)
    assert f"Duel {duel} is void" in club.wait("30d")
    monkeypatch.undo()
    assert "Nobody has finished" in club.say("ned", f"standings league={OLD}", **NORTH)


def test_its_standings_sheets_and_logs_can_still_be_asked_for_and_asking_changes_nothing(club):
    duel = finish_in_the_north(club)
    club.join()
    club.wait("1h")
    before = club.records_of(OLD)
    for question in ("standings", "dragons standings", "sheet @nina", "fighters @nina", f"log {duel}", duel, "players"):
        heard = club.say("newcomer", f"{question} league={OLD}", **NORTH)
        assert "nina" in heard
        assert f"Add league={OLD}" in heard
    club.wait("90d")
    assert club.records_of(OLD) == before


def test_players_says_how_to_reach_it(club):
    club.join()
    assert f"league={OLD}" in club.say("nina", "players", **NORTH)
    assert OLD not in club.say("alice", "players")


@pytest.mark.parametrize(
    "command", ["challenge @ned", "@ned", "create dragons Ash", "link", "mod link", "mod ban @ned"]
)
def test_it_takes_no_command_that_would_change_it(club, command):
    finish_in_the_north(club)
    club.join()
    assert "read-only" in club.refused("maude", f"{command} league={OLD}", **NORTH)


def test_its_buttons_do_nothing(club):
    accept = challenge_in_the_north(club).buttons["Accept"]
    club.join()
    assert "read-only" in club.refused("ned", accept, pressed=True, **NORTH)


def test_its_other_timers_never_ring(club, monkeypatch):
    class Timer(Record):
        stored_as: ClassVar = "timer"
        address: ClassVar = ("timer#{league}", "timer")
        league: str
        at: int

        def due(self):
            return self.at

    monkeypatch.setattr(
        alarms, "_WAKERS", (*alarms._WAKERS, (Timer, lambda league, timer: league.records.remove(timer.key)))
    )
    club.join()
    timer = transact(
        club.sandbox.world, lambda transaction: transaction.records.add(Timer(league=OLD, at=club.now + 60))
    )
    club.wait("1h")
    assert club.records()[timer.key] == timer.body()
    assert list(club.store.due(club.now + 10**9)) == []


def test_personal_data_can_still_be_erased_from_it(club):
    finish_in_the_north(club)
    club.join()
    club.say("maude", f"mod erase @nina confirm=yes league={OLD}", **NORTH)
    assert "nina" not in str(club.records_of(OLD))


def test_the_community_that_it_never_belonged_to_cannot_read_it(club):
    finish_in_the_north(club)
    club.join()
    assert "another league" in club.refused("maude", f"standings league={OLD}")


# Duels between communities


def test_each_player_reads_the_duel_in_their_own_place_and_is_notified_only_there(club):
    club.join()
    club.say("nina", "help", channel="cave", **NORTH)
    heard = club.say("alice", "challenge room:nina")
    assert (pinged_in(heard, "room/hall"), pinged_in(heard, "north/cave")) == (set(), {"nina"})
    heard = club.say("nina", "accept", channel="peak", **NORTH)
    assert "The duel begins" in heard.to("room/hall")
    assert "The duel begins" in heard.to("north/peak")
    assert pinged_in(heard, "room/hall") <= {"alice"}
    assert pinged_in(heard, "north/peak") <= {"nina"}
    assert len(heard.pings) == 1


def test_a_player_who_accepts_in_the_challengers_community_shares_their_place(club):
    club.join()
    club.say("nina", "help", **NORTH)
    club.say("alice", "challenge room:nina")
    assert [shown.to for shown in club.say("nina", "accept", channel="other").shown] == ["room/hall"]


def test_a_rematch_is_played_from_the_community_where_it_is_asked_for(club):
    club.join()
    duel = club.start("alice", "bob")
    club.say("bob", "yield")
    assert sorted(shown.to for shown in club.say("bob", f"rematch {duel}", **NORTH).shown) == [
        "north/hall",
        "room/hall",
    ]


# Without linking


def test_without_linking_no_id_button_or_name_crosses(club):
    heard = club.say("alice", "challenge @bob")
    duel, challenge = heard.duel, club.say("carol", "players").buttons["Challenge alice"]
    club.say("bob", "help", **NORTH)
    for name, command in [
        ("bob", f"accept {duel}"),
        ("bob", f"status {duel}"),
        ("bob", heard.buttons["Accept"]),
        ("bob", f"standings league={club.league}"),
        ("bob", challenge),
        ("bob", challenge.partition(" league=")[0]),
        ("bob", "sheet room:alice"),
        ("maude", f"mod void {duel} spite"),
        ("maude", f"mod log league={club.league}"),
    ]:
        assert "alice" not in club.refused(name, command, pressed=True, **NORTH).text.replace("room:alice", "")


def test_without_linking_news_stays_at_home(club):
    club.say("nina", "help", **NORTH)
    assert [shown.to for shown in club.say("maude", "mod appoint @alice mod").shown] == ["room/hall"]
