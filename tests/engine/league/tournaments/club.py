"""A vocabulary for tournaments by chat. Entrants are p1, p2, ..., which are also their seeds unless some are rated."""

from collections import deque

from adapters.store.sqlite import SqliteStore
from engine.league.model.tournaments import Tournament, every_round, tournament_key
from engine.league.tournaments.brackets import load_bracket
from engine.ports.store import Conflict
from engine.storage.unit_of_work import UnitOfWork
from handlers.sandbox import HALL
from tests.support.club import Club


class RacingStore(SqliteStore):
    """Before each commit the next rival runs, so all of them have loaded and decided before any has written."""

    def __init__(self):
        super().__init__(":memory:")
        self.rivals = deque()
        self.conflicts = 0

    def commit(self, writes):
        if self.rivals:
            self.rivals.popleft()()
        try:
            super().commit(writes)
        except Conflict:
            self.conflicts += 1
            raise

    def race(self, rivals):
        self.rivals.extend(rivals)
        while self.rivals:
            self.rivals.popleft()()


class TournamentClub(Club):
    def __init__(self, seed=0):
        super().__init__(RacingStore(), seed)
        self.id = "t1"

    def open(self, size, terms=""):
        self.say("maude", f"tournament create {terms}")
        for number in range(1, size + 1):
            self.say(f"p{number}", f"tournament join {self.id}")

    def begin(self, size, terms=""):
        self.open(size, terms)
        return self.say("maude", f"tournament start {self.id}")

    @property
    def tournament(self):
        return UnitOfWork(self.store).peek(Tournament, tournament_key(self.league, self.id))

    @property
    def bracket(self):
        return load_bracket(UnitOfWork(self.store), self.tournament)

    def open_duels(self):
        rounds = every_round(UnitOfWork(self.store), self.tournament)
        return [match.open_duel for matches in rounds for match in matches if match.open_duel]

    def duel_of(self, name):
        (duel,) = (duel for duel in self.open_duels() if name in [seat.name for seat in self.duel(duel).seats])
        return duel

    def lose(self, *names):
        """Each yields in turn. Returns what the last brought."""
        return [self.say(name, "yield") for name in names][-1]

    def show(self, name="zed", what=""):
        return self.say(name, f"tournament show {what}")

    def at_once(self, commands):
        """The commands race each other, and so does each wave of the steps that follow from them."""
        referee, room = self.sandbox.referee, self.sandbox.room
        requests = [
            room.request(name, f"/duel {text}", self.random.randbytes(9).hex(), HALL, pressed=False)
            for name, text in commands
        ]
        self.store.race(lambda request=request: referee.handle(request) for request in requests)
        while due := [key for _, key in self.store.due(self.now) if key.partition.startswith("tournament#")]:
            self.store.race(lambda key=key: referee.ring(key) for key in due)
        return self._heard(self.sandbox.say("zed", "(any chatter has the outbox delivered)"))
