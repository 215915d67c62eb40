"""Help on the commands, and each game's rules."""

from collections.abc import Mapping

from engine.commands.core import command_table
from engine.commands.core.arguments import finish_question, take_game
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.hooks import CommandHooks
from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.text.messages import CommandText, Line, Message, joined, line, message
from engine.text.words import choose


def show_help(ctx: CommandContext) -> Message:
    topic = ctx.args.take([*command_table.NAMES, *command_table.TOPICS, *ctx.league.settings.known_games])
    finish_question(ctx, *command_table.TOPICS, *ctx.league.settings.known_games)
    if topic is None:
        return _overview(ctx)
    if topic in ctx.league.settings.known_games:
        return _game_help(ctx.league, topic)
    return message(
        *listing(command_table.topic(topic) if topic in command_table.TOPICS else {topic: command_table.command(topic)})
    )


def rules(ctx: CommandContext) -> Message:
    name = take_game(ctx) or ctx.league.settings.default_game
    lessons = ctx.league.game(name).lessons(ctx.league.rules(name))
    topic = ctx.args.take(lessons)
    if topic is None and ctx.args.words and not ctx.request.wordy:
        choose(" ".join(ctx.args.words), [*lessons, *ctx.league.settings.known_games], "game or topic")
    topic = topic or next(iter(lessons))
    others = [other for other in lessons if other != topic]
    more = line("More: {topics}", topics=joined((CommandText(f"rules {name} {other}") for other in others), " · "))
    changed = ctx.league.settings.house_rules.get(name)
    return message(
        *lessons[topic],
        *([line("These numbers include this league's house rules.")] if changed else []),
        *([more] if others else []),
        buttons=[ctx.button(other.capitalize(), f"rules {name} {other}") for other in others],
    )


def listing(commands: Mapping[str, Command], prefix: str = "") -> list[Line]:
    return [
        line("{usage} — {about}.", usage=CommandText(f"{prefix} {name} {command.usage}".strip()), about=command.about)
        for name, command in commands.items()
    ]


def _overview(ctx: CommandContext) -> Message:
    settings = ctx.league.settings
    return message(
        line("*I referee duels:* I roll the dice, do the sums, watch the clock and keep the standings."),
        line(
            "`challenge @player` starts a duel of {game}. You need no fighter: I lend you one.",
            game=ctx.league.game(settings.default_game).title,
        ),
        line("`accept` or `decline` answers a challenge, and `status` shows your moves."),
        line("`rules` teaches the game, `solo` lets you practise against me, and `standings` shows the table."),
        line("Games: {games}", games=joined((CommandText(f"help {game}") for game in settings.games), " · ")),
        line(
            "Commands: {topics}", topics=joined((CommandText(f"help {topic}") for topic in command_table.TOPICS), " · ")
        ),
    )


def _game_help(league: LeagueContext, name: str) -> Message:
    game, hooks = league.game(name), DuelHooks.of(league, name)
    kinds = [
        line(
            "`challenge @player {game} {kind}` — {about}",
            game=name,
            kind=kind,
            about=terms.about + (" (The default.)" if kind == hooks.default_kind else ""),
        )
        for kind, terms in hooks.kinds.items()
    ]
    options = [*game.challenge_options, *hooks.challenge_keys]
    return message(
        line("*{title}.* {pitch}", title=game.title, pitch=game.pitch),
        line(
            "`rules {game}` teaches it, and `create {game} {example}` makes a fighter.", game=name, example=game.example
        ),
        *kinds,
        *(
            [line("A challenge can also set: {options}.", options=joined(f"{key}=" for key in options))]
            if options
            else []
        ),
        *listing(CommandHooks.of(league, name).commands, name),
    )


COMMANDS = {
    "help": Command(show_help, "[topic]", "Explain the commands"),
    "rules": Command(rules, "[game] [topic]", "Teach a game"),
}
