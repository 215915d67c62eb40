"""The league's tournaments, and each one's bracket."""

from collections.abc import Sequence

import flask

from engine.brackets.scores import Pair
from engine.league.duels.tournament_wording import round_name, terms, tie_breaks
from engine.league.model.tournaments import TOURNAMENT_ID, Calendar, Match, calendar_key, tournaments_of
from engine.league.tournaments.brackets import Bracket, load_bracket
from handlers.pages.site import Site, asked_number

A_PAGE = 24


def tournament_list(site: Site) -> str:
    calendar = site.records.peek(Calendar, calendar_key(site.league.id))
    count = calendar.count if calendar else 0
    newest = asked_number("from", count, 0, count)
    numbers = range(newest, max(newest - A_PAGE, 0), -1)
    shown = tournaments_of(site.records, site.league.id, (f"t{number}" for number in numbers))
    site.load_players(each.entrant(each.winner).player for each in shown if each.winner)
    return site.render("tournaments.html", tournaments=shown, terms=terms, older=max(newest - A_PAGE, 0))


def tournament_page(site: Site, tournament_id: str) -> str:
    found = TOURNAMENT_ID.fullmatch(tournament_id) and tournaments_of(site.records, site.league.id, [tournament_id])
    tournament = found[0] if found else flask.abort(404, "This league has no tournament with that id.")
    bracket = load_bracket(site.records, tournament)
    return site.render(
        "tournament.html",
        tournament=tournament,
        terms=terms(site.league, tournament),
        tie_breaks=tie_breaks(tournament),
        entrants={seed: site.named(player.id) for seed, player in bracket.players.items()},
        rounds=_rounds(bracket),
        table=bracket.table(),
        scores=bracket.scores(),
    )


def _rounds(bracket: Bracket) -> dict[str, Sequence[Match | Pair]]:
    """By heading. A running knockout also has the matches still to be drawn, each as the seeds that have reached it."""
    tournament = bracket.tournament
    rounds: list[Sequence[Match | Pair]] = [*bracket.rounds]
    if rounds and tournament.is_knockout and tournament.phase == "running":
        through = [(match.number, match.winner) for match in bracket.rounds[-1] if match.winner]
        for left in reversed(range(tournament.rounds - len(rounds))):
            rounds.append([tuple(seed for fed, seed in through if fed // 2 == number) for number in range(2**left)])
            through = []
    return {round_name(tournament, number).capitalize(): matches for number, matches in enumerate(rounds, start=1)}
