"""What a human referee can do: award style points, and overrule a duel."""

from typing import cast

from engine.commands.core.arguments import finish, take_player
from engine.commands.core.authority import audit, check_may_officiate, require_role
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import duel_by_id, nearest_duels
from engine.commands.mod import reversals, rulings
from engine.commands.mod.arguments import answer_elsewhere, check_phase
from engine.games.angels.league.certificates import GAME
from engine.games.angels.rules import AngelsRules
from engine.games.angels.state import ATTACKS, Layer
from engine.league.duels.prompts import prompted
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Award, Duel
from engine.league.model.players import Player
from engine.league.moderation.amendments import amend_last_step
from engine.text.convert import convert
from engine.text.messages import Message, joined, line
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import counted, find, squash

REFEREE = "referee"

_STYLE = "@player <points> [id]"
_OVERRULE = '<id> @winner | draw | void ["reason"]'


def award_style(ctx: CommandContext) -> Message | None:
    require_role(ctx, REFEREE)
    league, args, player = ctx.league, ctx.args, take_player(ctx)
    duel_id = args.take_duel_id() or ctx.binding.duel
    typed = args.take_option("points") or args.take_word()
    if player is None or typed is None:
        raise Unreadable("Name the Deus and the points: `angels style {usage}`.", usage=_STYLE)
    args.take(["points", "point"])
    args.take(["to", "for"])
    finish(ctx)
    duel = duel_by_id(ctx, duel_id) if duel_id else _running_duel(ctx, player)
    ctx.binding.duel = duel.id
    check_may_officiate(ctx, duel, GAME, REFEREE)
    check_phase(duel, ["running"], "there is no attack to give style to")
    points, most = convert(typed.rstrip(".,!"), int, "points"), cast("AngelsRules", league.rules_of(duel)).most_style
    if not 0 <= points <= most:
        raise Illegal("Style must be from 0 to {most} points.", most=most)
    seat, which = _put_on_attack(league, duel, player, points)
    template = "gives {points} to {angel}'s {which} in duel {id}."
    angel = league.pairing(duel).who(seat)
    action = line(template, points=counted(points, "style point"), angel=angel, which=which, id=duel.id)
    told = audit(ctx, action, duel=duel)
    league.post(duel, prompted(league, duel, told, notify=False))
    return answer_elsewhere(ctx, duel, told)


def overrule(ctx: CommandContext) -> Message | None:
    require_role(ctx, REFEREE)
    args, duel_id = ctx.args, ctx.args.duel_id()
    has_verdict = args.people or args.options or any(find(word, ("draw", "void")) for word in args.words)
    if duel_id is None or not has_verdict:
        raise Unreadable("Give the duel's id and its ending: `angels overrule {usage}`.", usage=_OVERRULE)
    duel = duel_by_id(ctx, duel_id)
    check_may_officiate(ctx, duel, GAME, REFEREE)
    if duel.ending:
        return reversals.reverse_result(ctx, "angels overrule")
    return rulings.void(ctx) if _takes_void(ctx) else rulings.end(ctx)


def _takes_void(ctx: CommandContext) -> bool:
    """Only as the verdict: the same word can stand in the reason for another."""
    args = ctx.args
    verdict = next((word for word in args.words if squash(word) != args.duel_id()), "")
    return not args.people and squash(verdict) == "void" and args.take_anywhere(["void"]) is not None


def _put_on_attack(league: LeagueContext, duel: Duel, player: Player, points: int) -> tuple[int, str]:
    """A second award for the same attack replaces the first, so 0 takes one back. Returns whose attack, and which."""
    layer, seats = cast("Layer", league.live(duel).state), duel.seats_of(player.id)
    if not seats:
        raise NotFound("{player} is not in duel {id}.", player=player.shown, id=duel.id)
    seat = layer.attacker if layer.attacker in seats else seats[0]  # a Deus can have both seats
    if layer.declared is not None and layer.attacker == seat:
        amend_last_step(league, duel, {"style": points or None})
        return seat, "waiting attack"
    duel.seats[seat].award = Award(ATTACKS, {"style": points}) if points else None
    return seat, "next attack"


def _running_duel(ctx: CommandContext, player: Player) -> Duel:
    running = [duel for duel in ctx.league.duels(player.duels) if duel.game == GAME and duel.is_running]
    duels = nearest_duels(ctx, running)
    if not duels:
        raise NotFound("{player} is in no running duel of Angels.", player=player.shown)
    if len(duels) > 1:
        ids = joined((duel.id for duel in duels), last=" or ")
        raise Ambiguous("{player} is in several duels. Add the id: {ids}.", player=player.shown, ids=ids)
    return duels[0]


COMMANDS = {
    "style": Command(award_style, _STYLE, "As a referee, give style points to an attack"),
    "overrule": Command(overrule, _OVERRULE, "As a referee, end a duel or change its result"),
}
