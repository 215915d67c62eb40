"""What a simulation is given: house rules as TOML, and fighters as in `create` or in a file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.bouts.bout import placed
from engine.bouts.strict_json import parse as parse_json
from engine.commands.core.grammar import parse
from engine.commands.core.tokens import unquoted
from engine.game_files import FileGame
from engine.game_files.reading.toml_text import TomlText, word_of
from engine.rules.game import AnyGame
from engine.rules.house_rules import NAMES, HouseRules, read_value, rule_values, with_house_rules
from engine.rules.opening import chosen
from engine.rules.parts import Options, Rules, Sheet
from engine.rules.registry import GAMES
from engine.text.convert import convert, known_keys, refusal_at
from engine.text.refusals import Unreadable
from engine.text.words import choose, echo, find, read_name, squash

MOST_ENTRANTS = 40

Written = tuple[str, str | Mapping[str, object]]
"""Where a fighter was given, and its words or its sheet."""


def read_rules(game: type[AnyGame], text: str) -> Rules:
    """Keys are those of `mod rules`, at the top of the file or under a table named for the game."""
    toml = TomlText(text, "A file of house rules")
    house_rules: HouseRules = {}
    paths = list(rule_values(game.rules_type()))
    for keys, value in _leaves(toml.tree, ()):
        if (named := find(keys[0], GAMES)) not in (None, game.name):
            continue
        with placed(_place(toml, keys)):
            path = _path(keys[1:] if named else keys, paths)
            if path in house_rules:
                raise Unreadable("{path} is given twice.", path=path)
            house_rules[path] = read_value(game.rules_type, path, value) if isinstance(value, str) else value
    rules: Rules = with_house_rules(game.rules_type, house_rules)
    if rules == game.rules_type():
        raise Unreadable("It changes no rule of {game}, so there is nothing to compare.", game=game.title)
    return rules


def read_options(game: type[AnyGame], typed: Sequence[str]) -> Options:
    args = parse([" ".join(typed)])
    if "teams" in args.options:
        raise Unreadable("Give the sides with --teams, such as --teams 2v2.")
    if args.words:
        raise Unreadable("“{word}” is not written as key=value.", word=echo(args.words[0]))
    options: Options = convert(chosen(args.options, game.options_type.__struct_encode_fields__), game.options_type)
    return options


def fighters_in(text: str, name: str) -> list[Written]:
    """A line for each fighter, or JSON: a list of sheets, or a bout file or record."""
    if not text.lstrip().startswith(("[", "{")):
        rows = enumerate((row.strip() for row in text.split("\n")), 1)
        return [(f"{name}, line {number}", row) for number, row in rows if row and not row.startswith("#")]
    with placed(name):
        tree = parse_json(text)
        sheets = convert(tree.get("fighters") if isinstance(tree, dict) else tree, list[dict[str, Any]], "fighters")
    return [(f"{name}, fighters[{index}]", sheet) for index, sheet in enumerate(sheets)]


def usual_fighters(game: type[AnyGame]) -> list[Written]:
    """The ready-made ones. Of a file's, those that only fill seats are left out, and its sorts come before them."""
    fighters = game.ready_made
    if issubclass(game, FileGame):
        fighters = game.variants() or fighters[: max(len(game.book.fighters), 2)]
    return [("", fighter.name) for fighter in fighters[:MOST_ENTRANTS]]


def make_fighters(game: type[AnyGame], written: Sequence[Written], rules: Rules) -> tuple[Sheet, ...]:
    """They are made anew under each set of rules, since a house rule can change what `create` gives."""
    fighters: dict[str, Sheet] = {}
    for place, given in written:
        with placed(place):
            fighter = _typed(game, given, rules) if isinstance(given, str) else _filed(game, given)
        if squash(fighter.name) in fighters:
            raise refusal_at(
                place, "two fighters are called “{name}”. Give each its own name.", name=echo(fighter.name)
            )
        fighters[squash(fighter.name)] = fighter
    return tuple(fighters.values())


def _typed(game: type[AnyGame], text: str, rules: Rules) -> Sheet:
    args = parse([text], verbatim=True)
    name = read_name(unquoted(args.take_text()))
    known = {fighter.name: fighter for fighter in (*game.ready_made, *game.variants())}
    fighter: Sheet = (
        game.create(name, args.options, rules) if args.options else known[choose(name, known, "ready-made fighter")]
    )
    return fighter


def _filed(game: type[AnyGame], sheet: Mapping[str, object]) -> Sheet:
    """A record's `start` belongs to its one duel, and every simulated duel starts fresh."""
    given = known_keys(sheet, [*game.sheet_type.__struct_encode_fields__, "start"], "")
    given.pop("start", None)
    fighter: Sheet = convert(given, game.sheet_type)
    return fighter


def _leaves(table: Mapping[str, object], keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    """Nothing in any game's rules lies as deep as the point where this stops."""
    for key, value in table.items():
        inside = (*keys, *key.split("."))
        if isinstance(value, dict) and len(inside) < 10:
            yield from _leaves(value, inside)
        else:
            yield inside, value


def _path(keys: Sequence[str], paths: Sequence[str]) -> str:
    """The proper spelling, found one key at a time so that a slip is named with its own neighbours."""
    if len(keys) == 2 and f"{squash(keys[0])}." == NAMES:
        return NAMES + keys[1]
    path: list[str] = []
    for key in keys:
        below = [parts for parts in (other.split(".") for other in paths) if parts[: len(path)] == path]
        path.append(choose(key, dict.fromkeys(parts[len(path)] for parts in below if len(parts) > len(path)), "rule"))
    if ".".join(path) not in paths:
        raise Unreadable("That is a group of rules. Give a value to one of the rules in it.")
    return ".".join(path)


def _place(toml: TomlText, keys: Sequence[str]) -> str:
    return f"line {toml.line_of(tuple(map(word_of, keys)))}, {'.'.join(keys)}"
