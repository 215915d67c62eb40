"""Making a move, typed or pressed."""

from collections.abc import Callable, Sequence

from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import meant_duel
from engine.league.duels import play
from engine.league.duels.drafts import hand_message
from engine.league.duels.prompts import moves_line
from engine.league.model.duels import Duel
from engine.rules.game import AnyGame
from engine.rules.named_moves import NearMiss
from engine.rules.parts import Move, State
from engine.rules.registry import game_named
from engine.text.messages import Message, line, message
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Refusal, Unreadable
from engine.text.words import did_you_mean_command, echo, nearest, squash, take


def verbs_of(duel: Duel) -> dict[str, str]:
    """Each name under which a move can be typed in this duel, and the move."""
    verbs = [*game_named(duel.game).verbs, "yield"]
    names = duel.rules.names
    return {verb: verb for verb in verbs} | {names[verb]: verb for verb in verbs if verb in names}


def move(ctx: CommandContext) -> Message | None:
    args = ctx.args
    if not args.words:
        raise Unreadable("Which move? `status` lists the ones that you can make.")
    duel_id = args.take_duel_id()
    ctx.binding.duel = ctx.binding.duel or duel_id
    duel = running_duel(
        ctx, squash(args.words[0]) if args.words else "move", lambda duel: take(args.words, verbs_of(duel))[0]
    )
    game, state = duel.pairing(), duel.position()
    seat = own_seat(ctx, duel, game, state)
    verbs = verbs_of(duel)
    verb = verbs.get(args.take(verbs) or "")
    if verb is None:
        raise _no_such_move(ctx, duel, seat)
    if verb == game.secret_verb and not ctx.request.private:
        raise Forbidden(
            "Others can read that, so it does not count. Send `{verb} ...` to me in a private message, "
            "or use the buttons under the round if there are any.",
            verb=game.called(verb),
        )
    is_free = verb in (*game.free_verbs, "yield")
    check_turn(ctx, duel, state, is_free=is_free)
    if not is_free and seat not in game.waiting(state):
        raise Illegal(
            "It is {other}'s move, not yours. You will be notified when it is, and `status {id}` shows the deadline.",
            other=duel.seats[1 - seat].shown,
            id=duel.id,
        )
    confirm = args.take_option("confirm")
    chosen = _read(ctx, game, state, seat, verb, list(verbs))
    if confirm == "ask" and verb in (*game.grave_verbs, "yield"):
        return _ask_first(ctx, duel, game, seat, chosen)
    if confirm not in (None, "ask", "yes", f"seat{seat}"):
        raise Forbidden("That button is the other player's.")
    return submit(ctx, duel, seat, chosen)


def submit(ctx: CommandContext, duel: Duel, seat: int, chosen: Move) -> Message | None:
    play.make_move(ctx.league, duel, seat, chosen, ctx.args.role_play())
    is_secret = chosen.move == game_named(duel.game).secret_verb
    if is_secret and duel.ending is None and duel.position().turn == ctx.binding.turn:
        return hand_message(duel, seat, brief=ctx.request.toast)
    return None


def running_duel(ctx: CommandContext, verb: str, suits: Callable[[Duel], object]) -> Duel:
    """The sender's running duel. If they have several, those that the command suits come first."""
    running = [] if ctx.binding.duel or ctx.args.duel_id() else ctx.league.duels(ctx.player.duels)
    running = [duel for duel in running if duel.phase == "running"]
    fitting = [duel for duel in running if suits(duel)] or running
    duel = meant_duel(ctx, verb, lambda duel: duel in fitting, lambda: _not_duelling(ctx))
    if duel.phase != "running":
        raise Illegal(
            "Duel {id} is {phase}, so no move can be made. See `status {id}`.", id=duel.id, phase=duel.phase_text
        )
    return duel


def own_seat(ctx: CommandContext, duel: Duel, game: AnyGame, state: State) -> int:
    """A player who holds both seats is in the one that is awaited."""
    seats = duel.seats_of(ctx.player.id)
    return next((seat for seat in seats if seat in game.waiting(state)), seats[0])


def check_turn(ctx: CommandContext, duel: Duel, state: State, *, is_free: bool = False) -> None:
    """A command belongs to the turn that its button names, or else to the one that it first met."""
    named = ctx.args.take_option("turn")
    if ctx.binding.turn is None:
        ctx.binding.turn = state.turn
    if named not in (None, str(state.turn)):
        raise Illegal("That was for an earlier turn, so nothing has changed. `status {id}` shows this one.", id=duel.id)
    if is_free and duel.steps:  # it needs no turn, but it does need the duel to have begun
        return
    if ctx.binding.turn != state.turn or ctx.was_sent_before(duel.turn_opened_at):
        raise Illegal("You sent that before this turn began, so it does not count. See `status {id}`.", id=duel.id)


def _read(ctx: CommandContext, game: AnyGame, state: State, seat: int, verb: str, verbs: list[str]) -> Move:
    """Where people must pad their posts, the longest run of words that makes a move is the move."""
    words = _proper_names(game, ctx.args.words)
    if (
        ctx.request.wordy
        and (other := take(words[1:] if words[:1] == ["or"] else words, verbs)[0])
        and not game.secret_verb
    ):
        raise Ambiguous("That names both {one} and {other}. Send just one.", one=game.called(verb), other=other)
    shortest = 0 if ctx.request.wordy else len(words)
    refusals = []
    for length in range(min(len(words), max(shortest, 8)), shortest - 1, -1):
        try:
            chosen: Move = game.read_move(state, seat, verb, words[:length], ctx.args.options)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            if not length and (slips := [refusal for refusal in refusals if isinstance(refusal, NearMiss)]):
                raise slips[-1]
            return chosen
    raise refusals[0]


def _proper_names(game: AnyGame, words: Sequence[str]) -> list[str]:
    renamed = {name: part for part, name in game.rules.names.items() if part in game.secret_parts}
    proper = []
    while words and renamed:
        name, rest = take(words, renamed)
        proper.append(renamed[name] if name else words[0])
        words = rest if name else words[1:]
    return [*proper, *words]


def _ask_first(ctx: CommandContext, duel: Duel, game: AnyGame, seat: int, chosen: Move) -> Message:
    name = game.called(chosen.move).replace("_", " ")
    confirm = duel.button(f"Yes, {name}", f"{game.spell(seat, chosen)} confirm=seat{seat}", turn=ctx.binding.turn)
    question = line("{who}: {name} in duel {id}? It cannot be taken back.", who=game.who(seat), name=name, id=duel.id)
    if not ctx.request.toast:
        return message(question, buttons=[confirm])
    ctx.league.send(duel.seats[seat].place, message(question, buttons=[confirm]))
    return message(line("Nothing has changed yet. To confirm, press the button that I am posting."))


def _no_such_move(ctx: CommandContext, duel: Duel, seat: int) -> Unreadable:
    words = ctx.args.words
    names = [duel.pairing().called(verb) for verb in verbs_of(duel).values()]
    guess = nearest("".join(words[:2]), names) or nearest("".join(words[:1]), names)
    return Unreadable(
        "“{word}” is no move or command.{guess} Your moves in {id}: {moves}",
        word=echo(" ".join(words[: 2 if ctx.request.private else 1])),
        guess=did_you_mean_command(guess),
        id=duel.id,
        moves=moves_line(duel.pairing(), duel.position(), seat),
    )


def _not_duelling(ctx: CommandContext) -> NotFound:
    if ctx.player.duels:
        return NotFound("None of your duels has started yet. `status` shows what each is waiting for.")
    return NotFound("You are not in a duel. Start one with `challenge @player`.")


def give_up(ctx: CommandContext) -> Message | None:
    ctx.args.words.insert(0, "yield")
    return move(ctx)


COMMANDS = {
    "move": Command(move, '<name> ["role-play"]', "Make a move. Its name alone works too"),
    "yield": Command(give_up, "[id]", "Give up a duel"),
}
