"""Telling a duel again from its log."""

from collections.abc import Iterator

import msgspec

from engine.commands.call import Call, Command
from engine.commands.finding import duel_by_id, meant_duel
from engine.commands.paging import page_turner
from engine.dice import ScriptedDice
from engine.league.duels import Duel, log_entries
from engine.league.endings import outcome, proof
from engine.league.play import role_play
from engine.league.prompts import title
from engine.league.scene import Scene
from engine.messages import Line, Message, line, message
from engine.plain import plain_text
from engine.refusals import NotFound, Unreadable

PAGE_LENGTH = 1_200


def log(call: Call) -> Message:
    if duel_id := call.said.take_duel_id():
        duel = duel_by_id(call, duel_id)
    else:
        duel = meant_duel(call, "log", lambda duel: bool(duel.seed), lambda: Unreadable("Name the duel: `log <id>`."))
    number = call.said.take_page()
    call.finish()
    if not duel.seed:
        raise NotFound("Duel {id} has not been played, so it has no log. See `status {id}`.", id=duel.id)
    pages = _pages(_narrated(call.scene, duel))
    if number > len(pages):
        raise NotFound("The log of {id} ends at page {last}.", id=duel.id, last=len(pages))
    more, buttons = page_turner(call, f"log {duel.id}", number, number < len(pages))
    ending = (
        [outcome(duel), *proof(duel)] if duel.ending else [line("It is still going: see `status {id}`.", id=duel.id)]
    )
    first, second = map(duel.pairing().who, (0, 1))
    return message(
        line(
            "{first} vs {second} · page {number} of {last}", first=first, second=second, number=number, last=len(pages)
        ),
        title(duel),
        *pages[number - 1],
        *(more or ending),
        buttons=buttons,
    )


def _narrated(scene: Scene, duel: Duel) -> Iterator[list[Line]]:
    """Each step as everyone was told it, so that nothing shows here that is still a secret."""
    game = duel.pairing()
    opening, *steps = (step for entry in log_entries(scene.books, duel) for step in entry.steps)
    state, events = game.open(ScriptedDice(opening.rolls), [seat.start for seat in duel.seats])
    yield game.narrate(events)
    for step in steps:
        if step.by is None:
            state, events = game.time_out(state, ScriptedDice(step.rolls))
        else:
            state, events = game.play(
                state, step.by, msgspec.convert(step.move, game.move_type), ScriptedDice(step.rolls)
            )
        yield [*role_play(game, step.by or 0, step.say), *game.narrate(events)]


def _pages(steps: Iterator[list[Line]]) -> list[list[Line]]:
    pages: list[list[Line]] = [[]]
    length = 0
    for told in steps:
        size = len(plain_text(told))
        if length and length + size > PAGE_LENGTH:
            pages.append([])
            length = 0
        pages[-1] += told
        length += size
    return pages


COMMANDS = {"log": Command(log, "<id> [page]", "Tell a duel again, move by move")}
