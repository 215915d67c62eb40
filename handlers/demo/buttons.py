"""Which of the room's buttons are still of use."""

import re
from collections.abc import Sequence

from adapters.chat.room import PUBLIC
from engine.league.model.context import LeagueContext
from engine.league.model.duels import DUEL_ID, Status
from engine.league.model.tournaments import Tournament
from engine.text.messages import Button
from handlers.demo.room import DemoRoom, Entry, as_typed

_BEFORE_A_DUEL = re.compile(
    rf"(accept|decline|cancel|ready|join|leave|start|mod approve|mod reject) ({DUEL_ID.pattern}) "
)
_TOURNAMENT = re.compile(r"tournament (join|show) (\w+)")
_TURN = re.compile(rf" ({DUEL_ID.pattern}) turn=(\d+) ")


def live_buttons(room: DemoRoom, entries: Sequence[Entry]) -> dict[int, list[Button]]:
    """By entry, newest first.

    As in a chat, a duel's post spends the buttons of its last. Any other message loses them to a later one that
    offers one of them to the same readers.
    """
    league = room.sandbox.league()
    live, later_series, offered_later = {}, set[str](), set[tuple[str, str]]()
    for entry in reversed(entries):
        offered = {(button.command, entry.to) for button in entry.message.buttons}
        is_replaced = entry.series in later_series if entry.series else offered & offered_later
        left = [] if is_replaced else entry.message.buttons
        if buttons := [button for button in left if _is_open(league, button) and not _is_used(room, entry, button)]:
            live[entry.number] = buttons
        later_series.add(entry.series)
        offered_later |= offered
    return live


def is_for_a_turn(button: Button) -> bool:
    return bool(_TURN.search(button.command))


def _is_open(league: LeagueContext, button: Button) -> bool:
    """Whether the turn, challenge or entry list that it belongs to is still there."""
    if named := _TURN.search(button.command):
        return any(
            duel.is_running and league.live(duel).state.turn == int(named[2]) for duel in league.duels([named[1]])
        )
    if named := _BEFORE_A_DUEL.match(button.command):
        return any(duel.status is Status.WAITING for duel in league.duels([named[2]]))
    if (named := _TOURNAMENT.match(button.command)) and named[1] == "join":
        tournament = league.records.peek(Tournament, Tournament.key_of(league=league.id, id=named[2]))
        return tournament is not None and tournament.phase == "open"
    return True


def _is_used(room: DemoRoom, entry: Entry, button: Button) -> bool:
    """A public message asks one question, so any answer uses up all. A private list has a button for each row."""
    if entry.series or is_for_a_turn(button) or _TOURNAMENT.match(button.command):
        return False
    choices = entry.message.buttons if entry.to == PUBLIC else [button]
    answers = (as_typed(choice.command) for choice in choices if "confirm=ask" not in choice.command)
    return any(room.carried_out.get(answer, 0) >= entry.number for answer in answers)
