"""`kill -9` of a real `duelbot serve`, again and again."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from urllib3.exceptions import HTTPError

from engine.league.model.duel_log import LogEntry
from engine.league.model.duels import Duel
from engine.outbox.attempts import LEASE
from examples.bridge_client import user
from tests.scenarios.failures.failing_server import Unlucky
from tests.support.deployment import eventually
from tests.support.duels import game_and_state

pytestmark = pytest.mark.slow

KILLS = 20
PAIRS = 8
DOWNTIME = LEASE + 10
"""Longer than every clock here, and than a dead courier's lease."""


class Pair:
    """Two players who duel without pause. Each move carries role-play that is found nowhere else."""

    def __init__(self, served, number):
        self.served, self.forum = served, served["bridge"].stand_in
        self.names = (f"ash{number}", f"reef{number}")
        self.random = random.Random(number)
        self.acknowledged = []
        self._unanswered = None
        self._key = None

    def play_until_the_server_dies(self):
        with suppress(HTTPError):
            while True:
                self.send()

    def send(self):
        """As a platform does, it sends again whatever got no answer."""
        self._unanswered = self._unanswered or self._next_command()
        delivery, words = self._unanswered
        assert self.served.post(delivery)[0] == 200
        self._unanswered = None
        self.acknowledged += [words] if words else []

    def is_duelling(self):
        duel = self._open_duel()
        return duel is not None and duel.phase == "running"

    def has_time_left(self):
        return self._open_duel().deadline > self.served.clock()

    def _next_command(self):
        duel, (challenger, other) = self._open_duel(), self.names
        if duel is None:
            mentions = [{"text": f"@{other}", "user": user(other)}]
            return self.forum.say(challenger, f"challenge @{other} friendly clock=2m", mentions=mentions), ""
        if duel.phase != "running":
            last_to_act = max(duel.seats, key=lambda seat: seat.acted_at).name
            is_challenge = duel.phase == "challenged"
            name = other if is_challenge or last_to_act == challenger else challenger
            return self.forum.say(name, "accept" if is_challenge else "ready"), ""
        game, state = game_and_state(duel)
        seat, words = game.waiting(state)[0], f"cry {challenger} no {len(self.acknowledged)} end"
        move = self.random.choice(game.turn_moves(state, seat))
        return self.forum.say(self.names[seat], f'{game.spell(seat, move)} "{words}"'), words

    def _open_duel(self):
        items = self.served.store.get([self._key]).values() if self._key else self.served.items("duel")
        ours = (duel for duel in map(Duel.from_item, items) if duel.seats[0].name == self.names[0])
        duel = next((duel for duel in ours if not duel.ending), None)
        self._key = duel and duel.key
        return duel


@pytest.fixture(scope="module")
def aftermath(tmp_path_factory):
    chance, caught_on_their_way = random.Random(0), []
    with Unlucky("bridge", folder=tmp_path_factory.mktemp("killed")) as served, ThreadPoolExecutor(PAIRS) as pool:
        pairs = [Pair(served, number) for number in range(PAIRS)]

        def moves():
            return sum(len(pair.acknowledged) for pair in pairs)

        for _ in range(KILLS):
            enough = moves() + chance.randint(10, 100)
            playing = [pool.submit(pair.play_until_the_server_dies) for pair in pairs]
            try:
                eventually(lambda: moves() >= enough or any(each.done() for each in playing))  # noqa: B023
            finally:
                served.kill()
            for each in playing:
                each.result()
            caught_on_their_way += served.items("letter")
            served.come_back(after=DOWNTIME)
        assert caught_on_their_way
        for pair in pairs:
            pair.send()
        while not pairs[0].is_duelling():
            pairs[0].send()
        served.settle()
        served.kill()  # so far the players may have always moved before the sweep looked; this time nobody does
        served.come_back(after=DOWNTIME)
        eventually(pairs[0].has_time_left)
        served.settle()
        yield served, [words for pair in pairs for words in pair.acknowledged]


def test_every_acknowledged_move_was_played_once(aftermath):
    served, acknowledged = aftermath
    played = [step.say for item in served.items("log") for step in LogEntry.from_item(item).steps if step.say]
    assert len(acknowledged) >= 10 * KILLS
    assert Counter(played) == Counter(acknowledged)


def test_every_move_was_posted(aftermath):
    served, acknowledged = aftermath
    posted = served["bridge"].news().text
    assert [words for words in acknowledged if words not in posted] == []
    assert served.items("set-aside") == []


def test_nobody_was_forfeited_though_every_deadline_passed(aftermath):
    served, _ = aftermath
    steps = [step for item in served.items("log") for step in LogEntry.from_item(item).steps]
    assert [step for step in steps if step.move.get("move") == "timeout"] == []
    assert any("The referee was away" in seen.text for seen in served["bridge"].stand_in.seen)


def test_the_file_is_intact(aftermath):
    assert aftermath[0].is_intact()


def test_a_deadline_that_passed_while_it_was_down_gives_a_whole_new_clock_and_no_more(tmp_path):
    with Unlucky("bridge", folder=tmp_path) as served:
        forum = served["bridge"]
        duel = forum.start("friendly clock=10s")
        served.kill()
        back_at = int(served.clock()) + 3600
        served.come_back(after=3600)
        ending = eventually(lambda: served.duel(duel).ending)
        served.settle()
        assert "The referee was away" in forum.news()
        assert ending.at >= back_at + 10
