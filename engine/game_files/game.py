"""A game file's answers to the questions that every game is asked."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import prod
from typing import Any, ClassVar, Literal

from msgspec import defstruct, to_builtins
from msgspec.structs import asdict

from engine.game_files.play import Play, question
from engine.game_files.scope import Scope
from engine.game_files.shape import Rulebook, read_rulebook
from engine.game_files.state import FileState, Frame, Side, Value
from engine.game_files.steps import parse_steps
from engine.rules.dice import Dice, SeededDice
from engine.rules.game import COMMON_VERBS, Game, GameFault, Label, Start, TypedOptions
from engine.rules.opening import chosen, opening_values
from engine.rules.parts import Move, Options, Result, Rules, Sheet
from engine.text.convert import convert
from engine.text.messages import Block, Gauge, Line, UserText, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import choose, echo, hint, shortened, take

MOST_PICKS = 500

Played = tuple[FileState, list[str]]


class FileGame(Game[Sheet, Options, Rules, FileState, Move, str]):
    source: ClassVar[str]
    digest: ClassVar[str]
    book: ClassVar[Rulebook]

    options_type = Options
    rules_type = Rules
    state_type = FileState
    endings = {}
    example = "Rowan"

    @classmethod
    def create(cls, name: str, typed: TypedOptions, rules: Rules) -> Sheet:
        fixed = [stat for stat, default in cls.book.stats.items() if isinstance(default, int)]
        fighter = convert({**chosen(typed, [*fixed, *cls.book.choices]), "name": name}, cls.sheet_type)
        scope = Scope(cls.book, [_values(cls.book, fighter)], [Side()], Frame(0))
        if unmet := [need for need in cls.book.sheet_needs if not scope.worked(need)]:
            raise Illegal("A fighter of this game needs {need}.", need=UserText(unmet[0]))
        return fighter

    @classmethod
    def describe(cls, fighter: Sheet, rules: Rules) -> list[Block]:
        values = _values(cls.book, fighter)
        return [Line((UserText(", ".join(f"{key} {values[key]}" for key in values if key != "name")),))]

    @classmethod
    def lessons(cls, rules: Rules) -> dict[str, list[Block]]:
        pages = {"overview": f"{cls.book.about} Moves: {', '.join(cls.book.moves)}."}
        pages |= {name: "\n".join((rule.about, rule.do, rule.then)) for name, rule in cls.book.moves.items()}
        rows = {topic: shortened(page.strip(), 1500).splitlines() for topic, page in pages.items()}
        return {topic: [Line((UserText(row),)) for row in page] for topic, page in rows.items()}

    def open(self, dice: Dice, start: Sequence[Start]) -> Played:
        blank: dict[str, Value] = dict.fromkeys((*self.book.counters, *self.move_type.__struct_fields__), 0)
        play = self._playing(FileState(sides=[Side(dict(blank)) for _ in self.seats]), dice)
        for seat, (name, bar) in product(self.seats, self.book.bars.items()):
            play.sides[seat].values[name] = play.worked(bar.start, seat)
        for seat in self.seats:
            gauges = self.gauges(play.state(), seat)
            least = {name: play.worked(bar.min, seat) for name, bar in self.book.bars.items()}
            most = {gauge.name: gauge.maximum for gauge in gauges}
            given = opening_values(self.fighters[seat].name, start[seat], most, least)
            play.sides[seat].values |= {name: given[name] for name in start[seat] if name in given}
        play.begin_turn(play.opener())
        return self._played(play)

    def legal_moves(self, state: FileState, seat: int) -> list[Move]:
        if state.result:
            return []
        if state.asking:
            asked, step = question(self.book, state.asking)
            return [self.move_type(answer) for answer in step.words if asked == seat]
        play = self._playing(state, None)
        return [self.move_type(**pick) for pick in _picks(self.book) if self._allows(play, seat, pick)]

    def gauges(self, state: FileState, seat: int) -> tuple[Gauge, ...]:
        scope = Scope(self.book, self._sheets, state.sides, Frame(seat), state.moves)
        values = {name: int(state.sides[seat].values[name]) for name in self.book.bars}
        return tuple(
            Gauge(name, values[name], values[name] if bar.max is None else scope.worked(bar.max))
            for name, bar in self.book.bars.items()
        )

    def narrate(self, events: Sequence[str]) -> list[Line]:
        return [Line((UserText(shortened(" ".join(events), 1500)),))] if events else []

    def verdict(self, result: Result) -> Line:
        if result.reason in COMMON_VERBS:
            return super().verdict(result)
        if result.winner is None:
            return line("It is a draw ({reason}).", reason=echo(result.reason))
        return line("{winner} wins ({reason}).", winner=self.who(result.winner), reason=echo(result.reason))

    def seen_by(self, state: FileState, seat: int) -> FileState:
        play = self._playing(state, None)
        for other in self.opponents(seat):
            side = play.sides[other]
            if side.pick and not play.asking:
                side.pick, side.is_awaited = {}, True
        return play.state()

    def _choose(self, seen: FileState, seat: int) -> Move | None:
        from engine.game_files.bot import best_move  # only a solo duel needs it

        return best_move(self, seen, seat, self.turn_moves(seen, seat)) if seat in self.waiting(seen) else None

    @classmethod
    def is_secret(cls, verb: str) -> bool:
        return bool(cls.secret_verb) and (verb == cls.secret_verb or (verb in cls.book.moves and cls.needs_turn(verb)))

    def secret_words(self, seat: int, move: Move) -> tuple[str, ...]:
        return tuple(to_builtins(move).values())

    def read_move(self, state: FileState, seat: int, verb: str, words: Sequence[str], typed: TypedOptions) -> Move:
        if verb == self.secret_verb and verb not in self.book.moves:
            name, words = take(words, self.book.moves)
            verb = name or choose(" ".join(words), self.book.moves, "move")
        if verb not in self.book.moves or typed:
            return super().read_move(state, seat, verb, words, typed)
        parts = {}
        for part, choices in self.book.moves[verb].parts.items():
            word, words = take(words, choices)
            parts[part] = (word or choices[0]).lower()
        if words:
            raise Unreadable("I did not expect “{extra}”. Role-play goes in quotes.", extra=echo(" ".join(words)))
        return self.move_type(verb, **parts)

    def spell(self, seat: int, move: Move) -> str:
        return " ".join(self.secret_words(seat, move))

    def label_parts(self, state: FileState, seat: int, move: Move) -> Label:
        rule, play = self.book.moves.get(move.move), self._playing(state, None)
        costs = [f"{play.worked(cost, seat, move.move)} {bar}" for bar, cost in (rule.cost if rule else {}).items()]
        return Label(self.spell(seat, move).replace("_", " ").capitalize(), note=", ".join(costs))

    def situation(self, state: FileState) -> list[Line]:
        notes = []
        for fighter, side in zip(self.fighters, state.sides, strict=True):
            cooling = [f"{name} cooling down" for name, last in side.cooling.items() if last >= side.turns]
            if side.effects or cooling:
                notes.append(f"{fighter.name}: {', '.join((*side.effects, *cooling))}.")
        return self.narrate(notes)

    def private_view(self, state: FileState, seat: int) -> list[Line]:
        if state.result or not self.secret_verb:
            return []
        pick = " ".join(state.sides[seat].pick.values())
        return [line("You picked {pick}." if pick else "You have not picked yet.", pick=UserText(pick))]

    def _waiting(self, state: FileState) -> tuple[int, ...]:
        if state.asking:
            return (question(self.book, state.asking)[0],)
        return tuple(seat for seat in self.seats if state.sides[seat].is_awaited)

    def _play(self, state: FileState, seat: int, move: Move, dice: Dice) -> Played:
        rule, legal = self.book.moves.get(move.move), self.legal_moves(state, seat)
        pick = {"move": move.move, **{part: words[0].lower() for part, words in (rule.parts if rule else {}).items()}}
        pick |= to_builtins(move)
        if self.move_type(**pick) not in legal:
            advice = hint("", list(dict.fromkeys(each.move for each in legal)))
            raise Illegal(
                "{who} cannot use {move} now. {advice}", who=self.who(seat), move=echo(move.move), advice=advice
            )
        play = self._playing(state, dice)
        if play.asking:
            play.answer(play.asking, move.move)
        elif move.move in self.free_verbs:
            play.make({seat: pick})
        else:
            play.sides[seat].pick, play.sides[seat].is_awaited = pick, False
            if not any(side.is_awaited for side in play.sides):
                play.make({each: side.pick for each, side in enumerate(play.sides) if side.pick})
        return self._played(play)

    def _allows(self, play: Play, seat: int, pick: Mapping[str, str]) -> bool:
        name, side = pick["move"], play.sides[seat]
        rule, options = self.book.moves[name], {self._sheets[seat][choice] for choice in self.book.choices}
        side.values |= {part: pick[part] for part in rule.parts}
        return bool(
            (rule.free or side.is_awaited)
            and (not rule.only_for or options & set(map(str.lower, rule.only_for)))
            and (rule.uses is None or side.used.get(name, 0) < rule.uses)
            and side.cooling.get(name, -1) < side.turns
            and all(play.worked(f"me.{bar}", seat) >= play.worked(cost, seat, name) for bar, cost in rule.cost.items())
            and play.worked(rule.needs, seat, name)
        )

    def _playing(self, state: FileState, dice: Dice | None) -> Play:
        return Play(self.book, self.source, self._sheets, state, dice)

    def _played(self, play: Play) -> Played:
        state = play.state()
        if stuck := [seat for seat in self.waiting(state) if not self.turn_moves(state, seat)]:
            raise GameFault(0, "{who} has no legal move.", who=self.who(stuck[0]))
        return state, play.told

    @cached_property
    def _sheets(self) -> list[dict[str, Value]]:
        return [_values(self.book, fighter) for fighter in self.fighters]


@lru_cache(maxsize=64)
def game_from(name: str, text: str) -> type[FileGame]:
    book = read_rulebook(text)
    blocks = [*book.on.values(), *(effect.each_turn for effect in book.effects.values())]
    blocks += [block for rule in book.moves.values() for block in (rule.do, rule.then)]
    steps = [step for block in blocks for step in parse_steps(block)]
    answers = [answer for step in steps if step.verb == "ask" for answer in step.words]
    assigned = [step.target.rpartition(".")[2] for step in steps if step.verb.endswith("=")]
    parts = dict.fromkeys(part for rule in book.moves.values() for part in rule.parts)
    sheet_type, is_together = _sheet_type(book), book.turns == "together"
    turn_picks = [pick for pick in _picks(book) if not book.moves[pick["move"]].free]
    attributes = {
        "name": name,
        "title": book.title,
        "pitch": book.about,
        "source": text,
        "digest": hashlib.sha256(text.encode(errors="replace")).hexdigest(),
        "book": book,
        "sheet_type": sheet_type,
        "move_type": defstruct("FileMove", [(part, str, "") for part in parts], bases=(Move,)),
        "ready_made": (sheet_type(name="Rowan"), sheet_type(name="Sage")),
        "verbs": tuple(dict.fromkeys((*book.moves, *answers))),
        "free_verbs": tuple(verb for verb, rule in book.moves.items() if rule.free),
        "secret_verb": "pick" if is_together else None,
        "secret_parts": tuple(dict.fromkeys(word for pick in turn_picks for word in pick.values() if is_together)),
        "rolls_itself_out": len(turn_picks) == 1 and not answers and not is_together,
        "die_names": tuple(dict.fromkeys(("first", "roll", *assigned))),
    }
    return type("FileGame", (FileGame,), attributes)


def _sheet_type(book: Rulebook) -> Any:
    """A rolled stat that a sheet leaves out has one fixed roll."""
    if bad := [key for key in (*book.stats, *book.choices) if key == "name" or not re.fullmatch(r"[^\W\d_]\w*", key)]:
        raise GameFault(0, "A stat or choice cannot be called “{name}”.", name=echo(bad[0]))
    scope = Scope(book, [{}], [Side()], Frame(0), dice=SeededDice("", 0))
    fields: list[Any] = [(stat, int, scope.worked(default)) for stat, default in book.stats.items()]
    fields += [(name, Literal[tuple(options)], next(iter(options))) for name, options in book.choices.items()]
    return defstruct("FileSheet", fields, bases=(Sheet,), kw_only=True)


def _values(book: Rulebook, fighter: Sheet) -> dict[str, Value]:
    """A sheet with the stats that its choices set."""
    sheet = asdict(fighter)
    unset = {stat: 0 for options in book.choices.values() for stats in options.values() for stat in stats}
    values: dict[str, Value] = unset | sheet
    for choice, options in book.choices.items():
        values |= options[sheet[choice]]
    return values


def _picks(book: Rulebook) -> list[dict[str, str]]:
    if sum(prod(map(len, rule.parts.values())) for rule in book.moves.values()) > MOST_PICKS:
        raise GameFault(0, "A game can have at most {most} moves, counting each mix of parts.", most=MOST_PICKS)
    return [
        {"move": name, **dict(zip(rule.parts, map(str.lower, words), strict=True))}
        for name, rule in book.moves.items()
        for words in product(*rule.parts.values())
    ]
