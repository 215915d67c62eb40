"""Taking a seat in a challenge: with which fighter, and in which place."""

from engine.commands.core.context import CommandContext
from engine.league.members.roster import fighter_for_duel, fighter_named
from engine.league.model.duels import Duel, Seat
from engine.text.refusals import Illegal


def choose_fighter(ctx: CommandContext, duel: Duel, number: int, name: str | None) -> None:
    league, seat = ctx.league, duel.seats[number]
    if name:
        fighter = fighter_named(league, ctx.player, name, duel.game)
        if seat.fighter not in ("", fighter.id):
            asked = league.fighter_in(duel, number).shown
            raise Illegal("The challenge is to {asked}. `accept` as that fighter, or `decline`.", asked=asked)
        seat.fighter = fighter.id
    if not seat.fighter:
        taken = (league.fighter(other.player, other.fighter).name for other in duel.seats if other.fighter)
        seat.fighter = fighter_for_duel(league, ctx.player, duel.game, *taken).id


def sit_down(ctx: CommandContext, duel: Duel, own: Seat) -> None:
    """The first player from another community plays where they accept. Within one community, a duel has one place."""
    place, first = ctx.request.place, duel.challenger
    own.people = ctx.accounts
    if place is None or ctx.request.cannot_post:
        return
    settled = [seat.place for seat in duel.seats if seat is first or (seat is not own and seat.acted_at)]
    if len(ctx.league.settings.communities) == 1:
        own.place = first.place
    elif shared := next(filter(place.shares_community, settled), None):
        own.place = shared
    elif not (ctx.request.pressed and place.shares_community(own.place)):
        own.place = place
    ctx.player.home = own.place
