"""Keeping someone's challenges away, and telling the mods."""

from engine.commands.core.arguments import finish, take_person
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import who_is
from engine.commands.core.prose import with_preamble
from engine.league.duels import endings, removals
from engine.league.duels.challenge_limits import block_keys, has_block, is_unwanted
from engine.league.members.membership import enrol, player_today
from engine.league.model.duels import TOURNAMENT
from engine.league.model.players import Player, player_key
from engine.league.moderation.reports import file_report
from engine.text.messages import Message, joined, line, message
from engine.text.people import Person
from engine.text.refusals import Illegal, NotFound, Refusal, Unreadable
from engine.text.words import counted

MOST_BLOCKED = 200
MOST_SHOWN = 30


def block(ctx: CommandContext) -> Message:
    player, other = ctx.player, _other(ctx)
    if other is None:
        return _blocked_so_far(ctx)
    if other.id not in player.blocked:
        if len(player.blocked) >= MOST_BLOCKED:
            raise Illegal("You can block {most} players at most. `unblock` one first.", most=MOST_BLOCKED)
        player.blocked.append(other.id)
    _drop_challenges(ctx, other)
    return ctx.answer_privately(
        message(
            line(
                "{name} can no longer challenge you, except for a throne, and I will not tell them why.",
                name=other.shown,
            ),
            line("A duel that has begun goes on. `unblock @player` undoes this, and `report` reaches the mods."),
        )
    )


def unblock(ctx: CommandContext) -> Message:
    player, other = ctx.player, _other(ctx)
    if other is None:
        return _blocked_so_far(ctx)
    kept = [blocked for blocked in player.blocked if blocked not in block_keys(other)]
    told = "You had not blocked {name}." if kept == player.blocked else "{name} can challenge you again."
    player.blocked = kept
    return ctx.answer_privately(message(line(told, name=other.shown)))


def report(ctx: CommandContext) -> Message:
    text = with_preamble(ctx, ctx.args.take_prose().lstrip(":, "))
    if not text:
        raise Unreadable("Say what happened: `report <what happened>`. Only the mods read it.")
    reached = file_report(ctx.league, ctx.player, text, ctx.request.place)
    told = (
        line("Thank you. I am sending your report to {mods}, privately.", mods=counted(reached, "mod"))
        if reached
        else line("Thank you. I know of no mod here yet, so I am keeping your report for the first who asks.")
    )
    seen = line("Others can read what you typed here, so you may want to delete it. You can report in private too.")
    return message(told) if ctx.request.private else message(told, seen)


def _other(ctx: CommandContext) -> Player | None:
    """Whoever is meant. A refusal may be read by everyone, so none repeats anything that was typed."""
    try:
        mentioned = take_person(ctx) or ctx.request.replying_to
        finish(ctx)
    except Refusal:
        raise Unreadable("Mention one player, and nothing more: type @ and pick them from the list.") from None
    if mentioned is None:
        return None
    other = who_is(ctx, mentioned)
    if isinstance(other, Person):
        other = None if other.is_bot else enrol(ctx.league, other, None)
    if other is None:
        raise NotFound("I know of no such player in this league, so nothing has changed.")
    if other is ctx.sender:
        raise Illegal("That is you. Mention someone else.")
    return other


def _drop_challenges(ctx: CommandContext, other: Player) -> None:
    """They lapse, as they would have if left unanswered. An open one goes on, without one of the two."""
    league = ctx.league
    for duel in league.duels(ctx.player.duels):
        is_challenge = not duel.is_running and duel.kind != TOURNAMENT
        own = (seat for seat in duel.challenged if seat.player == ctx.player.id)
        if duel.phase == "gathering":
            if other.id in duel.players:
                removals.remove(league, duel, other.id if duel.challenger.player == ctx.player.id else ctx.player.id)
        elif is_challenge and (has_block(league, duel) or any(is_unwanted(league, duel, seat) for seat in own)):
            endings.lapse(league, duel)


def _blocked_so_far(ctx: CommandContext) -> Message:
    league, blocked = ctx.league, ctx.player.blocked
    latest = league.records.peek_all(Player, (player_key(league.id, other) for other in blocked[-MOST_SHOWN:]))
    earlier = [f"{len(blocked) - MOST_SHOWN} others"] if len(blocked) > MOST_SHOWN else []
    names = (
        joined([*(player_today(league, other.id).shown for other in latest), *earlier], last=" and ")
        if blocked
        else "nobody"
    )
    how = line("`block @player` stops a player's challenges, and `unblock @player` allows them again.")
    return ctx.answer_privately(message(line("You have blocked {names}.", names=names), how))


COMMANDS = {
    "block": Command(block, "@player", "Stop a player's challenges. Send it privately"),
    "unblock": Command(unblock, "@player", "Allow their challenges again"),
    "report": Command(report, "<what happened>", "Tell the mods, in confidence"),
}
