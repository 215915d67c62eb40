"""Help on the commands, and each game's rules."""

from engine.commands import mod, tournament
from engine.commands.command_help import page_of_help
from engine.commands.core import command_table
from engine.commands.core.arguments import finish_question, take_game
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_options import open_options
from engine.commands.core.help_pages import listing
from engine.commands.core.hooks import CommandHooks
from engine.league.duels.hooks import DuelHooks
from engine.league.duels.prompts import moves_line
from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.text.messages import Button, CommandText, Line, Message, UserText, joined, line, message
from engine.text.short_forms import MOST_BUTTONS, SHORT_KEY, fits_a_button, long_form, short_form
from engine.text.words import choose, take

_GROUPS = (
    "Up to {most} can fight: `challenge @one @two {game}` is a free-for-all, `challenge @foe {game} with @ally` makes "
    "teams, and `challenge open {game}` lets anyone join."
)
_TOPICS = (*command_table.TOPICS, "groups")
_GROUP_TOPICS = ("groups", "group", "group fights", "teams", "free-for-all")
"""Unlike the other topics, these can name a game or a move, which then comes first."""
MOST_NEEDS = 3


def show_help(ctx: CommandContext) -> Message:
    league, games = ctx.league, ctx.league.settings.known_games
    commands = every_command(league) if ctx.args.words else {}
    name = ctx.args.take([*commands, *command_table.TOPICS, *games])
    if name is None and not ctx.request.wordy:
        if told := _move_help(ctx):
            return told
        verbs = {full.partition(" ")[2]: full for full in reversed(commands) if " " in full}
        name = verbs.get(ctx.args.take(verbs) or "")
        name = name or command_table.SYNONYMS.get(ctx.args.take(command_table.SYNONYMS) or "")
    is_on_groups = name is None and ctx.args.take(_GROUP_TOPICS)
    finish_question(ctx, *_TOPICS, *games, *command_table.NAMES)
    if name is None:
        return _group_help() if is_on_groups else _overview(ctx)
    if name in games:
        return _game_help(league, name)
    page = page_of_help(league, name, commands[name]) if name in commands else []
    listed = command_table.topic(name) if name in command_table.TOPICS else {}
    return message(*page, *listing({other: command for other, command in listed.items() if other != name}))


def every_command(league: LeagueContext) -> dict[str, Command]:
    """By its full name, such as `tournament join`."""
    by_prefix = [
        *(("", command_table.topic(topic)) for topic in command_table.TOPICS),
        *((game, CommandHooks.of(league, game).commands) for game in league.settings.known_games),
        ("tournament", tournament.VERBS),
        *(("mod", commands) for commands in mod.topics(league).values()),
    ]
    return {f"{prefix} {name}".strip(): command for prefix, listed in by_prefix for name, command in listed.items()}


def _move_help(ctx: CommandContext) -> Message | None:
    """A move is explained by the rules of each game that has it."""
    league = ctx.league
    games = (game for game in ctx.games_at_hand if game in league.settings.games)
    names = {game: [*map(league.rules(game).called, league.game(game).verbs)] for game in games}
    move = ctx.args.take([name for listed in names.values() for name in listed])
    if move is None:
        return None
    lessons = joined((CommandText(f"rules {game}") for game in names if move in names[game]), last=" or ")
    return message(
        line("`{move}` is a move: see {lessons}. On your turn, `odds` shows its chances.", move=move, lessons=lessons),
        line('For example: `{move} "She waits for an opening."`', move=move),
    )


def rules(ctx: CommandContext) -> Message:
    name = take_game(ctx) or _game_being_played(ctx) or ctx.league.settings.default_game
    lessons = ctx.league.game(name).lessons(ctx.league.rules(name))
    topic = long_form(ctx.args.take_option(SHORT_KEY) or "", lessons) or ctx.args.take(lessons)
    if topic is None and ctx.args.words and not ctx.request.wordy:
        choose(" ".join(ctx.args.words), [*lessons, *ctx.league.settings.known_games], "game or topic")
    topic = topic or next(iter(lessons))
    others = [other for other in lessons if other != topic]
    more = line("More: {topics}", topics=joined((CommandText(f"rules {name} {other}") for other in others), " · "))
    changed, off = ctx.league.settings.house_rules.get(name), ctx.league.settings.kinds_off.get(name)
    return message(
        *lessons[topic],
        *([line("These numbers include this league's house rules.")] if changed else []),
        *([line("This league has switched off these kinds of duel: {off}.", off=joined(off))] if off else []),
        *([more] if others else []),
        buttons=[_topic_button(ctx, name, other) for other in others[:MOST_BUTTONS]],
    )


def _game_being_played(ctx: CommandContext) -> str | None:
    """That of the sender's newest duel, of those whose rules have the topic, if one is asked for."""
    league, words = ctx.league, ctx.args.words
    games = (duel.game for duel in reversed(league.duels(ctx.sender.duels if ctx.sender else [])))
    return next((g for g in games if not words or take(words, league.game(g).lessons(league.rules(g)))[0]), None)


def _topic_button(ctx: CommandContext, game: str, topic: str) -> Button:
    button = ctx.button(topic.capitalize(), f"rules {game} {topic}")
    return button if fits_a_button(button) else ctx.button(button.label, f"rules {game} {short_form(topic)}")


def _overview(ctx: CommandContext) -> Message:
    league, settings = ctx.league, ctx.league.settings
    start = line(
        "`challenge @player` starts a duel of {game}. You need no fighter: I lend you one.",
        game=league.title(settings.default_game),
    )
    needs = _needs(league, ctx.sender) if ctx.sender else []
    return message(
        *(needs or [start]),
        line("*I referee duels:* I roll the dice, do the sums, watch the clock and keep the standings."),
        line("`rules` teaches the game, `solo` lets you practise against me, and `standings` shows the table."),
        line("`help <command>` explains any command, with an example."),
        line("Games: {games}", games=joined((CommandText(f"help {game}") for game in settings.games), " · ")),
        line("Commands: {topics}", topics=joined((CommandText(f"help {topic}") for topic in _TOPICS), " · ")),
    )


def _group_help() -> Message:
    return message(
        line(
            "Some games take groups, and `help <game>` says how many. A mod can add one with `mod game add skirmish`."
        ),
        line("`challenge @one @two <game>` is a free-for-all, and `challenge @foe <game> with @ally` makes teams."),
        line("`challenge open <game>` lets anyone join, and `solo <game> foes=3` is practice against me."),
        *listing({name: command_table.command(name) for name in ("join", "leave", "start")}),
        line("In the fight, mention your target after your move, or name their fighter."),
    )


def _needs(league: LeagueContext, player: Player) -> list[Line]:
    """What waits for the player, the most urgent first, or else what they are waiting for."""
    duels = sorted(league.duels(player.duels), key=lambda duel: duel.deadline)
    if needs := [need for duel in duels if (need := _need(league, duel, player))]:
        return needs[:MOST_NEEDS]
    return [line("Duel {id} needs nothing from you now. See `status {id}`.", id=duel.id) for duel in duels[:1]]


def _need(league: LeagueContext, duel: Duel, player: Player) -> Line | None:
    if duel.is_running:
        live = league.live(duel)
        if (seat := live.seat_of(player.id)) in live.awaited:
            return line("*It is your move in {id}:* {moves}", id=duel.id, moves=moves_line(live, seat))
    if duel.phase == "challenged" and player.id in (duel.seats[seat].player for seat in duel.unanswered):
        template = "{who} has challenged you. Answer with `accept {id}` or `decline {id}`."
        return line(template, who=duel.challenger.shown, id=duel.id)
    if duel.phase == "readying":
        return line("Duel {id} starts once you have {all} sent `ready {id}`.", id=duel.id, all=duel.both_or_all)
    if duel.phase == "gathering" and duel.challenger.player == player.id:
        return line("Once everyone has joined, send `start {id}`.", id=duel.id)
    return None


def _game_help(league: LeagueContext, name: str) -> Message:
    game, hooks = league.game(name), DuelHooks.of(league, name)
    kinds = [
        line(
            "`challenge @player {game} {kind}` — {about}",
            game=name,
            kind=kind,
            about=line("{about} (The default.)", about=terms.about) if kind == hooks.usual_kind(name) else terms.about,
        )
        for kind, terms in hooks.kinds.items()
        if not league.settings.is_off(name, kind)
    ]
    options = [*open_options(league, name), *hooks.challenge_keys, *FighterHooks.of(league, name).duel_flags]
    return message(
        line("*{title}.* {pitch}", title=game.title, pitch=UserText(game.pitch)),
        line(
            "`rules {game}` teaches it, and `create {game} {example}` makes a fighter.", game=name, example=game.example
        ),
        *kinds,
        *([line(_GROUPS, most=game.max_fighters, game=name)] if game.max_fighters > 2 else []),
        *(
            [line("A challenge can also set: {options}.", options=joined(UserText(f"{key}=") for key in options))]
            if options
            else []
        ),
        *listing(CommandHooks.of(league, name).commands, name),
    )


COMMANDS = {
    "help": Command(show_help, "[command | topic]", "Explain the commands"),
    "rules": Command(rules, "[game] [topic]", "Teach a game, by default the one you are playing"),
}
