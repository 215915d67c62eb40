"""Changing a fighter's value in a running duel."""

import re

from engine.bouts.adjustments import Adjustment, gauge_named
from engine.commands.core.authority import audit
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import (
    answer_elsewhere,
    because,
    check_phase,
    finish_with_reason,
    named_duel,
    named_player,
)
from engine.league.duels import play
from engine.league.duels.prompts import turn_prompt
from engine.league.model.live_duels import LiveDuel
from engine.text.messages import Gauge, Message, UserText, joined, line
from engine.text.refusals import Ambiguous, Illegal, Unreadable
from engine.text.words import choose, echo, find

_USAGE = '<id> @player <value>=<number> ["reason"]'


def adjust(ctx: CommandContext) -> Message | None:
    duel = named_duel(ctx)
    check_phase(duel, ["running"], "it has no value to adjust")
    live = ctx.league.live(duel)
    seat = _take_seat(ctx, live)
    wanted = _take_adjustments(ctx, live, seat)
    reason = finish_with_reason(ctx)
    try:
        changes = [play.adjust(ctx.league, live, adjustment).text(live.game) for adjustment in wanted]
    except Illegal as refusal:
        raise Illegal("{why} To end the duel, use `mod end {id}`.", why=refusal.line, id=duel.id) from None
    action = line("{changes} in duel {id}.", changes=joined(changes, last=" and "), id=duel.id)
    told = audit(ctx, because(action, reason), duel=duel)
    ctx.league.post(duel, turn_prompt(live, told, notify=False))
    return answer_elsewhere(ctx, duel, told)


def _take_seat(ctx: CommandContext, live: LiveDuel) -> int:
    duel, names = live.duel, [fighter.name for fighter in live.game.fighters]
    if name := ctx.args.take_option("fighter"):
        return names.index(choose(name, names, "fighter"))
    player = named_player(ctx)
    seats = duel.seats_of(player.id)
    if not seats:
        template = "{name} is not in duel {id}, which is between {players}."
        raise Illegal(template, name=player.shown, id=duel.id, players=duel.named(duel.seat_numbers))
    if len(seats) > 1:
        raise Ambiguous("{name} is on both sides. Name the fighter with fighter=<name>.", name=player.shown)
    return seats[0]


def _take_adjustments(ctx: CommandContext, live: LiveDuel, seat: int) -> list[Adjustment]:
    game, args, wanted = live.game, ctx.args, {}
    gauges = game.gauges(live.state, seat)
    for key in args.options_before(args.prose_at()):
        if key != "reason" or find(key, [gauge.name for gauge in gauges]):
            gauge = gauge_named(game, live.state, seat, key)
            wanted[gauge.name] = _amount(gauge, str(args.take_option(key)))
    changed = [gauge.name for gauge in gauges if wanted.get(gauge.name, gauge.value) != gauge.value]
    if not changed:
        raise Unreadable(
            "Give a new value: `mod adjust {usage}`. {who} now has {values}.",
            usage=_USAGE.replace("<id>", live.duel.id),
            who=game.who(seat),
            values=joined(UserText(f"{gauge.name}={gauge.shown(gauge.value)}") for gauge in gauges),
        )
    return [Adjustment(seat, name, wanted[name]) for name in changed]


def _amount(gauge: Gauge, typed: str) -> int:
    """It is typed as it is shown."""
    if not re.fullmatch(r"-?[0-9]{1,15}" + (r"(\.[0-9]{1,4})?" if gauge.per > 1 else ""), typed):
        template = "Give the new {bar} as a plain number, and not “{typed}”. It is now {now}."
        raise Unreadable(template, bar=echo(gauge.name), typed=echo(typed), now=gauge.shown(gauge.value))
    return round(float(typed) * gauge.per)


COMMANDS = {"adjust": Command(adjust, _USAGE, "Change a fighter's value in a running duel")}
