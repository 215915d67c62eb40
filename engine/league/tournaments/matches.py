"""Waking a match: it opens its next duel, gives a walkover, or tells its tournament that the round is over."""

from engine.league.duels import challenges, endings
from engine.league.duels.match_results import decision
from engine.league.duels.tournament_wording import EXITS, round_name, title
from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Duel, Ending
from engine.league.model.fixtures import Fixture
from engine.league.model.tournaments import Match, Tournament, round_of, tournament_of
from engine.league.tournaments.entered_fighters import fighters_for_match
from engine.text.messages import Line, joined, line, message


def wake_match(league: LeagueContext, match: Match) -> None:
    tournament = tournament_of(league.records, match)
    match.wake_at = None
    if match.decided_by:
        _report(league, tournament, match)
    elif match.is_called_off:
        _call_off(league, match)
    elif absent := _absent(league, tournament, match):
        _walk_over(league, tournament, match, absent)
    elif not match.open_duel:
        _open_duel(league, tournament, match)


def _report(league: LeagueContext, tournament: Tournament, match: Match) -> None:
    """This runs after the match's own result is committed, so the last of several at once sees them all."""
    if tournament.phase == "running" and all(other.decided_by for other in round_of(league.records, match)):
        tournament.nudge(league.now)


def _call_off(league: LeagueContext, match: Match) -> None:
    duel = _unfinished(league, match)
    match.decided_by = "cancellation"
    if duel:
        endings.void(league, duel, "Its tournament was cancelled.")


def _absent(league: LeagueContext, tournament: Tournament, match: Match) -> list[int]:
    return [
        seed for seed in match.pair if seed in match.out or league.player(tournament.entrant(seed).player).is_erased
    ]


def _walk_over(league: LeagueContext, tournament: Tournament, match: Match, absent: list[int]) -> None:
    """A duel that has started is lost, so that nobody saves a rating by withdrawing."""
    duel = _unfinished(league, match)
    winner = next((seed for seed in match.pair if seed not in absent), match.pair[0])
    match.decided_by, match.winner, match.wake_at = "forfeit", winner, league.now
    players = {seed: league.player(tournament.entrant(seed).player) for seed in match.pair}
    names = {seed: player.shown for seed, player in players.items()}
    if len(absent) == 1:
        loser, how = names[absent[0]], EXITS[tournament.entrant(absent[0]).out or "erased"]
        why = line("{loser} {how}, so {result}", loser=loser, how=how, result=decision(tournament, match, names))
    else:
        why = line("{both} are both out.", both=joined(names.values(), " and "))
    told = line("{title}: {why}", title=title(tournament), why=why)
    if duel is None:
        league.send(challenges.seat_for(league, players[winner], tournament.place, None).place, message(told))
    elif len(absent) == 1:
        seat = duel.seats_of(players[winner].id)[0]
        endings.end(league, duel, Ending("ruling", league.now, seat, "The loser is out of the tournament."), told)
    else:
        endings.void(league, duel, "Both players are out of the tournament.")


def _unfinished(league: LeagueContext, match: Match) -> Duel | None:
    return league.duel(match.open_duel) if match.open_duel else None


def _open_duel(league: LeagueContext, tournament: Tournament, match: Match) -> None:
    """The seats change from round to round and from duel to duel, since in some games the challenger goes first."""
    higher_seat = (match.round + len(match.duels) + 1) % 2
    fighters = fighters_for_match(league, tournament, match.pair)
    seats = [
        challenges.seat_for(league, league.player(fighters[seed].owner), tournament.place, fighters[seed])
        for seed in (match.pair[::-1] if higher_seat else match.pair)
    ]
    duel = challenges.new_duel(league, tournament.game, TOURNAMENT, seats, tournament.clock)
    duel.rated, duel.needs_winner = tournament.rated, tournament.is_knockout
    duel.fixture = Fixture(
        tournament=tournament.id,
        round=match.round,
        match=match.number,
        higher_seat=higher_seat,
        looked_at=league.now,
        waited_for=[0, 0],
    )
    match.duels.append(duel.id)
    challenges.register(league, duel)
    challenges.advance(league, duel, _introduction(tournament, match, duel, higher_seat))


def _introduction(tournament: Tournament, match: Match, duel: Duel, higher_seat: int) -> Line:
    return line(
        "{title}, {round}{again}: {higher} (seed {high}) meets {lower} (seed {low}) in *{id}*.",
        title=title(tournament),
        round=round_name(tournament, match.round),
        again=f", duel {len(match.duels)}" if len(match.duels) > 1 else "",
        higher=duel.seats[higher_seat].mention,
        lower=duel.named(duel.opponents(higher_seat), notify=True),
        high=match.pair[0],
        low=match.pair[1],
        id=duel.id,
    )
