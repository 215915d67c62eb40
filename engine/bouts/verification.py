"""Checking a record: the seed against its hash, every die against the seed, and the result against the moves."""

import json
import re
from itertools import zip_longest

from msgspec import Struct, to_builtins

from engine.bouts.bout import Moment, die_sides, replay, step_name, values_in
from engine.bouts.bout_file import BoutFile, FiledStep, bout_in, read_file
from engine.bouts.marks import adjusted_mark, first_mark, next_mark
from engine.bouts.reports import adjustment_lines, heading, ruling_text, standing
from engine.rules.dice import Rolls, seed_hash
from engine.rules.game import AnyGame
from engine.rules.parts import State
from engine.text.convert import refusal_at
from engine.text.messages import Code, Line, UserText, line
from engine.text.refusals import Unreadable
from engine.text.words import counted, echo

_NO_DICE = "The seed matches its hash. No die was rolled in {steps}."


class Verified(Struct, frozen=True):
    record: BoutFile
    game: AnyGame
    state: State
    dice: int
    adjustments: list[Line]

    def report(self) -> list[Line]:
        """What was proved, and what the reader still has to compare with the chat."""
        record, game = self.record, self.game
        ruled = [ruling_text(game, record.ruling)] if record.ruling else []
        return [
            line("Verified. {heading}", heading=heading(game)),
            line(
                "The seed matches its hash, and gives every die: {dice} in {steps}." if self.dice else _NO_DICE,
                dice=counted(self.dice, "die", "dice"),
                steps=counted(len(record.steps), "step"),
            ),
            *self.adjustments,
            standing(game, self.state) if self.state.result else line("Play had not decided the duel."),
            *ruled,
            line("Compare these with the duel's first and last messages in the chat:"),
            line("Dice seed hash (SHA-256): {hash}", hash=Code(seed_hash(record.seed))),
            line("Record mark: {mark}", mark=Code(record.last_mark)),
            *([line("No hash covers a ruling, so compare that with the chat too.")] if ruled else []),
        ]


def verify(text: str) -> Verified:
    """Check a record, or refuse it with the first thing that differs."""
    record = read_file(text)
    _check_seed(record)
    bout = bout_in(record)
    mark = first_mark(bout.game, bout.start, record.house_rules, seed_hash(record.seed))
    _check_mark("first_mark", "the fighters, options and house rules give", record.first_mark, mark)
    dice, sides, adjustments = 0, [], []
    for moment in replay(bout, record.seed):
        if isinstance(moment.step, FiledStep):
            mark = next_mark(mark, moment.step.by, to_builtins(moment.step.move))
            _check_step(bout.game, moment, moment.step, mark)
        else:
            _check_dice("rolls", bout.rolls, moment.rolled)
        dice += sum(map(len, moment.rolled.values()))
        sides.append(moment.sides)
        mark = adjusted_mark(mark, bout.adjustments.get(moment.number, ()))
        adjustments += adjustment_lines(bout.game, moment)
    _check_mark("last_mark", f"a step is missing or added, since step {moment.number} has", record.last_mark, mark)
    _check_result(record, moment.state)
    if record.sides not in (None, die_sides(sides)):
        raise refusal_at("sides", "the rules give {actual}.", actual=echo(json.dumps(die_sides(sides))))
    return Verified(record, bout.game, moment.state, dice, adjustments)


def _check_seed(record: BoutFile) -> None:
    for field, digits in (("seed", record.seed), ("seed_hash", record.seed_hash)):
        if not digits:
            raise Unreadable(
                "“{field}” is missing, so this is not a record. In chat, `log <id>` gives a finished duel's record; "
                "“duelbot referee” runs any bout file.",
                field=field,
            )
        if not re.fullmatch("[0-9a-fA-F]{64}", digits):
            raise refusal_at(field, "expected 64 hexadecimal digits, not “{digits}”.", digits=echo(digits))
    if seed_hash(record.seed) != record.seed_hash.lower():
        raise refusal_at(
            "seed",
            "its SHA-256 is {actual}, and the record's seed_hash is {claimed}.",
            actual=Code(seed_hash(record.seed)),
            claimed=Code(record.seed_hash),
        )


def _check_step(game: AnyGame, moment: Moment, step: FiledStep, mark: str) -> None:
    place = step_name(moment.number)
    _check_mark(place, "this is not the move that was marked here, since it gives", step.mark, mark)
    _check_dice(place, step.rolls, moment.rolled)
    if step.values is None or len(step.values) != len(game.seats):
        raise refusal_at(place, "“values” must give the values of every fighter.")
    for seat, actual in enumerate(values_in(game, moment.played)):
        for gauge in {**actual, **step.values[seat]}:
            if actual.get(gauge) != step.values[seat].get(gauge):
                raise refusal_at(
                    place,
                    "for the {gauge} of {who}, the rules give {actual}, and the record has {claimed}.",
                    gauge=echo(gauge),
                    who=game.who(seat),
                    actual=actual.get(gauge, "none"),
                    claimed=step.values[seat].get(gauge, "none"),
                )


def _check_mark(place: str, cause: str, claimed: str, actual: str) -> None:
    if claimed != actual:
        template = "{cause} the mark {actual}, and the record has {claimed}."
        raise refusal_at(place, template, cause=cause, actual=Code(actual), claimed=echo(claimed or "none"))


def _check_dice(place: str, claimed: Rolls, derived: Rolls) -> None:
    """Unlike a game master's file, a record has no spare rolls."""
    for name in {**derived, **claimed}:
        pairs = zip_longest(derived.get(name, ()), claimed.get(name, ()), fillvalue="none")
        for number, (actual, shown) in enumerate(pairs, 1):
            if actual != shown:
                raise refusal_at(
                    place,
                    "for “{name}” (value {number}), the seed gives {actual}, and the record has {shown}.",
                    name=name,
                    number=number,
                    actual=actual,
                    shown=shown,
                )


def _check_result(record: BoutFile, state: State) -> None:
    actual, claimed = to_builtins(state.result), to_builtins(record.result)
    if actual != claimed:
        raise refusal_at(
            "result",
            "the moves give {actual}, and the record has {claimed}.",
            actual=UserText(json.dumps(actual)),
            claimed=echo(json.dumps(claimed)),
        )
    if actual is None and record.ruling is None:
        raise refusal_at("result", "the moves leave the duel undecided, and the record has no ruling that ends it.")
