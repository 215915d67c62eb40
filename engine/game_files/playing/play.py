"""A duel in motion: from a move, through its steps, the endings and the next turn's start, until someone is awaited."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from engine.game_files.evaluating.narration import Narrator
from engine.game_files.evaluating.runner import Runner
from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.state import FileState, Frame, Pending, Phase
from engine.game_files.evaluating.targets import aimed_at, own_frame, standing
from engine.game_files.limits import MOST_MOVES_A_FIGHTER, MOST_REPEATS
from engine.game_files.playing import endings
from engine.game_files.playing.obstacles import costs, open_picks
from engine.game_files.playing.turn_order import turn_order
from engine.game_files.reading.formulas import as_value, bounded
from engine.game_files.reading.rulebook import Pick, Rulebook
from engine.game_files.reading.steps import Ask, Block
from engine.rules.dice import Dice
from engine.rules.game import GameFault
from engine.rules.parts import Rules
from engine.text.messages import UserText


class Play:
    """It works on a copy of the state. It narrates if it is given the league's rules, for their names of moves."""

    def __init__(self, lineup: Lineup, state: FileState, dice: Dice | None = None, rules: Rules | None = None) -> None:
        self.scope = Scope(lineup, state, dice)
        self.book, self.sides = lineup.book, self.scope.sides
        self.narrator = Narrator(self.scope, rules) if rules else None
        self.runner = Runner(self.scope, self.narrator)
        self.result, self._turn, self._is_new_turn = state.result, state.turn, False
        self._order, self._upcoming = state.order, state.upcoming
        self._phase: Phase = state.phase
        self._frames, self._pending = [frame.copy() for frame in state.frames], list(state.pending)
        self._repeats, self._again = state.repeats, state.again
        self.last_move: int | None = None
        """For a look at one move alone: once this many have been made, no turn starts."""

    def state(self) -> FileState:
        return FileState(
            turn=self._turn + self._is_new_turn,
            result=self.result,
            sides=self.sides,
            order=self._order,
            upcoming=self._upcoming,
            round=self.scope.round,
            moves=self.scope.moves,
            phase=self._phase,
            frames=self._frames if self._pending else [],
            pending=self._pending,
            repeats=self._repeats,
            again=self._again,
        )

    # What can be done

    def awaited(self) -> list[int]:
        if self._pending:
            return [question(self.book, self._frames, self._pending)[0]]
        return [seat for seat, side in enumerate(self.sides) if side.is_awaited]

    def legal(self, seat: int, among: Sequence[Pick]) -> Iterator[Pick]:
        """While a question waits, only its answers are."""
        if self._pending:
            asked, step = question(self.book, self._frames, self._pending)
            yield from map(Pick, step.answers if asked == seat else ())
        elif not self.sides[seat].out:
            for pick in among:
                if self.sides[seat].is_awaited or self.book.moves[pick.move].free:
                    yield from open_picks(self.scope, seat, pick)

    def check_can_move(self, seat: int) -> None:
        if next(self.legal(seat, self.book.turn_picks), None) is None:
            template = "{who} has no legal move. Give the game a move that costs and needs nothing."
            raise GameFault(self.book.moves_line, template, who=UserText(self.scope.lineup.name(seat)))

    # Doing it

    def open(self) -> None:
        self._order = turn_order(self.scope, self.narrator)
        self._queue("opening", [(own_frame(self.scope, seat), "start", "") for seat in standing(self.scope)])
        self._go_on()

    def take(self, seat: int, pick: Pick) -> None:
        """The pick is legal."""
        self.runner.steps_taken = self.scope.terms = self.scope.dice_rolled = 0
        if self._pending:
            waiting, step = self._pending[0], question(self.book, self._frames, self._pending)[1]
            self._frames[waiting.frame].locals[step.local] = as_value(pick.move)
            self._pending[0], self._is_new_turn = replace(waiting, step=waiting.step + 1), True
            if self.narrator:
                self.narrator.chose(seat, pick.move)
        elif self.book.moves[pick.move].free:
            self._make({seat: pick}, "waiting")
        else:
            self.sides[seat].pick, self.sides[seat].is_awaited = pick, False
            if any(side.is_awaited for side in self.sides):
                return
            self._reveal()
        self._go_on()

    def withdraw(self, seats: Collection[int], reason: str) -> None:
        """Those fighters yield or run out of time. Whatever was still to run by or against them is dropped."""
        asked = self._pending[:1]
        self._put_out(seats, reason)
        self._pending = [one for one in self._pending if self._can_run(self._frames[one.frame])]
        if not (self.result or (asked and self._pending[:1] == asked)):
            self._is_new_turn = bool(asked)
            self._go_on()

    def _go_on(self) -> None:
        while not self.result and self.scope.moves != self.last_move and self._run_pending():
            if self._phase == "moving" or (self._phase == "waiting" and self._again):
                self._finish_move()
                continue
            if self._phase != "opening":
                self._judge()
            if self.result or (self._phase != "opening" and any(side.is_awaited for side in self.sides)):
                self._phase = "waiting"
                return
            if any(side.pick for side in self.sides):
                self._reveal()
            else:
                self._next_turn()

    def _run_pending(self) -> bool:
        """Whether they all ran, with no question to wait for."""
        while self._pending:
            waiting = self._pending[0]
            frame = self._frames[waiting.frame]
            if self.narrator and waiting.block == "do" and not waiting.step:
                self._announce(self.narrator, frame)
            stop, at = self.runner.run(_block(self.book, frame, waiting), frame, waiting.step)
            if isinstance(stop, Ask):
                self._pending[0], self._is_new_turn = replace(waiting, step=at), True
                return False
            del self._pending[0]
            self._again |= bool(stop and stop.word == "again" and waiting.block == "then")
            if stop and stop.word == "skip" and self._phase == "starting" and self.sides[frame.seat].is_awaited:
                self.sides[frame.seat].is_awaited = False
                if self.narrator:
                    self.narrator.say(f"{self.narrator.who(frame.seat)} loses the turn.")
        return True

    def _announce(self, narrator: Narrator, frame: Frame) -> None:
        """Where several blocks run, each says whose it is."""
        if sum(bool(self.book.moves[each.move].do.steps) for each in self._frames) < 2:
            return
        is_shared = sum(each.seat == frame.seat for each in self._frames) > 1
        narrator.lead_with(f"On {narrator.who(frame.foe)}:" if is_shared else f"For {narrator.who(frame.seat)}:")

    def _reveal(self) -> None:
        picks = {seat: side.pick for seat, side in enumerate(self.sides) if side.pick}
        for side in self.sides:
            side.pick = None
        self._make(picks, "moving")

    def _make(self, picks: dict[int, Pick], phase: Phase) -> None:
        frames = []
        for seat, pick in picks.items():
            if targets := aimed_at(self.scope, seat, pick):
                self._pay(seat, pick, targets[0])
                frames += [Frame(seat, foe, pick.move) for foe in targets]
            if self.narrator:
                self.narrator.moved(seat, pick, targets)
        self._phase, self._frames, self._repeats = phase, frames, 0
        self._queue_moves()

    def _pay(self, seat: int, pick: Pick, foe: int) -> None:
        side, rule = self.sides[seat], self.book.moves[pick.move]
        side.values |= {"move": pick.move} | pick.part_values
        if rule.uses is not None:
            side.used[pick.move] = side.used.get(pick.move, 0) + 1
        if rule.cooldown:
            side.cooling[pick.move] = side.turns + rule.cooldown
        if len(self.sides) > 2 and self.scope.lineup.teams[foe] != self.scope.lineup.teams[seat]:
            side.aim = foe
        for key, cost in costs(self.scope, seat, pick.move, foe).items():
            self.runner.set(seat, key, bounded(self.scope.amount(seat, key) - cost))

    def _queue_moves(self) -> None:
        frames = [at for at, frame in enumerate(self._frames) if self._can_run(frame)]
        self._pending = [Pending(at, block) for block in ("do", "then") for at in frames]

    def _finish_move(self) -> None:
        repeats, self._again = self._again and self._repeats < MOST_REPEATS, False
        if repeats:
            self._repeats += 1
            self._queue_moves()
            return
        self._repeats = 0
        if self._phase == "waiting":
            return
        self.scope.moves += 1
        self._judge()
        most_moves = MOST_MOVES_A_FIGHTER * (1 if self.book.is_together else len(self.sides))
        if not self.result and self.scope.moves >= most_moves:
            self.result = endings.won_by(self.scope, standing(self.scope), endings.LIMIT)
        if not self.result and self.scope.moves != self.last_move:
            self._next_turn()

    def _next_turn(self) -> None:
        self.runner.count_step()
        if self.narrator:
            self.narrator.new_paragraph()
        if self.scope.round:
            self._expire()
        self._upcoming = tuple(seat for seat in self._upcoming if not self.sides[seat].out)
        if not self._upcoming:
            if self.book.first_each_round and self.scope.round:
                self._order = turn_order(self.scope, self.narrator)
            self._upcoming = tuple(seat for seat in self._order if not self.sides[seat].out)
            self.scope.round += 1
        count = len(self._upcoming) if self.book.is_together else 1
        movers, self._upcoming = sorted(self._upcoming[:count]), self._upcoming[count:]
        blocks = []
        for seat in movers:
            side = self.sides[seat]
            side.turns, side.is_awaited = side.turns + 1, True
            effects = [name for name in side.effects if self.book.effects[name].each_turn.steps]
            blocks += [(own_frame(self.scope, seat), "each_turn", name) for name in effects]
            blocks += [(own_frame(self.scope, seat), "turn_start", "")] if self.book.on["turn_start"].steps else []
        self._queue("starting", blocks)
        self._is_new_turn = True

    def _queue(self, phase: Phase, blocks: list[tuple[Frame, str, str]]) -> None:
        self._phase, self._frames = phase, [frame for frame, _, _ in blocks]
        self._pending = [Pending(at, block, effect) for at, (_, block, effect) in enumerate(blocks)]

    def _expire(self) -> None:
        for side in self.sides:
            if side.effects:
                side.effects = {name: last for name, last in side.effects.items() if last is None or last > side.turns}
            if side.cooling:
                side.cooling = {name: last for name, last in side.cooling.items() if last > side.turns}

    def _judge(self) -> None:
        for rule, seats in endings.endings_met(self.scope):
            if rule.outcome == "lose":
                self._put_out(seats, rule.reason)
            else:
                best = seats if rule.outcome == "win" else standing(self.scope)
                self.result = endings.won_by(self.scope, best, rule.reason)
            if self.result:
                return

    def _put_out(self, seats: Collection[int], reason: str) -> None:
        self.result = endings.put_out(self.scope, seats, reason)
        if self.narrator and len(self.sides) > 2:
            self.narrator.went_out(seats, reason)

    def _can_run(self, frame: Frame) -> bool:
        return not (self.sides[frame.seat].out or self.sides[frame.foe].out)


def question(book: Rulebook, frames: Sequence[Frame], pending: Sequence[Pending]) -> tuple[int, Ask]:
    """The seat that is asked, and the step that asks."""
    frame = frames[pending[0].frame]
    step = _block(book, frame, pending[0]).steps[pending[0].step]
    assert isinstance(step, Ask)
    return frame.seat if step.whom == "me" else frame.foe, step


def _block(book: Rulebook, frame: Frame, pending: Pending) -> Block:
    match pending.block:
        case "do":
            return book.moves[frame.move].do
        case "then":
            return book.moves[frame.move].then
        case "each_turn":
            return book.effects[pending.effect].each_turn
    return book.on[pending.block]
