"""Joining an open challenge, leaving it, and starting it."""

from engine.commands.core.arguments import finish, player_mentioned, take_player
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.dispatch import NotForUs
from engine.commands.core.duel_lookup import duel_by_id, meant_duel, nearest_duels
from engine.commands.core.prose import ask_unless_clear, retold, take_role_play
from engine.commands.seats import choose_fighter, choose_place
from engine.league.duels import challenges, lineups
from engine.league.duels.challenge_limits import check_room, has_block
from engine.league.duels.hooks import kind_of
from engine.league.duels.prompts import prompted
from engine.league.model.duels import Duel, open_duels
from engine.league.model.players import Player
from engine.rules.parts import CHALLENGER
from engine.text.messages import CommandText, Line, joined, line
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Refusal

LATEST_LOOKED_AT = 25
"""Of the league's open duels, when `join` names none."""


def join(ctx: CommandContext) -> None:
    """Sent again, it changes the player's side or fighter."""
    league, duel = ctx.league, _to_join(ctx)
    ally = take_player(ctx) if ctx.args.people and ctx.args.take_anywhere(["with"]) else None
    name = ctx.args.take_option("as")
    if kind_of(league, duel).is_deadly and not duel.seats_of(ctx.player.id):
        question = line("Join {kind} duel {id}?", kind=duel.kind, id=duel.id)
        ask_unless_clear(ctx, question, None if ally or name else f"join {duel.id}")
    role_play = take_role_play(ctx)
    finish(ctx)
    is_new = not duel.seats_of(ctx.player.id)
    if not (is_new or ally or name):
        raise Illegal("You are in {id} already. `status {id}` shows who else is.", id=duel.id)
    if is_new:
        _add_seat(ctx, duel)
    (number,) = duel.seats_of(ctx.player.id)
    seat = duel.seats[number]
    seat.fighter = "" if name else seat.fighter
    choose_fighter(ctx, duel, number, name)
    challenges.check_fit(league, duel, number)
    seat.acted_at, seat.opening_words = league.now, role_play or seat.opening_words
    if ally:
        _side_with(duel, number, ally)
    told = line(
        "{name} joins as {fighter}{side}.",
        name=seat.shown,
        fighter=league.fighter_in(duel, number).shown,
        side=line(", with {ally}", ally=ally.shown) if ally else "",
    )
    league.post(duel, prompted(league, duel, *retold(ctx, role_play), told, notify=False))


def leave(ctx: CommandContext) -> None:
    duel = _joined(ctx, "leave")
    if duel.challenger.player == ctx.player.id:
        raise Illegal("It is your own challenge. `cancel {id}` calls it off for everyone.", id=duel.id)
    role_play = take_role_play(ctx)
    finish(ctx)
    told = lineups.unseat(ctx.league, duel, ctx.player.id)
    ctx.league.post(duel, prompted(ctx.league, duel, *retold(ctx, role_play), told, notify=False))


def start(ctx: CommandContext) -> None:
    league, duel = ctx.league, _joined(ctx, "start")
    unwanted = ctx.args.take_people() if ctx.args.people and ctx.args.take_anywhere(["without"]) else []
    finish(ctx)
    if duel.challenger.player != ctx.player.id:
        raise Forbidden("Only {maker} can start {id}.", maker=duel.challenger.shown, id=duel.id)
    told = [_leave_out(ctx, duel, player_mentioned(ctx, person)) for person in unwanted]
    for seat in duel.seat_numbers[1:]:
        try:
            challenges.check_fit(league, duel, seat)
        except Refusal as obstacle:
            template = "{obstacle} `start {id} without @player` leaves someone out."
            raise Illegal(template, obstacle=obstacle.line, id=duel.id) from None
    if not duel.opponents(CHALLENGER):
        raise Illegal("You have no opponent yet. Others can come in with `join {id}`.", id=duel.id)
    duel.challenger.acted_at = league.now
    challenges.advance(league, duel, *told)


def _leave_out(ctx: CommandContext, duel: Duel, player: Player) -> Line:
    if all(seat.player != player.id for seat in duel.challenged):
        raise Illegal("{player} has not joined {id}.", player=player.shown, id=duel.id)
    return lineups.unseat(ctx.league, duel, player.id)


def _to_join(ctx: CommandContext) -> Duel:
    if named := ctx.args.take_duel_id() or ctx.binding.duel:
        return _still_open(duel_by_id(ctx, named))
    records = ctx.league.records
    latest = records.listed(open_duels(ctx.league.id), limit=LATEST_LOOKED_AT, backwards=True)
    duels = [duel for duel in records.peek_all(Duel, (key for _, key in latest)) if duel.phase == "gathering"]
    duels = nearest_duels(ctx, [duel for duel in duels if not ctx.was_sent_before(duel.created_at)])
    if not duels:
        raise _nothing_open(
            ctx, "I see no open challenge. `challenge open` makes one, and `accept` answers one to you."
        )
    if len(duels) > 1:
        choices = (
            line("{join} for {maker}'s", join=CommandText(f"join {one.id}"), maker=one.challenger.shown)
            for one in duels
        )
        raise Ambiguous("Which challenge do you mean? Add its id: {choices}", choices=joined(choices, "; "))
    return duel_by_id(ctx, duels[0].id)


def _joined(ctx: CommandContext, verb: str) -> Duel:
    none = "You are in no open challenge. `decline` turns any other down, and `yield` gives up a duel that has begun."
    return _still_open(meant_duel(ctx, verb, lambda duel: duel.phase == "gathering", lambda: _nothing_open(ctx, none)))


def _nothing_open(ctx: CommandContext, refusal: str) -> Refusal:
    """Other bots have commands of these names too, so one that was only overheard gets no answer."""
    if ctx.request.overheard:
        raise NotForUs
    return NotFound(refusal)


def _still_open(duel: Duel) -> Duel:
    if duel.phase != "gathering":
        template = "Duel {id} is {phase}, and is not open for players to come and go. See `status {id}`."
        raise Illegal(template, id=duel.id, phase=duel.phase_text)
    return duel


def _add_seat(ctx: CommandContext, duel: Duel) -> None:
    league, player = ctx.league, ctx.player
    if len(duel.seats) >= (most := league.game_of(duel).max_fighters):
        raise Illegal("Duel {id} is full, with {most} fighters.", id=duel.id, most=most)
    check_room(player)
    seat = challenges.seat_for(league, player, duel.challenger.place, None)
    seat.has_joined = True
    duel.seats.append(seat)
    if has_block(league, duel):
        raise Illegal("Duel {id} has no place for you just now.", id=duel.id)
    player.duels.append(duel.id)
    choose_place(ctx, duel, seat)


def _side_with(duel: Duel, seat: int, ally: Player) -> None:
    if not (theirs := duel.seats_of(ally.id)):
        raise Illegal("{ally} is not in {id}, so you cannot join their side.", ally=ally.shown, id=duel.id)
    if theirs == [seat]:
        raise Illegal("That is you. Mention the player whose side you want to be on.")
    sides = duel.teams
    sides[seat] = sides[theirs[0]]
    lineups.set_sides(duel.seats, sides)


COMMANDS = {
    "join": Command(join, "[id] [with @player] [as=<fighter>]", "Come into an open challenge"),
    "leave": Command(leave, "[id]", "Step out of an open challenge"),
    "start": Command(start, "[id] [without @player]", "Start your open challenge"),
}
