"""Making a move, typed or pressed."""

from engine.commands.core.budgets import OverBudget
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.grammar import parse
from engine.commands.core.mentions import check_mentions
from engine.commands.core.prose import ask_unless_clear, take_role_play
from engine.commands.move_words import Spelt, moves_spelt, no_such_move, take_long_form, take_move
from engine.commands.running_duels import check_not_out, check_not_stale, duels_in_question, running_duel
from engine.commands.targets import read_players_as_seats
from engine.league.duels import play
from engine.league.duels.drafts import hand_message
from engine.league.duels.menus import picks_of
from engine.league.model.live_duels import LiveDuel
from engine.rules.parts import Move
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.refusals import Forbidden, Illegal, Unreadable
from engine.text.short_forms import SHORT_KEY
from engine.text.words import squash


def move(ctx: CommandContext) -> Message | None:
    if SHORT_KEY in ctx.args.options:
        _spell_out(ctx)
    if not ctx.args.words_before_quote and not moves_spelt(ctx):
        ctx.args.unquote()
    if not ctx.args.words:
        raise Unreadable("Which move? `status` lists the ones that you can make.")
    return make_move(ctx, moves_spelt(ctx))


def _spell_out(ctx: CommandContext) -> None:
    live = running_duel(ctx, "move", lambda _: True)
    words = take_long_form(ctx, map(" ".join, picks_of(live, live.game.seats)))
    options = (f"{key}={values[0]}" for key, values in ctx.args.options.items())
    ctx.args = parse([" ".join([str(words), *options])])


def give_up(ctx: CommandContext) -> Message | None:
    return make_move(ctx, {duel.id: ("yield", 0) for duel in duels_in_question(ctx)}, "yield")


def make_move(ctx: CommandContext, spelt: Spelt, typed: str = "") -> Message | None:
    live = running_duel(ctx, typed or squash(ctx.args.words[0]), lambda duel: duel.id in spelt)
    game, seat = live.game, live.seat_of(ctx.player.id)
    if live.duel.id not in spelt:
        raise no_such_move(ctx, live, seat)
    verb, length = spelt[live.duel.id]
    spelling = ctx.args.take_words(length)
    _check_may_move(ctx, live, seat, verb)
    read_players_as_seats(ctx, live, verb)
    confirm, is_grave = ctx.args.take_option("confirm"), verb in (*game.grave_verbs, "yield")
    chosen = take_move(ctx, live, seat, verb, spelling, allows_prose=ctx.request.wordy or is_grave)
    if is_grave and confirm == "ask":
        return _ask_first(ctx, live, seat, chosen)
    if is_grave and (confirm is None or (ctx.args.words_before_quote and not ctx.request.wordy)):
        ask_unless_clear(ctx, _question(live, seat, chosen), f"{game.spell(seat, chosen)} {live.duel.id}")
    if confirm not in (None, "ask", "yes", f"seat{seat}"):
        raise Forbidden("That button is {other} player's.", other="another" if live.duel.is_group else "the other")
    role_play = take_role_play(ctx, with_secret=game.is_secret(verb))
    check_mentions(ctx)
    return submit(ctx, live, seat, chosen, role_play)


def submit(ctx: CommandContext, live: LiveDuel, seat: int, chosen: Move, role_play: str) -> Message | None:
    if len(live.duel.players) > 1 and (seat in live.awaited or chosen.move == "yield"):
        ctx.charge.awaited = "move"
    elif ctx.charge.is_over_budget:
        raise OverBudget
    play.make_move(ctx.league, live, seat, chosen, role_play, seen_in=ctx.story_place)
    if live.game.is_secret(chosen.move) and live.duel.is_running and live.state.turn == ctx.binding.turn:
        return hand_message(live, seat, brief=ctx.request.toast)
    return None


def _check_may_move(ctx: CommandContext, live: LiveDuel, seat: int, verb: str) -> None:
    game = live.game
    if game.is_secret(verb) and not ctx.request.private:
        raise Forbidden(
            "Others can read that, so it does not count. Send `{verb} ...` to me in a private message, "
            "or use the buttons under the round if there are any.",
            verb=game.called(str(game.secret_verb)),
        )
    check_not_stale(ctx, live, is_free=not game.needs_turn(verb))
    check_not_out(live, seat)
    try:
        game.check_turn(live.state, seat, verb)
    except Illegal as early:
        template = "{why} You will be notified when it is yours, and `status {id}` shows the deadline."
        raise Illegal(template, why=early.line, id=live.duel.id) from None


def _question(live: LiveDuel, seat: int, chosen: Move) -> Line:
    name = UserText(live.game.called(chosen.move).replace("_", " "))
    return line("{who}: {name} in duel {id}?", who=live.game.who(seat), name=name, id=live.duel.id)


def _ask_first(ctx: CommandContext, live: LiveDuel, seat: int, chosen: Move) -> Message:
    duel, game = live.duel, live.game
    name = game.called(chosen.move).replace("_", " ")
    confirm = duel.button(f"Yes, {name}", f"{game.spell(seat, chosen)} confirm=seat{seat}", turn=ctx.binding.turn)
    question = line("{question} It cannot be undone.", question=_question(live, seat, chosen))
    if not ctx.request.toast:
        return message(question, buttons=[confirm])
    ctx.league.send(duel.seats[seat].place, message(question, buttons=[confirm]))
    return message(line("Nothing has changed yet. To confirm, press the button that I am posting."))


COMMANDS = {
    "move": Command(move, '<name> ["role-play"]', "Make a move. Its name alone works too", may_be_awaited=True),
    "yield": Command(give_up, "[id]", "Give up a duel", may_be_awaited=True),
}
