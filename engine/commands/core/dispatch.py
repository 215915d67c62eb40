"""From the first words of a command to the function that carries it out."""

from engine.commands.core import command_table
from engine.commands.core.context import CommandContext
from engine.commands.move import verbs_of
from engine.league.model.duels import DUEL_ID
from engine.league.model.hooks import hooks_named
from engine.rules.registry import GAMES, game_named
from engine.text.messages import Message
from engine.text.refusals import Unreadable
from engine.text.words import did_you_mean_command, echo, nearest, squash, take


class NotForUs(Exception):
    """An overheard command that we do not know. It gets no answer."""


def dispatch(ctx: CommandContext) -> Message | None:
    args = ctx.args
    if args.words and DUEL_ID.fullmatch(squash(args.words[0])):
        args.words = [*(args.words[1:] or ["status"]), args.words[0]]
    if name := args.take(command_table.NAMES):
        return _run(ctx, name)
    if _is_move(ctx):
        return _run(ctx, "move")
    if game := args.take(GAMES):
        return _after_game(ctx, game)
    if not args.words:
        return _run(ctx, "challenge" if args.people else "help")
    if args.people and take(args.words, hooks_named(ctx.league.settings.default_game).kinds)[0]:
        return _run(ctx, "challenge")
    return _unknown(ctx)


def _run(ctx: CommandContext, name: str) -> Message | None:
    return ctx.run(name, command_table.command(name))


def _is_move(ctx: CommandContext) -> bool:
    duel_id = ctx.args.duel_id()
    duels = ctx.league.duels([duel_id] if duel_id else ctx.sender.duels if ctx.sender else [])
    return any(take(ctx.args.words, verbs_of(duel))[0] for duel in duels)


def _after_game(ctx: CommandContext, game: str) -> Message | None:
    """A game's own verb, or an ordinary command with the game's name put first."""
    args, own = ctx.args, hooks_named(game).commands
    if verb := args.take(own):
        ctx.offered(game)
        return ctx.run(f"{game} {verb}", own[verb])
    name = args.take(command_table.NAMES) or ("challenge" if args.people else None if args.words else "help")
    if name is None:
        raise Unreadable(
            "{game} has no command “{word}”.{guess} `help {name}` lists them.",
            game=game_named(game).title,
            word=echo(args.words[0]),
            guess=did_you_mean_command(nearest(args.words[0], own), game),
            name=game,
        )
    args.words.insert(0, game)
    return _run(ctx, name)


def _unknown(ctx: CommandContext) -> Message | None:
    words = ctx.args.words
    if any(take(words, game_named(game).verbs)[0] for game in GAMES):
        return _run(ctx, "move")
    if ctx.request.overheard:
        raise NotForUs
    if words[0].startswith("@"):
        ctx.take_person()
    running = [duel for duel in ctx.league.duels(ctx.sender.duels if ctx.sender else []) if duel.phase == "running"]
    verbs = [verb for duel in running for verb in verbs_of(duel)]
    guess = command_table.SYNONYMS.get(squash(words[0])) or nearest(words[0], [*command_table.NAMES, *GAMES, *verbs])
    if running and guess not in (*command_table.NAMES, *GAMES):
        return _run(ctx, "move")
    raise Unreadable(
        "I do not know the command “{word}”.{guess} `help` lists them.",
        word=echo(words[0]),
        guess=did_you_mean_command(guess),
    )
