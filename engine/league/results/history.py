"""What outlasts a season: each player's finished duels, and each pair's head-to-head."""

from itertools import permutations
from typing import ClassVar, Literal, Self

from engine.league.model.context import LeagueContext
from engine.ports.store import Key
from engine.storage.records import Record
from engine.text.words import ordinal

PlayerResult = Literal["won", "lost", "forfeited", "drew"]
PaidWins = dict[str, dict[str, list[int]]]
"""By winner and loser, when one lately took points from the other in a duel for two."""

_TOLD: dict[PlayerResult, str] = {"won": "beat", "lost": "lost to", "forfeited": "forfeited to", "drew": "drew with"}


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
    is_paid: bool = False
    """Whether it was a win that counted toward the daily limit."""

    @property
    def placing(self) -> str:
        """Such as “2nd of 4 sides”, or nothing in a duel for two."""
        return f"{ordinal(self.place)} of {self.sides} sides" if self.place else ""

    @property
    def has_one_opponent(self) -> bool:
        return self.opponent != self.player and not self.place

    @property
    def told(self) -> str:
        """What the player did. If it `has_one_opponent`, their name follows."""
        if self.has_one_opponent:
            return _TOLD[self.outcome]
        return f"{self.outcome} a group fight, {self.placing}" if self.place else "played both sides"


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

    @property
    def paid_wins(self) -> PaidWins:
        return {one: {other: self.paid_at.get(one, [])} for one, other in permutations((self.first, self.second))}

    def take_paid_wins(self, paid: PaidWins) -> None:
        pairs = permutations((self.first, self.second))
        self.paid_at = {one: times for one, other in pairs if (times := paid[one].get(other))}

    def enter(self, winner: str | None, count: int = 1) -> None:
        if winner is None:
            self.draws += count
        elif wins := self.wins.pop(winner, 0) + count:
            self.wins[winner] = wins


def appearances(league: LeagueContext, player: str, *, limit: int) -> list[Appearance]:
    """Newest first."""
    return league.records.query(Appearance, _prefix(league, player), limit=limit, backwards=True)


def history_until(league: LeagueContext, player: str, at: int, *, limit: int) -> list[Appearance]:
    """Newest first, from just before that time."""
    prefix = _prefix(league, player)
    return league.records.query(Appearance, prefix, after=f"{prefix.name}{at:012d}", limit=limit, backwards=True)


def history_from(league: LeagueContext, player: str, at: int, *, after: str = "", limit: int) -> list[Appearance]:
    """Oldest first, from that time on, or else from beyond the named key."""
    prefix = _prefix(league, player)
    return league.records.query(Appearance, prefix, after=after or f"{prefix.name}{at:012d}", limit=limit)


def appearance_in(league: LeagueContext, player: str, duel: str, at: int) -> Appearance:
    after = ""
    while page := history_from(league, player, at, after=after, limit=50):
        if found := [one for one in page if one.duel == duel]:
            return found[0]
        after = page[-1].key.name
    raise LookupError(f"duel {duel} is missing from a player's history")


def _prefix(league: LeagueContext, player: str) -> Key:
    return Key(Appearance.address[0].format(league=league.id, player=player), "played#")
