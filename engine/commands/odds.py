"""Asking what each move is likely to do."""

from engine.commands.core.arguments import finish_question
from engine.commands.core.budgets import LONG_ANSWER
from engine.commands.core.context import Command, CommandContext
from engine.commands.running_duels import check_not_out, running_duel
from engine.league.duels.play import with_award
from engine.league.members.hooks import FighterHooks
from engine.league.model.live_duels import LiveDuel
from engine.rules.game import GameFault
from engine.text.messages import Message, line, message
from engine.text.refusals import Forbidden, Illegal


def odds(ctx: CommandContext) -> Message:
    league, player = ctx.league, ctx.player.id
    live = running_duel(ctx, "odds", lambda duel: _is_awaited(league.live(duel), player))
    finish_question(ctx)
    duel, game, state, seat = live.duel, live.game, live.state, live.seat_of(player)
    check_not_out(live, seat)
    if not _is_awaited(live, player):
        template = "It is {other}'s move in {id}. Ask for `odds` when it is yours."
        raise Illegal(template, other=duel.named(live.awaited), id=duel.id)
    for other in (other for other in duel.opponents(seat) if duel.seats[other].player not in ("", player)):
        if FighterHooks.of(league, duel).is_private(league.fighter_in(duel, other)):
            raise Forbidden("The sheet of {other} is private, and the odds would give it away.", other=game.who(other))
    moves = [with_award(duel.seats[seat], move) for move in game.turn_moves(state, seat)]
    ctx.charge.work += LONG_ANSWER
    try:
        outlook = game.outlook(game.seen_by(state, seat), seat, moves)
    except GameFault as fault:  # one that play has not met voids no duel
        raise Illegal("I have no odds here, since the game's file has a fault: {fault}", fault=fault.line) from None
    answer = message(
        line("*{id}* · odds for {who}", id=duel.id, who=game.who(seat)),
        *outlook,
        line("It is your move. `status {id}` shows how to make it.", id=duel.id),
    )
    return ctx.answer_privately(answer) if game.secret_verb else answer


def _is_awaited(live: LiveDuel, player: str) -> bool:
    return live.seat_of(player) in live.awaited


COMMANDS = {"odds": Command(odds, "[id]", "See each of your moves' chance to hit and to win")}
