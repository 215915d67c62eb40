"""Group fights on every platform, and eight at once on DynamoDB."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.ports.store import Check
from tests.engine.league.linking.clubs import Clubs
from tests.scenarios.test_own_games import add
from tests.support.club import Club
from tests.support.deployment import OnLambda, OnOneMachine
from tests.support.game_files import EIGHT, MELEE, SECRET_MELEE


def test_a_free_for_all_is_typed_from_its_challenge_to_its_placings(venue):
    add(venue, "melee", MELEE)
    assert venue.say("alice", "challenge @bobby @carol melee").pings == {"bobby", "carol"}
    venue.say("bobby", "accept")
    venue.say("carol", "accept")
    assert "Flint is out" in venue.say("alice", "fell @carol")
    end = venue.say("bobby", "fell")
    assert "3rd: Flint" in end
    assert end.pings == {"alice", "bobby"}


def test_an_open_challenge_and_its_secret_picks_are_all_taps(tappable):
    add(tappable, "melee", SECRET_MELEE + 'moves.kick.like = "shove"')
    (offer,) = tappable.say("alice", "challenge open melee").public
    for name in ("bobby", "carol", "maude"):
        (offer,) = tappable.press(name, offer, "Join").public
    (turn,) = tappable.press("alice", offer, "Start").public
    for name in ("bobby", "carol", "maude"):
        assert not tappable.press(name, turn, "Shove…").public
        assert not tappable.press(name, turn, "on Rowan").public
    assert "Rowan is out" in tappable.press("alice", turn, "Rest")


@pytest.mark.slow
def test_eight_fighters_with_the_longest_names_fit_every_platform(venue):
    fighters = "".join(f'[[fighters]]\nname = "{"ж" * 39}{number}"\n' for number in range(8))
    add(venue, "melee", SECRET_MELEE.replace("hp = 4", "hp = 90").replace("hp = 0", "hp -= 1") + fighters)
    venue.say("alice", "help", private=True)
    venue.say("alice", "solo melee foes=7")
    for command in ("sweep", "status", "odds", "draft shove", "log", "yield"):
        assert venue.say("alice", command, private=True)
    assert not venue.stand_in.rejected


def test_a_mention_in_a_forums_story_challenges_nobody():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        add(forum, "melee", MELEE)
        assert "part of the command or of your story" in forum.say(
            "alice", "challenge @bobby melee while @carol watches"
        )
        assert not deployed.items("duel")


def test_a_forums_story_can_name_a_player_after_a_move_that_has_no_target():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        add(forum, "melee", MELEE)
        forum.say("alice", "challenge @bobby @carol melee")
        forum.say("bobby", "accept")
        duel = forum.say("carol", "accept").duel
        assert "takes no target" in forum.say("alice", "rest @bobby")
        assert "Rowan rests" in forum.say("alice", "rest while carol and @bobby circle each other")
        assert "while carol and" in forum.say("alice", f"log {duel}")


def test_a_forums_story_joins_no_deadly_fight_unasked():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        add(forum, "melee", MELEE + "kinds.mortal.loser_dies = true")
        duel = forum.say("alice", "challenge open melee").duel
        assert f"Join mortal duel {duel}?" in forum.say("bobby", "join is what a fool would send")
        assert len(deployed.duel(duel).seats) == 1
        assert "joins" in forum.say("bobby", f"join {duel} confirm=yes")


@pytest.mark.parametrize("first", ["bobby", "carol"])
def test_each_bare_handle_gets_its_own_seat(first):
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        add(group, "melee", MELEE)
        duel = group.say("alice", "challenge @bobby melee with @carol").duel
        assert [seat.player for seat in deployed.duel(duel).challenged] == ["", ""]
        for name in dict.fromkeys([first, "bobby", "carol"]):
            group.say(name, "accept")
        stored = deployed.duel(duel)
        assert stored.is_running
        assert [stored.seats[seat].name.lower() for seat in stored.side_of(0)] == ["alice", "carol"]


def test_another_bots_join_gets_no_answer():
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        group.say("alice", "help")
        assert group.say("alice", "join")
        assert not group.deliver(group.stand_in.write("alice", "/join"))


class Watched:
    """A store that notes each commit. While it has a barrier, every thread has read before any commits."""

    def __init__(self, store):
        self._store, self._waited = store, threading.local()
        self.commits, self.barrier = [], None

    def commit(self, writes):
        if self.barrier and not hasattr(self._waited, "once"):
            self._waited.once = self.barrier.wait()
        self._store.commit(writes)
        self.commits.append(writes)

    def __getattr__(self, name):
        return getattr(self._store, name)


@pytest.mark.slow
def test_eight_picks_at_once_on_dynamodb_all_count_and_write_nothing_league_wide():
    with OnLambda("slack") as deployed:
        store = Watched(deployed.store)
        club = Club(store)
        club.install("melee", SECRET_MELEE.replace("hp = 4", "hp = 9"))
        duel, sandbox = club.start_group("alice", EIGHT[1:], "melee"), club.sandbox
        picks = [sandbox.room.request(name, "/duel sweep", name, None, pressed=False) for name in EIGHT]
        store.commits, store.barrier = [], threading.Barrier(8, timeout=60)
        with ThreadPoolExecutor(8) as pool:
            assert not any(outcome.refused for outcome in pool.map(sandbox.referee.handle, picks))
        live = club.live(duel)
    assert [live.game.gauges(live.state, seat)[0].value for seat in range(8)] == [2] * 8
    assert len(store.commits) == 8
    assert {write.key.partition.split("#")[0] for writes in store.commits for write in writes} == {
        "duel",
        "outbox",
        "receipt",
    }


def test_an_eight_way_fight_in_eight_places_starts_in_one_transaction(club):
    clubs = Clubs(store=(store := Watched(club.store)))
    clubs.install("melee", "purse = 50\n" + SECRET_MELEE + "kinds.wager.gold = 10")
    duel = clubs.say("alice", "challenge open melee").duel
    for name in EIGHT[1:]:
        clubs.join(community=name)
        clubs.say(name, f"join {duel}", community=name)
    store.commits = []
    begun = clubs.say("alice", "start")
    assert len({shown.to for shown in begun.shown}) == 8 + 8
    assert sum(write.item.kind == "letter" for write in store.commits[0] if not isinstance(write, Check)) >= 16
