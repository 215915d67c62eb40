"""The league's tournaments, and each one's bracket."""

from collections.abc import Mapping
from functools import partial

import flask
from msgspec import Struct

from engine.brackets.scores import Pair
from engine.league.duels.tournament_wording import EXITS, round_name, terms, tie_break_initials, tie_breaks
from engine.league.model.duels import TOURNAMENT_ID, Duel
from engine.league.model.tournaments import Calendar, Match, Tournament, calendar_key, tournaments_of
from engine.league.tournaments.brackets import Bracket, load_bracket
from engine.league.tournaments.progress import Namer, brief_state, full_state, match_end, unpaired
from engine.text.messages import Line, UserText
from handlers.pages.site import Site, asked_number

A_PAGE = 24


class Entry(Struct, frozen=True):
    """One entrant in one match."""

    seed: int
    has_won: bool = False
    score: int | None = None
    exit: str = ""
    """Why they are out of the tournament."""


class Pairing(Struct, frozen=True):
    """A match, or what is known of one that is still to be drawn."""

    entries: list[Entry]
    state: str
    duels: list[str] = []
    is_drawn_up: bool = False


class Round(Struct, frozen=True):
    name: str
    pairings: list[Pairing]
    notes: list[Line]


def tournament_list(site: Site) -> str:
    calendar = site.records.peek(Calendar, calendar_key(site.league.id))
    count = calendar.count if calendar else 0
    newest = asked_number("from", count, 0, count)
    numbers = range(newest, max(newest - A_PAGE, 0), -1)
    shown = tournaments_of(site.records, site.league.id, (f"t{number}" for number in numbers))
    site.load_players(each.entrant(each.winner).player for each in shown if each.winner)
    listed = [(each, brief_state(each, partial(_name, site, each)), terms(site.league, each)) for each in shown]
    return site.render("tournaments.html", tournaments=listed, older=max(newest - A_PAGE, 0))


def tournament_page(site: Site, tournament_id: str) -> str:
    found = TOURNAMENT_ID.fullmatch(tournament_id) and tournaments_of(site.records, site.league.id, [tournament_id])
    tournament = found[0] if found else flask.abort(404, "This league has no tournament with that id.")
    bracket, name = load_bracket(site.records, tournament), partial(_name, site, tournament)
    return site.render(
        "tournament.html",
        tournament=tournament,
        terms=terms(site.league, tournament),
        state=full_state(tournament, bracket.rounds, name),
        tie_breaks=tie_breaks(tournament),
        initials=dict(zip(tie_break_initials(tournament), tournament.system.tie_breaks, strict=True)),
        entrants={seed: site.named(player.id) for seed, player in bracket.players.items()},
        exits={seed: _exit(tournament, seed) for seed in tournament.out},
        rounds=_rounds(site, bracket, name) if bracket.rounds else [],
        table=bracket.table(),
        scores=bracket.scores(),
    )


def _name(site: Site, tournament: Tournament, seed: int) -> UserText:
    return UserText(site.named(tournament.entrant(seed).player).name)


def _exit(tournament: Tournament, seed: int) -> str:
    out = tournament.entrant(seed).out
    return EXITS[out] if out else ""


def _rounds(site: Site, bracket: Bracket, name: Namer) -> list[Round]:
    tournament = bracket.tournament
    waiting = (match.open_duel for matches in bracket.rounds for match in matches)
    duels = {duel.id: duel for duel in site.league.duels(filter(None, waiting))}
    rounds = [[_drawn_up(bracket, match, duels) for match in matches] for matches in bracket.rounds]
    if tournament.phase == "running":
        rounds += [[_coming(tournament, pair) for pair in pairs] for pairs in bracket.coming_rounds()]
    elif tournament.has_ended_early and tournament.is_knockout:
        rounds.append([_coming(tournament, pair) for pair in bracket.coming_rounds()[0]])
    return [
        Round(round_name(tournament, number).capitalize(), pairings, unpaired(bracket.resting(number), name))
        for number, pairings in enumerate(rounds, start=1)
    ]


def _drawn_up(bracket: Bracket, match: Match, open_duels: Mapping[str, Duel]) -> Pairing:
    tournament = bracket.tournament
    series = tournament.series(match)

    def entry(seed: int, score: int) -> Entry:
        is_out = seed in match.out or (tournament.entrant(seed).out and match is bracket.latest_match(seed))
        why = _exit(tournament, seed) if is_out else ""
        return Entry(seed, match.is_won_by(seed), score if match.outcomes else None, why)

    state = open_duels[match.open_duel].phase_text if match.open_duel else match_end(match)
    return Pairing(list(map(entry, match.pair, (series.higher, series.lower))), state, match.duels, is_drawn_up=True)


def _coming(tournament: Tournament, pair: Pair) -> Pairing:
    state = "not played" if tournament.is_over else "to be decided" if len(pair) < 2 else ""
    return Pairing([Entry(seed, exit=_exit(tournament, seed)) for seed in pair], state)
