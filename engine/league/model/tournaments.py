"""A tournament, its matches, and the league's calendar of them."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

from engine.brackets.formats import FORMATS, KNOCKOUT, MOST_ENTRANTS, Format
from engine.brackets.scores import MatchResult, Pair
from engine.brackets.series import Series, SeriesEntry, series_of
from engine.brackets.swiss import MOST_ROUNDS
from engine.league.model.fixtures import Fixture
from engine.league.model.names import Named
from engine.ports.store import Key
from engine.storage.records import Record
from engine.storage.unit_of_work import UnitOfWork
from engine.text.people import Place

MOST_OPEN = 5
"""In one league. A result wakes every duel that is queued for either player, within its own transaction."""
MOST_MATCHES = MOST_ENTRANTS // 2 * MOST_ROUNDS

Exit = Literal["withdrew", "disqualified", "banned", "erased"]


class Calendar(Record):
    """It changes only when a tournament is created or ends."""

    stored_as: ClassVar = "calendar"
    address: ClassVar = ("league#{league}", "calendar")

    league: str
    count: int = 0
    open: list[str] = []


class Entrant(Struct, omit_defaults=True):
    player: str
    fighter: str
    """Empty for one who joined without a fighter."""
    out: Exit | None = None


class Tournament(Named, kw_only=True):
    """It holds no result, so that no result has to write to it."""

    stored_as: ClassVar = "tournament"
    address: ClassVar = ("tournament#{league}#{id}", "tournament")
    name_fields: ClassVar = ("name", "prize_items")

    league: str
    id: str
    name: str = ""
    game: str
    format: str
    best_of: int = 1
    clock: int
    rated: bool = True
    place: Place
    created_at: int
    starts_at: int | None = None
    """When it is to start by itself."""
    prize_gold: int = 0
    prize_items: list[str] = []
    paid_to: int | None = None
    """The seed who has had the prize."""
    phase: Literal["open", "running", "finished", "cancelled"] = "open"
    entrants: list[Entrant] = []
    """In order of joining, and from the start, in order of seed."""
    barred: list[str] = []
    """The players who were disqualified before the start."""
    rounds: int = 0
    """How many are planned. Until the start, 0 leaves that to the format."""
    round: int = 0
    undealt: list[Pair] = []
    """The pairs of this round that have no match yet."""
    withdrawn: list[int] = []
    """The numbers of this round's matches that rested on a reversed result, and are still to be taken down."""
    winner: int | None = None
    wake_at: int | None = None
    nudges: int = 0

    def due(self) -> int | None:
        return self.starts_at if self.phase == "open" else self.wake_at

    def nudge(self, now: int) -> None:
        """Have it woken. The count makes this a write, so a step that is under way must look again."""
        self.wake_at, self.nudges = now, self.nudges + 1

    @property
    def system(self) -> Format:
        return FORMATS[self.format]

    @property
    def is_knockout(self) -> bool:
        return self.format == KNOCKOUT

    @property
    def is_over(self) -> bool:
        return self.phase in ("finished", "cancelled")

    @property
    def has_ended_early(self) -> bool:
        return self.phase == "finished" and self.round < self.rounds

    @property
    def out(self) -> set[int]:
        """The seeds that have left or been removed, which is not the same as having lost."""
        return {seed for seed, entrant in enumerate(self.entrants, start=1) if entrant.out}

    def entrant(self, seed: int) -> Entrant:
        return self.entrants[seed - 1]

    def seed_of(self, player: str) -> int | None:
        return next((seed for seed, entrant in enumerate(self.entrants, start=1) if entrant.player == player), None)

    def has_in(self, player: str) -> bool:
        return any(entrant.player == player and not entrant.out for entrant in self.entrants)

    def series(self, match: "Match") -> Series:
        return series_of(match.outcomes, self.best_of, needs_winner=self.is_knockout)


class Match(Record, kw_only=True):
    stored_as: ClassVar = "match"
    address: ClassVar = ("tournament#{league}#{tournament}", "match#{round:02d}#{number:03d}")

    league: str
    tournament: str
    round: int
    number: int
    """Counts from 0. In a knockout, the winner goes on to match `number // 2`."""
    pair: Pair
    duels: list[str] = []
    outcomes: list[SeriesEntry] = []
    """One for each duel that has ended, short of a forfeit of the whole match."""
    decided_by: Literal["play", "forfeit", "bye", "cancellation"] | None = None
    winner: int | None = None
    out: list[int] = []
    """Those of the pair who have left the tournament, as it has been told."""
    is_called_off: bool = False
    wake_at: int | None = None

    def due(self) -> int | None:
        return self.wake_at

    @property
    def result(self) -> MatchResult:
        return MatchResult(self.pair, self.winner)

    def is_won_by(self, seed: int) -> bool:
        """When both are out, one keeps the winner's place in the bracket, but has not won."""
        return seed == self.winner and not (self.decided_by == "forfeit" and seed in self.out)

    @property
    def open_duel(self) -> str | None:
        return self.duels[-1] if not self.decided_by and len(self.duels) > len(self.outcomes) else None


def calendar_key(league: str) -> Key:
    return Calendar.key_of(league=league)


def tournament_key(league: str, tournament: str) -> Key:
    return Tournament.key_of(league=league, id=tournament)


def match_key(league: str, fixture: Fixture) -> Key:
    return Match.key_of(league=league, tournament=fixture.tournament, round=fixture.round, number=fixture.match)


def tournament_of(records: UnitOfWork, match: Match) -> Tournament:
    """A peek, so that matches never contend for it. Whatever changes in it that they need to know is told to them."""
    tournament = records.peek(Tournament, tournament_key(match.league, match.tournament))
    assert tournament
    return tournament


def open_tournaments(records: UnitOfWork, league: str) -> list[Tournament]:
    calendar = records.peek(Calendar, calendar_key(league))
    return tournaments_of(records, league, calendar.open if calendar else [])


def listed_ids(records: UnitOfWork, league: str) -> list[str]:
    """Those under way and then the rest, each newest first."""
    calendar = records.peek(Calendar, calendar_key(league)) or Calendar(league=league)
    return [*dict.fromkeys([*reversed(calendar.open), *(f"t{number}" for number in range(calendar.count, 0, -1))])]


def tournaments_of(records: UnitOfWork, league: str, ids: Iterable[str]) -> list[Tournament]:
    return records.peek_all(Tournament, (tournament_key(league, each) for each in ids))


def round_of(records: UnitOfWork, match: Match) -> list[Match]:
    return records.query(Match, Key(match.key.partition, f"match#{match.round:02d}#"), limit=MOST_MATCHES)


def every_round(records: UnitOfWork, tournament: Tournament) -> list[list[Match]]:
    matches = records.query(Match, Key(tournament.key.partition, "match#"), limit=MOST_MATCHES)
    return [[match for match in matches if match.round == number] for number in range(1, tournament.round + 1)]
