"""A tournament's prize, which is paid once unless it has been taken back."""

from collections import Counter

from engine.league.duels.tournament_wording import prize_of
from engine.league.members.purses import Goods, has_purses, purse_of, remove_goods
from engine.league.model.context import LeagueContext
from engine.league.model.tournaments import Tournament
from engine.text.messages import Line, line


def pay(league: LeagueContext, tournament: Tournament) -> list[Line]:
    """As the tournament finishes. A full purse takes the prize all the same."""
    prize = prize_of(tournament)
    if prize == Goods() or tournament.winner is None:
        return []
    if not has_purses(league, tournament.game):
        return [line("The prize is {prize}, which a mod hands over.", prize=prize.text)]
    if tournament.paid_to:
        template = "The prize of {prize} went to {player} earlier, and is not paid again."
        paid = league.player(tournament.entrant(tournament.paid_to).player)
        return [line(template, prize=prize.text, player=paid.shown)]
    purse = purse_of(league, tournament.entrant(tournament.winner).player, tournament.game)
    purse.gold += prize.gold
    purse.items += prize.item
    tournament.paid_to = tournament.winner
    return [line("The prize of {prize} is in their purse.", prize=prize.text)]


def take_back(league: LeagueContext, tournament: Tournament) -> list[Line]:
    """As a finished tournament is opened again. If any of the prize is gone, all of it is left to the mods."""
    if not tournament.paid_to:
        return []
    prize, player = prize_of(tournament), league.player(tournament.entrant(tournament.paid_to).player)
    purse = purse_of(league, player.id, tournament.game)
    if purse.gold < prize.gold or Counter(prize.item) - Counter(purse.items):
        template = (
            "{player} no longer has the whole prize of {prize}, so it is not moved. "
            "If the winner changes, use `mod take` and `mod grant`."
        )
    else:
        template = "The prize of {prize} is taken back from {player}, and goes to whoever now wins."
        remove_goods(player, purse, prize)
        tournament.paid_to = None
    return [line(template, prize=prize.text, player=player.shown)]
