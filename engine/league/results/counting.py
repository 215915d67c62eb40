"""How a result enters its players' histories and, if it is rated, the standings."""

from collections.abc import Sequence
from itertools import combinations, permutations

from engine.bouts.bout import AGREED
from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Duel, Ending, Status
from engine.league.results import ratings, weng_lin
from engine.league.results.glicko import Strength
from engine.league.results.history import Appearance, PaidWins, PlayerResult, Rivalry, appearance_in
from engine.league.results.standings import Standing, open_season, row_to_change
from engine.text.messages import Line, Time, joined, line
from engine.text.refusals import Illegal
from engine.text.words import DAY

_SCORES: dict[PlayerResult, float] = {"won": 1, "drew": 0.5, "lost": 0, "forfeited": 0}


def count(league: LeagueContext, duel: Duel) -> list[Line]:
    entries = [_appearance(league, duel, seat) for seat in range(len(duel.players))]
    told = _enter_rated(league, duel, entries) if duel.rated else []
    for entry in entries:
        league.records.add(entry)
    return told if league.settings.ranking.shows_ratings else []


def correct(league: LeagueContext, duel: Duel, ending: Ending) -> None:
    """Give a duel another ending, in its players' histories and head-to-head too. The table needs a recount."""
    entries = [appearance_in(league, player, duel.id, ending.at) for player in duel.players]
    if duel.rated and entries[0].season != open_season(league):
        raise Illegal("Duel {id} cannot be reversed: its season is closed.", id=duel.id)
    old_winner, duel.ending = _winner(duel), ending
    if duel.rated and not duel.is_group:
        rivalry = rivalry_in(league, duel)
        rivalry.enter(old_winner, -1)
        rivalry.enter(_winner(duel), int(duel.has_result))
        if ending.at in (paid := rivalry.paid_at.get(old_winner or "", [])):
            paid.remove(ending.at)
        if not (rivalry.draws or rivalry.wins):
            league.records.remove(rivalry.key)
    for seat, old in enumerate(entries):
        if duel.has_result:
            new = _appearance(league, duel, seat)
            old.opponent, old.outcome, old.place = new.opponent, new.outcome, new.place
        else:
            league.records.remove(old.key)


def rivalry_in(league: LeagueContext, duel: Duel) -> Rivalry:
    return league.records.get_or_add(Rivalry.between(league.id, duel.game, *duel.players))


def _winner(duel: Duel) -> str | None:
    return next((duel.seats[seat].player for seat in duel.winners), None)


def _enter_rated(league: LeagueContext, duel: Duel, entries: Sequence[Appearance]) -> list[Line]:
    season = open_season(league)
    rows = [Standing.key_of(league=league.id, player=player, game=duel.game, season=season) for player in duel.players]
    pairs = [Rivalry.between(league.id, duel.game, *pair).key for pair in combinations(duel.players, 2)]
    league.records.load([*rows, *pairs])
    paid: PaidWins = {player: {} for player in duel.players}
    for rivalry in league.records.peek_all(Rivalry, pairs):
        for winner, wins in rivalry.paid_wins.items():
            paid[winner] |= wins
    standings = [row_to_change(league, player, duel.game) for player in duel.players]
    told = RatedResult(duel, entries, standings, paid).enter()
    if not duel.is_group:
        rivalry = rivalry_in(league, duel)
        rivalry.enter(_winner(duel))
        rivalry.take_paid_wins(paid)
    return told


def _appearance(league: LeagueContext, duel: Duel, seat: int) -> Appearance:
    ending, places = duel.require_ending(), duel.places
    is_late = seat in ending.forfeited if duel.is_group else ending.reason == "timeout"
    loss: PlayerResult = "forfeited" if is_late or duel.status is Status.WALKOVER else "lost"
    return Appearance(
        league=league.id,
        player=duel.seats[seat].player,
        at=ending.at,
        duel=duel.id,
        game=duel.game,
        season=league.settings.season,
        opponent=duel.seats[min(duel.opponents(seat), key=places.__getitem__)].player,
        outcome="won" if seat in duel.winners else loss if seat in duel.losers else "drew",
        place=places[seat] if duel.is_group else 0,
        sides=len(set(duel.teams)) if duel.is_group else 0,
    )


class RatedResult:
    """It changes only what it is handed, so that a recount can use it on drafts."""

    def __init__(
        self, duel: Duel, entries: Sequence[Appearance], standings: Sequence[Standing], paid_in_duels: PaidWins
    ) -> None:
        self._duel, self._entries, self._at = duel, entries, duel.require_ending().at
        self._standings, self._paid_in_duels = standings, paid_in_duels
        places, pairs = duel.places, permutations(duel.seat_numbers, 2)
        self._wins = [(above, below) for above, below in pairs if places[above] < places[below]]
        self._sides = duel.sides

    def enter(self) -> list[Line]:
        duel = self._duel
        for entry in self._entries:
            entry.change, entry.is_paid = 0, False
        if not duel.was_fought:
            told = [line("Ratings are unchanged, since the duel never started.")]
        elif not duel.has_even_sides:
            told = [line("Ratings are unchanged, since the sides were of different sizes.")]
        elif duel.require_ending().reason == AGREED:  # or two friends could pass points without a blow
            told = [line("Ratings are unchanged, since the draw was agreed.")]
        else:
            told = self._rate()
        for standing, entry in zip(self._standings, self._entries, strict=True):
            _tally(standing, entry.outcome)
            standing.unstarted += not duel.was_fought
            turned_up = duel.was_fought or entry.outcome != "forfeited"
            if turned_up or not standing.last_played_at:
                standing.last_played_at, standing.presence = self._at, "active"
            entry.number, entry.rating = standing.last_number, round(standing.rating)
        return told

    def _rate(self) -> list[Line]:
        """Whoever would gain from someone too often keeps their rating. If nobody is left to gain, so do all."""
        before = [standing.strength(self._at) for standing in self._standings]
        after = self._after(before)
        gaining = {seat for seat in after if after[seat].rating > before[seat].rating}
        wins = [] if self._duel.kind == TOURNAMENT else [win for win in self._wins if win[0] in gaining]
        spent = {win[0]: win for win in wins if len(self._paid(*win)) >= ratings.PAID_WINS_A_DAY}
        if spent.keys() == gaining and spent:
            return [line("Ratings are unchanged: {why}", why=self._limit(*min(spent.values())))]
        for win in (win for win in wins if win[0] not in spent):
            self._note_pay(*win)
        changes = [self._change(seat, after[seat]) for seat in sorted(after.keys() - spent.keys())]
        note = " (? means uncertain)" if any(map(ratings.is_uncertain, after.values())) else ""
        told = [line("Ratings: {changes}{note}", changes=joined(changes, " · "), note=note)]
        if spent:
            names, why = self._duel.named(spent), self._limit(*min(spent.values()))
            told.append(line("No gain for {names}: {why}", names=names, why=why))
        return told

    def _after(self, before: list[Strength]) -> dict[int, Strength]:
        if not self._duel.is_group:
            scores = [_SCORES[entry.outcome] for entry in self._entries]
            return dict(enumerate(map(ratings.after_duel, before, reversed(before), scores)))
        teams = [[before[seat] for seat in side] for side in self._sides]
        rated = weng_lin.after_fight(teams, [self._duel.places[side[0]] for side in self._sides])
        return {
            seat: strength
            for side, team in zip(self._sides, rated, strict=True)
            for seat, strength in zip(side, team, strict=True)
        }

    def _change(self, seat: int, new: Strength) -> Line:
        standing = self._standings[seat]
        old = round(standing.rating)
        standing.rating, standing.deviation, standing.volatility = new
        standing.rated_at, self._entries[seat].change = self._at, round(new.rating) - old
        return line("{name} {old} → {new}", name=self._duel.seats[seat].shown, old=old, new=ratings.rating_text(new))

    def _paid(self, above: int, below: int) -> list[int]:
        """When one took points from the other in the past day, in duels and in groups."""
        winner, loser = self._duel.players[above], self._duel.players[below]
        in_duels = self._paid_in_duels[winner].get(loser, [])
        return ratings.within_a_day([*in_duels, *self._standings[above].paid_in_groups.get(loser, [])], self._at)

    def _note_pay(self, above: int, below: int) -> None:
        winner, loser, at = self._duel.players[above], self._duel.players[below], self._at
        if self._duel.is_group:
            standing = self._standings[above]
            paid = {other: ratings.within_a_day(times, at) for other, times in standing.paid_in_groups.items()}
            paid[loser] = [*paid.get(loser, []), at]
            standing.paid_in_groups = {other: times for other, times in paid.items() if times}
        else:
            paid = self._paid_in_duels[winner]
            paid[loser] = [*ratings.within_a_day(paid.get(loser, []), at), at]
            self._entries[above].is_paid = True

    def _limit(self, above: int, below: int) -> Line:
        return line(
            "only {count} wins a day over the same opponent pay. For {winner}, beating {loser} pays again from {at}.",
            count=ratings.PAID_WINS_A_DAY,
            winner=self._duel.seats[above].shown,
            loser=self._duel.seats[below].shown,
            at=Time(self._paid(above, below)[-ratings.PAID_WINS_A_DAY] + DAY),
        )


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
