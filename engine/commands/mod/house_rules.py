"""Showing, setting and resetting the numbers in a game's tables, and renaming its moves."""

import re
from collections.abc import Mapping

from engine.commands.core.arguments import finish, finish_question
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import one_page, page_turner
from engine.commands.mod.arguments import finish_after_game
from engine.commands.mod.move_names import checked_name, nameable
from engine.league.model.context import LeagueContext
from engine.rules.house_rules import (
    NAMES,
    HouseRules,
    differences,
    paths_under,
    read_value,
    rule_path,
    rule_values,
    value_text,
    with_house_rules,
)
from engine.rules.opening import chosen
from engine.rules.parts import SHORTEST_CLOCK, Rules
from engine.text.messages import Line, Message, UserText, joined, line, message, table
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.short_forms import fits_a_button
from engine.text.words import choose, duration_text, echo, shortened, squash

RULES_PAGE = 20
MOST_TOLD = 12
LONGEST_PATH = 8
"""In words."""
KEEP_THEIR_RULES = line("Running duels keep the rules that they started with.")


def rules(ctx: CommandContext) -> Message:
    game, number = _game(ctx), ctx.args.take_page()
    now = ctx.league.rules(game)
    values, changed, standard = rule_values(now), differences(now), rule_values(type(now)())
    wanted = _take_rule(ctx, list(values))
    finish_question(ctx)
    paths = paths_under(wanted, list(values)) if wanted else sorted(values, key=lambda path: path not in changed)
    paths = paths or [path for path in values if squash(wanted) in re.split("[._]", path)]
    shown, has_more = one_page(paths or [rule_path(wanted, type(now))], number, RULES_PAGE)
    rows = [
        (path, shortened(_text(now, path, values), 24), shortened(_text(now, path, standard), 24) * (path in changed))
        for path in shown
    ]
    more, buttons = page_turner(ctx, f"mod rules {game} {wanted}".strip(), number, has_more)
    return message(
        line(
            "*{game} rules*, page {number}. House rules: {count}.",
            game=ctx.league.title(game),
            number=number,
            count=len(changed),
        ),
        table(("Rule", "Here", "Standard, if changed"), rows),
        line("`mod rule {game} <rule>=<value>` sets one, and `mod rules {game} <word>` narrows the list.", game=game),
        *more,
        buttons=[button for button in buttons if fits_a_button(button)],
    )


def rule(ctx: CommandContext) -> Message | None:
    if not ctx.args.options:
        if any(word[0].isdecimal() for word in ctx.args.words):
            raise Unreadable("Join the rule to its value with =, like this: `{usage}`.", usage=ctx.usage)
        return rules(ctx)
    game = _game(ctx)
    typed = ctx.args.take_options()
    finish_after_game(ctx)
    if repeated := next((key for key, values in typed.items() if len(values) > 1), None):
        raise Ambiguous("“{key}” is given more than once. Give it once.", key=echo(repeated))
    _announce(ctx, game, set_rules(ctx.league, game, {key: value for key, (value,) in typed.items()}))
    return None


def rename(ctx: CommandContext) -> None:
    game, args = _game(ctx), ctx.args
    args.run_on()
    moves = nameable(ctx.league.game(game))
    names = chosen(args.take_options(), moves)
    if not names and args.words:
        move = args.take(moves) or choose(args.words[0], moves, "move")
        args.take(["to"])
        names = {move: args.take_text()}
    finish(ctx)
    if not names:
        raise Unreadable("Name the move and its new name: `mod rename {game} <move>=<name>`.", game=game)
    _announce(ctx, game, set_rules(ctx.league, game, {NAMES + move: str(name) for move, name in names.items()}))


def reset(ctx: CommandContext) -> None:
    game = _game(ctx)
    wanted = ctx.args.take_text()
    finish(ctx)
    own = ctx.league.settings.house_rules.get(game, {})
    if not wanted:
        raise Unreadable("Name a rule or a group of them, or reset all: `mod reset {game} all`.", game=game)
    dropped = list(own) if wanted.lower() == "all" else paths_under(wanted, list(own))
    if not dropped:
        raise NotFound(
            "{title} has no house rule{named} to reset. `mod rules {game}` lists the changed ones first.",
            title=ctx.league.title(game),
            named="" if wanted.lower() == "all" else line(" “{wanted}”", wanted=echo(wanted)),
            game=game,
        )
    if "clock" in dropped:
        dropped.append("reminder")
    _announce(ctx, game, _adopt(ctx.league, game, {path: own[path] for path in own if path not in dropped}))


def set_rules(league: LeagueContext, game: str, typed: Mapping[str, str]) -> list[Line]:
    """Lay typed rules over the league's own, and say what has changed."""
    before = league.rules(game)
    house_rules, given = differences(before), set()
    for key, text in typed.items():
        if key.startswith(NAMES):
            move = choose(key.removeprefix(NAMES), nameable(league.game(game)), "move")
            house_rules[NAMES + move] = checked_name(league, game, move, text, house_rules)
        else:
            path = rule_path(key, type(before))
            house_rules[path] = read_value(type(before), path, text)
            given.add(path)
    after = with_house_rules(type(before), house_rules)
    if "reminder" in given and after.reminder >= after.clock:
        raise Illegal("The reminder must come before the clock's {clock} are up.", clock=duration_text(after.clock))
    if "reminder" not in given:
        house_rules["reminder"] = max(before.reminder * after.clock // before.clock, SHORTEST_CLOCK)
    return _adopt(league, game, house_rules)


def _adopt(league: LeagueContext, game: str, house_rules: HouseRules) -> list[Line]:
    before = league.rules(game)
    renames_nothing = [path for path, name in house_rules.items() if path == f"{NAMES}{name}"]
    after = with_house_rules(
        type(before), {path: house_rules[path] for path in house_rules if path not in renames_nothing}
    )
    league.settings.house_rules[game] = differences(after)
    old, new = rule_values(before), rule_values(after)
    return [
        line(
            "{path} from {old} to {new}",
            path=path,
            old=UserText(_text(after, path, old)),
            new=UserText(_text(after, path, new)),
        )
        for path in old | new
        if old.get(path) != new.get(path)
    ]


def _announce(ctx: CommandContext, game: str, changes: list[Line]) -> None:
    if not changes:
        raise Illegal("That is how it is already, so nothing has changed. See `mod rules {game}`.", game=game)
    untold = [f"and {len(changes) - MOST_TOLD} more"] if len(changes) > MOST_TOLD else []
    told = joined([*changes[:MOST_TOLD], *untold], "; ")
    announce_action(
        ctx,
        line("changed the {game} rules: {told}.", game=ctx.league.title(game), told=told),
        (),
        KEEP_THEIR_RULES,
    )


def _text(rules: Rules, path: str, values: Mapping[str, object]) -> str:
    """A move that has no other name is called by its own."""
    return value_text(type(rules), path, values.get(path, path.removeprefix(NAMES)))


def _take_rule(ctx: CommandContext, paths: list[str]) -> str:
    """Where people must pad their posts, only the first words that spell a rule or a group of them count."""
    args = ctx.args
    if not (ctx.request.wordy and args.words):
        return args.take_text()
    spelt = (" ".join(args.words[:count]) for count in range(LONGEST_PATH, 0, -1))
    return next((text for text in spelt if paths_under(text, paths)), "")


def _game(ctx: CommandContext) -> str:
    return ctx.args.take(ctx.league.settings.known_games) or ctx.league.settings.default_game


COMMANDS = {
    "rules": Command(rules, "[game] [word] [page]", "Show a game's numbers, with the house rules first"),
    "rule": Command(rule, "<game> <rule>=<value> ...", "Set house rules"),
    "rename": Command(rename, "<game> <move>=<name>", "Give a move another name"),
    "reset": Command(reset, "<game> <rule> | all", "Go back to the standard rules"),
}
