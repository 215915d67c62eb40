"""The news of a tournament as a whole: each round's draw, and how it ended."""

from collections.abc import Sequence

from engine.league.duels.tournament_wording import button, called, points_text, round_name, tie_breaks, title
from engine.league.model.context import LeagueContext
from engine.league.model.tournaments import Tournament
from engine.league.tournaments.brackets import Bracket
from engine.text.messages import Line, Value, joined, line, message
from engine.text.words import counted

MOST_NAMED = 4


def started(league: LeagueContext, tournament: Tournament, outline: Line) -> None:
    _announce(league, tournament, line("{title} has started: {outline}.", title=title(tournament), outline=outline))


def not_started(league: LeagueContext, tournament: Tournament, why: Line) -> None:
    _announce(
        league,
        tournament,
        line("{title} could not start on time. {why}", title=title(tournament), why=why),
        line("It stays open. A mod can send `tournament start {id}`, and add at= for a new time.", id=tournament.id),
    )


def round_drawn(league: LeagueContext, bracket: Bracket, dropped: Sequence[int]) -> None:
    tournament, players = bracket.tournament, bracket.players
    pairs = [joined((players[seed].shown for seed in pair), " vs ") for pair in tournament.undealt if len(pair) == 2]
    byes = [players[seed].shown for seed, *foes in tournament.undealt if not foes and seed not in tournament.out]
    name = round_name(tournament, tournament.round)
    _announce(
        league,
        tournament,
        line("{title}, the draw for {name}: {pairs}.", title=title(tournament), name=name, pairs=_some(pairs)),
        *([line("With a bye: {byes}.", byes=_some(byes))] if byes else []),
        *_dropped(bracket, dropped),
        line("Each duel starts by itself. `tournament show {id}` shows yours.", id=tournament.id),
    )


def finished(league: LeagueContext, bracket: Bracket, dropped: Sequence[int], prize: Sequence[Line]) -> None:
    tournament = bracket.tournament
    if tournament.winner is None:
        _announce(league, tournament, line("{title} is over, with nobody left to win it.", title=title(tournament)))
        return
    winner = bracket.players[tournament.winner]
    _announce(
        league,
        tournament,
        line("{winner} wins {name}!", winner=winner.mention, name=called(tournament)),
        *prize,
        *_dropped(bracket, dropped),
        *([early_end(tournament)] if tournament.has_ended_early else []),
        *([] if tournament.is_knockout else _podium(bracket)),
        line("`tournament show {id}` has the results.", id=tournament.id),
    )


def abandoned(league: LeagueContext, tournament: Tournament) -> None:
    told = line("{title} is cancelled, since this community has joined another league.", title=title(tournament))
    league.send(tournament.place, message(told))


def early_end(tournament: Tournament) -> Line:
    is_alone = tournament.is_knockout or len(tournament.entrants) - len(tournament.out) < 2
    why = "nobody was left to play" if is_alone else "another would need a repeat pairing or a second bye"
    return line("It ended after {count}, since {why}.", count=counted(tournament.round, "round"), why=why)


def _podium(bracket: Bracket) -> list[Line]:
    tournament = bracket.tournament
    best = [score for score in bracket.table()[:3] if score.seed not in tournament.out]
    places = (
        line("{name} {points}", name=bracket.players[score.seed].shown, points=points_text(score.points))
        for score in best
    )
    is_tied = len({score.points for score in best}) < len(best)
    return [line("Points: {places}.", places=joined(places)), *([tie_breaks(tournament)] if is_tied else [])]


def _dropped(bracket: Bracket, seeds: Sequence[int]) -> list[Line]:
    names = [bracket.players[seed].shown for seed in seeds]
    return [line("Out, as banned or gone from the league: {names}.", names=_some(names))] if seeds else []


def _some(values: Sequence[Value]) -> Line:
    more = [f"and {len(values) - MOST_NAMED} more"] if len(values) > MOST_NAMED else []
    return joined([*values[:MOST_NAMED], *more])


def _announce(league: LeagueContext, tournament: Tournament, *told: Line) -> None:
    place = tournament.place if league.settings.includes(tournament.place) else None
    league.announce(message(*told, buttons=[button(tournament, "Show", "show")]), place)
