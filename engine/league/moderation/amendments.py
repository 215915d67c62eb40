"""Changing what a duel's log holds, so that its record still replays and verifies."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from engine.bouts.bout import replay
from engine.bouts.marks import adjusted_mark, first_mark, next_mark
from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import LogEntry, log_entries
from engine.league.model.duels import Duel
from engine.league.results.duel_records import bout_of
from engine.rules.dice import seed_hash


def amend_last_step(league: LeagueContext, duel: Duel, fields: Mapping[str, object]) -> None:
    """Change a move for which no die has been rolled, and bring the position and the mark into line with the log."""
    game, entries = league.pairing(duel), list(log_entries(league.records, duel))
    last = entries[-1].steps[-1]
    assert not last.rolls
    amended = replace(msgspec.convert(last.move, game.move_type), **fields)
    entries[-1].steps[-1] = replace(last, move=msgspec.to_builtins(amended))

    *_, now = replay(bout_of(league, duel, entries))
    duel.state = msgspec.to_builtins(now.state)
    mark_again(league, duel, entries)


def mark_again(league: LeagueContext, duel: Duel, log: Iterable[LogEntry]) -> None:
    bout = bout_of(league, duel, log)
    mark = first_mark(bout.game, bout.start, duel.house_rules, seed_hash(duel.seed))
    duel.mark = adjusted_mark(mark, bout.adjustments.get(0, ()))
    for number, step in enumerate(bout.steps, 1):
        mark = next_mark(duel.mark, step.by, msgspec.to_builtins(step.move))
        duel.mark = adjusted_mark(mark, bout.adjustments.get(number, ()))
