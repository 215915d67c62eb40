"""From the first words of a command to the function that carries it out."""

from collections.abc import Sequence

from engine.commands.core import command_table
from engine.commands.core.arguments import offered, take_person
from engine.commands.core.budgets import OverBudget
from engine.commands.core.command_table import suggestion
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.hooks import CommandHooks
from engine.commands.move import make_move
from engine.commands.move_words import moves_spelt, verbs_of
from engine.league.duels.hooks import DuelHooks
from engine.league.model.duels import TOURNAMENT_ID
from engine.text.messages import Message
from engine.text.refusals import NotFound, Unreadable
from engine.text.short_forms import SHORT_KEY
from engine.text.words import DAY, did_you_mean_command, echo, squash, take

_QUOTE_NAMES = ("mod", "tournament")
"""In these, as in a game's own commands, a quotation is a name or a reason, and more arguments can follow it."""
_QUESTIONS = ("duels", "fighters", "help", "log", "odds", "players", "sheet", "standings", "stats", "status")
"""These take no role-play and change nothing, so a word in asterisks is only an argument in bold."""
_ALSO_FOR_TOURNAMENTS = ("join", "leave", "create", "start", "cancel")
_ALL_ROLE_PLAY = "That is all role-play, so nothing has changed. Put a move before it, or `say`."


class NotForUs(Exception):
    """An overheard command that we do not know. It gets no answer."""


def dispatch(ctx: CommandContext) -> Message | None:
    args, league = ctx.args, ctx.league
    game, after_game = take(args.words, league.settings.known_games)
    if take(after_game, _QUESTIONS)[0]:
        args.unstar_words()
    if not (args.words_before_quote and (game or take(args.words, _QUOTE_NAMES)[0])):
        args.end_at_role_play()
    name = take(args.words, command_table.NAMES)[0]
    # A game can have a move called `block` or `accept`.
    is_a_command = name and (SHORT_KEY in args.options or (args.people and name in command_table.RESERVED))
    if not is_a_command and (spelt := moves_spelt(ctx, only_running=bool(name))):
        return make_move(ctx, spelt)
    names, typed = command_table.RESERVED if game else command_table.NAMES, args.words
    if name := args.take(names) or command_table.BUTTON_LABELS.get(args.take(command_table.BUTTON_LABELS) or ""):
        return _run_typed(ctx, name, typed)
    if game and args.words:
        return _after_game(ctx, game, len(args.words) - len(after_game))
    if not args.words:
        if not args.people and args.take_prose() and not ctx.request.overheard:
            raise Unreadable(_ALL_ROLE_PLAY)
        return _run_named(ctx, "challenge" if args.people else "help")
    if len(args.words) == 1 and args.duel_id():
        return _run_named(ctx, "status")
    if args.people and take(args.words, DuelHooks.of(league, league.settings.default_game).kinds)[0]:
        return _run_named(ctx, "challenge")
    return _unknown(ctx)


def run(ctx: CommandContext, name: str, command: Command) -> Message | None:
    if ctx.charge.is_over_budget and not command.may_be_awaited:
        raise OverBudget
    if ctx.sender and not (command.may_be_awaited or ctx.league.settings.joined):
        ctx.sender.seen_on = ctx.league.now // DAY
    ctx.usage = f"{name} {command.usage}".strip()
    return command.run(ctx)


def _run_named(ctx: CommandContext, name: str) -> Message | None:
    return run(ctx, name, command_table.command(name))


def _run_typed(ctx: CommandContext, name: str, words: Sequence[str]) -> Message | None:
    try:
        return _run_named(ctx, name)
    except (NotFound, Unreadable):
        if name in _ALSO_FOR_TOURNAMENTS and meant_command(ctx, words) == f"tournament {name}":
            raise Unreadable("For a tournament, send `tournament {name}`.", name=name) from None
        raise


def _after_game(ctx: CommandContext, game: str, start: int) -> Message | None:
    """A game's own verb, or an ordinary command, which finds the game's name still in its place."""
    args, own = ctx.args, CommandHooks.of(ctx.league, game).commands
    if verb := args.take(own, start):
        args.take([offered(ctx, game)])
        return run(ctx, f"{game} {verb}", own[verb])
    args.end_at_role_play()
    name = args.take(command_table.NAMES, start) or ("challenge" if args.people else None)
    if name is None and args.words[start:]:
        raise Unreadable(
            "{game} has no command “{word}”.{guess} `help {name}` lists them.",
            game=ctx.league.title(game),
            word=echo(args.words[start]),
            guess=did_you_mean_command(suggestion(args.words[start], own), game),
            name=game,
        )
    return _run_named(ctx, name or "help")


def _as_a_games_command(ctx: CommandContext, games: list[str]) -> str | None:
    """The command in full, if it lacks only its game's name."""
    verbs = ((game, take(ctx.args.words, CommandHooks.of(ctx.league, game).commands)[0]) for game in games)
    return next((f"{game} {verb}" for game, verb in verbs if verb and game in ctx.league.settings.games), None)


def meant_command(ctx: CommandContext, words: Sequence[str], prefix: str = "") -> str | None:
    """The command that the first two words spell in any order. `mod` may be missing, and `t1` is `tournament`."""
    from engine.commands.help import every_command  # only a refusal needs it

    first = [word for word in map(squash, words) if word not in ("a", "the")][:2]
    typed = {prefix, *("tournament" if TOURNAMENT_ID.fullmatch(word) else word for word in first)}
    fitting = (name for name in every_command(ctx.league) if name != "mod" and {"mod", *typed} >= set(name.split()))
    return max(fitting, key=lambda name: len(typed.intersection(name.split())), default=None)


def _unknown(ctx: CommandContext) -> Message | None:
    """What looks like a move is refused as one, since that refusal lists the sender's moves."""
    words, league, games = ctx.args.words, ctx.league, ctx.league.settings.known_games
    if any(take(words, league.game(game).verbs)[0] for game in ctx.games_at_hand):
        return make_move(ctx, {})
    if ctx.request.overheard:
        raise NotForUs
    if ctx.args.is_in_quotes:
        raise Unreadable(_ALL_ROLE_PLAY)
    if words[0].startswith("@"):
        take_person(ctx)
    running = [duel for duel in league.duels(ctx.sender.duels if ctx.sender else []) if duel.is_running]
    known = [*command_table.NAMES, *games]
    verbs = [verb for duel in running for verb in verbs_of(league, duel)]
    own = _as_a_games_command(ctx, [duel.game for duel in running] or ctx.games_at_hand)
    guess = command_table.SYNONYMS.get(squash(words[0])) or own or suggestion(words[0], [*known, *verbs])
    if running and not own and guess not in known:
        return make_move(ctx, {})
    raise Unreadable(
        "I do not know the command “{word}”.{guess} `help` lists them.",
        word=echo(words[0]),
        guess=did_you_mean_command(guess or meant_command(ctx, words)),
    )
