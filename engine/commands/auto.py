"""Agreeing to let the referee roll out turns that hold no choice."""

from engine.commands.core.arguments import finish
from engine.commands.core.context import Command, CommandContext
from engine.commands.running_duels import check_not_out, check_not_stale, running_duel
from engine.league.duels import play
from engine.league.duels.prompts import turn_prompt
from engine.text.convert import convert
from engine.text.messages import line
from engine.text.refusals import Illegal


def auto(ctx: CommandContext) -> None:
    live = running_duel(ctx, "auto", lambda duel: ctx.league.game_of(duel).rolls_itself_out)
    duel, game = live.duel, live.game
    if not game.rolls_itself_out:
        raise Illegal(
            "Every turn of {game} is a choice, so I cannot roll it out. See `status`.", game=ctx.league.title(duel.game)
        )
    check_not_out(live, live.seat_of(ctx.player.id))
    if not live.can_roll_out:
        raise Illegal("Whom to aim at is a choice, so I can roll it out only once two fighters are left.")
    check_not_stale(ctx, live, is_free=True)
    wanted = ctx.args.take(["off"]) is None
    typed = ctx.args.take_option("until")
    until = None if typed is None else convert(typed, int, "until")
    finish(ctx, "off")
    if until is not None and until >= (lowest := play.lowest_value(live)):
        raise Illegal("A fighter is already down to {lowest}. Give a lower until=, or leave it out.", lowest=lowest)
    own = [duel.seats[seat] for seat in duel.seats_of(ctx.player.id)]
    if (own[0].auto, own[0].auto_until) == (wanted, until):
        raise Illegal("That is how you have it already. It takes both players' `auto`, and `auto off` withdraws yours.")
    for seat in own:
        seat.auto, seat.auto_until = wanted, until
    if all(seat.auto or seat.is_bot or seat.is_out for seat in duel.seats):
        play.roll_out(ctx.league, live)
        return
    limit = "" if until is None else f" until either fighter is down to {until}"
    others = duel.named(set(live.standing) - {live.seat_of(ctx.player.id)}, notify=True)
    template = (
        "{name} offers to roll it out{limit}. {other} can agree with `auto`." if wanted else "{name} will roll by hand."
    )
    told = line(template, name=ctx.player.shown, limit=limit, other=others)
    ctx.league.post(duel, turn_prompt(live, told, notify=False))


COMMANDS = {"auto": Command(auto, "[until=<hp>] | off", "Once both agree, roll out a game whose turns hold no choice")}
