"""Checking that every name in a game file means something where it stands, without playing it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from engine.game_files.limits import LONGEST_WORD, MOST_FAULTS
from engine.game_files.reading.formulas import FUNCTIONS, Amount, Call, Equality, Formula, Name, Node
from engine.game_files.reading.rulebook import Grid, MoveRule, Rulebook
from engine.game_files.reading.sections import MOVE_KEYS
from engine.game_files.reading.steps import Ask, Assign, Block, Give, Guard, Say, Step, Stop
from engine.game_files.reading.toml_text import Keys, TomlText
from engine.rules.game import COMMON_VERBS, GameFault
from engine.text.messages import Line, line
from engine.text.words import echo, hint, nearest, squash

COMMANDS = (*COMMON_VERBS, "status", "help", "rules", "report", "mod", "hand", "draft", "say", "auto", "odds")
"""A move is looked for before a command, and a player cannot do without these."""
MOST_COMPARED = 200
"""The names among which a suggestion is sought."""

_COUNTS = ("round", "moves", "fighters")
_IN_STEPS = (
    "Give it a value in a step first, or start a fighter's value with me. or foe. For yes and no, write 1 and 0."
)
_IN_FIRST = 'Write "challenger", "coin", or a formula such as "d20 + me.speed".'
_WHERE = {
    "skip": "skip belongs in each_turn or on.turn_start. To cost someone a turn, give them an effect that skips.",
    "again": "again belongs in a move's then.",
    "ask": "Nobody can be asked once the duel has ended.",
}


class _Place(Struct, frozen=True):
    """What a formula or a step can use where it stands."""

    values: frozenset[str]
    has_foe: bool = True
    has_dice: bool = True
    bare: frozenset[str] = frozenset(_COUNTS)
    """The locals, and what duelbot counts."""
    move: str = ""
    allows: tuple[str, ...] = ("ask",)
    advice: str = "Write a number, dice such as 2d6, or a fighter's value such as me.power."
    """For a bare name that is like no other."""


def name_faults(book: Rulebook, text: TomlText) -> list[GameFault]:
    return list(islice(_Names(book, text).faults(), MOST_FAULTS))


class _Names:
    def __init__(self, book: Rulebook, text: TomlText) -> None:
        self._book, self._text = book, text
        self._settable = frozenset((*book.all_stats, *book.kept, *book.bars, *book.counters, *book.parts))
        self._sheet = _Place(frozenset((*book.all_stats, *book.choices, *book.kept)), has_foe=False)
        self._duel = _Place(self._settable | self._sheet.values | {*book.effects, "move", "name"})
        self._checked: set[object] = set()
        self._read_in: dict[int, dict[str, int]] = {}

    def faults(self) -> Iterator[GameFault]:
        book, duel = self._book, self._duel
        no_dice = replace(duel, has_dice=False)
        yield from self._clashes()
        options = [option for options in book.choices.values() for option in options.values()]
        yield from self._formulas(
            [*book.stats.values(), *(f for one in options for f in one.sets.values())], self._sheet
        )
        yield from self._formulas([*book.sheet_needs, *book.duel_needs], replace(self._sheet, has_dice=False))
        for place, bar in enumerate(book.bars.values()):
            yield from self._formulas([bar.start], replace(duel, values=duel.values - {*list(book.bars)[place:]}))
            yield from self._formulas([bar.least, bar.most], no_dice)
        yield from self._formulas(
            [book.first if isinstance(book.first, Formula) else None], replace(duel, advice=_IN_FIRST)
        )
        yield from self._formulas([rule.test for rule in book.endings], duel)
        for name, rule in book.moves.items():
            yield from self._move(name, rule)
        starting = replace(duel, allows=("ask", "skip"))
        for name, effect in book.effects.items():
            yield from self._known(effect.adds, self._settable - {*book.bars}, "stat", ("effects", name, "adds"))
            yield from self._blocks([effect.each_turn], starting)
        yield from self._blocks([book.on["start"]], duel)
        yield from self._blocks([book.on["turn_start"]], starting)
        yield from self._blocks(
            [book.on["end"]], replace(duel, values=duel.values | {"won", "lost", "place"}, allows=())
        )

    def _clashes(self) -> Iterator[GameFault]:
        book = self._book
        sorts = {"stats": book.all_stats, "choices": book.choices, "kept": book.kept, "bars": book.bars}
        sorts |= {"counters": book.counters, "effects": book.effects, "moves": book.parts}
        seen = dict.fromkeys(("name", "move"), "duelbot's own names")
        for key, names in sorts.items():
            for name in names:
                if seen.setdefault(name, key) != key:
                    template = "“{name}” is already among {other}. Rename one, such as to full_{name}."
                    yield GameFault(self._text.line_of((key, name)), template, name=name, other=seen[name])
        spellings = Counter(map(squash, {*book.moves, *book.answers}))
        for verb in dict.fromkeys((*book.moves, *book.answers)):
            if squash(verb) in COMMANDS or spellings[squash(verb)] > 1:
                template = "A player who types “{verb}” could mean something else. Give it another name."
                yield GameFault(self._text.line_of(("moves", verb), verb), template, verb=verb)
        for name in book.tables.keys() & FUNCTIONS:
            yield GameFault(self._text.line_of(("tables", name)), "{name} is a function. Rename the table.", name=name)
        known = {*self._duel.values, *book.options, *book.words}
        yield from self._known(book.descriptions, known, "name", ("descriptions",))

    def _move(self, name: str, rule: MoveRule) -> Iterator[GameFault]:
        book, place = self._book, replace(self._duel, move=name)
        options = [option for options in book.choices.values() for option in options]
        yield from self._known(rule.only_for, options, "option of a choice", ("moves", name, "for"))
        yield from self._known(rule.cost, self._settable, "bar", ("moves", name, "cost"))
        yield from self._formulas([*rule.cost.values(), rule.needs], replace(place, has_dice=False))
        yield from self._blocks([rule.do, rule.then], place, then=rule.then)
        read = self._numbers_read(rule)
        for key in read.keys() - {*rule.numbers, "name"}:
            template = "The move {move} has no number “{key}”. Give it one, like this: {key} = 3"
            yield GameFault(read[key], template, move=name, key=echo(key))
        for key in rule.numbers.keys() - read.keys():
            if meant := nearest(key, MOVE_KEYS):
                template = "No step reads move.{key}. Did you mean {meant}?"
                yield GameFault(self._text.line_of(("moves", name, key)), template, key=echo(key), meant=meant)

    def _numbers_read(self, rule: MoveRule) -> dict[str, int]:
        """Each with its line. Many moves can share a long block, which is looked through once."""
        for block in (rule.do, rule.then):
            if id(block) not in self._read_in:
                self._read_in[id(block)] = _numbers_in(formula for step in block.steps for formula in step.formulas)
        terms = _numbers_in(filter(None, [*rule.cost.values(), rule.needs]))
        return terms | self._read_in[id(rule.do)] | self._read_in[id(rule.then)]

    def _known(self, names: Iterable[str], known: Collection[str], what: str, keys: Keys) -> Iterator[GameFault]:
        for name in names:
            if name not in known:
                yield _unknown(self._text.line_of((*keys, name)), what, name, known)

    def _blocks(self, blocks: list[Block], place: _Place, then: Block | None = None) -> Iterator[GameFault]:
        if (key := (place.allows, *(id(block) for block in blocks if block.steps))) in self._checked:
            return
        self._checked.add(key)
        steps = [step for block in blocks for step in block.steps]
        names = {step.to.key for step in steps if isinstance(step, Assign) and not step.to.owner}
        names |= {step.local for step in steps if isinstance(step, Ask)}
        yield from self._ownerless(steps)
        yield from self._hidden_words(steps)
        place, follows_an_if = replace(place, bare=place.bare | names, advice=_IN_STEPS), False
        for block in blocks:
            here = replace(place, allows=("ask", "again")) if block is then else place
            for step in block.steps:
                if isinstance(step, Guard) and step.is_else and not follows_an_if:
                    yield GameFault(step.line_number, "This else has no if before it.")
                follows_an_if |= isinstance(step, Guard)
                yield from self._step(step, here)

    def _ownerless(self, steps: list[Step]) -> Iterator[GameFault]:
        """A local with the name of a fighter's value, which no other step reads or which changes a bar's namesake."""
        reads = [{str(name) for formula in step.formulas for name in formula.names} for step in steps]
        readers, started = Counter(name for names in reads for name in names), set[str]()
        for step, names in zip(steps, reads, strict=True):
            if isinstance(step, Assign) and (key := str(step.to)) in self._settable:
                is_change = (step.sign != "=" or key in names) and key not in started
                if readers[key] == (key in names) or (is_change and key in self._book.bars):
                    yield GameFault(step.line_number, "Whose {key}? Write me.{key} or foe.{key}.", key=key)
                started.add(key)

    def _hidden_words(self, steps: list[Step]) -> Iterator[GameFault]:
        """Once a local has a word's name, comparing a move, choice, part or answer with that name never holds."""
        book, hidden = self._book, set[str]()
        worded = {f"{owner}.{key}" for owner in ("me", "foe") for key in ("move", *book.choices, *book.parts)}
        worded |= {"move.name", *(step.local for step in steps if isinstance(step, Ask))}
        template = "“{name}” is set above, so it hides the word {name} here. Call what is set {name}_roll."
        for step in steps:
            for node in (node for formula in step.formulas if hidden for node in formula.tree.walk()):
                names = {str(each) for each in node.children if isinstance(node, Equality) and isinstance(each, Name)}
                for name in names & hidden if names & worded else ():
                    yield GameFault(step.line_number, template, name=name)
            if isinstance(step, Assign) and str(step.to) in book.words:
                hidden.add(str(step.to))

    def _step(self, step: Step, place: _Place) -> Iterator[GameFault]:
        formulas, number = step.formulas, step.line_number
        match step:
            case Say():
                formulas = [formula for formula in formulas if formula.text.lower() not in ("me", "foe")]
            case Assign(to=Name(owner="", key=key)) if key in _COUNTS:
                yield GameFault(number, "duelbot counts “{key}” itself. Choose another name.", key=key)
            case Assign(to=to) if to.owner and (to.owner not in ("me", "foe") or to.key not in self._settable):
                settable = [f"{owner}.{key}" for owner in ("me", "foe") for key in sorted(self._settable)]
                yield _unknown(number, "bar, counter or stat", str(to), settable)
            case Give() if step.effect not in self._book.effects:
                yield _unknown(number, "effect", step.effect, self._book.effects)
            case Stop(word="skip" | "again" as word) if word not in place.allows:
                yield GameFault(number, _WHERE[word])
            case Ask() if "ask" not in place.allows:
                yield GameFault(number, _WHERE["ask"])
            case Ask() if not all(map(_is_a_word, step.answers)):
                yield GameFault(number, "Answers are short words with commas between them: dodge, block.")
        yield from self._formulas(formulas, place)

    def _formulas(self, formulas: Iterable[Formula | None], place: _Place) -> Iterator[GameFault]:
        for formula in filter(None, formulas):
            if formula.has_dice and not place.has_dice:
                template = "Dice cannot be rolled in “{text}”, which is worked out more than once. Roll them in a step."
                yield GameFault(formula.line_number, template, text=echo(formula.text))
            for node in formula.tree.walk():
                if cause := self._cause(node, place):
                    yield GameFault(formula.line_number, "{cause}", cause=cause)

    def _cause(self, node: Node, place: _Place) -> Line | None:
        match node:
            case Name() if str(node) not in self._book.words and not self._is_known(node, place):
                return self._advice(node, place)
            case Call(name=name) if name not in FUNCTIONS:
                table = self._book.tables.get(name)
                if table is None:
                    return _unknown(0, "table or function", name, [*self._book.tables, *FUNCTIONS]).cause
                if len(node.arguments) != 1 + isinstance(table, Grid):
                    wanted = "a row and a column" if isinstance(table, Grid) else "one number"
                    return line("The table {name} takes {wanted}.", name=name, wanted=wanted)
            case Amount(key=name) if name not in place.bare:
                return line("“{name}” is a word here, where a number is needed. Is me. or foe. missing?", name=name)
        return None

    def _is_known(self, name: Name, place: _Place) -> bool:
        return name.key in self._keys(name.owner, place) or (name.owner == "move" and bool(place.move))

    def _keys(self, owner: str, place: _Place) -> Collection[str]:
        match owner:
            case "":
                return place.bare
            case "me" | "foe" if owner == "me" or place.has_foe:
                return place.values
            case "team" if place.has_foe:
                return place.values - {*self._book.choices, "move", "name"}
            case "move" if place.move:
                return (*self._book.moves[place.move].numbers, "name")
            case "option" if place.has_foe:
                return (*self._book.options, "kind")
        return ()

    def _advice(self, name: Name, place: _Place) -> Line:
        owners = ("me", "foe", "move", "option", "")
        if others := [str(Name(owner, name.key)) for owner in owners if name.key in self._keys(owner, place)]:
            return line("There is no “{name}” here. Write {others}.", name=echo(str(name)), others=" or ".join(others))
        known = [str(Name(owner, key)) for owner in (*owners, "team") for key in sorted(self._keys(owner, place))]
        alike = [each for each in (*known, *sorted(self._book.words)) if each.rpartition(".")[0] == name.owner]
        if not name.owner and not nearest(name.key, islice(alike, MOST_COMPARED)):
            return line("There is no name “{name}”. {advice}", name=echo(name.key), advice=place.advice)
        return _unknown(0, "name", str(name), alike or known).cause


def _is_a_word(answer: str) -> bool:
    return answer.replace("_", "").isalnum() and len(answer) <= LONGEST_WORD


def _numbers_in(formulas: Iterable[Formula]) -> dict[str, int]:
    return {name.key: formula.line_number for formula in formulas for name in formula.names if name.owner == "move"}


def _unknown(line_number: int, what: str, name: str, known: Collection[str]) -> GameFault:
    guess = nearest(name, islice(known, MOST_COMPARED))
    advice = line("Did you mean {guess}?", guess=echo(guess)) if guess else hint(name, sorted(known)[:12])
    return GameFault(line_number, "There is no {what} “{name}”. {advice}", what=what, name=echo(name), advice=advice)
