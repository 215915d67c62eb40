"""A tournament from its start to its winner, one bounded step at a time."""

from engine.league.model.context import Scene
from engine.league.model.tournaments import Calendar, Match, Tournament, calendar_key, open_tournaments, this_round
from engine.league.results.glicko import NEWCOMER
from engine.league.results.standings import Standing
from engine.league.tournaments import announcements
from engine.league.tournaments.brackets import Bracket, load_bracket

MATCHES_A_STEP = 40
"""Each takes two of a transaction's 100 items: itself and its alarm."""


def start(scene: Scene, tournament: Tournament) -> None:
    """Seed by rating and then by order of joining. The first round is drawn as soon as this is committed."""
    keys = (
        Standing.key_of(league=scene.id, player=entrant.player, game=tournament.game, season=scene.league.season)
        for entrant in tournament.entrants
    )
    ratings = {standing.player: standing.rating for standing in scene.books.peek_all(Standing, keys)}
    tournament.entrants.sort(key=lambda entrant: -ratings.get(entrant.player, NEWCOMER.rating))
    tournament.rounds = tournament.rounds or tournament.system.round_count(len(tournament.entrants))
    tournament.phase = "running"
    tournament.nudge(scene.now)


def cancel(scene: Scene, tournament: Tournament) -> None:
    tournament.phase, tournament.undealt = "cancelled", []
    scene.books.need(Calendar, calendar_key(scene.id)).open.remove(tournament.id)
    tournament.nudge(scene.now)


def cancel_all(scene: Scene) -> None:
    """For a league that is being closed."""
    for tournament in open_tournaments(scene.books, scene.id):
        cancel(scene, tournament)
        announcements.abandoned(scene, tournament)


def wake_tournament(scene: Scene, tournament: Tournament) -> None:
    tournament.wake_at = None
    matches = this_round(scene.books, tournament)
    undecided = [match for match in matches if not match.decided_by]
    if tournament.undealt:
        _deal(scene, tournament, first=len(matches))
    elif undecided:
        _pass_on_news(scene, tournament, undecided)
    elif tournament.phase == "running":
        _next_round(scene, load_bracket(scene.books, tournament))


def _deal(scene: Scene, tournament: Tournament, first: int) -> None:
    out = tournament.out
    for number, pair in enumerate(tournament.undealt[:MATCHES_A_STEP], start=first):
        match = Match(league=scene.id, tournament=tournament.id, round=tournament.round, number=number, pair=pair)
        if len(pair) == 1:
            match.decided_by, match.winner = "bye", pair[0]
        else:
            match.out, match.wake_at = sorted(out.intersection(pair)), scene.now
        scene.books.add(match)
    del tournament.undealt[:MATCHES_A_STEP]
    tournament.nudge(scene.now)


def _pass_on_news(scene: Scene, tournament: Tournament, undecided: list[Match]) -> None:
    """Tell the matches of a withdrawal or a cancellation. Each then ends its own duel."""
    out, is_cancelled = tournament.out, tournament.phase == "cancelled"
    untold = [
        match
        for match in undecided
        if match.is_called_off != is_cancelled or set(match.out) != out.intersection(match.pair)
    ]
    for match in untold[:MATCHES_A_STEP]:
        match.out, match.is_called_off, match.wake_at = sorted(out.intersection(match.pair)), is_cancelled, scene.now
    if len(untold) > MATCHES_A_STEP:
        tournament.nudge(scene.now)


def _next_round(scene: Scene, bracket: Bracket) -> None:
    tournament = bracket.tournament
    dropped = _drop_outcasts(bracket)
    if tournament.round < tournament.rounds:
        tournament.undealt = tournament.system.pair(len(tournament.entrants), bracket.results, tournament.out)
    if tournament.undealt:
        tournament.round += 1
        tournament.nudge(scene.now)
        announcements.round_drawn(scene, bracket, dropped)
        return
    first = bracket.table()[0].seed
    tournament.phase, tournament.winner = "finished", None if first in tournament.out else first
    scene.books.need(Calendar, calendar_key(scene.id)).open.remove(tournament.id)
    announcements.finished(scene, bracket, dropped)


def _drop_outcasts(bracket: Bracket) -> list[int]:
    dropped = []
    for seed, player in bracket.players.items():
        entrant = bracket.tournament.entrant(seed)
        if not entrant.out and (player.is_erased or player.banned):
            entrant.out = "erased" if player.is_erased else "banned"
            dropped.append(seed)
    return dropped
