"""A tournament from its start to its winner, one bounded step at a time."""

from itertools import count

from engine.brackets import round_robin
from engine.league.model.context import LeagueContext
from engine.league.model.tournaments import Calendar, Match, Tournament, calendar_key, every_round, open_tournaments
from engine.league.results.tables import seeded
from engine.league.tournaments import announcements, corrections, prizes
from engine.league.tournaments.brackets import Bracket, load_bracket
from engine.text.messages import Line, line
from engine.text.refusals import Illegal
from engine.text.words import counted

MATCHES_A_STEP = 40
"""Each takes two of a transaction's 100 items: itself and its alarm."""


def start(league: LeagueContext, tournament: Tournament) -> Line:
    """Seed by merit and then by order of joining. The first round is drawn as soon as this is committed."""
    _check_can_start(league, tournament)
    seeds = seeded(league, tournament.game, (entrant.player for entrant in tournament.entrants))
    tournament.entrants.sort(key=lambda entrant: seeds.index(entrant.player))
    size = len(tournament.entrants)
    tournament.rounds = min(tournament.rounds, round_robin.round_count(size)) or tournament.system.round_count(size)
    tournament.phase, tournament.starts_at = "running", None
    tournament.nudge(league.now)
    entrants, length, by = counted(size, "entrant"), counted(tournament.rounds, "round"), league.settings.ranking.by
    return line("{entrants}, seeded by {by}, over {length}", entrants=entrants, by=by, length=length)


def _check_can_start(league: LeagueContext, tournament: Tournament) -> None:
    if tournament.game not in league.settings.games:
        raise Illegal("This league does not play {game} now. `mod set` shows its games.", game=tournament.game)
    if (size := len(tournament.entrants)) < 2:
        raise Illegal(
            "A tournament needs at least 2 entrants, and this has {size}. Players enter with `tournament join {id}`.",
            size=size,
            id=tournament.id,
        )


def _start_on_time(league: LeagueContext, tournament: Tournament) -> None:
    try:
        announcements.started(league, tournament, start(league, tournament))
    except Illegal as obstacle:
        tournament.starts_at = None
        announcements.not_started(league, tournament, obstacle.line)


def cancel(league: LeagueContext, tournament: Tournament) -> None:
    tournament.phase, tournament.undealt, tournament.starts_at = "cancelled", [], None
    league.records.need(Calendar, calendar_key(league.id)).open.remove(tournament.id)
    tournament.nudge(league.now)


def cancel_all(league: LeagueContext) -> None:
    """For a league that is being closed."""
    for tournament in open_tournaments(league.records, league.id):
        cancel(league, tournament)
        announcements.abandoned(league, tournament)


def wake_tournament(league: LeagueContext, tournament: Tournament) -> None:
    tournament.wake_at = None
    rounds = every_round(league.records, tournament)
    undecided = [match for matches in rounds for match in matches if not match.decided_by]
    if tournament.phase == "open":
        _start_on_time(league, tournament)
    elif tournament.withdrawn:
        corrections.take_down(league, tournament, rounds[-1])
    elif tournament.undealt:
        _store_matches(league, tournament, taken={match.number for match in rounds[-1]})
    elif pairs := corrections.drawn_again(tournament, rounds):
        tournament.undealt = pairs
        tournament.nudge(league.now)
    elif undecided:
        _pass_on_news(league, tournament, undecided)
    elif tournament.phase == "running":
        _next_round(league, load_bracket(league.records, tournament))


def _store_matches(league: LeagueContext, tournament: Tournament, taken: set[int]) -> None:
    out, numbers = tournament.out, (number for number in count() if number not in taken)
    for number, pair in zip(numbers, tournament.undealt[:MATCHES_A_STEP], strict=False):
        match = Match(league=league.id, tournament=tournament.id, round=tournament.round, number=number, pair=pair)
        if len(pair) == 1:
            match.decided_by, match.winner = "bye", pair[0]
        else:
            match.out, match.wake_at = sorted(out.intersection(pair)), league.now
        league.records.add(match)
    del tournament.undealt[:MATCHES_A_STEP]
    tournament.nudge(league.now)


def _pass_on_news(league: LeagueContext, tournament: Tournament, undecided: list[Match]) -> None:
    """Tell the matches of a withdrawal or a cancellation. Each then ends its own duel."""
    out, is_cancelled = tournament.out, tournament.phase == "cancelled"
    untold = [
        match
        for match in undecided
        if match.is_called_off != is_cancelled or set(match.out) != out.intersection(match.pair)
    ]
    for match in untold[:MATCHES_A_STEP]:
        match.out, match.is_called_off, match.wake_at = sorted(out.intersection(match.pair)), is_cancelled, league.now
    if len(untold) > MATCHES_A_STEP:
        tournament.nudge(league.now)


def _next_round(league: LeagueContext, bracket: Bracket) -> None:
    tournament = bracket.tournament
    dropped = _drop_banned_and_erased(bracket)
    if tournament.round < tournament.rounds:
        tournament.undealt = tournament.system.pair(len(tournament.entrants), bracket.results, tournament.out)
    if tournament.undealt:
        tournament.round += 1
        tournament.nudge(league.now)
        announcements.round_drawn(league, bracket, dropped)
        return
    first = bracket.table()[0].seed
    tournament.phase, tournament.winner = "finished", None if first in tournament.out else first
    league.records.need(Calendar, calendar_key(league.id)).open.remove(tournament.id)
    announcements.finished(league, bracket, dropped, prizes.pay(league, tournament))


def _drop_banned_and_erased(bracket: Bracket) -> list[int]:
    dropped = []
    for seed, player in bracket.players.items():
        entrant = bracket.tournament.entrant(seed)
        if not entrant.out and (player.is_erased or player.banned):
            entrant.out = "erased" if player.is_erased else "banned"
            dropped.append(seed)
    return dropped
