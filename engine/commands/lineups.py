"""Whom a challenge is to, on which sides, and the seats that they are given."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.commands.core.arguments import hint_on_spellings, take_person
from engine.commands.core.context import CommandContext
from engine.commands.core.mentions import look_up, who_is
from engine.league.duels import challenges
from engine.league.duels.lineups import set_sides
from engine.league.members.membership import display_name, enrol, player_today
from engine.league.members.roster import fighter_for_duel, fighter_in_use, fighter_named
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


class Lineup(NamedTuple):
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


def lineup_of(ctx: CommandContext, foes: Sequence[Person], allies: Sequence[Person]) -> Lineup:
    sides = [0, *[1] * len(foes), *[0] * len(allies)] if allies else range(len(foes) + 1)
    return Lineup([_invitee(ctx, person) for person in (*foes, *allies)], sides)


def lineup_again(league: LeagueContext, old: Duel, own: int) -> Lineup:
    """The same sides, with the seat that asks for it as the challenger's."""
    others = [seat for seat in old.seat_numbers if seat != own]
    seats = (old.seats[seat] for seat in others)
    invitees = [player_today(league, seat.player) if seat.player else seat.people[0] for seat in seats]
    return Lineup(invitees, [old.teams[seat] for seat in (own, *others)])


def check_size(league: LeagueContext, game: str, fighters: int) -> None:
    most, title = league.game(game).max_fighters, league.title(game)
    if fighters <= most:
        return
    if most > 2:
        template = "{game} takes at most {most} fighters, and that makes {count}."
        raise Illegal(template, game=title, most=most, count=fighters)
    fitting = [name for name in league.settings.games if league.game(name).max_fighters > 2]
    advice = "Groups can play {games}." if fitting else "A mod can add a game for groups: `mod game add skirmish`."
    raise Ambiguous(
        "{game} is for two fighters. Mention just one opponent. {advice}",
        game=title,
        advice=line(advice, games=joined(fitting, last=" or ")),
    )


def check_sides_were_read(ctx: CommandContext, game: str) -> None:
    if ctx.league.game(game).max_fighters > 2 and ctx.args.take_anywhere(["with", "vs", "against"]):
        raise Unreadable(
            "For teams, mention your foes and then your allies, each with an @: `challenge @foe {game} with @ally`. "
            "In an open challenge, allies send `join with @player`.",
            game=game,
        )


def seats_for(ctx: CommandContext, lineup: Lineup, game: str, typed: Mapping[str, object]) -> list[Seat]:
    league, player, others = ctx.league, ctx.player, lineup.others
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
    set_sides([first, *seats], lineup.sides)
    return [first, *seats]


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
