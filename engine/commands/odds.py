"""Asking what each move is likely to do."""

from engine.commands.core.context import Command, CommandContext
from engine.commands.move import own_seat, running_duel
from engine.league.duels.play import with_award
from engine.league.model.duels import Duel
from engine.league.model.hooks import hooks_of
from engine.text.messages import Message, line, message
from engine.text.refusals import Forbidden, Illegal


def odds(ctx: CommandContext) -> Message:
    duel = running_duel(ctx, "odds", lambda duel: _is_awaited(ctx, duel))
    ctx.finish()
    game, state = duel.pairing(), duel.position()
    seat = own_seat(ctx, duel, game, state)
    if not _is_awaited(ctx, duel):
        raise Illegal(
            "It is {other}'s move in {id}. Ask for `odds` when it is yours.",
            other=duel.seats[1 - seat].shown,
            id=duel.id,
        )
    other = duel.seats[1 - seat]
    is_anothers = other.player not in ("", ctx.player.id)
    if is_anothers and hooks_of(ctx.league, duel.game).is_private(ctx.league.fighter_in(duel, 1 - seat)):
        raise Forbidden("The sheet of {other} is private, and the odds would give it away.", other=game.who(1 - seat))
    moves = [with_award(duel.seats[seat], move) for move in game.turn_moves(state, seat)]
    answer = message(
        line("*{id}* · odds for {who}", id=duel.id, who=game.who(seat)),
        *game.outlook(game.seen_by(state, seat), seat, moves),
        line("It is your move. `status {id}` shows how to make it.", id=duel.id),
    )
    return ctx.answer_privately(answer) if game.secret_verb else answer


def _is_awaited(ctx: CommandContext, duel: Duel) -> bool:
    return not set(duel.seats_of(ctx.player.id)).isdisjoint(duel.pairing().waiting(duel.position()))


COMMANDS = {"odds": Command(odds, "[id]", "See each of your moves' chance to hit and to win")}
