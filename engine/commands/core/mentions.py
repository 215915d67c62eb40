"""Whom a mention means, and refusing one that a command would pass over."""

from collections.abc import Iterable

from engine.commands.core.context import CommandContext
from engine.league.members.membership import enrol, find_player
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import UserText
from engine.text.people import Person
from engine.text.refusals import Illegal, Unreadable


def look_up(ctx: CommandContext, person: Person) -> Person | None:
    """What the platform knows of a person. If it does not answer, what we were told has to do."""
    if ctx.charge.is_over_budget:
        return ctx.binding.people.get(person, person)
    if person not in ctx.binding.people:
        chat, community = ctx.league.transaction.world.chats.get(person.platform), ctx.request.community
        try:
            ctx.binding.people[person] = chat.look_up(community, person) if chat and community else person
        except (TryLater, Undeliverable):
            ctx.binding.people[person] = person
    return ctx.binding.people[person]


def who_is(ctx: CommandContext, mentioned: Person) -> Player | Person | None:
    """A player, or an account that is new to the league, or None. Handles change hands, so the platform is asked."""
    known = find_player(ctx.league, mentioned)
    if known and mentioned.id:
        return known
    person = look_up(ctx, mentioned)
    if person and person.id:
        return find_player(ctx.league, person) or person
    if known and (renamed := _renamed(ctx, known, mentioned)):
        enrol(ctx.league, renamed, None)  # which frees the handle
        return None
    return known


def check_mentions(ctx: CommandContext) -> None:
    """Refuse a mention that was not taken, unless it is of the sender, the bot, or a player in the command's duel."""
    first = next((token.at for token in ctx.args.tokens if token.kind == "mention"), None)
    prose_at = ctx.args.prose_at()
    if first is None or (prose_at is not None and first > prose_at):
        return
    concerned = ctx.league.duels([ctx.binding.duel] if ctx.binding.duel else [])
    for person in ctx.args.people:
        if _is_among(person, [ctx.request.sender]) or any(sits_in(duel, person) for duel in concerned):
            continue
        player = find_player(ctx.league, person)
        if player and (player is ctx.sender or any(player.id in duel.players for duel in concerned)):
            continue
        if not player and (any(duel.is_solo for duel in concerned) or (look_up(ctx, person) or person).is_bot):
            continue
        name = player.shown if player else UserText(person.shown_name)
        if concerned:
            template = "{name} is not in duel {id}, so nothing has changed. If you mean it, leave out the mention."
            raise Illegal(template, name=name, id=ctx.binding.duel or "")
        template = "You cannot do that for or to {name}, so nothing has changed. It goes like this: `{usage}`"
        raise Unreadable(template, name=name, usage=ctx.usage)


def sits_in(duel: Duel, mentioned: Person) -> bool:
    return any(_is_among(mentioned, seat.people) for seat in duel.seats)


def seat_mentioned(ctx: CommandContext, duel: Duel, mentioned: Person) -> int | None:
    """The league is asked first, since a seat's copy of a handle can be out of date."""
    if player := find_player(ctx.league, mentioned):
        return next(iter(duel.seats_of(player.id)), None)
    return next((seat for seat in duel.seat_numbers if _is_among(mentioned, duel.seats[seat].people)), None)


def _is_among(mentioned: Person, people: Iterable[Person]) -> bool:
    if mentioned.id:
        return any(person.account == mentioned.account for person in people)
    handle = mentioned.platform, mentioned.handle.lower()
    return any((person.platform, person.handle.lower()) == handle for person in people)


def _renamed(ctx: CommandContext, player: Player, mentioned: Person) -> Person | None:
    """A platform that cannot say who has a handle may still say which handle an account has now."""
    accounts = (account for account in player.people if _is_among(mentioned, [account]))
    today = (look_up(ctx, Person(account.platform, account.id)) for account in accounts)
    return next((person for person in today if person and person.name and not _is_among(mentioned, [person])), None)
