"""What a duel asks of its players next, in words and in buttons."""

from collections.abc import Sequence

from engine.league.duels.hooks import kind_of
from engine.league.duels.menus import ROOM, move_button, picks_of, public_menu
from engine.league.duels.move_lists import target_list, typed_moves
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.live_duels import LiveDuel
from engine.text.messages import Block, Button, CommandText, Line, Message, Time, UserText, joined, line
from engine.text.short_forms import MOST_BUTTONS, short_form

PROMPT_LINES = 2
"""Whose move it is, and its commands."""
DRAW_ANSWERS = ("accept", "decline")


def title(league: LeagueContext, duel: Duel) -> Line:
    game, players = league.title(duel.game), versus(duel)
    return line("*{id}* · {game} {kind} · {players}", id=duel.id, game=game, kind=duel.kind, players=players)


def versus(duel: Duel) -> Line:
    return joined((joined((UserText(duel.name_of(seat)) for seat in side), " & ") for side in duel.sides), " vs ")


def uneven_note(league: LeagueContext, duel: Duel) -> str:
    matters = duel.rated and league.settings.ranking.shows_ratings
    return " Sides of different sizes earn no rating." if matters and not duel.has_even_sides else ""


def prompted(league: LeagueContext, duel: Duel, *news: Block, notify: bool = True) -> Message:
    """News about an open duel, followed by whose move it is and what they can do."""
    if duel.is_running:
        return turn_prompt(league.live(duel), *news, notify=notify)
    asked, buttons = _challenge_prompt(league, duel, notify)
    asked = joined([asked, *_holiday_note(duel)], "")
    return Message((*news, asked), (*buttons, *([] if duel.fixture else [duel.button("Cancel", "cancel")])))


def turn_prompt(live: LiveDuel, *news: Block, situation: Sequence[Line] = (), notify: bool = True) -> Message:
    duel, game, state = live.duel, live.game, live.state
    detail = line(" as {fighters} in {id}", fighters=game.named(live.awaited), id=duel.id)
    whose_move = to_move(duel, duel.named(live.awaited, notify=notify), detail)
    asked = joined([whose_move, ".", *_holiday_note(duel), *_draw_note(live)], "")
    picks = picks_of(live, sorted(game.seats, key=lambda seat: seat not in live.awaited))
    buttons = _hand_buttons(live)
    auto = [duel.button("Roll it out", "auto", turn=state.turn)] if live.can_roll_out else []
    offers = [offer_button(live, answer) for answer in DRAW_ANSWERS if duel.draw_agreed_by]
    room = ROOM - len(buttons) - len(auto) - len(offers)
    buttons += [*public_menu(live, picks, room), *auto, *offers]
    commands = Line(moves_line(live, *live.awaited).spans, repeats_buttons=len(picks) <= room)
    give_up = duel.button("Yield", "yield confirm=ask", turn=state.turn)
    return Message((*news, joined([*situation, asked], " "), commands), (*buttons[: MOST_BUTTONS - 1], give_up))


def to_move(duel: Duel, who: Line, detail: Line | str = "") -> Line:
    """Whose move it is and by when, in the words that both the chat and the pages use."""
    by = line("by {at}", at=Time(duel.deadline)) if duel.paused_with is None else "with the clock paused"
    return line("{who} to move{detail}, {by}", who=who, detail=detail, by=by)


def offer_button(live: LiveDuel, answer: str) -> Button:
    """Its short form keeps it a command in a game that has a move called `offer`."""
    return live.duel.button(f"{answer.capitalize()} the draw", f"offer {short_form(answer)}", turn=live.state.turn)


def _draw_note(live: LiveDuel) -> list[Line]:
    duel = live.duel
    if not duel.draw_agreed_by:
        return []
    template = " A draw is on offer until the next move: {who} can `offer accept` or `offer decline`."
    return [line(template, who=duel.named(seat for seat in live.standing if seat not in duel.draw_agreed_by))]


def _holiday_note(duel: Duel) -> list[Line]:
    away = [seat for seat in duel.seat_numbers if duel.seats[seat].held_until == duel.held_until > 0]
    return [line(" That allows for {who}'s holiday.", who=duel.named(away))] if away else []


def move_buttons(live: LiveDuel, seat: int) -> list[Button]:
    """A button for each of a seat's legal moves that shows no hand."""
    return [move_button(live, *pick) for pick in picks_of(live, [seat]).values()]


def moves_line(live: LiveDuel, *seats: int) -> Line:
    """The seats' legal moves as commands. Where there are hands, the secret verb is named, and nothing after it."""
    game, picks = live.game, picks_of(live, seats)
    moves = typed_moves(live, picks)
    if game.has_hands and not set(seats).isdisjoint(live.awaited):
        moves.insert(0, line("`{verb} ...` sent privately", verb=game.called(str(game.secret_verb))))
    elif any(game.is_secret(move.move) for _, move in picks.values()):
        moves[0] = line("Send your pick privately: {first}", first=moves[0])
    if live.can_roll_out:
        moves.append(line("`auto`"))
    return joined([*moves, CommandText("yield"), *target_list(live, picks)], " · ")


def _challenge_prompt(league: LeagueContext, duel: Duel, notify: bool) -> tuple[Line, list[Button]]:
    by = Time(duel.deadline)
    match duel.phase:
        case "gathering":
            return _gathering_prompt(league, duel)
        case "challenged":
            who = duel.named(duel.unanswered, notify=notify)
            asked = line("{who}: answer with `accept {id}` or `decline {id}` by {by}.", who=who, id=duel.id, by=by)
            return asked, [duel.button("Accept", "accept"), duel.button("Decline", "decline")]
        case "awaiting approval":
            template = "It waits for a mod to send `mod approve {id}` or `mod reject {id}`, and lapses at {by}."
            template = kind_of(league, duel).awaits or template
            return line(template, id=duel.id, by=by), [duel.button("Approve (mods)", "mod approve")]
        case "readying":
            template = (
                "The clock is short, so {who} must {all} send `ready {id}` within five minutes of each other, by {by}."
            )
            if duel.fixture:
                template += " Whoever does not forfeits the match."
            who = duel.named(duel.seat_numbers, notify=notify)
            if duel.is_group:
                template += " Still to send it: {absent}."
            absent = duel.named(seat for seat in duel.seat_numbers if not duel.seats[seat].is_present(league.now))
            return line(template, who=who, all=duel.both_or_all, absent=absent, id=duel.id, by=by), [
                duel.button("Ready", "ready")
            ]
        case _:
            waits = line("Duel {id} starts by itself as soon as both fighters are free.", id=duel.id)
            return joined([waits, *_forfeit_warnings(duel, notify)], " "), []


def _gathering_prompt(league: LeagueContext, duel: Duel) -> tuple[Line, list[Button]]:
    room = league.game_of(duel).max_fighters - len(duel.seats)
    offer = "{room} more can `join {id}`, or `join {id} with @player` to take a side." if room else "It is full."
    asked = line(
        "{so_far}{offer} {maker} begins it with `start {id}`, by {by}.",
        so_far=line("So far: {sides}.{note} ", sides=versus(duel), note=uneven_note(league, duel))
        if duel.challenged
        else "",
        offer=line(offer, room=room, id=duel.id),
        maker=duel.challenger.shown,
        id=duel.id,
        by=Time(duel.deadline),
    )
    return asked, [duel.button(verb.capitalize(), verb) for verb in ("join", "leave", "start")]


def _forfeit_warnings(duel: Duel, notify: bool) -> list[Line]:
    if duel.fixture is None:
        return []
    template = "{name} forfeits the match if still unavailable at {at}."
    return [
        line(template, name=duel.named([seat], notify=notify), at=Time(duel.fixture.forfeit_time(seat)))
        for seat in duel.fixture.unavailable
    ]


def _hand_buttons(live: LiveDuel) -> list[Button]:
    """The same for every hand, so that they give nothing away. Each press is answered privately."""
    if not live.game.has_hands:
        return []
    commands = {
        "Show my hand": "hand",
        **{live.game.called(part).capitalize(): f"draft add={part}" for part in live.game.secret_parts},
        "Undo": "draft undo",
        "Send": "draft send",
    }
    return [live.duel.button(label, command, turn=live.state.turn) for label, command in commands.items()]
