"""Reversing a result, in two steps: a preview that changes nothing, and its confirmation."""

import msgspec

from engine.commands.core.arguments import finish
from engine.commands.core.authority import audit, signed
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import answer_elsewhere, because, finish_with_reason, named_duel
from engine.commands.mod.rulings import ending_of, take_verdict, verdict_text
from engine.league.duels.outcomes import outcome
from engine.league.duels.prompts import title
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.league.moderation.previews import Preview
from engine.league.moderation.reversals import check_reversible, reverse
from engine.league.results.settlements import Settlement
from engine.league.tournaments import corrections
from engine.storage.records import short_hash
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import squash

_USAGE = '<id> @winner | draw | void "reason"'


def reverse_result(ctx: CommandContext, command: str = "mod reverse") -> Message | None:
    """`command` is what confirms it, for a game's official who is no mod."""
    duel = named_duel(ctx, "`stats @player` lists their latest duels.")
    check_reversible(ctx.league, duel)
    code = ctx.args.take_option("confirm")
    return _preview(ctx, duel, command) if code is None else _confirm(ctx, duel, squash(code), command)


def _preview(ctx: CommandContext, duel: Duel, command: str) -> Message:
    league = ctx.league
    verdict, reason = take_verdict(ctx, duel), finish_with_reason(ctx)
    if verdict in duel.winners or (verdict == "draw" and not duel.losers):
        raise Illegal("That is the result already. {outcome}", outcome=outcome(league, duel))
    if not reason:
        raise Unreadable("A reversal needs a reason, in quotes: `{usage}`.", usage=_usage(command))
    preview = Preview(
        league=league.id,
        duel=duel.id,
        mod=ctx.sender_id,
        at=league.now,
        verdict=verdict,
        reason=reason,
        basis=_basis(league, duel),
    )
    league.records.get(Preview, preview.key)
    league.records.add(preview)
    return message(
        line("*Preview: nothing has changed yet.* {title}", title=title(league, duel)),
        line("Now: {outcome}", outcome=outcome(league, duel)),
        line("Once reversed, {verdict}.", verdict=verdict_text(duel, verdict)),
        *_rehearse(league, duel, _ending(ctx, duel, preview)),
        line("To go ahead, send `{go}` within an hour.", go=f"{command} {duel.id} confirm={preview.code}"),
        buttons=[duel.button("Yes, reverse it", f"{command} confirm={preview.code}")],
    )


def _confirm(ctx: CommandContext, duel: Duel, code: str, command: str) -> Message | None:
    league, args = ctx.league, ctx.args
    if args.people or args.quotes:
        raise Unreadable("A reversal is previewed first. Send that without confirm=, and then confirm what it shows.")
    finish(ctx)
    preview = league.records.get(Preview, Preview.key_of(league=league.id, duel=duel.id, mod=ctx.sender_id))
    if preview is None or preview.expires() <= league.now or code not in (preview.code, "yes"):
        raise Illegal(
            "That is not your latest preview from the past hour. Start with `{usage}`.", usage=_usage(command)
        )
    if preview.basis != _basis(league, duel):
        raise Illegal("The result has changed since your preview. Preview it again: `{usage}`.", usage=_usage(command))
    league.records.remove(preview.key)
    ending = _ending(ctx, duel, preview)
    action = line("reversed duel {id}: {verdict}.", id=duel.id, verdict=verdict_text(duel, preview.verdict))
    audit(ctx, because(action, preview.reason), duel=duel)
    told = signed(ctx.sender, action)
    consequences = _reverse(league, duel, ending)
    league.post(duel, message(told, Line((UserText(ending.ruling),)), *consequences))
    return answer_elsewhere(ctx, duel, told)


def _rehearse(league: LeagueContext, duel: Duel, ending: Ending) -> list[Line]:
    """The reversal itself, in a transaction that is never committed."""
    trial = LeagueContext.uncommitted(league.transaction.world, league.settings)
    return _reverse(trial, trial.records.need(Duel, duel.key), ending)


def _reverse(league: LeagueContext, duel: Duel, ending: Ending) -> list[Line]:
    place = next((seat.place for seat in duel.seats if league.settings.includes(seat.place)), None)
    return [*reverse(league, duel, ending, place), *corrections.correct(league, duel)]


def _ending(ctx: CommandContext, duel: Duel, preview: Preview) -> Ending:
    """The duel keeps its place in history."""
    return ending_of(ctx, duel, preview.verdict, preview.reason, duel.require_ending().at, "reversal")


def _basis(league: LeagueContext, duel: Duel) -> str:
    settlement = league.records.get(Settlement, Settlement.key_of(league=league.id, duel=duel.id))
    return short_hash(msgspec.json.encode([duel.ending, settlement]).decode())


def _usage(command: str) -> str:
    return f"{command} {_USAGE}"


COMMANDS = {
    "reverse": Command(reverse_result, _USAGE, "Change a result, after a preview"),
}
