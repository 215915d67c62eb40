"""Playing the steps of a running duel: each is rolled, logged and told in one message."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.bouts.marks import next_mark
from engine.dice import SeededDice
from engine.games.game import AnyGame
from engine.games.parts import SEATS, Move, State
from engine.league import clocks, endings
from engine.league.drafts import hand_message
from engine.league.duels import Duel, Ending, LogEntry, Step
from engine.league.prompts import board, prompted
from engine.league.scene import Scene
from engine.messages import Block, Line, UserText, line
from engine.refusals import Illegal

MOST_STEPS = 10_000
LONGEST_ROLL_OUT = 500


class _Run:
    """The steps of one command."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.game = duel.pairing()
        self.before = self.state = duel.position()
        self.steps: list[Step] = []

    def step(self, seat: int | None, move: Move, say: str = "") -> list[object]:
        duel = self.duel
        dice = SeededDice(duel.seed, duel.steps + 1)
        if seat is None:
            self.state, events = self.game.time_out(self.state, dice)
        else:
            self.state, events = self.game.play(self.state, seat, move, dice)
        self.steps.append(Step(msgspec.to_builtins(move), seat, dice.rolled, say))
        duel.steps += 1
        duel.mark = next_mark(duel.mark, seat, self.steps[-1].move)
        return events

    def tell(self, scene: Scene, told: Sequence[Line]) -> None:
        duel, result = self.duel, self.state.result
        first = duel.steps - len(self.steps) + 1
        scene.books.add(LogEntry(league=duel.league, duel=duel.id, first=first, steps=self.steps))
        duel.state = msgspec.to_builtins(self.state)
        if result:
            ending = Ending(result.reason, scene.now, result.winner)
            endings.end(scene, duel, ending, *told, *board(duel), self.game.verdict(result))
        elif duel.steps >= MOST_STEPS:
            endings.void(scene, duel, f"It reached {MOST_STEPS:,} steps, which is all that a record can hold.")
        elif self.state.turn != self.before.turn:
            open_turn(scene, duel, *told, *board(duel))
        else:
            scene.post(duel, prompted(duel, *told, notify=False))


def make_move(scene: Scene, duel: Duel, seat: int, move: Move, say: str = "") -> None:
    run, side = _Run(duel), duel.seats[seat]
    if side.award and move.move in side.award.verbs:
        move, side.award = replace(move, **side.award.fields), None
    events = run.step(seat, move, say)
    if run.state == run.before:
        raise Illegal("You have done that already, and it still stands.")
    run.tell(scene, [*role_play(run.game, seat, say), *run.game.narrate(events)])


def time_out(scene: Scene, duel: Duel) -> None:
    run = _Run(duel)
    run.tell(scene, run.game.narrate(run.step(None, Move("timeout"))))


def roll_out(scene: Scene, duel: Duel) -> None:
    """Play turns that hold no choice, until the duel ends or a fighter is as low as either player allowed."""
    run = _Run(duel)
    game = run.game
    floor = max((seat.auto_until for seat in duel.seats if seat.auto_until is not None), default=None)
    events: list[list[object]] = []
    while not run.state.result and len(events) < min(LONGEST_ROLL_OUT, MOST_STEPS - duel.steps + len(events)):
        (seat,) = game.waiting(run.state)
        (move,) = (move for move in game.legal_moves(run.state, seat) if move.move not in game.free_verbs)
        events.append(run.step(seat, move))
        if floor is not None and lowest_value(game, run.state) <= floor:
            break
    for side in duel.seats:
        side.auto, side.auto_until = False, None
    run.tell(scene, game.narrate_run(events))


def open_turn(scene: Scene, duel: Duel, *news: Block) -> None:
    """Start the clock, tell everyone whose move it is, and tell each player what only they may know."""
    duel.turn_opened_at, duel.unreached = scene.now, 0
    clocks.start_clock(duel, scene.now)
    scene.post(duel, prompted(duel, *news), is_notice=True)
    for index, seat in enumerate(duel.seats):
        seat.draft = []
        if hand := hand_message(duel, index):
            scene.send(seat.direct, hand)


def role_play(game: AnyGame, seat: int, say: str) -> list[Line]:
    return [line("{who}: “{say}”", who=game.who(seat), say=UserText(say))] if say else []


def lowest_value(game: AnyGame, state: State) -> int:
    return min(game.gauges(state, seat)[0].value for seat in SEATS)
