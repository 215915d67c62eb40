"""Each player's rating and record in a game and season, and how a result enters them."""

from typing import ClassVar, Literal

from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Duel, Ending, Status
from engine.league.model.leagues import League
from engine.league.results import ratings
from engine.league.results.glicko import NEWCOMER, Strength
from engine.league.results.history import Appearance, PlayerResult, Rivalry
from engine.ports.store import Key, Listing
from engine.storage.records import Record
from engine.text.messages import Line, Time, joined, line
from engine.text.words import DAY

IDLE_AFTER = 90 * DAY
IDLE = "idle"
"""It starts an idle player's place in the listing, and sorts after the digits that start everyone else's."""

_CEILING = 999_999
_SCORES: dict[PlayerResult, float] = {"won": 1, "drew": 0.5, "lost": 0, "forfeited": 0}


class OpeningRecord(Struct, frozen=True, omit_defaults=True):
    """What a player brought from a spreadsheet. It is kept apart from the counted results, which duels bear out."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    rating: int | None = None

    @property
    def text(self) -> str:
        return f"{self.wins}-{self.losses}-{self.draws}" + (f", rated {self.rating}" if self.rating else "")


class Standing(Record):
    """A table's rows share a partition, so that its champion can be found without the index."""

    stored_as: ClassVar = "standing"
    address: ClassVar = ("standings#{league}#{game}#{season}", "standing#{player}")
    punctual: ClassVar = False

    league: str
    player: str
    game: str
    season: int
    rating: float = NEWCOMER.rating
    deviation: float = NEWCOMER.deviation
    volatility: float = NEWCOMER.volatility
    rated_at: int = 0
    """When those three last changed."""
    wins: int = 0
    losses: int = 0
    draws: int = 0
    forfeits: int = 0
    """The losses that were on time, or by not turning up."""
    streak: int = 0
    """Wins in a row, or if negative, losses."""
    last_played_at: int = 0
    presence: Literal["active", "idle", "final"] = "active"
    """`final` is a row that was on the table when its season closed, and so stays there."""
    opening: OpeningRecord = OpeningRecord()

    def due(self) -> int | None:
        return self.last_played_at + IDLE_AFTER if self.presence == "active" else None

    def listing(self) -> Listing:
        return Listing(self.key.partition, f"{self.merit}#{self.player}")

    @property
    def merit(self) -> str:
        """It sorts the best first, and is the same for players who share a rank."""
        wins, losses, _ = self.totals
        record = f"{_CEILING - round(self.rating):07d}#{max(_CEILING - wins, 0):06d}#{losses:06d}"
        return f"{IDLE}#{record}" if self.is_idle else record

    @property
    def totals(self) -> tuple[int, int, int]:
        """Wins, losses and draws, with the opening record."""
        return self.wins + self.opening.wins, self.losses + self.opening.losses, self.draws + self.opening.draws

    @property
    def is_idle(self) -> bool:
        return self.presence == "idle"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    def strength(self, at: int) -> Strength:
        return ratings.aged(Strength(self.rating, self.deviation, self.volatility), at - self.rated_at)


def table_prefix(league: str, game: str, season: int) -> Key:
    """Where a table's rows are stored. Its partition also names their list in the index."""
    return Standing.key_of(league=league, game=game, season=season, player="")


def open_season(league: LeagueContext) -> int:
    """The season, which must still be open at the commit. So nothing enters a table after its close."""
    return league.records.need(League, league.settings.key).season


def go_idle(league: LeagueContext, standing: Standing) -> None:
    standing.presence = "idle" if standing.season == open_season(league) else "final"


def bring_in(league: LeagueContext, player: str, game: str, record: OpeningRecord, last_played_at: int) -> Line:
    """A player's rows add up. The first rating is where theirs starts, unless they have a result here already."""
    blank = Standing(league=league.id, player=player, game=game, season=open_season(league))
    standing = league.records.get_or_add(blank)
    old = standing.opening
    rating = old.rating or (None if standing.played else record.rating)
    wins, losses, draws = old.wins + record.wins, old.losses + record.losses, old.draws + record.draws
    standing.opening = OpeningRecord(wins, losses, draws, rating)
    if not standing.played:
        standing.rating = float(rating or standing.rating)
        standing.last_played_at = max(standing.last_played_at, last_played_at or league.now)
        standing.presence = "active" if standing.last_played_at + IDLE_AFTER > league.now else "idle"
    return line("Opening record: {record}.", record=standing.opening.text)


def count(league: LeagueContext, duel: Duel) -> list[Line]:
    """Enter a result in both players' histories and, if it is rated, in the standings."""
    ending = duel.require_ending()
    entries = [_appearance(league, duel, ending, seat) for seat in range(len(duel.players))]
    told = [_enter_rated(league, duel, ending, entries)] if duel.rated else []
    for entry in entries:
        league.records.add(entry)
    return told


def _appearance(league: LeagueContext, duel: Duel, ending: Ending, seat: int) -> Appearance:
    loss: PlayerResult = "forfeited" if ending.reason == "timeout" or duel.status is Status.WALKOVER else "lost"
    (opponent,) = duel.opponents(seat)
    return Appearance(
        league=league.id,
        player=duel.seats[seat].player,
        at=ending.at,
        duel=duel.id,
        game=duel.game,
        season=league.settings.season,
        opponent=duel.seats[opponent].player,
        outcome="won" if seat in duel.winners else loss if seat in duel.losers else "drew",
    )


def _enter_rated(league: LeagueContext, duel: Duel, ending: Ending, entries: list[Appearance]) -> Line:
    records, season = league.records, open_season(league)
    rivalry = Rivalry.between(league.id, duel.game, *duel.players)
    blanks = [Standing(league=league.id, player=player, game=duel.game, season=season) for player in duel.players]
    records.load(record.key for record in (rivalry, *blanks))
    rivalry, standings = records.get_or_add(rivalry), [records.get_or_add(blank) for blank in blanks]
    told = _why_no_rating_moves(duel, ending, rivalry) or _rate(duel, standings, entries)
    rivalry.enter(None if ending.winner is None else duel.seats[ending.winner].player)
    for standing, entry in zip(standings, entries, strict=True):
        _tally(standing, entry.outcome)
        turned_up = duel.has_started or entry.outcome != "forfeited"
        if turned_up or not standing.last_played_at:
            standing.last_played_at, standing.presence = ending.at, "active"
        entry.number, entry.rating = standing.played, round(standing.rating)
    return told


def _why_no_rating_moves(duel: Duel, ending: Ending, rivalry: Rivalry) -> Line | None:
    """A tournament duel is outside the daily limit, since its players do not choose to meet."""
    if not duel.has_started:
        return line("Ratings are unchanged, since the duel never started.")
    if ending.winner is None or duel.kind == TOURNAMENT:
        return None
    winner, loser = (duel.seats[seat] for seat in (*duel.winners, *duel.losers))
    if ratings.claim_pay(rivalry, winner.player, ending.at):
        return None
    return line(
        "Ratings are unchanged: only {count} wins a day over the same opponent pay. "
        "For {winner}, beating {loser} pays again from {at}.",
        count=ratings.PAID_WINS_A_DAY,
        winner=winner.shown,
        loser=loser.shown,
        at=Time(rivalry.paid_at[winner.player][0] + DAY),
    )


def _rate(duel: Duel, standings: list[Standing], entries: list[Appearance]) -> Line:
    before = [standing.strength(entries[0].at) for standing in standings]
    after = [
        ratings.after_duel(before[seat], before[opponent], _SCORES[entries[seat].outcome])
        for seat in duel.seat_numbers
        for opponent in duel.opponents(seat)
    ]
    changes = []
    for seat, standing, entry, new in zip(duel.seats, standings, entries, after, strict=True):
        old = round(standing.rating)
        standing.rating, standing.deviation, standing.volatility = new
        standing.rated_at, entry.change = entry.at, round(new.rating) - old
        changes.append(line("{name} {old} → {new}", name=seat.shown, old=old, new=ratings.rating_text(new)))
    note = " (? means uncertain)" if any(map(ratings.is_uncertain, after)) else ""
    return line("Ratings: {changes}{note}", changes=joined(changes, " · "), note=note)


def _tally(standing: Standing, outcome: PlayerResult) -> None:
    if outcome == "won":
        standing.wins += 1
        standing.streak = max(standing.streak, 0) + 1
    elif outcome == "drew":
        standing.draws += 1
        standing.streak = 0
    else:
        standing.losses += 1
        standing.forfeits += outcome == "forfeited"
        standing.streak = min(standing.streak, 0) - 1
