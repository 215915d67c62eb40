"""From a game file's text to its rulebook. What formulas refer to is checked elsewhere, when a file is added."""

from math import prod
from typing import Any, cast, get_args

from engine.game_files.limits import MOST_BARS, MOST_CHOICES, MOST_ENTRIES, MOST_PICKS
from engine.game_files.reading.entries import EXAMPLES, Entry
from engine.game_files.reading.formulas import Formula, Number, Value, as_value
from engine.game_files.reading.rulebook import (
    FRIENDLY,
    Bar,
    Effect,
    EndRule,
    Grid,
    Kept,
    KindRule,
    MoveRule,
    Option,
    Outcome,
    Rulebook,
    Target,
    Thresholds,
)
from engine.game_files.reading.toml_text import TomlText, word_of
from engine.rules.game import GameFault
from engine.rules.parts import LONGEST_CLOCK, MOST_FIGHTERS, SHORTEST_CLOCK
from engine.text.words import DAY, LONGEST_NAME, MINUTE, echo, hint

FORMAT = 1
LONGEST_ABOUT = 300
MOVE_KEYS = ("do", "then", "about", "target", "cost", "uses", "cooldown", "for", "needs", "free", "with", "like")

GAME_KEYS = (
    *("format", "title", "about", "descriptions", "clock", "max_fighters", "purse", "kinds", "options"),
    *("stats", "choices", "kept", "sheet_needs", "duel_needs", "fighters", "bars", "counters"),
    *("turns", "first", "first_each_round", "moves", "templates", "tables", "effects", "on", "end", "samples"),
)
NEEDED = ("format", "title", "bars", "moves", "end")
_FIGHTERS_OWN = ("name", "start", "move", "won", "lost", "place")
_RESERVED = {
    **dict.fromkeys(("stats", "choices", "kept"), _FIGHTERS_OWN),
    "options": ("as", "vs", "clock", "rated", "terms", "kind", "teams", "league", "turn", "confirm"),
    "with": ("move", "at", "by", "say", "rolls", "sides", "values", "mark"),
}
"""The names that a sheet, a challenge or a bout file's step already uses."""


def read_rulebook(text: TomlText, faults: list[GameFault]) -> Rulebook:
    """Whatever cannot be read is left out, and noted in `faults`."""
    file = Entry(text, faults, (), text.tree)
    if (its := file["format"].number(FORMAT, least=1)) > FORMAT:
        template = "The file has format {its}, and this release reads up to {ours}. Upgrade duelbot."
        raise GameFault(text.line_of(("format",)), template, its=its, ours=FORMAT)
    file.only(*GAME_KEYS)
    for key in NEEDED:
        if not file[key].value and file[key].value != 0:
            template = "The file has no “{key}”. Add a line like this near the top: {example}"
            file.fault(template, key=key, example=EXAMPLES[key])
    kept = {name: _kept(entry) for name, entry in _unreserved(file["kept"]).items()}
    kinds = _kinds(file["kinds"], keeps_values=bool(kept))
    book = Rulebook(
        title=file["title"].text(LONGEST_NAME),
        about=file["about"].text(LONGEST_ABOUT),
        descriptions={name: entry.text(LONGEST_ABOUT) for name, entry in file["descriptions"].table.items()},
        clock=file["clock"].duration(SHORTEST_CLOCK, LONGEST_CLOCK),
        max_fighters=file["max_fighters"].number(2, least=2, most=MOST_FIGHTERS),
        purse=file["purse"].number(0 if any(kind.gold for kind in kinds.values()) else None, least=0, most=10**6),
        kinds=kinds,
        options={name: _duel_option(entry) for name, entry in _unreserved(file["options"]).items()},
        stats={name: entry.formula_or(0) for name, entry in _unreserved(file["stats"]).items()},
        choices={name: _choice(entry) for name, entry in _unreserved(file["choices"]).items()},
        kept=kept,
        sheet_needs=_formulas(file["sheet_needs"]),
        duel_needs=_formulas(file["duel_needs"]),
        fighters=_raw_tables(file["fighters"]),
        bars={name: _bar(entry) for name, entry in file["bars"].named(MOST_BARS).items()},
        counters=file["counters"].words(are_names=True),
        is_together=file["turns"].word(("alternate", "together")) == "together",
        first=_first(file["first"]),
        first_each_round=file["first_each_round"].flag(),
        moves=_moves(file["moves"], file["templates"]),
        moves_line=text.line_of(("moves",)),
        tables={name: _table(entry) for name, entry in file["tables"].named().items()},
        effects={name: _effect(entry) for name, entry in file["effects"].named().items()},
        on={name: file["on"].only("start", "turn_start", "end")[name].block for name in ("start", "turn_start", "end")},
        endings=[rule for reason, entry in file["end"].named().items() for rule in _endings(reason, entry)],
        samples=_raw_tables(file["samples"]),
    )
    if len(book.choices) > MOST_CHOICES or len(book.all_stats) > MOST_ENTRIES:
        template = "A game can have at most {choices} choices, and {stats} stats with those that choices set."
        raise GameFault(text.line_of(("choices",)), template, choices=MOST_CHOICES, stats=MOST_ENTRIES)
    return book


def _unreserved(table: Entry, reserved: tuple[str, ...] = ()) -> dict[str, Entry]:
    entries = table.named()
    for name in entries.keys() & (reserved or _RESERVED[str(table.keys[-1])]):
        entries.pop(name).fault("duelbot uses the name “{name}” here itself. Choose another.", name=name)
    return entries


def _formulas(listed: Entry) -> list[Formula]:
    return [entry.formula for entry in listed.listed() if entry.formula]


def _numbers(table: Entry) -> dict[str, int]:
    return {name: entry.number(0) for name, entry in _unreserved(table, _FIGHTERS_OWN).items()}


def _raw_tables(listed: Entry) -> list[dict[str, Any]]:
    """They are read as a bout file's parts are, once there is a game to read them against."""
    return [{key: inner.value for key, inner in entry.table.items()} for entry in listed.listed()]


def _kinds(table: Entry, *, keeps_values: bool) -> dict[str, KindRule]:
    kinds = {name: _kind(entry, name) for name, entry in _unreserved(table, ("solo", "tournament")).items()}
    if keeps_values and not kinds:
        kinds["fight"] = KindRule()
    return kinds | {FRIENDLY: kinds.get(FRIENDLY, KindRule(keeps=False))}


def _kind(entry: Entry, name: str) -> KindRule:
    entry.only(*(("about", "rated") if name == FRIENDLY else KindRule.__struct_fields__))
    return KindRule(
        about=entry["about"].text(LONGEST_ABOUT),
        mute=entry["mute"].duration(MINUTE, 28 * DAY) or 0,
        gold=entry["gold"].number(0, least=0, most=10**6),
        forced=entry["forced"].flag(),
        rated=entry["rated"].flag(default=True),
        needs_approval=entry["needs_approval"].flag(),
        keeps=entry["keeps"].flag(default=name != FRIENDLY),
        loser_dies=entry["loser_dies"].flag(),
    )


def _duel_option(entry: Entry) -> int | tuple[str, ...]:
    if isinstance(entry.value, list):
        return _some_words(entry)
    return entry.value if isinstance(entry.value, bool) else entry.number(0, least=0)


def _some_words(entry: Entry) -> tuple[str, ...]:
    if entry.value == []:
        entry.fault('the list is empty. Give its words, like this: ["high", "low"].')
    return entry.words() or ("none",)


def _choice(table: Entry) -> dict[str, Option]:
    if isinstance(table.value, list):
        return dict.fromkeys(_some_words(table), Option({}, {}))
    options = {}
    for name, entry in table.named(are_words=True).items():
        stats = {stat: inner for stat, inner in _unreserved(entry, _FIGHTERS_OWN).items() if stat != "adds"}
        options[name] = Option({stat: inner.formula_or(0) for stat, inner in stats.items()}, _numbers(entry["adds"]))
    if table.value == {}:
        table.fault("it has no options. Add some, like this: novice = {example}", example="{ hp = 10 }")
    return options or {"none": Option({}, {})}


def _kept(entry: Entry) -> Kept:
    if not isinstance(entry.value, dict):
        start = entry.number(0)
        return Kept(start, min(start, 0))
    start, heals = entry.only(*Kept.__struct_fields__)["start"].number(0), entry["heals"]
    return Kept(
        start,
        entry["min"].number(min(start, 0), most=start),
        entry["max"].number(None, least=start),
        0 if word_of(str(heals.value)) == "mod" else heals.duration(MINUTE, 365 * DAY),
    )


def _bar(entry: Entry) -> Bar:
    if not isinstance(entry.value, dict):
        start = entry.formula_or(0)
        is_fixed = isinstance(start.tree, Number)
        return Bar(start, Formula.of(0), most=start if is_fixed else None, tops_at_start=not is_fixed)
    most = entry.only("start", "min", "max", "per")["max"].formula
    start = entry["start"].formula or most or Formula.of(0)
    return Bar(start, entry["min"].formula_or(0), most, per=entry["per"].number(1, least=1, most=1000))


def _first(entry: Entry) -> Formula | str:
    word = word_of(str(entry.value))
    return word if word in ("challenger", "coin") else entry.formula or "challenger"


def _moves(table: Entry, templates: Entry) -> dict[str, MoveRule]:
    models = table.named() | templates.named()
    moves = {name: _move(entry, _inherited(entry, models)) for name, entry in table.named().items()}
    if sum(prod(map(len, rule.parts.values())) for rule in moves.values()) > MOST_PICKS:
        table.fault("a game can have at most {most} moves, counting each mix of their parts.", most=MOST_PICKS)
        return {}
    return moves


def _inherited(move: Entry, models: dict[str, Entry]) -> dict[str, Entry]:
    """A move's own keys, and those that it lacks from what it is `like`."""
    chain = [move]
    while (like := chain[-1]["like"]).value is not None:
        model = models.get(word_of(str(like.value)))
        if model is None or model in chain:
            others = [name for name, other in models.items() if other not in chain]
            template = "“{name}” is no other move or template. {hint}"
            like.fault(template, name=echo(str(like.value)), hint=hint(str(like.value), others))
            break
        chain.append(model)
    return {key: entry for model in reversed(chain) for key, entry in model.table.items()}


def _move(move: Entry, inherited: dict[str, Entry]) -> MoveRule:
    keys = {key: inherited.get(key) or move[key] for key in MOVE_KEYS}
    numbers = {key: entry for key, entry in inherited.items() if key not in MOVE_KEYS}
    if isinstance(keys["target"].value, int):  # a number to roll against
        numbers["target"] = keys.pop("target")
    return MoveRule(
        about=keys["about"].text(LONGEST_ABOUT),
        do=keys["do"].block,
        then=keys["then"].block,
        target=cast("Target", keys["target"].word(get_args(Target), "target") if "target" in keys else "foe"),
        cost={bar: entry.formula_or(0) for bar, entry in keys["cost"].named(MOST_BARS).items()},
        uses=keys["uses"].number(None, least=0),
        cooldown=keys["cooldown"].number(0, least=0),
        only_for=keys["for"].words(),
        needs=keys["needs"].formula,
        free=keys["free"].flag(),
        parts={part: _some_words(entry) for part, entry in _unreserved(keys["with"]).items()},
        numbers={key: int(entry.value) for key, entry in numbers.items() if _is_own_number(key, entry)},
    )


def _is_own_number(key: str, entry: Entry) -> bool:
    is_number = isinstance(entry.value, bool) or isinstance(as_value(str(entry.value)), int)
    if not is_number:
        entry.fault("a move has no such key, and one of its own must be a number. {hint}", hint=hint(key, MOVE_KEYS))
    return is_number


def _effect(entry: Entry) -> Effect:
    entry.only("about", "turns", "adds", "each_turn")
    turns = entry["turns"].number(None, least=0)
    return Effect(entry["about"].text(LONGEST_ABOUT), turns, _numbers(entry["adds"]), entry["each_turn"].block)


def _endings(reason: str, entry: Entry) -> list[EndRule]:
    outcomes = get_args(Outcome)
    if len(entry.only(*outcomes).table) != 1 and isinstance(entry.value, dict):
        entry.fault("give exactly one of win, lose and draw.")
    tests = {outcome: test for outcome in outcomes if (test := entry[outcome].formula)}
    return [
        EndRule(reason, outcome, test, names_foe=any(name.owner == "foe" for name in test.names))
        for outcome, test in tests.items()
    ]


def _table(entry: Entry) -> Thresholds | Grid:
    if "grid" in entry.table:
        return _grid(entry.only("grid")["grid"])
    rows: dict[int, Value] = {}
    for key, cell in entry.table.items():
        if isinstance(start := as_value(key), int):
            rows[start] = as_value(word_of(cell.value)) if isinstance(cell.value, str) else cell.number(0)
        else:
            cell.fault("a table's key is the number that its row starts at, or else the table has a grid.")
    return Thresholds(sorted(rows), [rows[start] for start in sorted(rows)])


def _grid(entry: Entry) -> Grid:
    """The first row may or may not have a word over the rows' names."""
    header, *rows = [[as_value(word_of(cell)) for cell in row.split()] for row in entry.rows()] or [[]]
    if not rows:
        entry.fault("a grid needs a row that names the columns, and then a line for each row.")
        return Grid({})
    columns = [row[0] for row in rows] if header[0] == "same" else header[len(header) == len(rows[0]) :]
    for name, *cells in rows:
        if len(cells) != len(columns):
            template = "the row “{name}” has {cells} values, and there are {columns} columns."
            entry.fault(template, name=echo(str(name)), cells=len(cells), columns=len(columns))
    return Grid({name: dict(zip(columns, cells, strict=False)) for name, *cells in rows})
