"""Asking where duels stand."""

from engine.commands.core.context import Call, Command
from engine.commands.core.duel_lookup import duel_by_id, nearest_duels
from engine.commands.core.paging import PAGE, page_of, page_turner
from engine.league.duels.drafts import hand_message
from engine.league.duels.endings import outcome, proof
from engine.league.duels.prompts import MOST_BUTTONS, board, move_buttons, prompted, title
from engine.league.model.duels import Duel, open_duels
from engine.league.model.players import Player
from engine.text.messages import Line, Message, Time, joined, line, message
from engine.text.words import squash


def status(call: Call) -> Message:
    duel_id = call.said.take_duel_id()
    other = None if duel_id else call.take_player()
    call.finish()
    if other and other is not call.sender and not (call.sender and set(other.duels) & set(call.sender.duels)):
        return _anothers(call, other)
    call.said.people = other.people if other else []
    own = [] if duel_id else call.scene.duels(call.player.duels)
    duels = [duel_by_id(call, duel_id)] if duel_id else nearest_duels(call, own)
    if not duels:
        return message(line("You have no open duel. Start one with `challenge @player`, or see others' with `duels`."))
    if len(duels) > 1:
        return message(*map(summary, own), line("`status <id>` shows one in full."))
    (duel,) = duels
    if duel.ending:
        return message(title(duel), *(board(duel) if duel.seed else []), outcome(duel), *proof(duel))
    shown = prompted(duel, title(duel), *(board(duel) if duel.seed else []), notify=False)
    also = line("You are also in {ids}.", ids=joined(other.id for other in own if other is not duel))
    others = [also] if len(own) > 1 else []
    seats = duel.seats_of(call.sender.id) if call.sender and duel.seed else []
    hands = [hand for seat in seats if (hand := hand_message(duel, seat))]
    secrets = [block for hand in hands for block in call.confide(hand).blocks]
    buttons = hands[0].buttons if hands and call.request.private and hands[0].buttons else shown.buttons
    return message(*shown.blocks, *dict.fromkeys(secrets), *others, buttons=buttons)


def _anothers(call: Call, player: Player) -> Message:
    theirs = [duel for duel in call.scene.duels(player.duels) if not duel.is_solo]
    if not theirs:
        return message(line("{player} has no open duel. `duels` lists everyone's.", player=player.shown))
    return message(*map(summary, theirs), line("`status <id>` shows one in full."))


def duels(call: Call) -> Message:
    number = call.said.take_page()
    call.finish()
    scene = call.scene
    keys, has_more = page_of(scene, open_duels(scene.id), number, backwards=True)
    own = scene.duels(call.sender.duels) if call.sender and number == 1 else []
    listed = {duel.id: duel for duel in [*own[:PAGE], *scene.books.peek_all(Duel, keys)] if not duel.ending}
    if not listed:
        return message(
            line(
                "No duel is open{here}. Start one with `challenge @player`.", here=" on this page" if number > 1 else ""
            )
        )
    more, buttons = page_turner(call, "duels", number, has_more)
    return message(*map(summary, listed.values()), line("`status <id>` shows one in full."), *more, buttons=buttons)


def summary(duel: Duel) -> Line:
    waits = Line((duel.phase_text,))
    if duel.phase == "running":
        names = joined((duel.seats[seat].shown for seat in duel.pairing().waiting(duel.position())), last=" and ")
        by = "(paused)" if duel.paused_with is not None else line("by {at}", at=Time(duel.deadline))
        waits = line("{names} to move {by}", names=names, by=by)
    return line("{title} · {waits}", title=title(duel), waits=waits)


def suggestions(call: Call) -> Message:
    """The sender's legal moves as buttons, for a platform that completes a command while it is typed."""
    running = [duel for duel in call.scene.duels(call.player.duels) if duel.phase == "running"]
    typed = "".join(call.said.words).lower().removeprefix("move")
    buttons = [
        button
        for duel in nearest_duels(call, running)
        for seat in duel.seats_of(call.player.id)
        for button in move_buttons(duel, duel.pairing(), duel.position(), seat)
    ]
    return message(buttons=[button for button in buttons if squash(typed) in squash(button.label)][:MOST_BUTTONS])


COMMANDS = {
    "status": Command(status, "[id | @player]", "Show where your duel stands, and your moves"),
    "duels": Command(duels, "[page]", "List the league's open duels"),
}
