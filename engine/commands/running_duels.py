"""Finding the running duel that a command is for, and refusing one that comes too late."""

from collections.abc import Callable

from engine.commands.core.context import CommandContext
from engine.commands.core.duel_lookup import meant_duel
from engine.league.model.duels import Duel
from engine.league.model.live_duels import LiveDuel
from engine.text.refusals import Illegal, NotFound


def running_duel(ctx: CommandContext, verb: str, suits: Callable[[Duel], object]) -> LiveDuel:
    """The sender's running duel. If they have several, those that the command suits come first."""
    running = [duel for duel in duels_in_question(ctx) if duel.is_running and duel.seats_of(ctx.player.id)]
    fitting = [duel for duel in running if suits(duel)] or running
    fitting = [duel for duel in fitting if not duel.seats[duel.seats_of(ctx.player.id)[0]].is_out] or fitting
    duel = meant_duel(ctx, verb, lambda duel: duel in fitting, lambda: _not_duelling(ctx))
    if not duel.is_running:
        raise Illegal(
            "Duel {id} is {phase}, so no move can be made. See `status {id}`.", id=duel.id, phase=duel.phase_text
        )
    return ctx.league.live(duel)


def duels_in_question(ctx: CommandContext) -> list[Duel]:
    named = ctx.args.duel_id() or ctx.binding.duel
    return ctx.league.duels([named] if named else ctx.sender.duels if ctx.sender else [])


def check_not_out(live: LiveDuel, seat: int) -> None:
    if live.duel.seats[seat].is_out:
        template = "{who} is out of {id}, and the rest fight on. You can still add to its story with `say`."
        raise Illegal(template, who=live.game.who(seat), id=live.duel.id)


def check_not_stale(ctx: CommandContext, live: LiveDuel, *, is_free: bool = False) -> None:
    """A command belongs to the turn that its button names, or else to the one that it first met."""
    duel, state, named = live.duel, live.state, ctx.args.take_option("turn")
    if ctx.binding.turn is None:
        ctx.binding.turn = state.turn
    if named not in (None, str(state.turn)):
        raise Illegal("That was for an earlier turn, so nothing has changed. `status {id}` shows this one.", id=duel.id)
    if is_free and duel.steps:  # it needs no turn, but it does need the duel to have begun
        return
    if ctx.binding.turn != state.turn or ctx.was_sent_before(duel.turn_opened_at):
        raise Illegal("You sent that before this turn began, so it does not count. See `status {id}`.", id=duel.id)


def _not_duelling(ctx: CommandContext) -> NotFound:
    if ctx.player.duels:
        return NotFound("None of your duels has started yet. `status` shows what each is waiting for.")
    return NotFound("You are not in a duel. Start one with `challenge @player`.")
