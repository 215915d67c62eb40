"""Answering a challenge, or taking one back."""

from collections.abc import Callable

from engine.commands import offer, open_challenges
from engine.commands.core.arguments import finish
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import meant_duel
from engine.commands.core.duel_options import flags_told, take_flags
from engine.commands.core.prose import ask_unless_clear, retold, take_role_play
from engine.commands.seats import choose_fighter, choose_place
from engine.league.duels import challenges, endings
from engine.league.duels.hooks import kind_of
from engine.league.duels.prompts import prompted
from engine.league.members.membership import regain_handle
from engine.league.model.duels import Duel, Ending, Phase
from engine.text.messages import Value, line
from engine.text.refusals import Forbidden, Illegal, NotFound, Refusal

_Side = Callable[[Duel, str], bool]
_BEFORE_THE_START: tuple[Phase, ...] = ("gathering", "challenged", "awaiting approval", "queued", "readying")


def accept(ctx: CommandContext) -> None:
    if offer.takes_draw_on_offer(ctx):
        offer.carry_out(ctx, "accept")
        return
    if _names_an_open_challenge(ctx):
        open_challenges.join(ctx)
        return
    duel = _meant_challenge(ctx, "accept", ("challenged",), _is_challenged)
    league, number = ctx.league, duel.seats_of(ctx.player.id)[-1]
    seat = duel.seats[number]
    if number not in duel.unanswered:
        raise Illegal(
            "You have accepted already. Duel {id} waits for {who}.", id=duel.id, who=duel.named(duel.unanswered)
        )
    name, seat.flags = ctx.args.take_option("as"), take_flags(ctx, duel.game)
    if kind_of(league, duel).is_deadly:
        ask_unless_clear(ctx, line("Accept {kind} duel {id}?", kind=duel.kind, id=duel.id), f"accept {duel.id}")
    seat.opening_words = role_play = take_role_play(ctx)
    finish(ctx)
    choose_fighter(ctx, duel, number, name)
    seat.acted_at, ctx.charge.awaited = league.now, "move"
    choose_place(ctx, duel, seat)
    news = [*retold(ctx, role_play), line("{name} accepts.", name=seat.shown), *flags_told(seat)]
    if duel.is_group and duel.unanswered:
        challenges.check_fit(league, duel, number)
        league.post(duel, prompted(league, duel, *news, notify=False))
    else:
        challenges.advance(league, duel, *news)


def ready(ctx: CommandContext) -> None:
    duel = _meant_challenge(ctx, "ready", ("readying",))
    finish(ctx)
    for seat in (duel.seats[number] for number in duel.seats_of(ctx.player.id)):
        if not seat.is_present(ctx.league.now):
            ctx.charge.awaited = "move"
        seat.acted_at = ctx.league.now
    challenges.advance(ctx.league, duel, line("{name} is ready.", name=ctx.player.shown))


def decline(ctx: CommandContext) -> None:
    if offer.takes_draw_on_offer(ctx):
        offer.carry_out(ctx, "decline")
        return
    duel = _meant_challenge(ctx, "decline", _BEFORE_THE_START, _is_challenged)
    if duel.phase == "gathering":
        open_challenges.leave(ctx)
        return
    if kind_of(ctx.league, duel).forced:
        raise Forbidden("A {kind} duel is forced, and cannot be declined.", kind=duel.kind)
    ctx.charge.awaited = "move"
    _call_off(ctx, duel, "declined")


def cancel(ctx: CommandContext) -> None:
    _call_off(ctx, _meant_challenge(ctx, "cancel", _BEFORE_THE_START, _is_challenger), "cancelled")


def _call_off(ctx: CommandContext, duel: Duel, reason: str) -> None:
    role_play = take_role_play(ctx)
    finish(ctx)
    own = duel.seats_of(ctx.player.id)[-1 if reason == "declined" else 0]
    unconcerned = duel.unanswered if reason == "declined" else []
    others = [seat for seat in duel.seat_numbers if seat != own and seat not in unconcerned]
    told = line(
        "{name} has {reason} duel {id}{others}. Anyone can start another with `challenge @player`.",
        name=ctx.player.shown,
        reason=reason,
        id=duel.id,
        others=line(" with {others}", others=duel.named(others, notify=True)) if others else "",
    )
    ending = Ending(reason, ctx.league.now, declined_by=own if duel.is_group and reason == "declined" else None)
    endings.end(ctx.league, duel, ending, *retold(ctx, role_play), told)


def _meant_challenge(ctx: CommandContext, verb: str, phases: tuple[Phase, ...], side: _Side | None = None) -> Duel:
    player = ctx.player.id

    def is_theirs(duel: Duel) -> bool:
        return side is None or (side(duel, player) and not duel.fixture)

    def fits(duel: Duel) -> bool:
        is_done = verb == "accept" and set(duel.seats_of(player)).isdisjoint(duel.unanswered)
        return duel.phase in phases and is_theirs(duel) and not is_done

    def none_waits() -> Refusal:
        for duel in ctx.league.duels(ctx.player.duels if side else []):
            _check_not_drawn(duel)
            if side is _is_challenged and duel.is_running and duel.draw_agreed_by:
                return Illegal("To {verb} the draw in {id}, send `offer {verb} {id}`.", verb=verb, id=duel.id)
        return NotFound("No challenge is waiting for your `{verb}`. `status` shows your duels.", verb=verb)

    if side is _is_challenged and not _has_been_challenged(ctx):
        regain_handle(ctx.league, ctx.player, ctx.request.sender)
    can_be_done = any(map(fits, ctx.league.duels(ctx.player.duels)))
    duel = meant_duel(ctx, verb, fits if can_be_done else _is_waiting_group, none_waits)
    if duel.phase not in phases:
        raise Illegal(
            "Duel {id} is {phase}, so there is no call for that. See `status {id}`.", id=duel.id, phase=duel.phase_text
        )
    if not is_theirs(duel):
        _check_not_drawn(duel)
        instead = "cancel" if side is _is_challenged else "leave" if duel.phase == "gathering" else "decline"
        raise Forbidden(
            "Only {who} can {verb} this. You can `{instead} {id}`.",
            who=_other_side(duel, side),
            verb=verb,
            instead=instead,
            id=duel.id,
        )
    return duel


def _is_waiting_group(duel: Duel) -> bool:
    """Its players are told why their answer does not fit it, rather than that nothing waits."""
    return duel.phase == "gathering" or (duel.is_group and duel.phase in _BEFORE_THE_START)


def _is_challenger(duel: Duel, player: str) -> bool:
    return duel.challenger.player == player


def _is_challenged(duel: Duel, player: str) -> bool:
    return any(seat.player == player for seat in duel.challenged)


def _other_side(duel: Duel, side: _Side | None) -> Value:
    if len(duel.seats) == 2 and duel.phase != "gathering":
        return "the other player"
    return "the others" if side is _is_challenged else duel.challenger.shown


def _names_an_open_challenge(ctx: CommandContext) -> bool:
    return any(duel.phase == "gathering" for duel in ctx.league.duels(filter(None, [ctx.args.duel_id()])))


def _has_been_challenged(ctx: CommandContext) -> bool:
    player = ctx.player
    if named := ctx.args.duel_id():
        return named in player.duels
    duels = ctx.league.duels(player.duels)
    return any(duel.phase == "challenged" and _is_challenged(duel, player.id) for duel in duels)


def _check_not_drawn(duel: Duel) -> None:
    if duel.fixture:
        raise Forbidden(
            "A tournament duel starts by itself, and cannot be declined or cancelled. "
            "`tournament leave {id}` withdraws you for good.",
            id=duel.fixture.tournament,
        )


COMMANDS = {
    "accept": Command(accept, "[id] [as=<fighter>]", "Accept a challenge", may_be_awaited=True),
    "decline": Command(decline, "[id]", "Turn a challenge down", may_be_awaited=True),
    "cancel": Command(cancel, "[id]", "Take your own challenge back"),
    "ready": Command(ready, "[id]", "Say that you are here, for a duel with a short clock", may_be_awaited=True),
}
