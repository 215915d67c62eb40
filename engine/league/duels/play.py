"""Playing the steps of a running duel: each is rolled, logged and told in one message, with the bot's replies."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.bouts import adjustments
from engine.bouts.bout import Remark, role_play
from engine.bouts.marks import adjusted_mark, first_mark, next_mark
from engine.league.duels import clocks, held_clocks
from engine.league.duels.boards import fighter_lines
from engine.league.duels.drafts import hand_message
from engine.league.duels.prompts import PROMPT_LINES, title, turn_prompt
from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import LogEntry, LoggedStep, last_log_entry
from engine.league.model.duels import FRIENDLY, Duel, Ending, Seat
from engine.league.model.live_duels import LiveDuel
from engine.league.model.page_links import duel_link
from engine.rules.dice import Rolls, SeededDice, seed_hash
from engine.rules.narration import condensed
from engine.rules.parts import CHALLENGER, Move
from engine.text.messages import Block, Code, Line, line
from engine.text.people import Place
from engine.text.refusals import Illegal

FIGHTER_LINES = 2
LONGEST_DUEL = 1_000
"""The most that `Duel.length` can reach, since `log` and the pages play a duel again from its start."""
LONGEST_GROUP_FIGHT = 600
"""Each step takes longer with more fighters."""
DICE_A_STEP = 25
TERMS_A_STEP = 200
"""A step counts once more for every so many dice, and for every so many terms of a game file's formulas."""
MOST_ADJUSTMENTS = 20
LONGEST_ROLL_OUT = 500
LONGEST_REPLY = 200
"""The most moves that the bot makes in a row, since they all go into one message."""
BOT_EFFORT = 100_000
"""The terms that the bot can work through in choosing all of them."""


class _Run:
    """The steps of one command. They move the live duel on."""

    def __init__(self, live: LiveDuel, opening: Sequence[LoggedStep] = ()) -> None:
        self.live = live
        self.steps = list(opening)
        self._before = None if opening else live.state
        self._narrations: list[list[Line]] = []

    def step(self, seat: int | None, move: Move, say: str = "") -> list[object]:
        live, duel = self.live, self.live.duel
        dice, terms_before = SeededDice(duel.seed, duel.steps + 1), live.game.terms_worked
        state, events = live.game.play(live.state, seat, move, dice)
        live.state = state
        self.steps.append(LoggedStep(msgspec.to_builtins(move), seat, dice.rolled, say))
        duel.steps += 1
        duel.extra_length += sum(map(len, dice.rolled.values())) // DICE_A_STEP
        duel.extra_length += (live.game.terms_worked - terms_before) // TERMS_A_STEP
        duel.mark = next_mark(duel.mark, seat, self.steps[-1].move)
        return events

    def narrated_step(self, seat: int | None, move: Move, say: str = "") -> None:
        """A secret move is no news until it is revealed."""
        live, turn = self.live, self.live.state.turn
        events = self.step(seat, move, say)
        if not live.game.is_secret(move.move) or live.state.turn != turn or live.state.result:
            self._narrations.append(live.game.narrate(events))

    def tell(self, league: LeagueContext, news: Sequence[Block] = ()) -> None:
        """`news` comes before the narration."""
        live, duel = self.live, self.live.duel
        bots = [seat for seat in duel.seat_numbers if duel.seats[seat].is_bot]
        if bots:
            self._reply(bots)
        first = duel.steps - len(self.steps) + 1
        league.records.add(LogEntry(league=duel.league, duel=duel.id, first=first, steps=self.steps))
        duel.state = msgspec.to_builtins(live.state)
        told = [*news, *self._narration()]
        if duel.draw_agreed_by and (
            told or live.state.result or (self._before and live.state.turn != self._before.turn)
        ):
            duel.draw_agreed_by = []
        if not live.state.result:
            _let_go(league, live)
        if (
            live.state.result
            or duel.is_too_long
            or any(seat in bots for seat in live.awaited)
            or (bots and duel.challenger.is_out)
        ):
            self._end(league, told)
        elif self._before is None or live.state.turn != self._before.turn:
            _open_turn(league, live, *told, *fighter_lines(live, self._before))
        elif told:
            league.post(duel, turn_prompt(live, *told, notify=False))

    def _narration(self) -> list[Line]:
        """The steps share the lines that the fighters and the prompt leave, and each has at least one."""
        game, steps = self.live.game, self._narrations
        room = game.lines_a_move - FIGHTER_LINES - PROMPT_LINES
        return [told for lines in steps for told in condensed(lines, room // len(steps))]

    def _end(self, league: LeagueContext, told: Sequence[Block]) -> None:
        from engine.league.duels import endings  # it brings in stakes and ratings, which no other move needs

        live, duel = self.live, self.live.duel
        if result := live.state.result:
            ending = Ending(result.reason, league.now, result.winner, places=result.places, forfeited=live.forfeited)
            verdict = [] if result.reason in live.out.values() else [live.game.verdict(result)]
            if told and result.reason != "yield":
                endings.end(league, duel, ending, *verdict, last_move=[*told, *fighter_lines(live, self._before)])
            else:
                endings.end(league, duel, ending, *told, *verdict)
        elif duel.is_solo and duel.challenger.is_out:
            ending = Ending("void", league.now, ruling="Practice stops when its player is out.")
            endings.end(league, duel, ending, line("*You are out.*"), last_move=told)
        elif duel.is_too_long:
            endings.void(league, duel, f"It reached {duel.steps:,} steps, which is as long as it can be.")
        else:
            endings.void(league, duel, f"The rules gave the bot over {LONGEST_REPLY} moves in a row.")

    def _reply(self, seats: Sequence[int]) -> None:
        """The bot moves until it has nothing to do, so no clock ever waits for it, or until its player is out."""
        game, duel = self.live.game, self.live.duel
        sides = zip(duel.seats, game.fighters, strict=True)
        known = [game.disguised(sheet) if side.hides_sheet else sheet for side, sheet in sides]
        bot = type(game)(known, game.options, game.rules)
        bot.bot_seed = seed_hash(duel.seed + b"bot".hex())  # one-way, so it tells nothing of the dice
        bot.bot_effort_left = BOT_EFFORT
        for _ in range(LONGEST_REPLY):
            if duel.is_too_long:
                break
            moves = ((seat, move) for seat in seats if (move := bot.bot_move(self.live.state, seat)) is not None)
            if CHALLENGER not in self.live.standing or (step := next(moves, None)) is None:
                break
            self.narrated_step(*step)


class Opening(NamedTuple):
    seed: str
    live: LiveDuel
    rolls: Rolls
    told: list[Line]


def opening(league: LeagueContext, duel: Duel) -> Opening:
    """How a duel whose seats hold their sheets would begin. It changes nothing."""
    seed, game = league.token(32), league.pairing(duel)
    dice = SeededDice(seed, 0)
    state, events = game.open(dice, [seat.start for seat in duel.seats])
    return Opening(seed, LiveDuel(duel, game, state), dice.rolled, game.narrate(events))


def begin(
    league: LeagueContext, duel: Duel, news: Sequence[Block], begun: Sequence[Line], opened: Opening | None = None
) -> None:
    """`news` comes before the duel's heading, and `begun` after."""
    seed, live, rolls, told = opened or opening(league, duel)
    duel.phase, duel.seed = "running", seed
    held_clocks.note_holidays(league, duel)
    duel.longest = LONGEST_GROUP_FIGHT if duel.is_group else LONGEST_DUEL
    duel.mark = first_mark(live.game, [seat.start for seat in duel.seats], duel.house_rules, seed_hash(seed))
    heading = (
        line("The duel begins: {title}", title=title(league, duel)),
        line("Dice seed hash (SHA-256): {hash}", hash=Code(seed_hash(duel.seed))),
        *duel_link(league, duel),
        line('To add role-play, type your move with it: `move <name> "your words"`'),
    )
    remarks = tuple(Remark(number, seat.opening_words) for number, seat in enumerate(duel.seats) if seat.opening_words)
    for seat in duel.seats:
        seat.opening_words = ""
    run = _Run(live, [LoggedStep({}, rolls=rolls, remarks=remarks)])
    run.tell(league, [*news, *heading, *begun, *told])


def make_move(
    league: LeagueContext, live: LiveDuel, seat: int, move: Move, say: str = "", *, seen_in: Place | None = None
) -> None:
    """The role-play is not repeated in the community of `seen_in`."""
    run, side, before = _Run(live), live.duel.seats[seat], live.state
    if (awarded := with_award(side, move)) is not move:
        side.award = None
    run.narrated_step(seat, awarded, say)
    if live.state == before:
        raise Illegal("You have done that already, and it still stands.")
    run.tell(league, league.unless_seen(role_play(live.game, seat, say), seen_in))


def with_award(side: Seat, move: Move) -> Move:
    """The move with what an official has put on it, if anything."""
    return replace(move, **side.award.fields) if side.award and move.move in side.award.verbs else move


def adjust(league: LeagueContext, live: LiveDuel, adjustment: adjustments.Adjustment) -> adjustments.Adjusted:
    """It is logged with the step that it follows. The turn and its clock go on."""
    duel, entry = live.duel, last_log_entry(league.records, live.duel)
    if duel.adjustments >= MOST_ADJUSTMENTS:
        raise Illegal("A duel's values can be adjusted {most} times, and these have been.", most=MOST_ADJUSTMENTS)
    live.state, made = adjustments.adjust(live.game, live.state, adjustment)
    entry.steps[-1] = replace(entry.steps[-1], adjustments=(*entry.steps[-1].adjustments, adjustment))
    duel.state, duel.mark = msgspec.to_builtins(live.state), adjusted_mark(duel.mark, [adjustment])
    duel.adjustments, duel.draw_agreed_by = duel.adjustments + 1, []
    return made


def time_out(league: LeagueContext, duel: Duel) -> None:
    run = _Run(league.live(duel))
    run.narrated_step(None, Move("timeout"))
    run.tell(league)


def withdraw(league: LeagueContext, duel: Duel, seat: int, why: Line) -> None:
    """Yield for a player who can no longer play."""
    run = _Run(league.live(duel))
    run.narrated_step(seat, run.live.game.move_type("yield"))
    run.tell(league, [why])


def roll_out(league: LeagueContext, live: LiveDuel) -> None:
    """Play turns that hold no choice, until the duel ends or a fighter is as low as any player allowed."""
    run, duel = _Run(live), live.duel
    floor = max((seat.auto_until for seat in duel.seats if seat.auto_until is not None), default=None)
    events: list[list[object]] = []
    while not live.state.result and len(events) < LONGEST_ROLL_OUT and not duel.is_too_long:
        seat = live.awaited[0]
        (move,) = live.game.turn_moves(live.state, seat)
        events.append(run.step(seat, move))
        if floor is not None and lowest_value(live) <= floor:
            break
    for side in duel.seats:
        side.auto, side.auto_until = False, None
    run.tell(league, live.game.narrate_run(events))


def lowest_value(live: LiveDuel) -> int:
    """Of the gauges that decide a knockout, as it is shown."""
    deciding = (live.game.gauges(live.state, seat)[0] for seat in live.standing or live.game.seats)
    return min(-(-gauge.value // gauge.per) for gauge in deciding)


def _let_go(league: LeagueContext, live: LiveDuel) -> None:
    """A fighter who is out is free for another duel, unless this one's stakes have still to fall on it."""
    duel = live.duel
    for seat in live.out:
        if not duel.seats[seat].is_out and duel.kind == FRIENDLY:
            league.fighter_in(duel, seat).duel = ""
        duel.seats[seat].is_out = True


def _open_turn(league: LeagueContext, live: LiveDuel, *news: Block) -> None:
    """Start the clock, tell everyone whose move it is, and tell each player what only they may know."""
    duel = live.duel
    duel.turn_opened_at, duel.unreached = league.now, 0
    clocks.start_clock(league, duel, held_clocks.held_until(duel, live.awaited))
    league.post(duel, turn_prompt(live, *news, situation=live.game.situation(live.state)), is_notice=True)
    for index, seat in enumerate(duel.seats):
        seat.clear_draft()
        if (hand := hand_message(live, index)) and (live.game.has_hands or hand.buttons):
            league.send(seat.direct, hand)
