"""Asking what each move is likely to do."""

from engine.commands.core.context import Call, Command
from engine.commands.move import own_seat, running_duel
from engine.league.duels.play import with_award
from engine.league.model.duels import Duel
from engine.league.model.hooks import customs_of
from engine.text.messages import Message, line, message
from engine.text.refusals import Forbidden, Illegal


def odds(call: Call) -> Message:
    duel = running_duel(call, "odds", lambda duel: _is_awaited(call, duel))
    call.finish()
    game, state = duel.pairing(), duel.position()
    seat = own_seat(call, duel, game, state)
    if not _is_awaited(call, duel):
        raise Illegal(
            "It is {other}'s move in {id}. Ask for `odds` when it is yours.",
            other=duel.seats[1 - seat].shown,
            id=duel.id,
        )
    other = duel.seats[1 - seat]
    is_anothers = other.player not in ("", call.player.id)
    if is_anothers and customs_of(call.scene, duel.game).is_private(call.scene.fighter_in(duel, 1 - seat)):
        raise Forbidden("The sheet of {other} is private, and the odds would give it away.", other=game.who(1 - seat))
    moves = [with_award(duel.seats[seat], move) for move in game.turn_moves(state, seat)]
    answer = message(
        line("*{id}* · odds for {who}", id=duel.id, who=game.who(seat)),
        *game.outlook(game.seen_by(state, seat), seat, moves),
        line("It is your move. `status {id}` shows how to make it.", id=duel.id),
    )
    return call.confide(answer) if game.secret_verb else answer


def _is_awaited(call: Call, duel: Duel) -> bool:
    return not set(duel.seats_of(call.player.id)).isdisjoint(duel.pairing().waiting(duel.position()))


COMMANDS = {"odds": Command(odds, "[id]", "See each of your moves' chance to hit and to win")}
