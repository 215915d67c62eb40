"""A choice that a result leaves to its winner. It is put to them just after the result, and lapses on time."""

from typing import TypeVar

from engine.league.model.context import LeagueContext
from engine.storage.records import Record

MOST_LISTED = 20


class Choice(Record, kw_only=True):
    """It is kept under the winning player, so that a command without a duel's id finds it."""

    league: str
    winner: str
    duel: str
    deadline: int
    is_asked: bool = False

    def due(self) -> int:
        return self.deadline if self.is_asked else 0


C = TypeVar("C", bound=Choice)


def choices_of(league: LeagueContext, kind: type[C], winner: str, duel: str = "") -> list[C]:
    """A player's open choices, or only that of one duel. A deadline holds even if its alarm is late."""
    start = kind.key_of(league=league.id, winner=winner, duel=duel)
    found = league.records.peek_all(kind, [start]) if duel else league.records.query(kind, start, limit=MOST_LISTED)
    return [choice for choice in found if league.now < choice.deadline]
