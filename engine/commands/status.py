"""Asking where duels stand."""

from engine.commands.core.arguments import finish_question, take_player
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import duel_by_id, nearest_duels
from engine.commands.core.paging import PAGE, page_of, page_turner
from engine.league.duels.boards import board
from engine.league.duels.drafts import hand_message
from engine.league.duels.outcomes import outcome, proof
from engine.league.duels.prompts import move_buttons, prompted, title, to_move, turn_prompt
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, open_duels
from engine.league.model.players import Player
from engine.text.messages import Line, Message, joined, line, message
from engine.text.short_forms import MOST_BUTTONS
from engine.text.words import squash


def status(ctx: CommandContext) -> Message:
    duel_id = ctx.args.take_duel_id()
    other = None if duel_id else take_player(ctx)
    finish_question(ctx)
    if other and other is not ctx.sender and not (ctx.sender and set(other.duels) & set(ctx.sender.duels)):
        return _anothers(ctx, other)
    own = [] if duel_id else ctx.league.duels(ctx.player.duels)
    duels = [duel_by_id(ctx, duel_id)] if duel_id else nearest_duels(ctx, own, other.people if other else ())
    if not duels:
        return message(line("You have no open duel. Start one with `challenge @player`, or see others' with `duels`."))
    if len(duels) > 1:
        return message(*(summary(ctx.league, duel) for duel in own), line("`status <id>` shows one in full."))
    (duel,) = duels
    live = ctx.league.live(duel) if duel.has_started else None
    news = [title(ctx.league, duel), *(board(live) if live else [])]
    if duel.ending:
        return message(*news, outcome(ctx.league, duel), *proof(duel))
    shown = turn_prompt(live, *news, notify=False) if live else prompted(ctx.league, duel, *news, notify=False)
    also = line("You are also in {ids}.", ids=joined(other.id for other in own if other is not duel))
    others = [also] if len(own) > 1 else []
    seats = duel.seats_of(ctx.sender.id) if ctx.sender else []
    hands = [hand for seat in seats if live and (hand := hand_message(live, seat))]
    secrets = [block for hand in hands for block in ctx.answer_privately(hand).blocks]
    blocks, buttons = shown.blocks, shown.buttons
    if hands and ctx.request.private and hands[0].buttons:  # they replace the buttons that the commands repeat
        blocks = tuple(Line(block.spans) if isinstance(block, Line) else block for block in blocks)
        buttons = hands[0].buttons
    return message(*blocks, *dict.fromkeys(secrets), *others, buttons=buttons)


def _anothers(ctx: CommandContext, player: Player) -> Message:
    theirs = [duel for duel in ctx.league.duels(player.duels) if not duel.is_solo]
    if not theirs:
        return message(line("{player} has no open duel. `duels` lists everyone's.", player=player.shown))
    return message(*(summary(ctx.league, duel) for duel in theirs), line("`status <id>` shows one in full."))


def duels(ctx: CommandContext) -> Message:
    number = ctx.args.take_page()
    finish_question(ctx)
    league = ctx.league
    keys, has_more = page_of(league, open_duels(league.id), number, backwards=True)
    own = league.duels(ctx.sender.duels) if ctx.sender and number == 1 else []
    listed = {duel.id: duel for duel in [*own[:PAGE], *league.records.peek_all(Duel, keys)] if not duel.ending}
    if not listed:
        return message(
            line(
                "No duel is open{here}. Start one with `challenge @player`.", here=" on this page" if number > 1 else ""
            )
        )
    more, buttons = page_turner(ctx, "duels", number, has_more)
    return message(
        *(summary(ctx.league, duel) for duel in listed.values()),
        line("`status <id>` shows one in full."),
        *more,
        buttons=buttons,
    )


def summary(league: LeagueContext, duel: Duel) -> Line:
    waits = to_move(duel, duel.named(league.live(duel).awaited)) if duel.is_running else duel.phase_text
    return line("{title} · {waits}", title=title(league, duel), waits=waits)


def suggestions(ctx: CommandContext) -> Message:
    """The sender's legal moves as buttons, for a platform that completes a command while it is typed."""
    running = [duel for duel in ctx.league.duels(ctx.player.duels) if duel.is_running]
    typed = "".join(ctx.args.words).lower().removeprefix("move")
    buttons = [
        button
        for duel in nearest_duels(ctx, running)
        for seat in duel.seats_of(ctx.player.id)
        for button in move_buttons(ctx.league.live(duel), seat)
    ]
    return message(buttons=[button for button in buttons if squash(typed) in squash(button.label)][:MOST_BUTTONS])


COMMANDS = {
    "status": Command(status, "[id | @player]", "Show where your duel stands, and your moves"),
    "duels": Command(duels, "[page]", "List the league's open duels"),
}
