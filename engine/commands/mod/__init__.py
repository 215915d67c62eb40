"""`mod ...`: the commands for mods. Every command here is behind the one check in `mod`."""

from collections.abc import Iterable
from importlib import import_module

from engine.commands.command_help import page_of_help
from engine.commands.core.arguments import finish_question
from engine.commands.core.authority import require_mod
from engine.commands.core.command_table import suggestion
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.dispatch import meant_command, run
from engine.commands.core.help_pages import listing
from engine.commands.core.hooks import CommandHooks
from engine.league.model.context import LeagueContext
from engine.text.messages import CommandText, Message, joined, line, message
from engine.text.refusals import Unreadable
from engine.text.words import did_you_mean_command, echo, squash

TOPICS: dict[str, tuple[str, ...]] = {
    "duels": ("clocks", "approvals", "adjustments", "rulings", "reversals", "results_by_hand"),
    "players": ("fighters", "penalties", "holidays", "roles", "purses", "spreadsheets", "claims"),
    "safety": ("reports", "redaction"),
    "league": (
        "standings",
        "schedule",
        "seasons",
        "log",
        "outbox",
        "settings",
        "games",
        "house_rules",
        "link",
        "pages",
    ),
}
"""The modules here, by the topic of `mod help` under which their commands are listed."""

_COMMONEST = (
    "`mod queue` lists what waits for `mod approve`.",
    "`mod duels` lists running duels, to `mod extend` or `mod end`.",
    "`mod post standings` shows everyone the table.",
    "`mod reverse` changes a result, and `mod record` enters one.",
    "`mod mute` and `mod pardon` deal with a player.",
    "`mod set` shows the settings, and `mod game` adds your own game.",
)

_ELSEWHERE_CALLED = {"unmute": "pardon", "unpause": "resume", "kick": "ban", "give": "grant"}
"""What mods know from other bots. By its spelling alone, `unmute` would be taken for a slip of `mute`."""


def topics(league: LeagueContext) -> dict[str, dict[str, Command]]:
    own = {
        topic: {name: command for module in modules for name, command in _commands_in(module).items()}
        for topic, modules in TOPICS.items()
    }
    games = {game: dict(CommandHooks.of(league, game).mod_commands) for game in league.settings.known_games}
    return {topic: commands for topic, commands in (own | games).items() if commands}


def mod(ctx: CommandContext) -> Message | None:
    require_mod(ctx)
    by_topic = topics(ctx.league)
    commands = {name: command for listed in by_topic.values() for name, command in listed.items()}
    name = ctx.args.take([*commands, "help"])
    if name is None and ctx.args.words and not _is_padding(ctx, commands):
        guess = _guess(ctx.args.words[0], commands)
        raise Unreadable(
            "There is no mod command “{word}”.{guess} `mod help` lists them.",
            word=echo(ctx.args.words[0]),
            guess=did_you_mean_command(f"mod {guess}" if guess else meant_command(ctx, ctx.args.words, "mod")),
        )
    return run(ctx, f"mod {name}", commands[name]) if name in commands else _help(ctx, by_topic, commands)


def _is_padding(ctx: CommandContext, commands: Iterable[str]) -> bool:
    """A slip is still refused where posts are padded, or the mod could think that it had been carried out."""
    args = ctx.args
    return ctx.request.wordy and not (args.people or args.options or _guess(args.words[0], commands))


def _guess(word: str, commands: Iterable[str]) -> str | None:
    return _ELSEWHERE_CALLED.get(squash(word)) or suggestion(word, commands)


def _help(ctx: CommandContext, by_topic: dict[str, dict[str, Command]], commands: dict[str, Command]) -> Message:
    topic = ctx.args.take([*by_topic, *commands])
    if topic is None and (game := ctx.args.take(ctx.league.settings.known_games)):
        return message(line("That game has no mod commands. `help {game}` lists its commands.", game=game))
    finish_question(ctx, *by_topic)
    if topic in by_topic:
        return message(*listing(by_topic[topic], "mod"))
    if topic:
        return message(*page_of_help(ctx.league, f"mod {topic}", commands[topic]))
    return message(
        *map(line, _COMMONEST),
        line("More: {topics}", topics=joined((CommandText(f"mod help {topic}") for topic in by_topic), " · ")),
        line("`mod help <command>` explains one. Each change is announced, and kept in `mod log`."),
    )


def _commands_in(module: str) -> dict[str, Command]:
    commands: dict[str, Command] = import_module(f"{__name__}.{module}").COMMANDS
    return commands


COMMANDS = {"mod": Command(mod, "help", "List the commands for mods")}
