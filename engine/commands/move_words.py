"""Reading a move from the words that were typed, or that a button sent."""

from collections.abc import Iterable, Mapping, Sequence

from engine.commands.core.command_line import Arguments
from engine.commands.core.command_table import suggestion
from engine.commands.core.context import CommandContext
from engine.commands.running_duels import duels_in_question
from engine.league.duels.menus import picks_of
from engine.league.duels.prompts import moves_line
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.game_files import load_files
from engine.league.model.live_duels import LiveDuel
from engine.rules.game import AnyGame
from engine.rules.named_moves import NearMiss
from engine.rules.parts import Move
from engine.text.messages import line
from engine.text.refusals import Ambiguous, Illegal, Refusal, Unreadable
from engine.text.short_forms import SHORT_KEY, long_form
from engine.text.words import did_you_mean_command, echo, squash, take

Spelt = Mapping[str, tuple[str, int]]
"""By duel: the move that a command's first words spell there, and how many words that takes."""


def verbs_of(league: LeagueContext, duel: Duel) -> dict[str, str]:
    """Each name under which a move can be typed in this duel, and the move."""
    verbs, names = [*league.game_of(duel).verbs, "yield"], league.rules_of(duel).names
    return {verb: verb for verb in verbs} | {names[verb]: verb for verb in verbs if verb in names}


def moves_spelt(ctx: CommandContext, *, only_running: bool = False) -> Spelt:
    spelt, named = {}, ctx.args.duel_id()
    words = [word for word in ctx.args.words if squash(word) != named]
    duels = [duel for duel in duels_in_question(ctx) if duel.is_running or not only_running]
    load_files(ctx.league.records, ctx.league.id, (duel.game_file for duel in duels))
    for duel in duels:
        verbs = verbs_of(ctx.league, duel)
        name, rest = take(words, verbs)
        if name:
            spelt[duel.id] = verbs[name], len(words) - len(rest)
    return spelt


def take_long_form(ctx: CommandContext, candidates: Iterable[str]) -> str | None:
    """The words that a button had no room for, if the command has a short form."""
    if (code := ctx.args.take_option(SHORT_KEY)) is None:
        return None
    if (words := long_form(code, candidates)) is None:
        raise Illegal("That move is not on offer now, so nothing has changed. `status` shows those that are.")
    return words


def take_move(
    ctx: CommandContext, live: LiveDuel, seat: int, verb: str, spelling: list[str], *, allows_prose: bool
) -> Move:
    """`spelling` is the verb as it was typed, which has been taken."""
    return _labelled(ctx.args, live, seat, spelling) or _read(ctx, live, seat, verb, allows_prose)


def no_such_move(ctx: CommandContext, live: LiveDuel, seat: int) -> Unreadable:
    words = ctx.args.words
    names = [live.game.called(verb) for verb in verbs_of(ctx.league, live.duel).values()]
    grave = list(map(live.game.called, live.game.grave_verbs))
    guess = suggestion("".join(words[:2]), names, grave) or suggestion("".join(words[:1]), names, grave)
    advice = "Your moves in {id}: {moves}" if seat in live.awaited else "It is not your move. See `status {id}`."
    return Unreadable(
        "“{word}” is no move or command.{guess} {advice}",
        word=echo(" ".join(words[: 2 if ctx.request.private else 1])),
        guess=did_you_mean_command(guess),
        advice=line(advice, id=live.duel.id, moves=moves_line(live, seat)),
    )


def _labelled(args: Arguments, live: LiveDuel, seat: int, spelling: list[str]) -> Move | None:
    """The move whose button says these very words."""
    if not args.words:
        return None
    typed = squash("".join([*spelling, *args.words]))
    for _, move in picks_of(live, [seat]).values():
        if squash(live.game.label(live.state, seat, move)) == typed:
            args.take_words()
            return move
    return None


def _read(ctx: CommandContext, live: LiveDuel, seat: int, verb: str, allows_prose: bool) -> Move:
    """All the words, or those before the role-play. Where prose needs no quotes, the longest run that makes a move."""
    args, game = ctx.args, live.game
    words, unquoted = args.words, args.words_before_quote
    other = take(words[1:unquoted] if words[:1] == ["or"] else words[:unquoted], verbs_of(ctx.league, live.duel))[0]
    if ctx.request.wordy and other and not game.has_hands and verb != game.secret_verb:
        raise Ambiguous("That names both {one} and {other}. Send just one.", one=game.called(verb), other=other)
    refusals = []
    for length in dict.fromkeys([len(words), unquoted, *(range(min(unquoted, 8), -1, -1) if allows_prose else ())]):
        before = args.prose_at(length)
        try:
            chosen: Move = game.read_move(
                live.state, seat, verb, _proper_names(game, words[:length]), args.options_before(before)
            )
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            slips = [refusal for refusal in refusals if isinstance(refusal, NearMiss)]
            if slips and unquoted and not length:
                raise slips[-1]
            args.take_words(length)
            args.take_options(before)
            return chosen
    raise refusals[0] if allows_prose else refusals[-1]


def _proper_names(game: AnyGame, words: Sequence[str]) -> list[str]:
    renamed = {name: part for part, name in game.rules.names.items() if part in game.secret_parts}
    proper = []
    while words and renamed:
        name, rest = take(words, renamed)
        proper.append(renamed[name] if name else words[0])
        words = rest if name else words[1:]
    return [*proper, *words]
