"""Each player's record in a game and season, and their history of duels."""

from typing import ClassVar, Literal

from engine.games.parts import SEATS
from engine.league.duels import Duel
from engine.league.scene import Scene
from engine.messages import Line
from engine.ports.store import Listing
from engine.records import Record

Outcome = Literal["won", "lost", "drew"]

_CEILING = 999_999


class Standing(Record):
    stored_as: ClassVar = "standing"
    address: ClassVar = ("player#{league}#{player}", "standing#{game}#{season}")

    league: str
    player: str
    game: str
    season: int
    rating: float = 1500.0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    forfeits: int = 0
    """The losses that were on time."""
    last_played_at: int = 0

    def listing(self) -> Listing | None:
        order = f"{_CEILING - self.wins:06d}#{self.losses:06d}#{_CEILING - self.draws:06d}#{self.player}"
        return Listing(standings_list(self.league, self.game, self.season), order)


class Appearance(Record):
    """One finished duel in one player's history."""

    stored_as: ClassVar = "appearance"
    address: ClassVar = ("player#{league}#{player}", "played#{at:012d}#{duel}")

    league: str
    player: str
    at: int
    duel: str
    game: str
    opponent: str
    outcome: Outcome
    rated: bool


def standings_list(league: str, game: str, season: int) -> str:
    return f"standings#{league}#{game}#{season}"


def count(scene: Scene, duel: Duel) -> list[Line]:
    """Enter a result in both players' histories and, if it is rated, in the standings."""
    ending = duel.ending
    assert ending
    for seat in SEATS[: len(duel.players)]:
        outcome: Outcome = "drew" if ending.winner is None else "won" if ending.winner == seat else "lost"
        player, opponent = duel.seats[seat].player, duel.seats[1 - seat].player
        scene.books.add(
            Appearance(
                league=scene.id,
                player=player,
                at=ending.at,
                duel=duel.id,
                game=duel.game,
                opponent=opponent,
                outcome=outcome,
                rated=duel.rated,
            )
        )
        if duel.rated:
            blank = Standing(league=scene.id, player=player, game=duel.game, season=scene.league.season)
            standing = scene.books.get_or_add(blank)
            standing.wins += outcome == "won"
            standing.losses += outcome == "lost"
            standing.draws += outcome == "drew"
            standing.forfeits += outcome == "lost" and ending.reason == "timeout"
            standing.last_played_at = ending.at
    return []
