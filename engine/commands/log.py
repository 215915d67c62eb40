"""Telling a duel again from its log."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

import msgspec

from engine.bouts.bout import replay
from engine.bouts.reports import told
from engine.commands.core.arguments import finish_question
from engine.commands.core.budgets import LONG_ANSWER
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import latest_duel
from engine.commands.core.paging import page_turner
from engine.league.duels.outcomes import outcome, proof
from engine.league.duels.prompts import title
from engine.league.model.duel_log import log_entries
from engine.league.results.duel_records import bout_of, written_record
from engine.ports.store import LARGEST_ITEM
from engine.text.messages import Code, File, Line, Message, joined, line, message
from engine.text.plain import plain_text
from engine.text.refusals import NotFound

T = TypeVar("T")

PAGE_LENGTH = 1_200
STEPS_A_CHARGE = 200
LARGEST_PART = LARGEST_ITEM * 3 // 4
"""A file waits in the outbox with its message, as one item."""


def log(ctx: CommandContext) -> Message:
    duel = latest_duel(ctx, "log")
    number = ctx.args.take_page()
    finish_question(ctx)
    if duel.is_by_hand:
        raise NotFound("Duel {id} was refereed by hand, so it has no log. See `status {id}`.", id=duel.id)
    if not duel.has_started:
        raise NotFound("Duel {id} has not been played, so it has no log. See `status {id}`.", id=duel.id)
    ctx.charge.work += LONG_ANSWER * (1 + duel.length // STEPS_A_CHARGE)
    bout = bout_of(ctx.league, duel, log_entries(ctx.league.records, duel))
    moments = list(replay(bout))
    steps = (told(bout.game, moment) for moment in moments)
    pages = _batches(steps, lambda lines: len(plain_text(lines)), PAGE_LENGTH)
    if number > len(pages):
        raise NotFound("The log of {id} ends at page {last}.", id=duel.id, last=len(pages))
    more, buttons = page_turner(ctx, f"log {duel.id}", number, number < len(pages))
    ending = (
        [outcome(ctx.league, duel), *proof(duel)]
        if duel.ending
        else [line("It is still going: see `status {id}`.", id=duel.id)]
    )
    note, file = _attachment(written_record(duel, duel.ending, bout, moments), number) if duel.ending else ([], None)
    fighters = joined((joined(map(bout.game.who, side), " & ") for side in duel.sides), " vs ")
    return message(
        line("{fighters} · page {number} of {last}", fighters=fighters, number=number, last=len(pages)),
        title(ctx.league, duel),
        *chain.from_iterable(pages[number - 1]),
        *(more or ending),
        *note,
        buttons=buttons,
        file=file,
    )


def _attachment(record: File, page: int) -> tuple[list[Line], File | None]:
    """The record comes with page 1. One that is too large for a message comes in parts, one to a page."""
    parts = ["".join(rows) for rows in _batches(record.text.splitlines(keepends=True), _stored_size, LARGEST_PART)]
    if page > len(parts):
        return [], None
    if len(parts) == 1:
        return [line("Anyone can check the attached record: {how}", how=Code(f"duelbot verify {record.name}"))], record
    note = line(
        "Attached is part {page} of the record, which comes with pages 1 to {last}. To check it: {how}",
        page=page,
        last=len(parts),
        how=Code(f"cat {record.name}.*.txt | duelbot verify -"),
    )
    return [note], File(f"{record.name}.{page:02d}.txt", "text/plain", parts[page - 1])


def _stored_size(text: str) -> int:
    return len(msgspec.json.encode(text))


def _batches(items: Iterable[T], size_of: Callable[[T], int], most: int) -> list[list[T]]:
    batches: list[list[T]] = [[]]
    filled = 0
    for item in items:
        size = size_of(item)
        if filled and filled + size > most:
            batches.append([])
            filled = 0
        batches[-1].append(item)
        filled += size
    return batches


COMMANDS = {"log": Command(log, "[id] [page]", "Tell a duel again, move by move, with its record")}
