"""One step of a duel: a move's blocks, the endings, and the start of the next turn."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import msgspec

from engine.game_files.formulas import parse_formula
from engine.game_files.scope import Scope, bounded
from engine.game_files.shape import Rulebook
from engine.game_files.state import FileState, Frame, Progress, Value
from engine.game_files.steps import Step, parse_steps
from engine.game_files.text import line_of
from engine.rules.dice import Dice
from engine.rules.game import GameFault
from engine.rules.parts import Result
from engine.text.words import echo

MOST_STEPS, MOST_REPEATS, MOST_MOVES = 500, 20, 500


class Play:
    """It works on a copy of the state. `told` gathers what happened, which is all user text."""

    def __init__(
        self, book: Rulebook, source: str, sheets: Sequence[Mapping[str, Value]], state: FileState, dice: Dice | None
    ) -> None:
        copy = msgspec.convert(msgspec.to_builtins(state), FileState)
        self.book, self.source, self.sheets, self.dice = book, source, sheets, dice
        self.sides, self.moves, self.asking, self.turn = copy.sides, copy.moves, copy.asking, copy.turn
        self.seats = range(len(self.sides))
        self.result: Result | None = None
        self.told: list[str] = []
        self._steps = 0

    def state(self) -> FileState:
        return FileState(turn=self.turn, result=self.result, sides=self.sides, moves=self.moves, asking=self.asking)

    def scope(self, frame: Frame, die_name: str = "roll") -> Scope:
        return Scope(self.book, self.sheets, self.sides, frame, self.moves, self.dice, die_name)

    def worked(self, written: int | str, seat: int, move: str = "", die_name: str = "roll") -> int:
        with self._at(str(written)):
            return self.scope(Frame(seat, move), die_name).worked(written)

    def opener(self) -> int:
        if self.book.first == "challenger" or self.book.turns == "together":
            return 0
        if self.book.first == "coin":
            return self.worked("d2", 0, die_name="first") - 1
        for _ in range(MOST_REPEATS):
            totals = [self.worked(self.book.first, seat, die_name="first") for seat in self.seats]
            self.told.append(f"For the first move: {' against '.join(map(str, totals))}.")
            if totals.count(max(totals)) == 1:
                break
        return totals.index(max(totals))

    def begin_turn(self, seat: int) -> None:
        """Turns start until someone is awaited, or the duel ends."""
        while not self.result:
            movers = list(self.seats) if self.book.turns == "together" else [seat]
            for mover in movers:
                self.sides[mover].turns += 1
            for mover in movers:
                self.sides[mover].is_awaited = self._starts(mover)
            self._judge()
            if any(side.is_awaited for side in self.sides):
                return
            self._spend()
            self._expire()
            seat = self.scope(Frame(seat)).seat_of("foe")

    def make(self, picks: Mapping[int, Mapping[str, str]]) -> None:
        for seat, pick in picks.items():
            side, name = self.sides[seat], pick["move"]
            rule = self.book.moves[name]
            self.told.append(f"{self._who(seat)}: {' '.join(pick.values()).replace('_', ' ')}.")
            side.values |= pick
            side.used[name] = side.used.get(name, 0) + 1
            if rule.cooldown:
                side.cooling[name] = side.turns + rule.cooldown
            for bar, cost in rule.cost.items():
                self._set(seat, bar, self.worked(f"me.{bar}", seat) - self.worked(cost, seat, name))
        self._go_on(Progress([Frame(seat, pick["move"]) for seat, pick in picks.items()]))

    def answer(self, progress: Progress, answer: str) -> None:
        seat, step = question(self.book, progress)
        self.told.append(f"{self._who(seat)}: {answer}.")
        progress.frames[progress.block % len(progress.frames)].locals[str(step.formula)] = answer
        progress.step += 1
        self.asking = None
        self._go_on(progress)

    def _go_on(self, progress: Progress) -> None:
        frames = progress.frames
        while progress.block < 2 * len(frames):
            frame, text = _block(self.book, progress)
            stopped_by, progress.step = self._run(text, frame, progress.step)
            if stopped_by == "ask":
                self.asking, self.turn = progress, self.turn + 1
                return
            progress.again |= stopped_by == "again"
            progress.block, progress.step = progress.block + 1, 0
            if progress.again and progress.block == 2 * len(frames) and progress.repeats < MOST_REPEATS:
                progress = Progress(frames, repeats=progress.repeats + 1)
        if self.book.moves[frames[0].move].free:
            self._judge()
        else:
            self._end_turn(frames[0])

    def _end_turn(self, frame: Frame) -> None:
        self.moves, self.turn = self.moves + 1, self.turn + 1
        for side in self.sides:
            side.is_awaited, side.pick = False, {}
        self._judge()
        if not self.result and self.moves >= MOST_MOVES * (1 if self.book.turns == "together" else len(self.sides)):
            self.result = Result(None, "limit")
        self._expire()
        self.begin_turn(self.scope(frame).seat_of("foe"))

    def _starts(self, seat: int) -> bool:
        blocks = [self.book.effects[name].each_turn for name in self.sides[seat].effects]
        stops = [self._run(text, Frame(seat))[0] for text in (*blocks, self.book.on.get("turn_start", ""))]
        if "ask" in stops:
            raise GameFault(line_of(self.source, "ask "), "Only a move can ask a question.")
        if "skip" in stops:
            self.told.append(f"{self._who(seat)} loses the turn.")
        return "skip" not in stops

    def _expire(self) -> None:
        for side in self.sides:
            side.effects = {name: last for name, last in side.effects.items() if last is None or last > side.turns}

    def _judge(self) -> None:
        for reason, ending in self.book.end.items():
            for outcome, test in ending.items():
                if met := [seat for seat in self.seats if self.worked(test, seat)]:
                    winner = met[0] if outcome == "win" else self.scope(Frame(met[0])).seat_of("foe")
                    self.result = Result(None if outcome == "draw" or len(met) > 1 else winner, reason)
                    return

    def _run(self, text: str, frame: Frame, at: int = 0) -> tuple[str, int]:
        """The keyword that stopped the block, if any, and its place."""
        steps = parse_steps(text)
        while at < len(steps):
            step = steps[at]
            if step.verb in ("stop", "skip", "again", "ask"):
                return step.verb, at
            with self._at(step.written):
                self._spend()
                at += 1 + self._take(step, frame)
        return "", at

    def _take(self, step: Step, frame: Frame) -> int:
        """How many steps to pass over."""
        owner, _, name = step.target.rpartition(".")
        scope = self.scope(frame, name if step.verb.endswith("=") else "roll")
        if step.verb == "if":
            frame.passed = bool(scope.number(step.formula))
            self._tell_dice(scope, "yes" if frame.passed else "no")
            return 0 if frame.passed else step.guards
        if step.verb == "else":
            return step.guards if frame.passed else 0
        if step.verb == "say":
            self.told.append("".join(self._said(scope, each) if at % 2 else each for at, each in enumerate(step.words)))
        elif step.verb == "give":
            self._give(scope.seat_of(step.target), step.words[0])
        else:
            self._assign(step, scope, owner, name)
        return 0

    def _assign(self, step: Step, scope: Scope, owner: str, name: str) -> None:
        value = amount = scope.value(step.formula) if step.verb == "=" and not owner else scope.number(step.formula)
        if step.verb != "=":
            value = bounded(scope.number(step.target) + int(amount) * (1 if step.verb == "+=" else -1))
        scope.frame.faces[step.target] = scope.faces
        self._tell_dice(scope, amount)
        if owner:
            self._set(scope.seat_of(owner), name, int(value))
        else:
            scope.frame.locals[name] = value

    def _set(self, seat: int, name: str, value: int) -> None:
        values = self.sides[seat].values
        if bar := self.book.bars.get(name):
            value = max(value, self.worked(bar.min, seat))
            value = value if bar.max is None else min(value, self.worked(bar.max, seat))
            if change := value - int(values[name]):
                self.told.append(f"{self._who(seat)} {change / bar.per:+.10g} {name}.")
        elif name not in self.book.counters:
            raise GameFault(0, "“{name}” is no bar or counter, so it cannot change.", name=echo(name))
        values[name] = value

    def _give(self, seat: int, name: str) -> None:
        if name not in self.book.effects:
            raise GameFault(0, "There is no effect “{name}”.", name=echo(name))
        side, turns = self.sides[seat], self.book.effects[name].turns
        side.effects[name] = None if turns is None else side.turns + turns
        self.told.append(f"{self._who(seat)} is {name}.")

    def _said(self, scope: Scope, piece: str) -> str:
        who = piece.strip().lower()
        return self._who(scope.seat_of(who)) if who in ("me", "foe") else str(scope.value(parse_formula(piece)))

    def _tell_dice(self, scope: Scope, outcome: Value) -> None:
        if scope.faces:
            total = "" if scope.faces == [outcome] else f" → {outcome}"
            self.told.append(f"{scope.die_name.capitalize()} {scope.faces}{total}.")

    def _who(self, seat: int) -> str:
        return str(self.sheets[seat]["name"])

    def _spend(self) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise GameFault(0, "A move can take at most {most} steps.", most=MOST_STEPS)

    @contextmanager
    def _at(self, written: str) -> Iterator[None]:
        try:
            yield
        except GameFault as fault:
            raise GameFault(fault.line_number or line_of(self.source, written), "{why}", why=fault.cause) from None


def question(book: Rulebook, progress: Progress) -> tuple[int, Step]:
    """The seat that is asked, and the step that asks."""
    frame, text = _block(book, progress)
    step = parse_steps(text)[progress.step]
    return frame.seat if step.target == "me" else 1 - frame.seat, step


def _block(book: Rulebook, progress: Progress) -> tuple[Frame, str]:
    is_then, index = divmod(progress.block, len(progress.frames))
    rule = book.moves[progress.frames[index].move]
    return progress.frames[index], rule.then if is_then else rule.do
