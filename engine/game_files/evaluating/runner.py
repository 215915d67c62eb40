"""Running a block's steps, and the changes that they make to fighters."""

from engine.game_files.evaluating.narration import Narrator
from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.state import Frame
from engine.game_files.evaluating.targets import own_frame
from engine.game_files.evaluating.wording import (
    spaced,
)
from engine.game_files.limits import MOST_STEPS_A_MOVE
from engine.game_files.reading.formulas import Formula, Name, Value, as_number, bounded
from engine.game_files.reading.steps import Ask, Assign, Block, Give, Guard, Say, Step, Stop
from engine.rules.game import GameFault
from engine.text.words import echo


class Runner:
    """Without a narrator it only plays, as when the bot tries a move out."""

    def __init__(self, scope: Scope, narrator: Narrator | None) -> None:
        self._scope, self._narrator = scope, narrator
        self.steps_taken = 0

    def run(self, block: Block, frame: Frame, at: int = 0) -> tuple[Ask | Stop | None, int]:
        """The step that stopped the block, if any, and its place."""
        steps = block.steps
        while at < len(steps):
            step = steps[at]
            self.count_step(step.line_number)
            if isinstance(step, Ask | Stop):
                return step, at
            try:
                at += 1 + self._take(step, frame)
            except GameFault as fault:
                raise fault.at(step.line_number) from None
        return None, at

    def count_step(self, line_number: int = 0) -> None:
        self.steps_taken += 1
        if self.steps_taken > MOST_STEPS_A_MOVE:
            template = "One move can take at most {most} steps, counting each repeat and each turn that is skipped."
            raise GameFault(line_number, template, most=MOST_STEPS_A_MOVE)

    def set(self, seat: int, key: str, value: Value) -> Value:
        """A bar or a kept value is clamped. Returns what was stored."""
        scope = self._scope
        if bar := scope.book.bars.get(key):
            frame, number = own_frame(scope, seat), as_number(value)
            most = scope.number(bar.most, frame) if bar.most else scope.sides[seat].tops.get(key, number)
            value = max(min(number, most), scope.number(bar.least, frame))
        elif kept := scope.book.kept.get(key):
            value = kept.clamped(as_number(value))
        scope.sides[seat].values[key] = value
        return value

    def _take(self, step: Step, frame: Frame) -> int:
        """How many steps to pass over."""
        match step:
            case Assign():
                self._assign(step, frame)
            case Guard():
                return 0 if self._passes(step, frame) else step.length
            case Give():
                self._give(step, frame.seat if step.to == "me" else frame.foe)
            case Say():
                self._say(step, frame)
        return 0

    def _passes(self, guard: Guard, frame: Frame) -> bool:
        if guard.is_else and frame.passed:
            return False
        if guard.test is None:
            return True
        frame.passed = bool(self._scope.value(guard.test, frame))
        if self._narrator:
            self._narrator.tested(guard.test, frame.passed)
        return frame.passed

    def _assign(self, step: Assign, frame: Frame) -> None:
        scope, narrator, owner, key = self._scope, self._narrator, step.to.owner, step.to.key
        value = scope.value(step.formula, frame, key)
        working = narrator.working(step.formula) if narrator else ""
        if scope.thrown:
            frame.faces[str(step.to)] = scope.faces
        seat = frame.seat if owner == "me" else frame.foe
        before = self._settable(seat, step.to) if owner else frame.locals.get(key, 0)
        if step.sign != "=":
            value = bounded(as_number(before) + as_number(value) * (1 if step.sign == "+=" else -1))
        if not owner:
            frame.locals[key] = value
            if narrator and step.sign != "=" and value != before:
                narrator.noted(key, f"{before} {step.sign[0]} {working or abs(int(value) - int(before))} → {value}")
            elif narrator and (value or scope.thrown):
                narrator.noted(key, working)
            return
        has_dice, value = bool(scope.thrown), self.set(seat, key, value)
        if narrator and key not in scope.book.counters and isinstance(value, int) and isinstance(before, int):
            if value != before or has_dice:
                narrator.changed(seat, key, value - before, working, is_gain=step.sign == "+=")
        elif narrator and has_dice:
            narrator.noted(key, working)

    def _settable(self, seat: int, name: Name) -> Value:
        value = self._scope.base(seat, name.key) if name.owner in ("me", "foe") and name.key != "name" else None
        if value is None:
            raise GameFault(0, "“{name}” is no bar, counter or stat, so it cannot be set.", name=echo(str(name)))
        return value

    def _give(self, step: Give, seat: int) -> None:
        effect, side = self._scope.book.effects.get(step.effect), self._scope.sides[seat]
        if effect is None:
            raise GameFault(0, "There is no effect “{name}”.", name=echo(step.effect))
        if not step.clears:
            side.effects[step.effect] = None if effect.turns is None else side.turns + effect.turns
            if self._narrator:
                self._narrator.gave(seat, step.effect, effect.turns)
        elif side.effects.pop(step.effect, -1) != -1 and self._narrator:
            self._narrator.lifted(seat, step.effect)

    def _say(self, step: Say, frame: Frame) -> None:
        """Its dice are rolled whether or not anyone listens."""
        pieces = [piece if isinstance(piece, str) else self._said(piece, frame) for piece in step.pieces]
        if self._narrator:
            self._narrator.say("".join(pieces))

    def _said(self, formula: Formula, frame: Frame) -> str:
        if (who := formula.text.lower()) in ("me", "foe"):
            return self._scope.lineup.name(frame.seat if who == "me" else frame.foe)
        value = self._scope.value(formula, frame)
        return self._narrator.working(formula) if self._narrator and self._scope.thrown else spaced(str(value))
