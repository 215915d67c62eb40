"""A draw by agreement. The offer is of the position as it stands, so the next move that is told withdraws it."""

from engine.bouts.bout import AGREED, AGREED_DRAW
from engine.league.duels import endings
from engine.league.duels.hooks import DuelHooks
from engine.league.duels.prompts import turn_prompt
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Ending
from engine.league.model.live_duels import LiveDuel
from engine.text.messages import Line, line
from engine.text.refusals import Illegal

MOST_OFFERS = 3
"""For each player in a duel, since each notifies the others."""


def offer(league: LeagueContext, live: LiveDuel, seat: int, news: list[Line]) -> None:
    duel, side = live.duel, live.duel.seats[seat]
    if duel.needs_winner:
        raise Illegal("Duel {id} needs a winner, so it cannot be drawn. Play on, or `yield`.", id=duel.id)
    if not DuelHooks.of(league, duel).allows_draw(duel):
        raise Illegal("A draw would undo the stakes of {id}, so it cannot be agreed. Play on, or `yield`.", id=duel.id)
    if len(side.draw_offers) >= MOST_OFFERS:
        raise Illegal("You can offer a draw {most} times in a duel, and you have. Others still can.", most=MOST_OFFERS)
    if live.state.turn in side.draw_offers:
        raise Illegal("You have offered a draw in this turn already. You can again after the next move.")
    side.draw_offers.append(live.state.turn)
    duel.draw_agreed_by = [seat]
    told = line(
        "{others}: {name} offers a draw.",
        others=duel.named((other for other in live.standing if other != seat), notify=True),
        name=side.shown,
    )
    league.post(duel, turn_prompt(live, *news, told, notify=False))


def accept(league: LeagueContext, live: LiveDuel, seat: int, news: list[Line]) -> None:
    duel = live.duel
    if seat in duel.draw_agreed_by:
        raise Illegal("You have agreed to this draw already. `offer decline` takes that back.")
    duel.draw_agreed_by.append(seat)
    told = line("{name} accepts the draw.", name=duel.seats[seat].shown)
    if set(live.standing) - set(duel.draw_agreed_by):
        league.post(duel, turn_prompt(live, *news, told, notify=False))
        return
    places = live.game.places_so_far(live.state) if duel.is_group else ()
    duel.draw_agreed_by = []
    endings.end(league, duel, Ending(AGREED, league.now, None, AGREED_DRAW, places, live.forfeited), *news)


def decline(league: LeagueContext, live: LiveDuel, seat: int, news: list[Line]) -> None:
    duel = live.duel
    template = "{name} no longer wants a draw." if seat in duel.draw_agreed_by else "{name} declines the draw."
    duel.draw_agreed_by = []
    league.post(duel, turn_prompt(live, *news, line(template, name=duel.seats[seat].shown), notify=False))
