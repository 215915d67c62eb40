"""The pages of `rules` for a file's game, written from the file. All that it says is user text."""

import re
from collections.abc import Iterable, Iterator

from engine.game_files.evaluating.wording import (
    amount_text,
    capital,
    condition,
    in_words,
    readable,
    so_much,
    spaced,
)
from engine.game_files.reading.formulas import Formula, Number
from engine.game_files.reading.rulebook import Bar, Effect, Grid, Kept, MoveRule, Option, Rulebook, Thresholds
from engine.rules.parts import Rules
from engine.text.messages import Block, Line, UserText, line
from engine.text.words import counted, duration_text, shortened

LONGEST_PAGE = 1400
MOST_PAGES = 24

_SAYING = re.compile(r"(?:^|(?<=[:;]))\s*say\s[^;]*;?", re.IGNORECASE)
_OUTCOMES = {"win": "You win", "lose": "You lose", "draw": "It is a draw"}
_TARGETS = {
    "ally": "on an ally",
    "any": "on anyone",
    "self": "on yourself",
    "foes": "on all foes",
    "allies": "on your side",
}


def lessons(book: Rulebook, rules: Rules, example: str) -> dict[str, list[Block]]:
    topics = {
        "overview": _overview(book, rules),
        "moves": _moves(book, rules),
        "fighters": _fighters(book),
        "effects": (_effect(name, effect) for name, effect in book.effects.items()),
        "steps": _move_steps(book, rules),
        "tables": (row for name, table in book.tables.items() for row in _table(name, table)),
    }
    pages: dict[str, list[Block]] = {}
    for topic, rows in topics.items():
        for number, page in enumerate(_paged(rows), 1):
            pages[topic if number == 1 else f"{topic}{number}"] = [Line((UserText(row),)) for row in page]
    pages.setdefault("fighters", []).append(line("For example: `create {example}`", example=shortened(example, 90)))
    return dict(list(pages.items())[:MOST_PAGES])


def _paged(rows: Iterable[str]) -> Iterator[list[str]]:
    page: list[str] = []
    for row in (shortened(row, LONGEST_PAGE) for row in rows if row):
        if page and sum(len(each) + 1 for each in page) + len(row) > LONGEST_PAGE:
            yield page
            page = []
        page.append(row)
    if page:
        yield page


def _overview(book: Rulebook, rules: Rules) -> Iterator[str]:
    yield book.about
    who = "Two fighters" if book.max_fighters == 2 else f"From 2 to {book.max_fighters} fighters"
    how = "move at once, each round" if book.is_together else f"take turns. {_first(book)}"
    yield f"{who} {how}. Each move has {duration_text(rules.clock)} on the clock."
    if book.bars:
        yield f"You start with {', '.join(_bar(book, name, bar) for name, bar in book.bars.items())}."
    yield f"The moves are {', '.join(spaced(rules.called(name)) for name in book.moves)}."
    for rule in book.endings:
        yield f"{_OUTCOMES[rule.outcome]} when {condition(book, rule.test)} ({spaced(rule.reason)})."
    for key, when in (("start", "At the start"), ("turn_start", "As each turn starts"), ("end", "At the end")):
        yield f"{when}: {_steps(book.on[key].rows)}" if book.on[key].rows else ""
    for name, option in book.options.items():
        choices = " or ".join(option) if isinstance(option, tuple) else f"{str(option).lower()}, unless it is given"
        yield f"A challenge can set {name}= to {choices}{_described(book, name)}."


def _first(book: Rulebook) -> str:
    if isinstance(book.first, Formula):
        return f"The highest {readable(book.first)} goes first{', each round' * book.first_each_round}"
    return "A coin decides who goes first" if book.first == "coin" else "The challenger goes first"


def _bar(book: Rulebook, name: str, bar: Bar) -> str:
    start = f"{bar.start.tree.amount / bar.per:g}" if isinstance(bar.start.tree, Number) else readable(bar.start)
    return f"{spaced(name)} at {start}{_described(book, name)}"


def _moves(book: Rulebook, rules: Rules) -> Iterator[str]:
    """A move that its author has described leaves its steps to another page."""
    steps = _steps_by_move(book, rules, described=False)
    for name, rule in book.moves.items():
        terms = ", ".join(_terms(book, rule))
        yield f"{spaced(rules.called(name)).capitalize()}{f' ({terms})' if terms else ''}: {rule.about or steps[name]}"


def _move_steps(book: Rulebook, rules: Rules) -> Iterator[str]:
    for name, steps in _steps_by_move(book, rules, described=True).items():
        numbers = ", ".join(_numbers(book.moves[name]))
        yield f"{spaced(rules.called(name)).capitalize()}{f' ({numbers})' if numbers else ''}: {steps}"


def _steps_by_move(book: Rulebook, rules: Rules, *, described: bool) -> dict[str, str]:
    """Steps that moves share are given once."""
    first_with: dict[tuple[str, ...], str] = {}
    steps = {}
    for name, rule in ((name, rule) for name, rule in book.moves.items() if bool(rule.about) == described):
        blocks = [
            _steps(rows)
            if first_with.setdefault(rows, name) == name
            else f"As {spaced(rules.called(first_with[rows]))}."
            for rows in (rule.do.rows, rule.then.rows)
            if rows
        ]
        steps[name] = " ".join(blocks) or "It does nothing by itself."
    return steps


def _numbers(rule: MoveRule) -> list[str]:
    return [f"{spaced(key)} {amount}" for key, amount in rule.numbers.items()]


def _cost(book: Rulebook, key: str, cost: Formula) -> str:
    return amount_text(book, key, cost.tree.amount) if isinstance(cost.tree, Number) else so_much(readable(cost), key)


def _terms(book: Rulebook, rule: MoveRule) -> Iterator[str]:
    yield from (f"costs {_cost(book, key, cost)}" for key, cost in rule.cost.items())
    yield from (f"{spaced(part)} {' or '.join(words)}" for part, words in rule.parts.items())
    yield from [] if rule.about else _numbers(rule)
    terms = {
        _TARGETS.get(rule.target, ""): rule.target != "foe",
        f"for {' or '.join(rule.only_for)}": rule.only_for,
        f"{counted(rule.uses or 0, 'use')} a duel": rule.uses is not None,
        f"then not for {counted(rule.cooldown, 'turn')}": rule.cooldown,
        f"only if {rule.needs and condition(book, rule.needs)}": rule.needs,
        "takes no turn": rule.free,
    }
    yield from (term for term, holds in terms.items() if holds)


def _fighters(book: Rulebook) -> Iterator[str]:
    for name, stat in book.stats.items():
        how = (
            "is rolled as"
            if stat.has_dice
            else "is yours to choose, or else"
            if isinstance(stat.tree, Number)
            else "is"
        )
        yield f"{name} {how} {readable(stat)}{_described(book, name)}."
    for name, options in book.choices.items():
        yield f"{name} is one of these, the first unless you choose{_described(book, name)}:"
        yield "; ".join(_option(book, word, option) for word, option in options.items()) + "."
    yield from (f"A fighter needs {readable(need)}." for need in book.sheet_needs)
    yield from (
        f"{name} is kept between duels{_described(book, name)}.{_healing(kept)}" for name, kept in book.kept.items()
    )
    yield from (f"To start a duel that counts, a fighter needs {readable(need)}." for need in book.duel_needs)


def _option(book: Rulebook, word: str, option: Option) -> str:
    sets = [f"{spaced(stat)} {readable(amount)}" for stat, amount in option.sets.items()]
    stats = ", ".join([*sets, *_additions(option.adds)])
    return f"{word}{_described(book, word)}{f': {stats}' if stats else ''}"


def _healing(kept: Kept) -> str:
    if kept.heals is None:
        return ""
    return f" It heals by 1 every {duration_text(kept.heals)}." if kept.heals else " A mod can heal it."


def _effect(name: str, effect: Effect) -> str:
    lasts = "the whole duel" if effect.turns is None else counted(effect.turns, "turn")
    each_turn = f"As each turn starts: {_steps(effect.each_turn.rows)}" if effect.each_turn.rows else ""
    terms = ", ".join([lasts, *_additions(effect.adds)])
    return " ".join(filter(None, [f"{spaced(name).capitalize()} ({terms}).", effect.about, each_turn]))


def _table(name: str, table: Thresholds | Grid) -> Iterator[str]:
    if isinstance(table, Thresholds):
        rows = (f"{cell} from {start}" for start, cell in zip(table.starts, table.cells, strict=True))
        yield spaced(f"{name.capitalize()}: {', '.join(rows)}.")
        return
    yield f"{spaced(name).capitalize()}, where it is not 0:"
    for row, cells in table.cells.items():
        columns: dict[object, list[str]] = {}
        for column in filter(cells.get, cells):
            columns.setdefault(cells[column], []).append(str(column))
        yield spaced(f"{row}: " + "; ".join(f"{cell} against {', '.join(columns[cell])}" for cell in columns) + ".")


def _additions(adds: dict[str, int]) -> list[str]:
    return [f"{spaced(stat)} {amount:+}" for stat, amount in adds.items()]


def _described(book: Rulebook, name: str) -> str:
    return f" ({book.descriptions[name].rstrip('.')})" if book.descriptions.get(name) else ""


def _steps(rows: Iterable[str]) -> str:
    """What is only said is left out."""
    bare = (_SAYING.sub("", row).strip(" ;") for row in rows)
    return " ".join(capital(in_words(row)) + "." for row in bare if row and not row.endswith(":"))
