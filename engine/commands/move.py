"""Making a move, typed or pressed."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.commands.core.budgets import OverBudget
from engine.commands.core.command_line import Arguments
from engine.commands.core.command_table import suggestion
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import meant_duel
from engine.commands.core.grammar import parse
from engine.commands.core.mentions import check_mentions
from engine.commands.core.prose import ask_unless_clear, take_role_play
from engine.commands.targets import read_players_as_seats
from engine.league.duels import play
from engine.league.duels.drafts import hand_message
from engine.league.duels.menus import picks_of
from engine.league.duels.prompts import moves_line
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.game_files import load_files
from engine.league.model.live_duels import LiveDuel
from engine.rules.game import AnyGame
from engine.rules.named_moves import NearMiss
from engine.rules.parts import Move
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Refusal, Unreadable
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
    duels = [duel for duel in _duels_in_question(ctx) if duel.is_running or not only_running]
    load_files(ctx.league.records, ctx.league.id, (duel.game_file for duel in duels))
    for duel in duels:
        verbs = verbs_of(ctx.league, duel)
        name, rest = take(words, verbs)
        if name:
            spelt[duel.id] = verbs[name], len(words) - len(rest)
    return spelt


def move(ctx: CommandContext) -> Message | None:
    if SHORT_KEY in ctx.args.options:
        _spell_out(ctx)
    if not ctx.args.words_before_quote and not moves_spelt(ctx):
        ctx.args.unquote()
    if not ctx.args.words:
        raise Unreadable("Which move? `status` lists the ones that you can make.")
    return make_move(ctx, moves_spelt(ctx))


def take_long_form(ctx: CommandContext, candidates: Iterable[str]) -> str | None:
    """The words that a button had no room for, if the command has a short form."""
    if (code := ctx.args.take_option(SHORT_KEY)) is None:
        return None
    if (words := long_form(code, candidates)) is None:
        raise Illegal("That move is not on offer now, so nothing has changed. `status` shows those that are.")
    return words


def _spell_out(ctx: CommandContext) -> None:
    live = running_duel(ctx, "move", lambda _: True)
    words = take_long_form(ctx, map(" ".join, picks_of(live, live.game.seats)))
    options = (f"{key}={values[0]}" for key, values in ctx.args.options.items())
    ctx.args = parse([" ".join([str(words), *options])])


def give_up(ctx: CommandContext) -> Message | None:
    return make_move(ctx, {duel.id: ("yield", 0) for duel in _duels_in_question(ctx)}, "yield")


def make_move(ctx: CommandContext, spelt: Spelt, typed: str = "") -> Message | None:
    live = running_duel(ctx, typed or squash(ctx.args.words[0]), lambda duel: duel.id in spelt)
    game, seat = live.game, live.seat_of(ctx.player.id)
    if live.duel.id not in spelt:
        raise _no_such_move(ctx, live, seat)
    verb, length = spelt[live.duel.id]
    spelling = ctx.args.take_words(length)
    if game.is_secret(verb) and not ctx.request.private:
        raise Forbidden(
            "Others can read that, so it does not count. Send `{verb} ...` to me in a private message, "
            "or use the buttons under the round if there are any.",
            verb=game.called(str(game.secret_verb)),
        )
    check_not_stale(ctx, live, is_free=not game.needs_turn(verb))
    check_not_out(live, seat)
    try:
        game.check_turn(live.state, seat, verb)
    except Illegal as early:
        template = "{why} You will be notified when it is yours, and `status {id}` shows the deadline."
        raise Illegal(template, why=early.line, id=live.duel.id) from None
    read_players_as_seats(ctx, live, verb)
    confirm, is_grave = ctx.args.take_option("confirm"), verb in (*game.grave_verbs, "yield")
    chosen = _labelled(ctx.args, live, seat, spelling) or _read(ctx, live, seat, verb, ctx.request.wordy or is_grave)
    if is_grave and confirm == "ask":
        return _ask_first(ctx, live, seat, chosen)
    if is_grave and (confirm is None or (ctx.args.words_before_quote and not ctx.request.wordy)):
        ask_unless_clear(ctx, _question(live, seat, chosen), f"{game.spell(seat, chosen)} {live.duel.id}")
    if confirm not in (None, "ask", "yes", f"seat{seat}"):
        raise Forbidden("That button is {other} player's.", other="another" if live.duel.is_group else "the other")
    role_play = take_role_play(ctx, with_secret=game.is_secret(verb))
    check_mentions(ctx)
    return submit(ctx, live, seat, chosen, role_play)


def submit(ctx: CommandContext, live: LiveDuel, seat: int, chosen: Move, role_play: str) -> Message | None:
    if len(live.duel.players) > 1 and (seat in live.awaited or chosen.move == "yield"):
        ctx.charge.awaited = "move"
    elif ctx.charge.is_over_budget:
        raise OverBudget
    play.make_move(ctx.league, live, seat, chosen, role_play, seen_in=ctx.story_place)
    if live.game.is_secret(chosen.move) and live.duel.is_running and live.state.turn == ctx.binding.turn:
        return hand_message(live, seat, brief=ctx.request.toast)
    return None


def running_duel(ctx: CommandContext, verb: str, suits: Callable[[Duel], object]) -> LiveDuel:
    """The sender's running duel. If they have several, those that the command suits come first."""
    running = [duel for duel in _duels_in_question(ctx) if duel.is_running and duel.seats_of(ctx.player.id)]
    fitting = [duel for duel in running if suits(duel)] or running
    fitting = [duel for duel in fitting if not duel.seats[duel.seats_of(ctx.player.id)[0]].is_out] or fitting
    duel = meant_duel(ctx, verb, lambda duel: duel in fitting, lambda: _not_duelling(ctx))
    if not duel.is_running:
        raise Illegal(
            "Duel {id} is {phase}, so no move can be made. See `status {id}`.", id=duel.id, phase=duel.phase_text
        )
    return ctx.league.live(duel)


def check_not_out(live: LiveDuel, seat: int) -> None:
    if live.duel.seats[seat].is_out:
        template = "{who} is out of {id}, and the rest fight on. You can still add to its story with `say`."
        raise Illegal(template, who=live.game.who(seat), id=live.duel.id)


def check_not_stale(ctx: CommandContext, live: LiveDuel, *, is_free: bool = False) -> None:
    """A command belongs to the turn that its button names, or else to the one that it first met."""
    duel, state, named = live.duel, live.state, ctx.args.take_option("turn")
    if ctx.binding.turn is None:
        ctx.binding.turn = state.turn
    if named not in (None, str(state.turn)):
        raise Illegal("That was for an earlier turn, so nothing has changed. `status {id}` shows this one.", id=duel.id)
    if is_free and duel.steps:  # it needs no turn, but it does need the duel to have begun
        return
    if ctx.binding.turn != state.turn or ctx.was_sent_before(duel.turn_opened_at):
        raise Illegal("You sent that before this turn began, so it does not count. See `status {id}`.", id=duel.id)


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
            if (
                unquoted
                and not length
                and (slips := [refusal for refusal in refusals if isinstance(refusal, NearMiss)])
            ):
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


def _question(live: LiveDuel, seat: int, chosen: Move) -> Line:
    name = UserText(live.game.called(chosen.move).replace("_", " "))
    return line("{who}: {name} in duel {id}?", who=live.game.who(seat), name=name, id=live.duel.id)


def _ask_first(ctx: CommandContext, live: LiveDuel, seat: int, chosen: Move) -> Message:
    duel, game = live.duel, live.game
    name = game.called(chosen.move).replace("_", " ")
    confirm = duel.button(f"Yes, {name}", f"{game.spell(seat, chosen)} confirm=seat{seat}", turn=ctx.binding.turn)
    question = line("{question} It cannot be undone.", question=_question(live, seat, chosen))
    if not ctx.request.toast:
        return message(question, buttons=[confirm])
    ctx.league.send(duel.seats[seat].place, message(question, buttons=[confirm]))
    return message(line("Nothing has changed yet. To confirm, press the button that I am posting."))


def _no_such_move(ctx: CommandContext, live: LiveDuel, seat: int) -> Unreadable:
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


def _not_duelling(ctx: CommandContext) -> NotFound:
    if ctx.player.duels:
        return NotFound("None of your duels has started yet. `status` shows what each is waiting for.")
    return NotFound("You are not in a duel. Start one with `challenge @player`.")


def _duels_in_question(ctx: CommandContext) -> list[Duel]:
    named = ctx.args.duel_id() or ctx.binding.duel
    return ctx.league.duels([named] if named else ctx.sender.duels if ctx.sender else [])


COMMANDS = {
    "move": Command(move, '<name> ["role-play"]', "Make a move. Its name alone works too", may_be_awaited=True),
    "yield": Command(give_up, "[id]", "Give up a duel", may_be_awaited=True),
}
