"""Whom each entrant sends into a duel, and lending a ready-made fighter to one who has none."""

from collections.abc import Collection

from engine.brackets.scores import Pair
from engine.league.members.roster import add_fighter
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter, Player
from engine.league.model.tournaments import Tournament


def entered_fighter(league: LeagueContext, tournament: Tournament, seed: int) -> Fighter | None:
    """Whoever joined without a fighter has entered the first that they get."""
    entrant = tournament.entrant(seed)
    if entrant.fighter:
        return league.fighter(entrant.player, entrant.fighter)
    return next(iter(league.fighters_of(league.player(entrant.player), tournament.game)), None)


def fighters_for_match(league: LeagueContext, tournament: Tournament, pair: Pair) -> dict[int, Fighter]:
    """By seed. Lending waits until now, when the opponent's fighter is known."""
    fighters = {seed: fighter for seed in pair if (fighter := entered_fighter(league, tournament, seed))}
    for seed in pair:
        if seed not in fighters:
            player, taken = league.player(tournament.entrant(seed).player), [one.name for one in fighters.values()]
            fighters[seed] = _lend(league, player, tournament.game, seed, taken)
    return fighters


def _lend(league: LeagueContext, player: Player, game: str, seed: int, taken: Collection[str]) -> Fighter:
    """The seeds take the ready-made fighters in turn, so that namesakes seldom meet in later rounds either."""
    sheets = league.game(game).ready_made
    turn = (seed - 1) % len(sheets)
    sheet = next(sheet for sheet in (*sheets[turn:], *sheets[:turn]) if sheet.name not in taken)
    return add_fighter(league, player, game, sheet, {}, is_ready_made=True)[0]
