"""Whom a challenge is to, and on which sides."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.commands.core.arguments import hint_on_spellings, take_person
from engine.commands.core.context import CommandContext
from engine.commands.core.mentions import look_up, who_is
from engine.league.duels import lineups
from engine.league.members.membership import enrol, player_today
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import Player
from engine.text.messages import UserText, joined, line
from engine.text.people import Person
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import echo, squash

Invitee = Player | Person
"""A player, or a bare handle that no account is known for yet."""

_PLACEHOLDERS = ("player", "leader", "duelbot", "referee")
"""What help writes for a mention, and what people call the bot."""


class Invitation(NamedTuple):
    others: Sequence[Invitee]
    """Everyone but the challenger. An open challenge has nobody yet."""
    sides: Sequence[int]
    """The challenger's first."""


def take_named(ctx: CommandContext) -> tuple[list[Person], list[Person]]:
    """Those who are challenged, and those after `with`, who are on the challenger's side."""
    args = ctx.args
    if len(set(args.people)) < 2:
        return list(filter(None, [take_person(ctx)])), []
    leads = [token for token, after in pairwise(args.tokens) if token.kind == "word" and after.kind == "mention"]
    parting = next((token.at for token in leads if squash(token.text) == "with"), None)
    foes = args.take_people(before=parting)
    args.take_tokens([token for token in leads if token.at == parting or squash(token.text) == "and"])
    return foes, args.take_people()


def invitation_to(ctx: CommandContext, foes: Sequence[Person], allies: Sequence[Person]) -> Invitation:
    sides = lineups.sides_for(len(foes), len(allies), in_teams=bool(allies))
    return Invitation([_invitee(ctx, person) for person in (*foes, *allies)], sides)


def invitation_again(ctx: CommandContext, old: Duel, own: int) -> Invitation:
    """The same sides, with the seat that asks for it as the challenger's. One that found no opponent is open again."""
    others = [seat for seat in old.seat_numbers if seat != own and old.opponents(own)]
    invitees = [_invitee_again(ctx, old.seats[seat]) for seat in others]
    return Invitation(invitees, [old.teams[seat] for seat in (own, *others)])


def check_size(league: LeagueContext, game: str, fighters: int) -> None:
    if fighters > 2 and league.game(game).max_fighters == 2:
        fitting = [name for name in league.settings.games if league.game(name).max_fighters > 2]
        advice = "Groups can play {games}." if fitting else "A mod can add a game for groups: `mod game add skirmish`."
        raise Ambiguous(
            "{game} is for two fighters. Mention just one opponent. {advice}",
            game=league.title(game),
            advice=line(advice, games=joined(fitting, last=" or ")),
        )
    lineups.check_seats(league, game, fighters)


def check_sides_were_read(ctx: CommandContext, game: str) -> None:
    if ctx.league.game(game).max_fighters > 2 and ctx.args.take_anywhere(["with", "vs", "against"]):
        raise Unreadable(
            "For teams, mention your foes and then your allies, each with an @: `challenge @foe {game} with @ally`. "
            "In an open challenge, allies send `join with @player`.",
            game=game,
        )


def _invitee(ctx: CommandContext, mentioned: Person) -> Invitee:
    found = mentioned if mentioned.is_bot else who_is(ctx, mentioned) or look_up(ctx, mentioned)
    if isinstance(found, Player):
        return found
    if not mentioned.is_bot and (mentioned.id or mentioned.handle).lower() in _PLACEHOLDERS:
        raise Unreadable(
            "Put a real player's name in place of @{word}. To play me, send `solo`.", word=echo(mentioned.shown_name)
        )
    if found is None:
        name, abroad = UserText(mentioned.shown_name), hint_on_spellings(ctx)
        raise NotFound("Nobody here is called {name}.{abroad}", name=name, abroad=abroad)
    if found.is_bot:
        raise Illegal("Bots do not duel. Challenge a person, or practise against me with `solo`.")
    return enrol(ctx.league, found, ctx.place) if found.id else found


def _invitee_again(ctx: CommandContext, seat: Seat) -> Invitee:
    """Whoever was known only by a handle may have become a player since, or have been erased."""
    if seat.player:
        return player_today(ctx.league, seat.player)
    if not seat.people:
        raise Illegal("{player} has left this league.", player=seat.shown)
    return _invitee(ctx, seat.people[0])
