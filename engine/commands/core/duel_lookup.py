"""Working out which duel a command means: from its id, or else from the player and the place."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.commands.core.context import CommandContext
from engine.commands.core.mentions import sits_in
from engine.league.duels.prompts import title
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, duel_key
from engine.league.results.history import appearances
from engine.storage.outbox_items import OutboxQueue, queue_key, queue_name
from engine.text.messages import Line, joined, line
from engine.text.people import Person, Place
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Refusal, Unreadable


def duel_by_id(ctx: CommandContext, duel_id: str) -> Duel:
    duel = ctx.league.records.peek(Duel, duel_key(ctx.league.id, duel_id))
    if duel is None:
        raise NotFound("This league has no duel {id}. `duels` lists the open ones.", id=duel_id)
    ctx.binding.duel = duel.id
    return duel


def meant_duel(ctx: CommandContext, verb: str, fits: Callable[[Duel], bool], otherwise: Callable[[], Refusal]) -> Duel:
    """One of the sender's own duels. After a lost race it is the same one, even if that has ended."""
    duel_id = ctx.args.take_duel_id() or ctx.binding.duel
    duel = duel_by_id(ctx, duel_id) if duel_id else _only(ctx, verb, fits, otherwise)
    if not duel.seats_of(ctx.player.id):
        template = "Duel {id} is between {players}, and only they can do that."
        if duel.phase == "gathering":
            template = "You are not in {id}. `join {id}` takes you in."
        raise Forbidden(template, id=duel.id, players=duel.named(duel.seat_numbers))
    ctx.binding.duel = duel.id
    return duel


def latest_duel(ctx: CommandContext, verb: str) -> Duel:
    """Any that is named, or else the sender's running one, or else the last that they played."""
    if named := ctx.args.take_duel_id():
        return duel_by_id(ctx, named)
    if any(duel.is_running for duel in ctx.league.duels(ctx.player.duels)):
        return meant_duel(ctx, verb, lambda duel: duel.is_running, lambda: unnamed(ctx, verb))
    last = ctx.player.last_duel or next((one.duel for one in appearances(ctx.league, ctx.player.id, limit=1)), None)
    if last is None:
        raise NotFound("You have played no duel yet. Start one with `challenge @player`.")
    return duel_by_id(ctx, last)


def unnamed(ctx: CommandContext, verb: str) -> Unreadable:
    """The refusal of a command that needs a finished duel's id. It offers the sender's latest."""
    latest = appearances(ctx.league, ctx.player.id, limit=1)
    offer = line(" For your latest result, that is `{verb} {id}`.", verb=verb, id=latest[0].duel) if latest else ""
    return Unreadable("Name the duel: `{verb} <id>`.{offer}", verb=verb, offer=offer)


def nearest_duels(ctx: CommandContext, duels: list[Duel], people: Sequence[Person] = ()) -> list[Duel]:
    """Those with the mentioned opponent, and of them, those in the very place where the command was sent."""
    if len(duels) < 2:
        return duels
    place = ctx.request.place
    tests: list[Callable[[Duel], bool]] = [
        lambda duel: any(sits_in(duel, person) for person in people or ctx.args.people),
        lambda duel: any(place and seat.place.channel == place.channel for seat in duel.seats),
        lambda duel: any(seat.place == place for seat in duel.seats),
    ]
    for test in tests:
        duels = [duel for duel in duels if test(duel)] or duels
    if place and place.thread and len(duels) > 1:
        return _in_thread(ctx, duels, place) or duels
    return duels


def _in_thread(ctx: CommandContext, duels: list[Duel], place: Place) -> list[Duel]:
    """A thread that a duel's first post began is known only to the queue that posts there."""
    channel = replace(place, thread="")
    by_queue = {queue_key(duel.league, queue_name(channel, duel.id)): duel for duel in duels}
    queues = ctx.league.records.peek_all(OutboxQueue, by_queue)
    return [by_queue[queue.key] for queue in queues if queue.memo.get("thread") == place.thread]


def _only(ctx: CommandContext, verb: str, fits: Callable[[Duel], bool], otherwise: Callable[[], Refusal]) -> Duel:
    duels = nearest_duels(ctx, [duel for duel in ctx.league.duels(ctx.player.duels) if fits(duel)])
    if not duels:
        raise otherwise()
    if len(duels) > 1:
        raise Ambiguous(
            "Which duel do you mean? Add its id: {choices}", choices=joined(_choices(ctx.league, verb, duels), "; ")
        )
    (duel,) = duels
    if ctx.was_sent_before(duel.created_at):
        template = "You sent that before duel {id} was proposed, so it does not count. See `status {id}`."
        raise Illegal(template, id=duel.id)
    return duel


def _choices(league: LeagueContext, verb: str, duels: list[Duel]) -> list[Line]:
    return [line("`{verb} {id}` for {title}", verb=verb, id=duel.id, title=title(league, duel)) for duel in duels[:10]]
