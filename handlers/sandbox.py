"""The real service behind a chat room in this process, on a clock that can be moved."""

import secrets
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from adapters.chat.room import ROOM, Room, Shown
from engine.commands.installs import install_game
from engine.game_files import FileGame
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, league_of, likely_league
from engine.ports.chat import Attachment
from engine.ports.store import Key, Store
from engine.ports.world import Incident, World
from engine.referee import Referee
from engine.storage.records import Record
from engine.storage.transaction import Transaction, transact
from engine.storage.unit_of_work import UnitOfWork
from engine.text.people import Place
from handlers import wiring

HALL = Place(ROOM, ROOM, "hall")


class SandboxClock(Record):
    """Kept so that time does not run backwards when the store is opened again."""

    stored_as: ClassVar = "sandbox-clock"
    address: ClassVar = ("service", "sandbox-clock")

    at: int


class Sandbox:
    def __init__(
        self,
        store: Store,
        now: int,
        mods: Collection[str] = (),
        entropy: Callable[[int], str] = secrets.token_hex,
        public_url: str = "",
    ) -> None:
        kept = UnitOfWork(store).peek(SandboxClock, SandboxClock.key_of())
        self.now = max(now, kept.at if kept else 0)
        self.room = Room(mods)
        self.incidents: list[Incident] = []
        self._queues: deque[str] = deque()
        self._leagues = {likely_league(f"{ROOM}:{ROOM}")}
        watched, self._timers = wiring.in_process(store, self._queues.append)
        self.world = World(
            store=watched,
            timers=self._timers,
            chats={ROOM: self.room},
            clock=lambda: self.now,
            entropy=entropy,
            pause=lambda _: None,
            report=self.incidents.append,
            read_rows=wiring.read_rows,
            public_url=public_url,
            is_simulated=True,
        )
        self.referee = Referee(self.world)

    def say(
        self,
        name: str,
        text: str,
        place: Place | None = HALL,
        *,
        pressed: bool = False,
        unseen: bool = False,
        attachments: Sequence[Attachment] = (),
    ) -> list[Shown]:
        """What the referee shows in answer to one line. Without a place, the line is private.

        An `unseen` line is sent in its place but shown to nobody there, as a slash command is.
        """
        request = self.room.request(name, text, self.world.entropy(12), place, pressed=pressed, attachments=attachments)
        if request:
            self._leagues.add(likely_league(f"{ROOM}:{request.community}"))
            outcome = self.referee.handle(replace(request, private=request.private or unseen))
            if outcome.answer:
                self.room.shown.append(Shown(request.sender.id, outcome.answer, outcome.refused))
        return self._deliver()

    def league(self) -> LeagueContext:
        """For looking: it is never committed."""
        transaction = Transaction(self.world)
        return LeagueContext(transaction, league_of(transaction, f"{ROOM}:{ROOM}"))

    def add_game(self, game: type[FileGame]) -> None:
        """Or replace the league's game of that name."""

        def install(transaction: Transaction) -> None:
            settings = transaction.records.need(League, league_of(transaction, f"{ROOM}:{ROOM}").key)
            install_game(LeagueContext(transaction, settings), game)

        transact(self.world, install)

    def wait(self, seconds: int) -> list[Shown]:
        """Move the clock on, stopping at each moment when something falls due."""
        until, shown = self.now + seconds, []
        rung: set[tuple[int, Key]] = set()
        while due := next((due for due in self._due(until) if due not in rung), None):
            rung.add(due)
            self.now = max(self.now, due[0])
            self.referee.ring(due[1])
            shown += self._deliver()
        self.now = until
        transact(self.world, self._keep_clock)
        return shown

    def _due(self, until: int) -> Iterator[tuple[int, Key]]:
        """Only the room's own, so that a moved clock forfeits nobody else who shares the store."""
        return (due for due in self.world.store.due(until) if self._leagues & set(due[1].partition.split("#")))

    def _deliver(self) -> list[Shown]:
        while self._queues:
            self.referee.deliver(self._queues.popleft())
        self._timers.ringing(self.now)
        shown, self.room.shown = self.room.shown, []
        return [replace(one, at=self.now) for one in shown]

    def _keep_clock(self, transaction: Transaction) -> None:
        transaction.records.get_or_add(SandboxClock(at=self.now)).at = self.now
