"""What a reversed result does to its match, and to the draws that were made from it."""

from engine.brackets.formats import ROUND_ROBIN
from engine.brackets.scores import Pair
from engine.league.duels import endings, match_results
from engine.league.duels.tournament_wording import round_name, title
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.tournaments import (
    Calendar,
    Match,
    Tournament,
    calendar_key,
    every_round,
    match_key,
    tournament_key,
)
from engine.league.tournaments import prizes
from engine.text.messages import Line, line
from engine.text.refusals import Illegal


def correct(league: LeagueContext, duel: Duel) -> list[Line]:
    """For a duel that has its new ending. If its match still has the same result, nothing rests on the change."""
    if not (fixture := duel.fixture):
        return []
    tournament = league.records.need(Tournament, tournament_key(league.id, fixture.tournament))
    match = league.records.get(Match, match_key(league.id, fixture))
    if tournament.phase == "cancelled" or match is None or duel.id not in match.duels:
        return []
    was = (bool(match.decided_by), match.winner)
    told = _score_again(league, duel, match)
    match.out = sorted(tournament.out.intersection(match.pair))
    if not was[0] or was == (bool(match.decided_by), match.winner):
        return told
    if tournament.undealt:
        raise Illegal("The next round of {title} is being drawn. Try again in a moment.", title=title(tournament))
    told += _withdraw_draw(league, duel, tournament, match)
    if tournament.phase == "finished":
        tournament.phase, tournament.winner = "running", None
        league.records.need(Calendar, calendar_key(league.id)).open.append(tournament.id)
        told.append(line("{title} is open again, until I announce its winner anew.", title=title(tournament)))
        told += prizes.take_back(league, tournament)
    tournament.nudge(league.now)
    return told


def take_down(league: LeagueContext, tournament: Tournament, this_round: list[Match]) -> None:
    """One match a step. If that leaves none, the whole round is drawn anew."""
    number = tournament.withdrawn.pop()
    match = next(match for match in this_round if match.number == number)
    if match.open_duel:
        _void(league, match, match.open_duel)
    league.records.remove(match.key)
    tournament.round -= len(this_round) == 1
    tournament.nudge(league.now)


def drawn_again(tournament: Tournament, rounds: list[list[Match]]) -> list[Pair]:
    """The pairs for the gaps in a knockout's round, once the round before it is decided again."""
    if not (tournament.is_knockout and tournament.phase == "running" and len(rounds) > 1):
        return []
    *_, previous, latest = rounds
    if not all(match.decided_by for match in previous):
        return []
    pairs = tournament.system.pair(len(tournament.entrants), [[match.result for match in previous]], ())
    taken = {match.number for match in latest}
    return [pair for number, pair in enumerate(pairs) if number not in taken]


def _score_again(league: LeagueContext, reversed_duel: Duel, match: Match) -> list[Line]:
    """A match that is now over sooner ignores its later duels, and one that is no longer over goes on."""
    duels = [league.duel(duel) for duel in match.duels]
    match.outcomes, match.decided_by, match.winner = [], None, None
    told: list[Line] = []
    for duel in duels:
        told = match_results.enter(league, duel) or told
    if match.decided_by and not duels[-1].ending:
        _check_not_begun(reversed_duel, duels[-1])
        _void(league, match, duels[-1].id)
    return told


def _withdraw_draw(league: LeagueContext, duel: Duel, tournament: Tournament, match: Match) -> list[Line]:
    """A round robin's draw rests on no result, a knockout's next match on two, and a Swiss round on them all."""
    if tournament.format == ROUND_ROBIN:
        return []
    later = [other for matches in every_round(league.records, tournament)[match.round :] for other in matches]
    if tournament.is_knockout:
        later = [other for other in later if other.number == match.number >> (other.round - match.round)]
    for its_duel in league.duels(its_duel for other in later for its_duel in other.duels):
        _check_not_begun(duel, its_duel)
    if any(other.round < tournament.round for other in later):
        raise Illegal("Duel {id} cannot be reversed: the round after it is over.", id=duel.id)
    if not later:
        return []
    tournament.withdrawn = sorted({*tournament.withdrawn, *(other.number for other in later)})
    template = "The draw for {round} rested on the old result, so {what} made again."
    what = "that part of it is" if tournament.is_knockout and tournament.round < tournament.rounds else "it is"
    return [line(template, round=round_name(tournament, tournament.round), what=what)]


def _check_not_begun(duel: Duel, later: Duel) -> None:
    """A tournament's duel starts by itself, so it has begun only once somebody has moved in it."""
    if later.has_result or (later.steps and not later.ending):
        template = "Duel {id} cannot be reversed: duel {later} rests on its result, and has {begun}."
        raise Illegal(template, id=duel.id, later=later.id, begun="been decided" if later.ending else "begun")


def _void(league: LeagueContext, match: Match, duel: str) -> None:
    match.decided_by = match.decided_by or "cancellation"
    endings.void(league, league.duel(duel), "It rested on a result that was reversed.")
