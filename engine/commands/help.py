"""Help on the commands, and each game's rules."""

from collections.abc import Mapping

from engine.commands.core import command_table
from engine.commands.core.context import Call, Command
from engine.league.model.hooks import customs_named
from engine.rules.registry import GAMES, game_named
from engine.text.messages import Command as Typed
from engine.text.messages import Line, Message, joined, line, message
from engine.text.words import choose


def show_help(call: Call) -> Message:
    topic = call.said.take([*command_table.NAMES, *command_table.TOPICS, *GAMES])
    call.finish(*command_table.TOPICS, *GAMES)
    if topic is None:
        return _overview(call)
    if topic in GAMES:
        return _game_help(topic)
    return message(
        *listing(command_table.topic(topic) if topic in command_table.TOPICS else {topic: command_table.command(topic)})
    )


def rules(call: Call) -> Message:
    name = call.take_game() or call.scene.league.default_game
    lessons = game_named(name).lessons(call.scene.rules(name))
    topic = call.said.take(lessons)
    if topic is None and call.said.words and not call.request.wordy:
        choose(" ".join(call.said.words), [*lessons, *GAMES], "game or topic")
    topic = topic or next(iter(lessons))
    others = [other for other in lessons if other != topic]
    more = line("More: {topics}", topics=joined((Typed(f"rules {name} {other}") for other in others), " · "))
    changed = call.scene.league.house_rules.get(name)
    return message(
        *lessons[topic],
        *([line("These numbers include this league's house rules.")] if changed else []),
        *([more] if others else []),
        buttons=[call.button(other.capitalize(), f"rules {name} {other}") for other in others],
    )


def listing(commands: Mapping[str, Command], prefix: str = "") -> list[Line]:
    return [
        line("{usage} — {about}.", usage=Typed(f"{prefix} {name} {command.usage}".strip()), about=command.about)
        for name, command in commands.items()
    ]


def _overview(call: Call) -> Message:
    league = call.scene.league
    return message(
        line("*I referee duels:* I roll the dice, do the sums, watch the clock and keep the standings."),
        line(
            "`challenge @player` starts a duel of {game}. You need no fighter: I lend you one.",
            game=game_named(league.default_game).title,
        ),
        line("`accept` or `decline` answers a challenge, and `status` shows your moves."),
        line("`rules` teaches the game, `solo` lets you practise against me, and `standings` shows the table."),
        line("Games: {games}", games=joined((Typed(f"help {game}") for game in league.games), " · ")),
        line("Commands: {topics}", topics=joined((Typed(f"help {topic}") for topic in command_table.TOPICS), " · ")),
    )


def _game_help(name: str) -> Message:
    game, customs = game_named(name), customs_named(name)
    kinds = [
        line(
            "`challenge @player {game} {kind}` — {about}",
            game=name,
            kind=kind,
            about=terms.about + (" (The default.)" if kind == customs.default_kind else ""),
        )
        for kind, terms in customs.kinds.items()
    ]
    options = [*game.challenge_options, *customs.challenge_keys]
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
        *listing(customs.commands, name),
    )


COMMANDS = {
    "help": Command(show_help, "[topic]", "Explain the commands"),
    "rules": Command(rules, "[game] [topic]", "Teach a game"),
}
