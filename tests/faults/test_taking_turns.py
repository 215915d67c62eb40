"""Several handlers at once, which hand over at every read, commit and send, in an order that follows from a seed.

Nothing fails here and nothing sweeps, so each letter must go out exactly once, and none may be left behind.
"""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from msgspec.structs import replace

from adapters.chat.platform import BareChat
from adapters.chat.room import ROOM
from adapters.store.watched import WatchedStore
from engine.referee import Referee
from engine.rules.registry import GAMES
from engine.storage.record_types import record_type
from engine.text.words import DAY, HOUR
from handlers.sandbox import HALL
from tests.support.club import Club
from tests.support.duels import game_and_state

PLAYERS = ("alice", "bob", "carol")


class Turns:
    """Runs jobs in threads, one at a time. A job runs until its next `hand_over`."""

    def __init__(self, chance):
        self._chance, self._waiting, self._jobs = chance, [], []
        self._pool = ThreadPoolExecutor(200)
        self._floor = threading.Semaphore(0)

    def add(self, job):
        def run():
            turn.acquire()
            try:
                job()
            finally:
                self._floor.release()

        turn = self._queue_up()
        self._jobs.append(self._pool.submit(run))

    def hand_over(self):
        turn = self._queue_up()
        self._floor.release()
        turn.acquire()

    def finish(self):
        while self._waiting:
            self._waiting.pop(self._chance.randrange(len(self._waiting))).release()
            self._floor.acquire()
        self._pool.shutdown()
        for job in self._jobs:
            job.result()

    def _queue_up(self):
        self._waiting.append(threading.Semaphore(0))
        return self._waiting[-1]


class Crowd(BareChat):
    """A club whose store and platform hand over before each call, and whose batch reads are torn."""

    def __init__(self, seed):
        self.club, self.chance = Club(seed=seed), random.Random(seed)
        self.letters, self.sent, self.taken = {}, [], []
        store = WatchedStore(self, self._stream)
        self.referee = Referee(replace(self.club.sandbox.world, store=store, chats={ROOM: self}))

    def get(self, keys):
        found = {}
        for key in self.chance.sample(sorted(keys), len(keys)):
            self.turns.hand_over()
            found |= self.club.store.get([key])
        return found

    def query(self, *where, **how):
        self.turns.hand_over()
        return self.club.store.query(*where, **how)

    def commit(self, writes):
        self.turns.hand_over()
        self.club.store.commit(writes)
        self.letters |= {letter.id: letter for letter in self.stored("letter") if hasattr(letter.effect, "to")}

    def send(self, post, memo):
        self.turns.hand_over()
        self.sent.append(post.id)

    def stored(self, kind):
        return [record_type(kind).from_item(item) for item in self.club.store.scan() if item.kind == kind]

    def rush(self):
        """A few commands, some delivered twice, against whatever alarms are due."""
        self.turns, sandbox = Turns(self.chance), self.club.sandbox
        sandbox.now += self.chance.choice([0, 0, 0, 1, HOUR, 3 * DAY])
        for _, key in self.club.store.due(sandbox.now):
            self.turns.add(partial(self.referee.ring, key))
        for _ in range(4):
            name, text, place = self._command()
            request = sandbox.room.request(name, f"/duel {text}", sandbox.world.entropy(8), place, pressed=False)
            for _ in range(self.chance.choice([1, 1, 2])):
                self.turns.add(partial(self._handle, request))
        self.turns.finish()

    def _stream(self, queue):
        for _ in range(self.chance.choice([1, 1, 1, 1, 2])):
            self.turns.add(partial(self.referee.deliver, queue))

    def _handle(self, request):
        outcome = self.referee.handle(request)
        if outcome.answer:
            self.taken.append(request.delivery)

    def _command(self):
        pick = self.chance.choice
        name, other = self.chance.sample(PLAYERS, 2)
        duel = pick([None, *(duel for duel in self.stored("duel") if not duel.ending)])
        if duel is None:
            return name, pick([f"challenge @{other} {pick(GAMES)}"] * 3 + ["away", "back", "back"]), HALL
        if duel.phase != "running":
            seat, verb = pick([(1, "accept"), (1, "accept"), (1, "ready"), (0, "ready"), (0, "cancel"), (0, "back")])
            return duel.seats[seat].name, verb, HALL
        game, state = game_and_state(duel)
        seat = pick(game.waiting(state))
        return duel.seats[seat].name, pick([game.spell(seat, pick(game.turn_moves(state, seat))), "yield"]), None

    def check(self):
        assert not self.club.sandbox.incidents
        assert not self.stored("letter")
        assert sorted(self.sent) == sorted(self.letters)
        assert len(set(self.taken)) == len(self.taken)
        latest = {}
        for letter in map(self.letters.get, self.sent):
            assert letter.order >= latest.get(letter.lane, 0)
            latest[letter.lane] = letter.order
        duels = self.stored("duel")
        unended = [duel for duel in duels if not duel.ending]
        pointers = [(player.id, duel) for player in self.stored("player") for duel in player.duels]
        assert sorted(pointers) == sorted((player, duel.id) for duel in unended for player in duel.players)
        busy = [(fighter.id, fighter.duel) for fighter in self.stored("fighter") if fighter.duel]
        assert sorted(busy) == sorted((seat.fighter, duel.id) for duel in unended if duel.seed for seat in duel.seats)
        assert all(duel.alarm and duel.alarm > self.club.now for duel in unended)
        won = [duel for duel in duels if duel.ending and duel.ending.winner is not None and duel.rated]
        wins = Counter({(row.game, row.player): row.wins for row in self.stored("standing")})
        assert wins == Counter((duel.game, duel.seats[duel.ending.winner].player) for duel in won)
        return len(won)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))])
def test_handlers_that_take_turns_keep_the_books_straight_and_send_everything_once(seed):
    crowd = Crowd(seed)
    crowd.club.say("maude", "tournament create round robin best_of=3")
    for name in PLAYERS:
        crowd.club.say(name, "tournament join")
    crowd.club.say("maude", "tournament start")
    for _ in range(20):
        crowd.rush()
        results = crowd.check()
    assert results
