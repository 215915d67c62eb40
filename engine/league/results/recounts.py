"""Counting a season's results again, after a mod has changed one of them or an opening record.

A recount starts from the players whom the change concerns, and spreads to everyone whom they have met. Each player's
results are entered, in the order of their numbers, into a `Draft` of their row. A result waits until it is the next
for all of its players, and a draft replaces the row once it holds every result that the row does. So a result that
lands meanwhile is counted again too, if it used a row that was still wrong.
"""

from contextlib import suppress
from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Duel
from engine.league.results import ratings
from engine.league.results.counting import RatedResult, rivalry_in
from engine.league.results.glicko import NEWCOMER
from engine.league.results.history import Appearance, PaidWins, history_from
from engine.league.results.seasons import closed_season
from engine.league.results.standings import IDLE_AFTER, OpeningRecord, Standing, open_season
from engine.ports.store import Key
from engine.storage.records import Record
from engine.text.messages import Line, joined, line, message
from engine.text.people import Place
from engine.text.refusals import Illegal
from engine.text.words import DAY

MOST_NAMED = 8
PAGE = 12
PAGES_A_STEP = 30
WRITES_A_STEP = 60
"""A step stops beyond this, which leaves room for the result of a fight of eight."""
TURNS_A_STEP = 200
"""Drafts that were read on either side of another step can wait for each other for ever. Only the commit shows that."""
MOST_IN_A_DAY = 200
"""How many of a player's duels from the previous season's last day are read, for the limit on paid wins."""

_COUNTED = (
    *("rating", "deviation", "volatility", "rated_at", "paid_in_groups"),
    *("wins", "losses", "draws", "forfeits", "unstarted", "voided", "streak"),
)


class Recount(Record):
    """A league has one at most, and its season cannot be closed until that is done."""

    stored_as: ClassVar = "recount"
    address: ClassVar = ("league#{league}", "recount")

    league: str
    asked: dict[str, list[str]] = {}
    """The players to start from, in each game that is still to be recounted."""
    game: str = ""
    unfinished: list[str] = []
    """The players in that game whose drafts are behind their rows. The last is worked on first."""
    named: list[str] = []
    """The first few whom it started from, whose ratings are told at the end."""
    tell: Place | None = None
    steps: int = 0
    """It makes each step and each request a write, so that one wakes the next and no two overlap."""

    def due(self) -> int:
        return 0


class Draft(Record):
    stored_as: ClassVar = "draft-standing"
    address: ClassVar = ("recount#{league}", "{player}")

    league: str
    player: str
    standing: Standing
    paid_in_duels: dict[str, list[int]] = {}
    """When they lately took points from each player, as each `Rivalry` had it then."""
    after: str = ""
    """Where in their history the search for their next result goes on."""
    has_started_over: bool = False
    """A history is in order of time, which a wrong clock can upset. So a failed search is made again from the top."""


class _StepIsFull(Exception):
    pass


def ask_for(league: LeagueContext, game: str, players: list[str], tell: Place | None) -> None:
    """If that game is being recounted already, it starts again."""
    open_season(league)  # or the season could close between this decision and its commit
    recount = league.records.get_or_add(Recount(league=league.id))
    recount.asked[game], recount.tell = list(dict.fromkeys([*recount.asked.get(game, []), *players])), tell
    recount.steps += 1
    if recount.game == game:
        recount.unfinished = []


def check_none_under_way(league: LeagueContext) -> None:
    if league.records.get(Recount, Recount.key_of(league=league.id)):
        raise Illegal("A table is being recounted after a correction. Try again once I have announced that it is done.")


def wake_recount(league: LeagueContext, recount: Recount) -> None:
    recount.steps += 1
    if recount.unfinished:
        _Step(league, recount).take()
    elif drafts := league.records.query(Draft, Draft.key_of(league=league.id, player=""), limit=WRITES_A_STEP):
        for draft in drafts:
            league.records.remove(draft.key)
    elif recount.asked:
        recount.game = next(iter(recount.asked))
        recount.unfinished = list(recount.asked[recount.game])
        recount.named = recount.unfinished[:MOST_NAMED]
    else:
        league.records.remove(recount.key)
        told = line("The recount is done, and `standings {game}` is up to date.", game=recount.game)
        league.announce(message(told, *_ratings_now(league, recount)), recount.tell)


def _ratings_now(league: LeagueContext, recount: Recount) -> list[Line]:
    table = {"league": league.id, "game": recount.game, "season": league.settings.season}
    rows = league.records.peek_all(Standing, (Standing.key_of(**table, player=player) for player in recount.named))
    rated = [
        line("{name} {now}", name=league.player(row.player).shown, now=ratings.rating_text(row.strength(league.now)))
        for row in rows
        if league.settings.ranking.shows_ratings
    ]
    return [line("Ratings now: {rated}", rated=joined(rated, " · "))] if rated else []


class _Step:
    def __init__(self, league: LeagueContext, recount: Recount) -> None:
        self._league, self._records, self._recount = league, league.records, recount
        self._table = (recount.game, league.settings.season)
        previous = closed_season(league, league.settings.season - 1)
        self._since = previous.closed_at - DAY if previous else 0
        self._pages_read = 0
        self._found: dict[str, Appearance] = {}

    def take(self) -> None:
        unfinished = self._recount.unfinished
        with suppress(_StepIsFull):
            for _ in range(TURNS_A_STEP):
                if not unfinished or self._records.size() >= WRITES_A_STEP:
                    break
                if entry := self._next_result(unfinished[-1]):
                    self._enter_or_wait(self._duel(entry))
                else:
                    self._replace_row(unfinished.pop())
        if not unfinished:
            del self._recount.asked[self._recount.game]

    def _enter_or_wait(self, duel: Duel) -> None:
        unfinished, entries = self._recount.unfinished, []
        self._records.load(key for player in duel.players for key in self._keys(player))
        for player in duel.players:
            if (entry := self._next_result(player)) is None:
                raise LookupError(f"duel {duel.id} is missing from a player's history")
            if entry.duel != duel.id:
                unfinished[:] = [*(other for other in unfinished if other != player), player]
                return
            entries.append(entry)
        unfinished[:0] = [player for player in duel.players if player not in unfinished]
        self._enter(duel, entries)

    def _enter(self, duel: Duel, entries: list[Appearance]) -> None:
        drafts, at = [self._draft(player) for player in duel.players], duel.require_ending().at
        paid: PaidWins = {draft.player: draft.paid_in_duels for draft in drafts}
        RatedResult(duel, entries, [draft.standing for draft in drafts], paid).enter()
        for draft, entry in zip(drafts, entries, strict=True):
            draft.after, draft.has_started_over = entry.key.name, False
            lately = {other: ratings.within_a_day(times, at - DAY) for other, times in draft.paid_in_duels.items()}
            draft.paid_in_duels = {other: times for other, times in lately.items() if times}
            del self._found[draft.player]
        if not duel.is_group and at > self._league.now - DAY:
            rivalry_in(self._league, duel).take_paid_wins(paid)

    def _next_result(self, player: str) -> Appearance | None:
        """A number that is nowhere in the history belonged to a result that is now void."""
        draft, row = self._draft(player), self._row(player)
        while player not in self._found and row and draft.standing.last_number < row.last_number:
            page, wanted = self._page(player, draft.after, PAGE), (*self._table, draft.standing.last_number + 1)
            if found := [one for one in page if (one.game, one.season, one.number) == wanted]:
                self._found[player] = found[0]
            elif len(page) == PAGE:
                draft.after = page[-1].key.name
            else:
                draft.standing.voided += draft.has_started_over
                draft.after, draft.has_started_over = "", not draft.has_started_over
        return self._found.get(player)

    def _page(self, player: str, after: str, limit: int) -> list[Appearance]:
        if self._pages_read == PAGES_A_STEP:
            raise _StepIsFull
        self._pages_read += 1
        return history_from(self._league, player, self._since, after=after, limit=limit)

    def _replace_row(self, player: str) -> None:
        draft, row = self._draft(player), self._records.get(Standing, self._keys(player)[0])
        if row and (draft.standing.played or row.opening != OpeningRecord()):
            for field in _COUNTED:
                setattr(row, field, getattr(draft.standing, field))
            row.last_played_at = draft.standing.last_played_at or row.last_played_at
            row.presence = "active" if row.last_played_at + IDLE_AFTER > self._league.now else "idle"
        elif row:
            self._records.remove(row.key)
            self._records.remove(draft.key)

    def _draft(self, player: str) -> Draft:
        """Until it holds a result it follows the opening record, which a claim can bring in at any moment."""
        league, (game, season) = self._league, self._table
        draft = self._records.peek(Draft, self._keys(player)[1])
        if draft is None:
            blank = Standing(league=league.id, player=player, game=game, season=season)
            paid = self._paid_last_season(player)
            draft = self._records.add(Draft(league=league.id, player=player, standing=blank, paid_in_duels=paid))
        if not draft.standing.played and (row := self._row(player)):
            draft.standing.rating = float(row.opening.rating or NEWCOMER.rating)
            draft.standing.last_played_at = row.opened_at
        return draft

    def _paid_last_season(self, player: str) -> dict[str, list[int]]:
        """The daily limit looks back past a season's start. The first release marked no win as paid."""
        game, season = self._table
        page = self._page(player, "", MOST_IN_A_DAY) if self._since else []
        wins = [one for one in page if one.game == game and one.season < season and one.outcome == "won"]
        gains = [win for win in wins if not win.place and (win.is_paid or win.change > 0)]
        drawn = {duel.id for duel in self._league.duels(win.duel for win in gains) if duel.kind == TOURNAMENT}
        paid: dict[str, list[int]] = {}
        for win in (win for win in gains if win.duel not in drawn):
            paid.setdefault(win.opponent, []).append(win.at)
        return paid

    def _row(self, player: str) -> Standing | None:
        return self._records.peek(Standing, self._keys(player)[0])

    def _duel(self, entry: Appearance) -> Duel:
        (duel,) = self._league.duels([entry.duel])
        return duel

    def _keys(self, player: str) -> tuple[Key, Key]:
        """Those of their row and their draft."""
        league, (game, season) = self._league.id, self._table
        row = Standing.key_of(league=league, game=game, season=season, player=player)
        return row, Draft.key_of(league=league, player=player)
