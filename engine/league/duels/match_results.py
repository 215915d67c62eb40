"""Entering a duel's ending in its match, in the same transaction, and saying what follows from it."""

from engine.brackets.series import SeriesEntry
from engine.league.duels.tournament_wording import round_name, title
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Status
from engine.league.model.tournaments import Match, Tournament, match_key, tournament_of
from engine.text.messages import Line, UserText, joined, line


def enter(league: LeagueContext, duel: Duel) -> list[Line]:
    fixture, ending = duel.fixture, duel.ending
    if not (fixture and ending) or league.settings.joined:
        return []
    match = league.records.need(Match, match_key(league.id, fixture))
    if match.decided_by:
        return []
    tournament = tournament_of(league.records, match)
    seats = (fixture.higher_seat, *duel.opponents(fixture.higher_seat))
    names = {seed: duel.seats[seat].shown for seed, seat in zip(match.pair, seats, strict=True)}
    match.wake_at = league.now
    if ending.reason == "void" and any(league.player(player).is_erased for player in duel.players):
        match.outcomes.append("void")
        return []  # the match, once woken, gives a walkover
    if ending.winner is not None and duel.status is Status.WALKOVER:
        match.decided_by, match.winner = "forfeit", match.pair[seats.index(ending.winner)]
        told = [decision(tournament, match, names)]
    else:
        told = _count(tournament, match, _outcome(duel, fixture.higher_seat), names)
    return [line("{title}: {told}", title=title(tournament), told=joined(told, " "))]


def decision(tournament: Tournament, match: Match, names: dict[int, UserText]) -> Line:
    if match.winner is None:
        return line("The match is drawn, for half a point each.")
    if not tournament.is_knockout:
        return line("{winner} wins the match, and a point.", winner=names[match.winner])
    if match.round == tournament.rounds:
        return line("{winner} wins the final.", winner=names[match.winner])
    following = round_name(tournament, match.round + 1)
    return line("{winner} goes through to {following}.", winner=names[match.winner], following=following)


def _outcome(duel: Duel, higher_seat: int) -> SeriesEntry:
    if duel.winners:
        return "higher" if higher_seat in duel.winners else "lower"
    return "draw" if duel.status is Status.DECIDED else "void"


def _count(tournament: Tournament, match: Match, outcome: SeriesEntry, names: dict[int, UserText]) -> list[Line]:
    match.outcomes.append(outcome)
    series, (higher, lower) = tournament.series(match), match.pair
    if series.is_replay:
        fallback = line("goes to {name}, the higher seed", name=names[higher]) if tournament.is_knockout else "is drawn"
        again = "void" if outcome == "void" else "drawn"
        return [line("The duel is replayed once. If that is {again} too, it {then}.", again=again, then=fallback)]
    told = []
    if tournament.is_knockout and outcome in ("draw", "void"):
        told.append(line("It has been replayed already, so it goes to the higher seed."))
    elif outcome == "void":
        told.append(line("It has been replayed already, so it counts as a draw."))
    if tournament.best_of > 1:
        template = "{one} {won}–{lost} {other}."
        told.append(line(template, one=names[higher], won=series.higher, lost=series.lower, other=names[lower]))
    if not series.is_over:
        return [*told, line("The next duel follows.")]
    match.decided_by = "play"
    match.winner = None if series.higher == series.lower else higher if series.higher > series.lower else lower
    return [*told, decision(tournament, match, names)]
