"""A game file's answers to the questions that every game is asked."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.sheets import Sheets
from engine.game_files.evaluating.state import FileState, Side
from engine.game_files.evaluating.targets import standing
from engine.game_files.evaluating.wording import (
    capital,
    spaced,
)
from engine.game_files.playing import bars
from engine.game_files.playing.endings import LIMIT, endings_met, won_by
from engine.game_files.playing.kept_values import conclude
from engine.game_files.playing.play import Play, question
from engine.game_files.reading.formulas import as_value
from engine.game_files.reading.rulebook import Pick, Rulebook
from engine.game_files.showing import boards
from engine.game_files.showing.refusals import checked
from engine.game_files.showing.typed_moves import read_pick, spelling
from engine.rules.dice import Dice, SeededDice
from engine.rules.game import COMMON_VERBS, Game, GameFault, Label, Start, TypedOptions
from engine.rules.parts import Move, Options, Result, Rules, Sheet
from engine.text.messages import Block, Gauge, Line, UserText, line
from engine.text.refusals import Illegal

Played = tuple[FileState, list[str]]


class FileGame(Game[Sheet, Options, Rules, FileState, Move, str]):
    """`game_from` makes a subclass for each file. An event is a paragraph of narration, and is user text."""

    book: ClassVar[Rulebook]
    sheets: ClassVar[Sheets]

    state_type = FileState
    endings: ClassVar = {f"{LIMIT} draw": "The duel has reached its limit of moves. It is a draw."}

    # Fighters and teaching

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: Rules) -> Sheet:
        return cls.sheets.create(name, typed)

    @classmethod
    def rolled(cls, fighter: Sheet, dice: Dice) -> tuple[Sheet, list[Line]]:
        return cls.sheets.rolled(fighter, dice)

    @classmethod
    def adapted(cls, stored: Mapping[str, object]) -> tuple[Sheet, list[Line]]:
        return cls.sheets.adapted(stored)

    @classmethod
    def unmet_sheet_need(cls, fighter: Sheet) -> Line | None:
        return cls.sheets.unmet(cls.book.sheet_needs, fighter)

    @classmethod
    def unmet_duel_need(cls, fighter: Sheet) -> Line | None:
        return cls.sheets.unmet(cls.book.duel_needs, fighter)

    @classmethod
    def describe(cls, fighter: Sheet, rules: Rules) -> list[Block]:
        values = cls.sheets.values(fighter)
        shown = ", ".join(spaced(f"{key} {values[key]}") for key in (*cls.book.choices, *cls.book.all_stats))
        return [Line((UserText(capital(shown) + "."),))] if shown else []

    @classmethod
    def lessons(cls, rules: Rules) -> dict[str, list[Block]]:
        from engine.game_files.showing.lessons import lessons  # no move needs it

        return lessons(cls.book, rules, f"{cls.name} {cls.example}")

    @classmethod
    def variants(cls) -> tuple[Sheet, ...]:
        """One for each option of the first choice, unless the file has fighters of its own."""
        choice, options = next(iter(cls.book.choices.items()), ("", {}))
        sorts = [cls.sheets.plain(spaced(option).title(), {choice: option}) for option in options]
        return tuple(sorts) if len(sorts) > 1 and not cls.book.fighters else ()

    # The duel

    @property
    def teams(self) -> Sequence[int]:
        return getattr(self.options, "teams", ()) or self.seats

    @cached_property
    def lineup(self) -> Lineup:
        given = {key: value for key, value in asdict(self.options).items() if key != "teams"}
        options = {key: as_value(value) if isinstance(value, str) else int(value) for key, value in given.items()}
        return Lineup(self.book, list(map(self.sheets.values, self.fighters)), options, self.teams)

    def check_pairing(self) -> None:
        if len(self.teams) != len(self.fighters) or len(set(self.teams)) < 2:
            raise Illegal("“teams” needs a side's number for each fighter, and at least two sides.")

    def open(self, dice: Dice, start: Sequence[Start]) -> Played:
        play = Play(self.lineup, FileState(turn=0, sides=[Side() for _ in self.seats]), dice, self.rules)
        bars.fill_bars(play, start)
        play.open()
        return self._played(play, dice)

    def legal_moves(self, state: FileState, seat: int) -> list[Move]:
        return self._legal(state, seat, self.book.picks)

    def turn_moves(self, state: FileState, seat: int) -> list[Move]:
        return self._legal(state, seat, self.book.turn_picks)

    def gauges(self, state: FileState, seat: int) -> tuple[Gauge, ...]:
        return bars.gauges(Scope(self.lineup, state), seat)

    def limits(self, state: FileState, seat: int, gauge: Gauge) -> tuple[int, int]:
        return bars.limits(Scope(self.lineup, state), seat, gauge)

    def with_value(self, state: FileState, seat: int, gauge: str, value: int) -> FileState:
        """The endings and the moves are tried on it, with dice that belong to no duel."""
        before, after = (Play(self.lineup, state, SeededDice("", 0)) for _ in range(2))
        after.sides[seat].values[gauge] = value
        try:
            met = list(endings_met(before.scope))
            if any(ending not in met for ending in endings_met(after.scope)):
                raise Illegal("That value would put a fighter out, or decide the duel.")
            for each in self.seats:
                self.gauges(after.state(), each)
            for each in after.awaited():
                after.check_can_move(each)
        except GameFault as fault:
            raise Illegal("The game could not go on from that value: {cause}", cause=fault.cause) from None
        return after.state()

    def out(self, state: FileState) -> dict[int, str]:
        return {seat: side.why_out for seat, side in enumerate(state.sides) if side.out}

    def places_so_far(self, state: FileState) -> tuple[int, ...]:
        scope = Scope(self.lineup, state)
        return won_by(scope, standing(scope), "").places or super().places_so_far(state)

    def kept_after(self, state: FileState, result: Result, dice: Dice) -> list[dict[str, int]]:
        """By seat, and empty where nothing is kept. The dice are needed only for a ruling that differs from play."""
        is_as_played = state.result and replace(state.result, reason=result.reason) == result
        return state.kept if is_as_played else conclude(self.lineup, state, result, dice, self.rules)[0]

    def _legal(self, state: FileState, seat: int, among: Sequence[Pick]) -> list[Move]:
        return [] if state.result else list(map(self._move_of, Play(self.lineup, state).legal(seat, among)))

    def _move_of(self, pick: Pick) -> Move:
        fields: dict[str, Any] = {**pick.parts, "at": pick.at}
        return self.move_type(pick.move, **fields)

    def _pick_of(self, move: Move) -> Pick:
        """A part that is left out is its first word."""
        given, rule = to_builtins(move), self.book.moves.get(move.move)
        parts = {part: words[0] for part, words in rule.parts.items()} if rule else {}
        return Pick(given.pop("move"), at=given.pop("at", None), parts=parts | given)

    def _waiting(self, state: FileState) -> tuple[int, ...]:
        if state.pending:
            return (question(self.book, state.frames, state.pending)[0],)
        return tuple(seat for seat in self.seats if state.sides[seat].is_awaited)

    def _out_of_turn(self, state: FileState, seat: int) -> Illegal:
        if not state.sides[seat].pick:
            return super()._out_of_turn(state, seat)
        template = "{own} has picked for this round, and picks are final. The round waits for {others}."
        return Illegal(template, own=self.who(seat), others=self.named(self.waiting(state)))

    def _play(self, state: FileState, seat: int, move: Move, dice: Dice) -> Played:
        play = Play(self.lineup, state, dice, self.rules)
        if state.pending:
            play.take(seat, self._answer(state, seat, move))
        else:
            play.take(seat, checked(play, self.rules, seat, self._pick_of(move)))
        if play.narrator and not play.narrator.told and not self.is_secret(move.move):
            play.narrator.say(self._readiness(seat))
        return self._played(play, dice)

    def _withdraw(self, state: FileState, seat: int | None, dice: Dice) -> Played:
        play = Play(self.lineup, state, dice, self.rules)
        play.withdraw(self.waiting(state) if seat is None else [seat], "timeout" if seat is None else "yield")
        return self._played(play, dice)

    def _answer(self, state: FileState, seat: int, move: Move) -> Pick:
        asked, step = question(self.book, state.frames, state.pending)
        if asked != seat or move.move not in step.answers or len(to_builtins(move)) > 1:
            answers = UserText(" or ".join(map(self.called, step.answers)))
            raise Illegal("{who} has to answer first, with {answers}.", who=self.who(asked), answers=answers)
        return Pick(move.move)

    def _played(self, play: Play, dice: Dice) -> Played:
        state, told = play.state(), play.narrator.told if play.narrator else []
        self.terms_worked += play.scope.terms
        if state.result:
            kept, ending = conclude(self.lineup, state, state.result, dice, self.rules)
            return replace(state, kept=kept, frames=[], pending=[]), [*told, *ending]
        for seat in play.awaited():
            play.check_can_move(seat)
        return state, told

    # Advice, and the bot

    def seen_by(self, state: FileState, seat: int) -> FileState:
        hidden = [replace(side, pick=None, is_awaited=True) if side.pick else side for side in state.sides]
        return replace(state, sides=[*hidden[:seat], state.sides[seat], *hidden[seat + 1 :]])

    def outlook(self, seen: FileState, seat: int, moves: Sequence[Move]) -> list[Block]:
        from engine.game_files.showing.odds import outlook  # no move needs it

        rows = {self.label_parts(seen, seat, move).name: self._pick_of(move) for move in moves}
        return outlook(self.lineup, seen, seat, rows)

    def _best(self, seen: FileState, seat: int, moves: Sequence[Move]) -> Move:
        from engine.game_files.playing.bot import best_pick  # only practice and simulations need it

        picks = [Pick(move.move) if seen.pending else self._pick_of(move) for move in moves]
        best, effort = best_pick(self.lineup, seen, seat, picks, self.bot_seed, self.bot_effort_left)
        self.bot_effort_left -= effort
        return moves[picks.index(best)]

    # Moves as words

    @classmethod
    def is_secret(cls, verb: str) -> bool:
        rule = cls.book.moves.get(verb)
        return bool(cls.secret_verb) and (not rule.free if rule else verb == cls.secret_verb)

    def secret_words(self, seat: int, move: Move) -> tuple[str, ...]:
        return tuple(self.spell(seat, move).split())

    def read_move(self, state: FileState, seat: int, verb: str, words: Sequence[str], typed: TypedOptions) -> Move:
        if typed or state.pending or not (verb in self.book.moves or verb == self.secret_verb):
            return super().read_move(state, seat, verb, words, typed)
        return self._move_of(read_pick(self.book, self.rules, [fighter.name for fighter in self.fighters], verb, words))

    def reads_target(self, state: FileState, verb: str) -> bool:
        return not state.pending and (verb in self.book.moves or verb == self.secret_verb)

    def spell(self, seat: int, move: Move) -> str:
        return spelling(to_builtins(move))

    def label_parts(self, state: FileState, seat: int, move: Move) -> Label:
        if state.pending or move.move not in self.book.moves:
            return super().label_parts(state, seat, move)
        return boards.label(self.lineup, self.rules, state, seat, self._pick_of(move))

    # What people see

    def narrate(self, events: Sequence[str]) -> list[Line]:
        return [Line((UserText(paragraph),)) for paragraph in events]

    def narrate_run(self, steps: Sequence[Sequence[str]]) -> list[Line]:
        no_news = {"", *map(self._readiness, self.seats)}
        return boards.run_lines([told for told in map(" ".join, steps) if told not in no_news])

    def _readiness(self, seat: int) -> str:
        return f"{self.fighters[seat].name} is ready."

    def situation(self, state: FileState) -> list[Line]:
        return boards.situation(self.lineup, self.rules, state)

    def private_view(self, state: FileState, seat: int) -> list[Line]:
        side = state.sides[seat]
        if state.result or not self.secret_verb or side.out or state.pending:
            return []
        if side.pick:
            label = boards.label(self.lineup, self.rules, state, seat, side.pick)
            return [line("You picked {pick}.", pick=UserText(label.name))]
        return [line("You have not picked yet." if side.is_awaited else "You sit this round out.")]

    def verdict(self, result: Result) -> Line:
        if len(self.fighters) == 2 and result.reason in (*COMMON_VERBS, LIMIT):
            return super().verdict(result)
        reason = UserText(spaced(result.reason))
        if result.winner is None:
            return line("It is a draw: {reason}.", reason=reason)
        winners = sorted([result.winner, *self.allies(result.winner)])
        template = "{winners} win: {reason}." if len(winners) > 1 else "{winners} wins: {reason}."
        return line(template, winners=self.named(winners), reason=reason)
