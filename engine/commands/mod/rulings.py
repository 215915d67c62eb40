"""Ending a duel by a ruling: for one side, as a draw, or with no result."""

from msgspec.structs import replace

from engine.commands.core.arguments import take_person
from engine.commands.core.authority import audit, is_mod, is_own_duel, signed
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import (
    answer_elsewhere,
    because,
    check_phase,
    finish_with_reason,
    named_duel,
    named_player,
)
from engine.league.duels import endings, outcomes
from engine.league.model.duels import Duel, Ending
from engine.league.moderation.previews import Verdict
from engine.text.messages import Line, Message, UserText, line
from engine.text.refusals import Ambiguous, Illegal, Unreadable
from engine.text.words import echo, find


def end(ctx: CommandContext) -> Message | None:
    duel = named_duel(ctx)
    _check_open(ctx, duel)
    check_phase(duel, ["running"], "nobody can win it yet, though it can be voided")
    verdict = take_verdict(ctx, duel)
    action = line("ended duel {id}: {verdict}.", id=duel.id, verdict=verdict_text(duel, verdict))
    return rule_on(ctx, duel, verdict, action, finish_with_reason(ctx))


def void(ctx: CommandContext) -> Message | None:
    duel = named_duel(ctx)
    _check_open(ctx, duel)
    action = line("ended duel {id}: {verdict}.", id=duel.id, verdict=verdict_text(duel, "void"))
    return rule_on(ctx, duel, "void", action, finish_with_reason(ctx))


def rule_on(ctx: CommandContext, duel: Duel, verdict: Verdict, action: Line, reason: str) -> Message | None:
    audit(ctx, because(action, reason), duel=duel)
    told = signed(ctx.sender, action)
    endings.end(ctx.league, duel, ending_of(ctx, duel, verdict, reason, ctx.league.now), told)
    return answer_elsewhere(ctx, duel, told)


def ending_of(ctx: CommandContext, duel: Duel, verdict: Verdict, reason: str, at: int, what: str = "ruling") -> Ending:
    """It stays on the duel's record, so it says there too whether the mod was one of the players."""
    whose = f"A {'mod' if is_mod(ctx) else 'human referee'}'s {what}"
    if is_own_duel(ctx, duel):
        whose += " on their own duel"
    ruling = f"{whose}: “{reason}”" if reason else f"{whose}."
    ending = Ending(
        "void" if verdict == "void" else "ruling", at, verdict if isinstance(verdict, int) else None, ruling
    )
    return _placed(ctx, duel, ending) if duel.is_group and verdict != "void" else ending


def _placed(ctx: CommandContext, duel: Duel, ending: Ending) -> Ending:
    """The winning side comes first, and the others stay as they were placed, or as they stand or have gone out."""
    live = ctx.league.live(duel)
    if duel.ending:
        ranks = duel.places if ending.winner is not None else [1] * len(duel.seats)
    else:
        ranks = list(live.game.places_so_far(live.state))
    sides = dict(zip(duel.teams, ranks, strict=True))
    sides |= {} if ending.winner is None else {duel.teams[ending.winner]: 0}
    places = tuple(1 + sum(rank < sides[team] for rank in sides.values()) for team in duel.teams)
    return replace(ending, places=places, forfeited=live.forfeited)


def take_verdict(ctx: CommandContext, duel: Duel) -> Verdict:
    """A mention, `winner=` with a player's or fighter's name, `draw` or `void`."""
    args = ctx.args
    if args.people:
        args.take(["for", "to", "winner", "wins"])
        winner = named_player(ctx)
        return _only_seat(duel, duel.seats_of(winner.id), winner.name)
    if name := args.take_option("winner"):
        names = [(seat.name, str(seat.sheet.get("name", ""))) for seat in duel.seats]
        return _only_seat(duel, [seat for seat in duel.seat_numbers if find(name, names[seat])], name)
    word = args.take(["draw", "void"])
    if word is None:
        take_person(ctx)
        raise Unreadable("Say how it ends: `{usage}`.", usage=ctx.usage)
    if word == "draw" and duel.needs_winner:
        raise Illegal("Duel {id} needs a winner, so it cannot be a draw. Mention the winner.", id=duel.id)
    return "draw" if word == "draw" else "void"


def verdict_text(duel: Duel, verdict: Verdict) -> Line:
    if verdict == "void":
        return line("it is void, and counts for nothing")
    if verdict == "draw":
        return line("it is a draw")
    if len(side := duel.side_of(verdict)) > 1:
        return line("{winners} win", winners=duel.named(side))
    seat = duel.seats[verdict]
    fighter = line(" with {name}", name=UserText(seat.sheet["name"])) if seat.sheet else ""
    return line("{winner} wins{fighter}", winner=seat.shown, fighter=fighter)


def _only_seat(duel: Duel, seats: list[int], name: str) -> int:
    if not seats:
        template = "{name} is not in duel {id}, which is between {players}."
        raise Illegal(template, name=echo(name), id=duel.id, players=duel.named(duel.seat_numbers))
    if len(seats) > 1:
        raise Ambiguous("{name} is on both sides. Name the fighter with winner=<name>.", name=echo(name))
    return seats[0]


def _check_open(ctx: CommandContext, duel: Duel) -> None:
    if duel.ending:
        raise Illegal(
            "Duel {id} is already over. {outcome} `mod reverse {id}` changes a result.",
            id=duel.id,
            outcome=outcomes.outcome(ctx.league, duel),
        )


COMMANDS = {
    "end": Command(end, '<id> @winner | draw ["reason"]', "End a running duel, with its stakes applied"),
    "void": Command(void, '<id> ["reason"]', "Call a duel off, with no result and any fee returned"),
}
