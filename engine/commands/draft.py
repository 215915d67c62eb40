"""Looking at a hand, and building a secret move by buttons."""

from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import check_mentions
from engine.commands.core.prose import take_role_play
from engine.commands.draft_menus import narrow_down
from engine.commands.move import submit
from engine.commands.running_duels import check_not_out, check_not_stale, running_duel
from engine.league.duels.drafts import hand_message, next_parts, secret_moves
from engine.league.model.duels import Seat
from engine.league.model.live_duels import LiveDuel
from engine.rules.game import AnyGame
from engine.text.messages import Message, UserText
from engine.text.refusals import Forbidden, Illegal
from engine.text.words import choose

DOUBLE_TAP = 2
"""Seconds."""


def hand(ctx: CommandContext) -> Message:
    live = _duel_with_secrets(ctx, "hand")
    ctx.args.take_option("turn")
    return _show(ctx, live, live.seat_of(ctx.player.id))


def draft(ctx: CommandContext) -> Message | None:
    live = _duel_with_secrets(ctx, "draft")
    duel, game, seat = live.duel, live.game, live.seat_of(ctx.player.id)
    if game.secret_verb and not ctx.request.private:
        raise Forbidden("Others can read that, so it does not count. Send it to me in a private message.")
    check_not_stale(ctx, live)
    check_mentions(ctx)
    if len(duel.players) > 1 and seat in live.awaited:
        ctx.charge.awaited = "part of a move"
    if not game.has_hands:
        return narrow_down(ctx, live, seat)
    moves, so_far = secret_moves(live, seat), duel.seats[seat].draft
    if not moves:
        raise Illegal("You have nothing to choose now. `status {id}` shows who is awaited.", id=duel.id)
    action = ctx.args.take(["undo", "clear", "send"])
    if action == "send":
        if tuple(so_far) not in moves:
            raise Illegal("Your move is not complete yet. Add to it first.")
        duel.seats[seat].clear_draft()
        return submit(ctx, live, seat, moves[tuple(so_far)], take_role_play(ctx, with_secret=True))
    added = ctx.args.take_option("add")
    if ctx.request.pressed:
        _note_tap(ctx, duel.seats[seat], added or ("undo" if action == "undo" else None))
    if added:
        wanted = [*so_far, choose(added, game.secret_parts, "move")]
    elif action:
        wanted = so_far[:-1] if action == "undo" else []
    else:
        wanted = _read_parts(ctx, game) or so_far
    _check_parts(game, list(moves), wanted)
    duel.seats[seat].draft = wanted
    return _show(ctx, live, seat)


def _note_tap(ctx: CommandContext, seat: Seat, change: str | None) -> None:
    """The public buttons are the same whatever the draft, so only time tells a double tap from a second choice."""
    now = ctx.league.now
    if seat.tapped and seat.tapped[0] == change and now - seat.tapped[1] <= DOUBLE_TAP:
        raise Illegal("That looked like a double tap, so it counts once. If you meant it, press again in a moment.")
    seat.tapped = (change, now) if change else None


def _read_parts(ctx: CommandContext, game: AnyGame) -> list[str]:
    """Proper names come last, so that no renaming can change what a button sends."""
    proper = {game.called(part): part for part in game.secret_parts} | {part: part for part in game.secret_parts}
    parts = []
    while ctx.args.words:
        parts.append(proper[ctx.args.take(proper) or choose(ctx.args.take_words(1)[0], proper, "move")])
    return parts


def _check_parts(game: AnyGame, moves: list[tuple[str, ...]], parts: list[str]) -> None:
    for place, part in enumerate(parts):
        if part not in (possible := next_parts(moves, parts[:place])):
            others = ", ".join(map(game.called, possible)) or "nothing more, so Send it or change it"
            raise Illegal(
                "{part} cannot come next. You can add {others}.", part=game.called(part), others=UserText(others)
            )


def _duel_with_secrets(ctx: CommandContext, verb: str) -> LiveDuel:
    live = running_duel(ctx, verb, lambda duel: ctx.league.game_of(duel).secret_verb)
    check_not_out(live, live.seat_of(ctx.player.id))
    return live


def _show(ctx: CommandContext, live: LiveDuel, seat: int) -> Message:
    shown = hand_message(live, seat, brief=ctx.request.toast)
    if shown is None:
        why = "Nothing is secret just now." if live.game.secret_verb else "This game has no secrets."
        raise Illegal("{why} `status {id}` shows everything.", why=why, id=live.duel.id)
    return ctx.answer_privately(shown, live.duel.button("Show my hand", "hand"))


COMMANDS = {
    "hand": Command(hand, "[id]", "See your secret hand again, in a game that has one"),
    "draft": Command(
        draft, "<parts> | undo | clear | send", "Build a secret move bit by bit, as its buttons do", may_be_awaited=True
    ),
}
