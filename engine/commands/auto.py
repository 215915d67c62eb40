"""Agreeing to let the referee roll out turns that hold no choice."""

from engine.commands.core.context import Command, CommandContext
from engine.commands.move import check_turn, running_duel
from engine.league.duels import play
from engine.league.duels.prompts import prompted
from engine.rules.registry import game_named
from engine.text.convert import convert
from engine.text.messages import line
from engine.text.refusals import Illegal


def auto(ctx: CommandContext) -> None:
    duel = running_duel(ctx, "auto", lambda duel: game_named(duel.game).rolls_itself_out)
    game, state = duel.pairing(), duel.position()
    if not game.rolls_itself_out:
        raise Illegal("Every turn of {game} is a choice, so I cannot roll it out. See `status`.", game=game.title)
    check_turn(ctx, duel, state, is_free=True)
    wanted = ctx.args.take(["off"]) is None
    typed = ctx.args.take_option("until")
    until = None if typed is None else convert(typed, int, "until")
    ctx.finish("off")
    if until is not None and until >= (lowest := play.lowest_value(game, state)):
        raise Illegal("A fighter is already down to {lowest}. Give a lower until=, or leave it out.", lowest=lowest)
    own = [duel.seats[seat] for seat in duel.seats_of(ctx.player.id)]
    if (own[0].auto, own[0].auto_until) == (wanted, until):
        raise Illegal("That is how you have it already. It takes both players' `auto`, and `auto off` withdraws yours.")
    for seat in own:
        seat.auto, seat.auto_until = wanted, until
    if all(seat.auto or seat.is_bot for seat in duel.seats):
        play.roll_out(ctx.league, duel)
        return
    limit = "" if until is None else f" until either fighter is down to {until}"
    other = next(seat for seat in duel.seats if seat not in own) if len(own) == 1 else own[0]
    template = (
        "{name} offers to roll it out{limit}. {other} can agree with `auto`." if wanted else "{name} will roll by hand."
    )
    told = line(template, name=ctx.player.shown, limit=limit, other=other.mention)
    ctx.league.post(duel, prompted(duel, told, notify=False))


COMMANDS = {"auto": Command(auto, "[until=<hp>] | off", "Once both agree, roll out a game whose turns hold no choice")}
