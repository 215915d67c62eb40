"""The questions that every game answers. Chat, buttons, bout files and replays ask only these."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from engine.rules.dice import Dice, Rolls
from engine.rules.odds import Odds, odds_table
from engine.rules.parts import Move, Options, Result, Rules, Sheet, State
from engine.text.messages import Bars, Block, Gauge, Line, UserText, Value, joined, line
from engine.text.refusals import Illegal, Refusal, Unreadable
from engine.text.words import echo

F = TypeVar("F", bound=Sheet)
O = TypeVar("O", bound=Options)  # noqa: E741
R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)
M = TypeVar("M", bound=Move)
E = TypeVar("E")

TypedOptions = Mapping[str, Sequence[str]]
"""The `key=value` options of a command. Keys are in lower case, and a repeated key has several values."""

Start = Mapping[str, int]
"""Opening values that differ from a fighter's maximums, by gauge name."""

COMMON_VERBS = ("yield", "timeout")

_ENDINGS = {
    "yield": "{loser} yields. {winner} wins.",
    "timeout": "{loser} ran out of time. {winner} wins by forfeit.",
    "timeout draw": "Both ran out of time. It is a draw.",
}


class GameFault(Refusal):
    """A game's own rules have failed, through no player's doing. `line_number` is 0 where no line is known."""

    def __init__(self, line_number: int, template: str, /, **values: Value) -> None:
        self.line_number, self.cause = line_number, line(template, **values)
        super().__init__("line {number}: {cause}" if line_number else "{cause}", number=line_number, cause=self.cause)

    def at(self, line_number: int) -> "GameFault":
        """The same fault on that line, unless it knows its own."""
        return self if self.line_number else GameFault(line_number, "{cause}", cause=self.cause)


class Label(NamedTuple):
    """A move in a few words, such as “Attack: Claw (+3)”."""

    action: str
    choice: str = ""
    note: str = ""
    """Its cost or its strength."""

    @property
    def name(self) -> str:
        return self.choice or self.action

    @property
    def noted(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name

    @property
    def whole(self) -> str:
        return f"{self.action}: {self.noted}" if self.choice else self.noted


class Game(ABC, Generic[F, O, R, S, M, E]):
    """One game's rules. An instance is one pairing: its fighters, their options and their league's numbers.

    Every method is pure. A move turns a state into a new state and events, or raises a `Refusal`
    before it has rolled anything.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    pitch: ClassVar[str]
    """One sentence that tells a newcomer what the game is."""

    source: ClassVar[str] = ""
    """The text of its file, if it is a league's own game."""
    digest: ClassVar[str] = ""

    sheet_type: type[F]
    options_type: type[O]
    rules_type: type[R]
    state_type: type[S]
    move_type: type[M]

    max_fighters: ClassVar[int] = 2
    ready_made: tuple[F, ...]
    """At least two evenly matched fighters, for players who have made none."""
    example: ClassVar[str]
    """What follows `create <game>` in a command that works."""
    challenge_options: ClassVar[tuple[str, ...]] = ()
    """The fields of `options_type` that a challenger may set."""

    die_names: ClassVar[tuple[str, ...]]
    """Every name under which the game rolls a die."""
    verbs: ClassVar[tuple[str, ...]]
    """Every value of `Move.move` but `yield` and `timeout`, which all games have."""
    free_verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs that belong to no turn, as `yield` does not."""
    grave_verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs whose button asks for confirmation, as that of `yield` does."""
    secret_verb: ClassVar[str | None] = None
    """The verb whose arguments nobody else may see until the game reveals them."""
    secret_parts: ClassVar[tuple[str, ...]] = ()
    """Every word that can follow the secret verb, for building the move by buttons."""
    has_hands: ClassVar[bool] = False
    """Whether it is a secret even which secret moves a seat could make. Public buttons then name only their parts."""
    rolls_itself_out: ClassVar[bool] = False
    """Whether turns hold no choice, so that the players can agree on `auto`."""

    lines_a_move: ClassVar[int] = 7
    """The most lines in the post of a move, besides role-play. Longer narration is run together."""
    endings: ClassVar[Mapping[str, str]]
    """A template for each reason, taking `{winner}` and `{loser}`. A draw's key is `<reason> draw`."""

    bot_seed = ""
    """Set on an instance, it lets a bot that leaves something to chance play differently from duel to duel."""
    bot_effort_left = math.inf
    """Set on an instance, it bounds the terms that a game file's bot works through in all its choices together."""
    terms_worked = 0
    """The terms of a game file's formulas that this instance's steps have worked through."""

    def __init__(self, fighters: Sequence[F], options: O, rules: R) -> None:
        self.fighters = fighters
        self.options = options
        self.rules = rules

    @property
    def seats(self) -> range:
        return range(len(self.fighters))

    @property
    def teams(self) -> Sequence[int]:
        """The number of each seat's side."""
        return self.seats

    def opponents(self, seat: int) -> list[int]:
        return [other for other in self.seats if self.teams[other] != self.teams[seat]]

    def allies(self, seat: int) -> list[int]:
        return [other for other in self.seats if self.teams[other] == self.teams[seat] and other != seat]

    # Fighters and teaching

    @classmethod
    @abstractmethod
    def create(cls, name: str, typed: TypedOptions, rules: R) -> F:
        """A fighter from the keys that a player may choose in `create`."""

    @classmethod
    @abstractmethod
    def describe(cls, fighter: F, rules: R) -> list[Block]:
        """A fighter's sheet, without the name."""

    @classmethod
    @abstractmethod
    def lessons(cls, rules: R) -> dict[str, list[Block]]:
        """The pages of `rules <game>` by topic, the overview first. Each fits 1,500 plain characters."""

    @classmethod
    def settled_options(cls, rules: R) -> dict[str, str]:
        """The `challenge_options` that these rules decide for every duel."""
        return {}

    @classmethod
    def variants(cls) -> tuple[F, ...]:
        """One fighter of each sort, named for it, in a game whose fighters come in a few fixed sorts."""
        return ()

    @classmethod
    def disguised(cls, fighter: F) -> F:
        """A fighter whose sheet is private, with ordinary numbers in place of those that an opponent cannot see."""
        return fighter

    # The duel

    def check_pairing(self) -> None:
        """Refuse fighters who cannot meet."""

    @abstractmethod
    def open(self, dice: Dice, start: Sequence[Start]) -> tuple[S, list[E]]:
        """The opening state. It refuses a `start` that is unknown, above its maximum or already lost."""

    def play(self, state: S, seat: int | None, move: M, dice: Dice) -> tuple[S, list[E]]:
        """One step. A `timeout` has no seat, and every other move has one."""
        if state.result:
            raise Illegal("The duel is already over.")
        _check_shape(seat, move)
        if seat is not None:
            self.check_turn(state, seat, move.move)
        if seat is None or move.move == "yield":
            return self._withdraw(state, seat, dice)
        return self._play(state, seat, move, dice)

    @classmethod
    def needs_turn(cls, verb: str) -> bool:
        return verb not in (*cls.free_verbs, "yield")

    @classmethod
    def is_secret(cls, verb: str) -> bool:
        return verb == cls.secret_verb

    def secret_words(self, seat: int, move: M) -> tuple[str, ...]:
        return tuple(self.spell(seat, move).split()[1:])

    def check_turn(self, state: S, seat: int, verb: str) -> None:
        if seat in self.out(state):
            raise Illegal("{who} is out of this fight.", who=self.who(seat))
        if self.needs_turn(verb) and seat not in self.waiting(state):
            raise self._out_of_turn(state, seat)

    def waiting(self, state: S) -> tuple[int, ...]:
        """The seats whose move is awaited."""
        return () if state.result else self._waiting(state)

    def out(self, state: S) -> dict[int, str]:
        """The seats that have gone out of a group fight, each with its reason."""
        return {}

    def places_so_far(self, state: S) -> tuple[int, ...]:
        """Each seat's placing if the fight stopped now. The sides that still stand share the first."""
        return (1,) * len(self.fighters)

    @abstractmethod
    def legal_moves(self, state: S, seat: int) -> list[M]:
        """Exactly the moves that `play` takes from this seat in an undecided duel, besides `yield`."""

    def turn_moves(self, state: S, seat: int) -> list[M]:
        """The legal moves that belong to the turn."""
        return [move for move in self.legal_moves(state, seat) if move.move not in self.free_verbs]

    @abstractmethod
    def gauges(self, state: S, seat: int) -> tuple[Gauge, ...]:
        """The public values, named as in a bout file. The first is the one that decides a knockout."""

    def limits(self, state: S, seat: int, gauge: Gauge) -> tuple[int, int]:
        """The least and the most that a gauge can hold while its fighter fights on."""
        return int(gauge == self.gauges(state, seat)[0]), gauge.maximum

    def with_value(self, state: S, seat: int, gauge: str, value: int) -> S:
        """The state with one gauge set, within its `limits`, and nothing else changed."""
        raise Illegal("The values of {game} cannot be adjusted.", game=self.title)

    @abstractmethod
    def _waiting(self, state: S) -> tuple[int, ...]: ...

    @abstractmethod
    def _play(self, state: S, seat: int, move: M, dice: Dice) -> tuple[S, list[E]]: ...

    def _withdraw(self, state: S, seat: int | None, dice: Dice) -> tuple[S, list[E]]:
        """That seat yields, or without one, the clock runs out."""
        return self._time_out(state, dice) if seat is None else self._yield(state, seat)

    def _yield(self, state: S, seat: int) -> tuple[S, list[E]]:
        return self._lost_by(state, [seat], "yield"), []

    def _time_out(self, state: S, dice: Dice) -> tuple[S, list[E]]:
        return self._lost_by(state, self.waiting(state), "timeout"), []

    def _lost_by(self, state: S, losers: Sequence[int], reason: str) -> S:
        """If everyone loses, it is a draw."""
        return replace(state, result=Result(next((seat for seat in self.seats if seat not in losers), None), reason))

    def _out_of_turn(self, state: S, seat: int) -> Illegal:
        return Illegal("It is {other}'s move, not {own}'s.", other=self.named(self.waiting(state)), own=self.who(seat))

    # Advice, and the bot. None of it is given dice, and only `seen_by` is given another seat's secrets.

    def seen_by(self, state: S, seat: int) -> S:
        """The state without what this seat may not know."""
        return state

    def odds(self, seen: S, seat: int, moves: Sequence[M]) -> list[Odds]:
        """The exact odds of an awaited seat's moves, in a game where dice decide them."""
        return []

    def outlook(self, seen: S, seat: int, moves: Sequence[M]) -> list[Block]:
        """What `odds` tells a player about those moves."""
        if rows := self._labelled_odds(seen, seat, moves):
            return odds_table(rows)
        return [line("I have no odds for {game}. See `rules {name}`.", game=self.title, name=self.name)]

    def bot_move(self, state: S, seat: int) -> M | None:
        """What the bot does in this seat, or None if it has nothing to do now."""
        return None if state.result else self._choose(self.seen_by(state, seat), seat)

    def _choose(self, seen: S, seat: int) -> M | None:
        return self._best(seen, seat, self.turn_moves(seen, seat)) if seat in self.waiting(seen) else None

    def _best(self, seen: S, seat: int, moves: Sequence[M]) -> M:
        """A game whose turns hold a choice puts its strategy here."""
        return moves[0]

    def _labelled_odds(self, seen: S, seat: int, moves: Sequence[M]) -> list[tuple[str, Odds]]:
        names: dict[Move, str] = {move: self.label_parts(seen, seat, move).name for move in moves}
        return [(names[odds.move], odds) for odds in self.odds(seen, seat, moves)]

    # Moves as words

    def read_move(self, state: S, seat: int, verb: str, words: Sequence[str], typed: TypedOptions) -> M:
        """The move meant by a verb, `yield` included, and what follows it. By default nothing may follow."""
        if extra := [*words, *typed]:
            raise Unreadable(
                'I did not expect “{extra}” after {verb}. Role-play goes in quotes: `{verb} "..."`.',
                extra=echo(" ".join(extra)),
                verb=self.called(verb),
            )
        return self.move_type(verb)

    def reads_target(self, state: S, verb: str) -> bool:
        """Whether a `seat_word` after the verb is read, if only to refuse it. In a spelling, it comes last."""
        return False

    def spell(self, seat: int, move: M) -> str:
        """Words that `read_move` reads as this move: ASCII, at most 24 characters, and never renamed."""
        return move.move

    def label(self, state: S, seat: int, move: M) -> str:
        """What the move's button says."""
        return self.label_parts(state, seat, move).whole

    def label_parts(self, state: S, seat: int, move: M) -> Label:
        return Label(self.called(move.move).replace("_", " ").capitalize())

    def called(self, move: str) -> str:
        return self.rules.called(move)

    # What people see

    @abstractmethod
    def narrate(self, events: Sequence[E]) -> list[Line]:
        """What everyone is told of one step, with each die and sum. The ending is left to `verdict`."""

    def narrate_run(self, steps: Sequence[Sequence[E]]) -> list[Line]:
        """Many steps in one post, for a game that `rolls_itself_out`."""
        return [told for events in steps for told in self.narrate(events)]

    def dice_shown(self, rolled: Rolls) -> dict[str, list[str]]:
        """What a step's dice showed, by a name that players know. It is for a duel that has ended."""
        return {name.replace("_", " "): list(map(str, faces)) for name, faces in rolled.items()}

    def situation(self, state: S) -> list[Line]:
        """What everyone may know beyond the bars, such as lasting effects or the round. Every turn repeats it."""
        return []

    def private_view(self, state: S, seat: int) -> list[Line]:
        """What this seat alone may see. Only this, and the seat's own legal moves and odds, can show a secret.

        With a `secret_verb`, it has a line for each seat until the duel ends: the move's buttons come with it.
        """
        return []

    def bars(self, state: S) -> list[Bars]:
        return [Bars(self.fighters[seat].name, self.gauges(state, seat)) for seat in self.seats]

    def verdict(self, result: Result) -> Line:
        endings = {**_ENDINGS, **self.endings}
        if result.winner is None:
            return line(endings[f"{result.reason} draw"])
        return line(
            endings[result.reason], winner=self.who(result.winner), loser=self.named(self.opponents(result.winner))
        )

    def who(self, seat: int) -> UserText:
        return UserText(self.fighters[seat].name)

    def named(self, seats: Iterable[int]) -> Line:
        return joined(map(self.who, seats), last=" and ")


AnyGame = Game[Any, Any, Any, Any, Any, Any]


def _check_shape(seat: int | None, move: Move) -> None:
    if move.move == "timeout" and seat is not None:
        raise Unreadable("A timeout takes no “by”: the clock runs out on whoever is awaited. Leave it out.")
    if move.move != "timeout" and seat is None:
        raise Unreadable("“by” is missing: give the seat, counted from 0, that makes this move.")
    if move.move in COMMON_VERBS and (extra := [key for key in to_builtins(move) if key != "move"]):
        raise Unreadable("“{key}” does not belong to {verb}. Leave it out.", key=extra[0], verb=move.move)
