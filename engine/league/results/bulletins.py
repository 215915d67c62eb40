"""One scheduled round of posts: for each game in which something happened, its table, movers and results.

It goes in steps. First it walks back through the period's duels, and then it takes one game at a time.
"""

from typing import ClassVar

from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, ended_duels
from engine.league.results.table_layout import posted
from engine.league.results.tables import Row, extract
from engine.storage.records import Record
from engine.text.messages import Line, Time, joined, line, message
from engine.text.people import Place
from engine.text.words import counted

INDEX_LAG = 5
"""Seconds. A result that is newer may not be listed yet, so it is left for the next post."""
DUELS_A_STEP = 50
ROWS_WATCHED = 50
ROWS_SHOWN = 10
MOVERS_SHOWN = 3
RESULTS_SHOWN = 8


class Results(Struct):
    count: int = 0
    latest: list[str] = []


class Bulletin(Record):
    stored_as: ClassVar = "bulletin"
    address: ClassVar = ("league#{league}", "bulletin#{id}")

    league: str
    id: str
    since: int
    until: int
    games: list[str]
    """Those that are still to be dealt with."""
    place: Place | None = None
    next_at: int | None = None
    """When the next one comes. Without it, this one posts nothing, and only notes how the tables stand."""
    before: str = ""
    """How far back the walk has come, while it lasts."""
    results: dict[str, Results] = {}

    def due(self) -> int:
        return self.until


class NotedTable(Record):
    """The top of a game's table at the last bulletin, by player id. It holds no names."""

    stored_as: ClassVar = "noted-table"
    address: ClassVar = ("league#{league}", "noted-table#{game}")

    league: str
    game: str
    season: int = 0
    ranks: dict[str, int] = {}
    records: dict[str, str] = {}


def wake_bulletin(league: LeagueContext, bulletin: Bulletin) -> None:
    if bulletin.before:
        _walk_back(league, bulletin)
        return
    _report(league, bulletin, bulletin.games.pop(0))
    if not bulletin.games:
        league.records.remove(bulletin.key)


def _walk_back(league: LeagueContext, bulletin: Bulletin) -> None:
    listed = league.records.listed(ended_duels(league.id), after=bulletin.before, limit=DUELS_A_STEP, backwards=True)
    keys = [key for order, key in listed if order > f"{bulletin.since + 1:012d}"]
    for duel in league.records.peek_all(Duel, keys):
        if duel.has_result and not duel.is_against_self:
            results = bulletin.results.setdefault(duel.game, Results())
            results.count, results.latest = results.count + 1, [*results.latest, duel.id][:RESULTS_SHOWN]
    bulletin.before = listed[-1][0] if len(keys) == DUELS_A_STEP else ""


def _report(league: LeagueContext, bulletin: Bulletin, game: str) -> None:
    season, blank = league.settings.season, NotedTable(league=league.id, game=game)
    rows, results = extract(league, game, season, count=ROWS_WATCHED).rows, bulletin.results.get(game)
    stored = league.records.get(NotedTable, blank.key)
    noted = stored if stored and stored.season == season else blank
    if bulletin.next_at and (results or any(_has_news(row, noted, bulletin) for row in rows)):
        news = message(
            line("*{game} standings*, season {season}", game=league.title(game), season=season),
            *(posted(league, rows[:ROWS_SHOWN]) if rows else [line("Nobody is on the table yet.")]),
            *_movers(rows, noted.ranks),
            *(_results(league, results, bulletin.since + INDEX_LAG) if results else []),
            line("The next post is due on {at}.", at=Time(bulletin.next_at)),
        )
        place = bulletin.place
        league.announce(news, place if place and league.settings.includes(place) else None)
    elif bulletin.next_at or not (rows or stored):
        return
    ranks = {row.player.id: row.rank for row in rows if row.rank}
    records = {row.player.id: row.record_text for row in rows}
    league.records.add(NotedTable(league=league.id, game=game, season=season, ranks=ranks, records=records))


def _has_news(row: Row, noted: NotedTable, bulletin: Bulletin) -> bool:
    """Such as a reversal or a no-show, which the walk does not find. Someone's going idle is no news."""
    record = noted.records.get(row.player.id)
    return record != row.record_text if record else bulletin.since < row.standing.last_played_at <= bulletin.until


def _movers(rows: list[Row], old: dict[str, int]) -> list[Line]:
    """Those who moved furthest each way, and the best of those who had no place."""
    ranks = {row.player.id: row.rank for row in rows if row.rank}
    names = {row.player.id: row.player.shown for row in rows}
    gains = {player: old[player] - rank for player, rank in ranks.items() if player in old}
    furthest = sorted(gains, key=lambda player: -abs(gains[player]))
    kinds = {
        "Rose": [player for player in furthest if gains[player] > 0],
        "Fell": [player for player in furthest if gains[player] < 0],
        "New": [player for player in ranks if old and player not in old],
    }

    def told(player: str) -> Line:
        way = f"from {old[player]} to" if player in old else "at"
        return line("{name} {way} {rank}", name=names[player], way=way, rank=ranks[player])

    return [
        line("*{kind}:* {players}.", kind=kind, players=joined(map(told, players[:MOVERS_SHOWN])))
        for kind, players in kinds.items()
        if players
    ]


def _results(league: LeagueContext, results: Results, since: int) -> list[Line]:
    some = f", of which the latest {RESULTS_SHOWN} are" if results.count > RESULTS_SHOWN else ""
    lead = line("*{count}* since {at}{some}:", count=counted(results.count, "result"), at=Time(since), some=some)
    return [lead, *(line("{id} · {told}", id=duel.id, told=_result(duel)) for duel in league.duels(results.latest))]


def _result(duel: Duel) -> Line:
    if duel.is_group:
        return (
            line("{names} won a group fight", names=duel.named(duel.winners))
            if duel.winners
            else line("a drawn group fight")
        )
    first, second = (duel.winners, duel.losers) if duel.winners else duel.sides
    verb = "beat" if duel.winners else "drew with"
    return line("{first} {verb} {second}", first=duel.named(first), verb=verb, second=duel.named(second))
