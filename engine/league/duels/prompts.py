"""What a duel asks of its players next, in words and in buttons."""

from engine.league.model.duels import Duel
from engine.league.model.hooks import kind_of
from engine.rules.game import AnyGame
from engine.rules.parts import SEATS, Move, State
from engine.rules.registry import game_named
from engine.text.messages import Block, Button, CommandText, Line, Message, Span, Time, UserText, joined, line

MOST_BUTTONS = 25


def title(duel: Duel) -> Line:
    return line(
        "*{id}* · {game} {kind} · {first} vs {second}",
        id=duel.id,
        game=game_named(duel.game).title,
        kind=duel.kind,
        first=duel.seats[0].shown,
        second=duel.seats[1].shown,
    )


def prompted(duel: Duel, *news: Block, notify: bool = True) -> Message:
    """News about an open duel, followed by whose move it is and what they can do."""
    if duel.phase == "running":
        return _turn_prompt(duel, news, notify)
    asked, buttons = _challenge_prompt(duel, notify)
    return Message((*news, asked), tuple(buttons))


def board(duel: Duel) -> list[Block]:
    game, state = duel.pairing(), duel.position()
    return [*game.bars(state), *([] if state.result else game.situation(state))]


def move_buttons(duel: Duel, game: AnyGame, state: State, seat: int) -> list[Button]:
    """A button for each of a seat's legal moves that is no secret."""
    return [
        duel.button(game.label(state, seat, move), _button_words(game, seat, move), turn=state.turn)
        for move in _open_moves(game, state, seat)
    ]


def moves_line(game: AnyGame, state: State, seat: int) -> Line:
    """A seat's legal moves as commands. The secret verb is named, and never what can follow it."""
    moves = [_typed(game, state, seat, move) for move in _open_moves(game, state, seat)]
    if game.secret_verb and seat in game.waiting(state):
        moves.insert(0, line("`{verb} ...` sent privately", verb=game.called(game.secret_verb)))
    if game.rolls_itself_out:
        moves.append(line("`auto`"))
    return joined([*moves, CommandText("yield")], " · ")


def _challenge_prompt(duel: Duel, notify: bool) -> tuple[Line, list[Button]]:
    first, second = (seat.mention if notify else seat.shown for seat in duel.seats)
    cancel = [] if duel.fixture else [duel.button("Cancel", "cancel")]
    by = Time(duel.deadline)
    match duel.phase:
        case "challenged":
            asked = line(
                "{second}: answer with `accept {id}` or `decline {id}` by {by}.", second=second, id=duel.id, by=by
            )
            return asked, [duel.button("Accept", "accept"), duel.button("Decline", "decline"), *cancel]
        case "awaiting approval":
            template = "It waits for a mod to send `mod approve {id}` or `mod reject {id}`, and lapses at {by}."
            template = kind_of(duel).awaits or template
            return line(template, id=duel.id, by=by), [duel.button("Approve (mods)", "mod approve"), *cancel]
        case "readying":
            template = (
                "The clock is short, so {first} and {second} must both send `ready {id}` "
                "within five minutes of each other, by {by}."
            )
            if duel.fixture:
                template += " Whoever does not forfeits the match."
            return line(template, first=first, second=second, id=duel.id, by=by), [
                duel.button("Ready", "ready"),
                *cancel,
            ]
        case _:
            waits = line("Duel {id} starts by itself as soon as both fighters are free.", id=duel.id)
            return joined([waits, *_forfeit_warnings(duel, (first, second))], " "), cancel


def _forfeit_warnings(duel: Duel, names: tuple[Span, Span]) -> list[Line]:
    if duel.fixture is None:
        return []
    template = "{name} forfeits the match if still unavailable at {at}."
    return [
        line(template, name=names[seat], at=Time(duel.fixture.forfeit_time(seat))) for seat in duel.fixture.unavailable
    ]


def _turn_prompt(duel: Duel, news: tuple[Block, ...], notify: bool) -> Message:
    game, state = duel.pairing(), duel.position()
    waiting = game.waiting(state)
    names = dict.fromkeys(duel.seats[seat].mention if notify else duel.seats[seat].shown for seat in waiting)
    asked = line(
        "{who} to move as {fighters} in {id}{by}",
        who=joined(names, last=" and "),
        fighters=joined(map(game.who, waiting), last=" and "),
        id=duel.id,
        by=line(", by {at}:", at=Time(duel.deadline)) if duel.paused_with is None else ", with the clock paused:",
    )
    buttons = [*_secret_buttons(duel, game, state)]
    for seat in sorted(SEATS, key=lambda seat: seat not in waiting):
        buttons += move_buttons(duel, game, state, seat)
    if game.rolls_itself_out:
        buttons.append(duel.button("Roll it out", "auto", turn=state.turn))
    buttons = list({button.command: button for button in buttons}.values())[: MOST_BUTTONS - 1]
    give_up = duel.button("Yield", "yield confirm=ask", turn=state.turn)
    return Message((*news, asked, moves_line(game, state, waiting[0])), (*buttons, give_up))


def _secret_buttons(duel: Duel, game: AnyGame, state: State) -> list[Button]:
    """The same for every hand, so that they give nothing away. Each press is answered privately."""
    if not game.secret_verb:
        return []
    commands = {
        "Show my hand": "hand",
        **{game.called(part).capitalize(): f"draft add={part}" for part in game.secret_parts},
        "Undo": "draft undo",
        "Send": "draft send",
    }
    return [duel.button(label, command, turn=state.turn) for label, command in commands.items()]


def _open_moves(game: AnyGame, state: State, seat: int) -> list[Move]:
    return [move for move in game.legal_moves(state, seat) if move.move != game.secret_verb]


def _button_words(game: AnyGame, seat: int, move: Move) -> str:
    return game.spell(seat, move) + (" confirm=ask" if move.move in game.grave_verbs else "")


def _typed(game: AnyGame, state: State, seat: int, move: Move) -> Line:
    verb, _, rest = game.spell(seat, move).partition(" ")
    if not rest:
        return Line((CommandText(game.called(verb)),))
    label = UserText(game.label(state, seat, move).split(": ", 1)[-1])
    return line("`{verb} {rest}` {label}", verb=game.called(verb), rest=rest, label=label)
