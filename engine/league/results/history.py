"""What outlasts a season: each player's finished duels, and each pair's head-to-head."""

from typing import ClassVar, Literal, Self

from engine.league.model.context import LeagueContext
from engine.ports.store import Key
from engine.storage.records import Record

PlayerResult = Literal["won", "lost", "forfeited", "drew"]


class Appearance(Record):
    """One finished duel in one player's history."""

    stored_as: ClassVar = "appearance"
    address: ClassVar = ("player#{league}#{player}", "played#{at:012d}#{season:04d}#{number:06d}#{duel}")

    league: str
    player: str
    at: int
    duel: str
    game: str
    season: int
    opponent: str
    """In a group fight, the best placed of them."""
    outcome: PlayerResult
    place: int = 0
    """In a group fight, how their side was placed among its `sides`."""
    sides: int = 0
    number: int = 0
    """Which of their rated duels of the game and season it was, from 1. It orders those of one second."""
    rating: int | None = None
    """Their rating after it, if it was rated."""
    change: int = 0

    @property
    def placing(self) -> str:
        """Such as “2nd of 4 sides”, or nothing in a duel for two."""
        suffix = {1: "st", 2: "nd", 3: "rd"}.get(self.place, "th")
        return f"{self.place}{suffix} of {self.sides} sides" if self.place else ""


class Rivalry(Record):
    """Two players' rated duels of one game. `first` is the lesser id, so that they share one record."""

    stored_as: ClassVar = "rivalry"
    address: ClassVar = ("player#{league}#{first}", "rivalry#{game}#{second}")

    league: str
    game: str
    first: str
    second: str
    wins: dict[str, int] = {}
    draws: int = 0
    paid_at: dict[str, list[int]] = {}
    """When each had their last few wins that moved the ratings."""

    @classmethod
    def between(cls, league: str, game: str, *players: str) -> Self:
        first, second = sorted(players)
        return cls(league=league, game=game, first=first, second=second)

    def enter(self, winner: str | None) -> None:
        if winner is None:
            self.draws += 1
        else:
            self.wins[winner] = self.wins.get(winner, 0) + 1


def appearances(
    league: LeagueContext, player: str, *, limit: int, before: Appearance | None = None
) -> list[Appearance]:
    """Newest first. The last of one page is the `before` of the next."""
    prefix = Key(Appearance.address[0].format(league=league.id, player=player), "played#")
    after = before.key.name if before else ""
    return league.records.query(Appearance, prefix, after=after, limit=limit, backwards=True)
