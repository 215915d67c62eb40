"""A finished duel's record: its bout file, with all that is needed to check it."""

import json
from collections.abc import Iterable

import msgspec
from msgspec import to_builtins
from msgspec.structs import asdict, replace

from engine.bouts.bout import Bout, BoutStep, Moment, die_sides, replay, values_in
from engine.bouts.bout_file import LARGEST_FILE, BoutFile, FiledAdjustment, FiledRemark, FiledResult, Ruling
from engine.bouts.marks import adjusted_mark, first_mark, next_mark
from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import LogEntry
from engine.league.model.duels import Duel, Ending
from engine.rules.dice import seed_hash
from engine.rules.parts import Result
from engine.text.messages import File
from engine.text.refusals import Illegal


def bout_of(league: LeagueContext, duel: Duel, log: Iterable[LogEntry]) -> Bout:
    """A duel that has started, as far as it has gone. It holds secrets, so show it only through `reports.told`."""
    game = league.pairing(duel)
    opening, *logged = (step for entry in log for step in entry.steps)
    steps = [BoutStep(step.by, msgspec.convert(step.move, game.move_type), step.rolls, step.say) for step in logged]
    remarks = {number: step.remarks for number, step in enumerate([opening, *logged]) if step.remarks}
    adjustments = {number: step.adjustments for number, step in enumerate([opening, *logged]) if step.adjustments}
    return Bout(game, [seat.start for seat in duel.seats], opening.rolls, steps, remarks, adjustments)


def record_of(league: LeagueContext, duel: Duel, log: Iterable[LogEntry]) -> File:
    if not (duel.ending and duel.has_started):
        raise Illegal("Duel {id} has no record: only a duel that was played and has ended has one.", id=duel.id)
    bout = bout_of(league, duel, log)
    return written_record(duel, duel.ending, bout, replay(bout))


def written_record(duel: Duel, ending: Ending, bout: Bout, moments: Iterable[Moment]) -> File:
    """Role-play is left out only if the record would otherwise be too large to be read back."""
    game, posted_hash = bout.game, seed_hash(duel.seed)
    mark = first = first_mark(game, bout.start, duel.house_rules, posted_hash)
    steps, sides = [], []
    for moment in moments:
        sides.append(moment.sides)
        if step := moment.step:
            mark = next_mark(mark, step.by, to_builtins(step.move))
            steps.append({**_written(step), "values": values_in(game, moment.played), "mark": mark})
        mark = adjusted_mark(mark, bout.adjustments.get(moment.number, ()))
    result = moment.state.result
    record = BoutFile(
        duel=duel.id,
        game=duel.game,
        game_file=game.source or None,
        options=to_builtins(game.options),
        house_rules=duel.house_rules,
        seed=duel.seed,
        seed_hash=posted_hash,
        fighters=[
            {**to_builtins(fighter), **({"start": start} if start else {})}
            for fighter, start in zip(game.fighters, bout.start, strict=True)
        ],
        sides=die_sides(sides),
        rolls=bout.rolls,
        first_mark=first,
        steps=steps,
        adjustments=[FiledAdjustment(after, **asdict(one)) for after, made in bout.adjustments.items() for one in made],
        remarks=[FiledRemark(after, one.by, one.say) for after, remarks in bout.remarks.items() for one in remarks],
        last_mark=duel.mark,
        result=FiledResult(result.winner, result.reason, result.places) if result else None,
        ruling=_ruling(ending, result),
    )
    text = _laid_out(record)
    if len(text.encode()) > LARGEST_FILE:
        bare = [{key: value for key, value in step.items() if key != "say"} for step in steps]
        text = _laid_out(replace(record, steps=bare, remarks=[]))
    return File(f"{duel.id}.json", "application/json", text)


def _written(step: BoutStep) -> dict[str, object]:
    by = {} if step.by is None else {"by": step.by}
    said = {"say": step.say} if step.say else {}
    return {**by, **to_builtins(step.move), **said, "rolls": step.rolls}


def _ruling(ending: Ending, played: Result | None) -> Ruling | None:
    if not ending.ruling and played and (played.winner, played.reason) == (ending.winner, ending.reason):
        return None
    return Ruling(ending.winner, ending.reason, ending.ruling)


def _laid_out(record: BoutFile) -> str:
    """One line for each field, fighter and step, which keeps a long duel small and easy to read."""
    fields = []
    for key, value in asdict(record).items():
        if key in ("game_file", "ruling", "adjustments", "remarks") and not value:
            continue
        if isinstance(value, list) and value:
            fields.append(f'  "{key}": [\n' + ",\n".join(f"    {_json(item)}" for item in value) + "\n  ]")
        else:
            fields.append(f'  "{key}": {_json(value)}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(to_builtins(value), ensure_ascii=False)
