"""Playing the steps of a running duel: each is rolled, logged and told in one message, with the bot's replies."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.bouts.bout import MOST_STEPS, role_play
from engine.bouts.marks import first_mark, next_mark
from engine.league.duels import clocks
from engine.league.duels.drafts import hand_message
from engine.league.duels.prompts import board, prompted, title
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending, LogEntry, LoggedStep, Seat
from engine.league.model.page_links import duel_link
from engine.rules.dice import SeededDice, seed_hash
from engine.rules.game import AnyGame
from engine.rules.parts import SEATS, Move, State
from engine.text.messages import Block, Code, Line, line
from engine.text.refusals import Illegal

LONGEST_ROLL_OUT = 500
LONGEST_REPLY = 200
"""The most moves that the bot makes in a row, since they all go into one message."""


class _Run:
    """The steps of one command."""

    def __init__(self, duel: Duel, opening: Sequence[LoggedStep] = ()) -> None:
        self.duel = duel
        self.game = duel.pairing()
        self.before = self.state = duel.position()
        self.steps = list(opening)
        self._opens = bool(opening)

    def step(self, seat: int | None, move: Move, say: str = "") -> list[object]:
        duel = self.duel
        dice = SeededDice(duel.seed, duel.steps + 1)
        self.state, events = self.game.play(self.state, seat, move, dice)
        self.steps.append(LoggedStep(msgspec.to_builtins(move), seat, dice.rolled, say))
        duel.steps += 1
        duel.mark = next_mark(duel.mark, seat, self.steps[-1].move)
        return events

    def tell(self, league: LeagueContext, news: Sequence[Block]) -> None:
        duel = self.duel
        bots = [seat for seat in SEATS if duel.seats[seat].is_bot]
        told = [*news, *(reply for seat in bots for reply in self._replies(seat))]
        first = duel.steps - len(self.steps) + 1
        league.records.add(LogEntry(league=duel.league, duel=duel.id, first=first, steps=self.steps))
        duel.state = msgspec.to_builtins(self.state)
        is_bot_awaited = any(seat in bots for seat in self.game.waiting(self.state))
        if self.state.result or duel.steps >= MOST_STEPS or is_bot_awaited:
            self._end(league, told)
        elif self._opens or self.state.turn != self.before.turn:
            shown = board(duel)
            open_turn(league, duel, *(block for block in told if block not in shown), *shown)
        else:
            league.post(duel, prompted(duel, *told, notify=False))

    def _end(self, league: LeagueContext, told: Sequence[Block]) -> None:
        from engine.league.duels import (
            endings,  # it brings in stakes, ratings and tournaments, which no other move needs
        )

        duel = self.duel
        if result := self.state.result:
            ending = Ending(result.reason, league.now, result.winner)
            endings.end(league, duel, ending, *told, *board(duel), self.game.verdict(result))
        elif duel.steps >= MOST_STEPS:
            endings.void(league, duel, f"It reached {MOST_STEPS:,} steps, which is all that a record can hold.")
        else:
            endings.void(league, duel, f"The rules gave the bot over {LONGEST_REPLY} moves in a row.")

    def _replies(self, seat: int) -> list[Line]:
        """The bot moves until it has nothing to do, so no clock ever waits for it."""
        game, told = self.game, []
        sides = zip(self.duel.seats, game.fighters, strict=True)
        known = [game.disguised(sheet) if side.hides_sheet else sheet for side, sheet in sides]
        bot = type(game)(known, game.options, game.rules)
        for _ in range(min(LONGEST_REPLY, MOST_STEPS - self.duel.steps)):
            if (move := bot.bot_move(self.state, seat)) is None:
                break
            told += game.narrate(self.step(seat, move))
        return told


def begin(league: LeagueContext, duel: Duel, news: Sequence[Block], begun: Sequence[Line]) -> None:
    """Open a duel whose seats hold their sheets. `news` comes before its heading, and `begun` after."""
    duel.phase, duel.seed = "running", league.token(32)
    game, dice = duel.pairing(), SeededDice(duel.seed, 0)
    start = [seat.start for seat in duel.seats]
    state, events = game.open(dice, start)
    duel.state = msgspec.to_builtins(state)
    duel.mark = first_mark(game, start, duel.house_rules, seed_hash(duel.seed))
    heading = (
        line("The duel begins: {title}", title=title(duel)),
        line("Dice seed hash (SHA-256): {hash}", hash=Code(seed_hash(duel.seed))),
        *duel_link(league, duel),
    )
    _Run(duel, [LoggedStep({}, rolls=dice.rolled)]).tell(league, [*news, *heading, *begun, *game.narrate(events)])


def make_move(league: LeagueContext, duel: Duel, seat: int, move: Move, say: str = "") -> None:
    run, side = _Run(duel), duel.seats[seat]
    if (awarded := with_award(side, move)) is not move:
        side.award = None
    events = run.step(seat, awarded, say)
    if run.state == run.before:
        raise Illegal("You have done that already, and it still stands.")
    run.tell(league, [*role_play(run.game, seat, say), *run.game.narrate(events)])


def with_award(side: Seat, move: Move) -> Move:
    """The move with what an official has put on it, if anything."""
    return replace(move, **side.award.fields) if side.award and move.move in side.award.verbs else move


def time_out(league: LeagueContext, duel: Duel) -> None:
    run = _Run(duel)
    run.tell(league, run.game.narrate(run.step(None, Move("timeout"))))


def roll_out(league: LeagueContext, duel: Duel) -> None:
    """Play turns that hold no choice, until the duel ends or a fighter is as low as either player allowed."""
    run = _Run(duel)
    game = run.game
    floor = max((seat.auto_until for seat in duel.seats if seat.auto_until is not None), default=None)
    events: list[list[object]] = []
    while not run.state.result and len(events) < min(LONGEST_ROLL_OUT, MOST_STEPS - duel.steps + len(events)):
        (seat,) = game.waiting(run.state)
        (move,) = game.turn_moves(run.state, seat)
        events.append(run.step(seat, move))
        if floor is not None and lowest_value(game, run.state) <= floor:
            break
    for side in duel.seats:
        side.auto, side.auto_until = False, None
    run.tell(league, game.narrate_run(events))


def open_turn(league: LeagueContext, duel: Duel, *news: Block) -> None:
    """Start the clock, tell everyone whose move it is, and tell each player what only they may know."""
    duel.turn_opened_at, duel.unreached = league.now, 0
    clocks.start_clock(duel, league.now)
    league.post(duel, prompted(duel, *news), is_notice=True)
    for index, seat in enumerate(duel.seats):
        seat.clear_draft()
        if hand := hand_message(duel, index):
            league.send(seat.direct, hand)


def lowest_value(game: AnyGame, state: State) -> int:
    return min(game.gauges(state, seat)[0].value for seat in SEATS)
