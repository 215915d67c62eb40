"""Giving the players of a challenge their seats: each with a fighter, and a place to play in."""

from collections.abc import Mapping, Sequence

from engine.commands.core.context import CommandContext
from engine.commands.invitations import Invitation, Invitee
from engine.league.duels import challenges
from engine.league.duels.lineups import set_sides
from engine.league.members.membership import display_name
from engine.league.members.roster import fighter_for_duel, fighter_in_use, fighter_named
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import Player
from engine.text.messages import UserText
from engine.text.people import Person
from engine.text.refusals import Illegal, NotFound


def seats_for(ctx: CommandContext, invitation: Invitation, game: str, typed: Mapping[str, object]) -> list[Seat]:
    """Those of a new challenge, with the challenger's first."""
    league, player, others = ctx.league, ctx.player, invitation.others
    assert player.home
    if len(others) != 1:
        _check_group(player, others, typed)
    seats = [_invited_seat(league, player, invitee, game, typed) for invitee in others]
    if "as" in typed:
        own = fighter_named(league, player, str(typed["as"]), game)
    else:
        own = fighter_for_duel(league, player, game, *_fighters_expected(league, seats, game))
    if seats and seats[0].player == player.id and seats[0].fighter in ("", own.id):
        raise Illegal("To duel yourself, name two of your fighters: `challenge as=<one> vs=<another>`.")
    first = challenges.seat_for(league, player, player.home, own)
    first.people, first.acted_at = ctx.accounts, league.now
    set_sides([first, *seats], invitation.sides)
    return [first, *seats]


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


def choose_place(ctx: CommandContext, duel: Duel, own: Seat) -> None:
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


def _check_group(player: Player, others: Sequence[Invitee], typed: Mapping[str, object]) -> None:
    if "vs" in typed:
        raise Illegal("In a group, each player chooses their own fighter. Leave out vs=.")
    if any(other is player for other in others):
        raise Illegal("You are in your own challenge already. Mention only the others.")
    if len({other.id if isinstance(other, Player) else other.handle.lower() for other in others}) < len(others):
        raise Illegal("That names one player twice. Each can have one seat.")


def _invited_seat(
    league: LeagueContext, challenger: Player, invitee: Invitee, game: str, typed: Mapping[str, object]
) -> Seat:
    assert challenger.home
    if isinstance(invitee, Person):
        if "vs" in typed:
            raise NotFound("{name} has no fighters yet. Leave out vs=.", name=UserText(invitee.shown_name))
        return Seat(player="", name=display_name(invitee), people=[invitee], place=challenger.home)
    named = fighter_named(league, invitee, str(typed["vs"]), game) if "vs" in typed else None
    seat = challenges.seat_for(league, invitee, challenger.home, named)
    seat.acted_at = league.now if invitee is challenger else 0
    return seat


def _fighters_expected(league: LeagueContext, seats: Sequence[Seat], game: str) -> list[str]:
    fighters = (
        league.fighter(seat.player, seat.fighter)
        if seat.fighter
        else fighter_in_use(league, league.player(seat.player), game)
        for seat in seats
        if seat.player
    )
    return [fighter.name for fighter in fighters if fighter]
