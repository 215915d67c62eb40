"""A secret move that is built a part at a time, and can be changed until it is sent."""

from collections.abc import Sequence

from engine.league.duels.menus import ROOM, menu, picks_of
from engine.league.duels.move_lists import target_list, typed_moves
from engine.league.model.live_duels import LiveDuel
from engine.rules.game import AnyGame
from engine.rules.parts import Move
from engine.text.messages import Button, Line, Message, UserText, joined, line


def secret_moves(live: LiveDuel, seat: int) -> dict[tuple[str, ...], Move]:
    """The seat's legal secret moves, by the parts that follow the verb."""
    moves = (move for move in live.game.legal_moves(live.state, seat) if live.game.is_secret(move.move))
    return {live.game.secret_words(seat, move): move for move in moves}


def next_parts(moves: Sequence[tuple[str, ...]], draft: Sequence[str]) -> list[str]:
    length = len(draft)
    return list(
        dict.fromkeys(parts[length] for parts in moves if len(parts) > length and list(parts[:length]) == draft)
    )


def hand_message(live: LiveDuel, seat: int, *, brief: bool = False) -> Message | None:
    """What one player alone may see, with buttons for the parts that can come next. `brief` suits a toast."""
    duel, game, state = live.duel, live.game, live.state
    view = [] if state.result else game.private_view(state, seat)
    if not view:
        return None
    moves, draft = secret_moves(live, seat), duel.seats[seat].draft
    heading = [] if brief else [line("*{id}* · for {who}'s eyes only", id=duel.id, who=game.who(seat))]
    if not moves:
        return Message((*heading, *view))
    if not game.has_hands:
        return Message(tuple(view)) if brief else _with_menu(live, seat, [*heading, *view])
    commands = {
        game.called(part).capitalize(): " ".join(["draft", *draft, part]) for part in next_parts(list(moves), draft)
    }
    if tuple(draft) in moves:
        commands["Send"] = "draft send"
    if draft:
        commands["Start again"] = "draft clear"
    buttons: list[Button] = [duel.button(label, command, turn=state.turn) for label, command in commands.items()]
    return Message((*heading, *view, *_advice(game, draft, list(moves), brief)), () if brief else tuple(buttons))


def _with_menu(live: LiveDuel, seat: int, told: list[Line]) -> Message:
    picks = picks_of(live, [seat])
    typed = line(
        "Send your pick here: {moves}", moves=joined([*typed_moves(live, picks), *target_list(live, picks)], " · ")
    )
    return Message((*told, Line(typed.spans, repeats_buttons=len(picks) <= ROOM)), tuple(menu(live, picks, ())))


def _advice(game: AnyGame, draft: list[str], moves: list[tuple[str, ...]], brief: bool) -> list[Line]:
    if draft:
        chosen = UserText(", ".join(map(game.called, draft)))
        return [line("So far: {chosen}. Now Send." if tuple(draft) in moves else "So far: {chosen}.", chosen=chosen)]
    if brief:
        return []
    example = " ".join(map(game.called, [str(game.secret_verb), *moves[0]]))
    return [line("Send your move here, such as `{example}`.", example=example)]
