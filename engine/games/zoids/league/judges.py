"""A judge opens a sanctioned battle, and sets its prize."""

from engine.commands.core.arguments import finish_question
from engine.commands.core.authority import audit, check_may_officiate, require_role
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import duel_by_id
from engine.commands.core.mentions import check_mentions
from engine.commands.mod.arguments import answer_elsewhere, check_phase
from engine.games.zoids.league.hangar import rules_for
from engine.games.zoids.league.records import GAME
from engine.league.duels import challenges
from engine.text.convert import convert
from engine.text.messages import Message, line
from engine.text.refusals import Illegal, Unreadable

JUDGE = "judge"
SANCTIONED = "sanctioned"


def open_battle(ctx: CommandContext) -> Message | None:
    require_role(ctx, JUDGE)
    league, duel_id = ctx.league, ctx.args.take_duel_id()
    typed = ctx.args.take_option("prize") or ctx.args.take_word()
    if duel_id is None or typed is None:
        raise Unreadable("Name the battle and its prize: `zoids open <id> prize=5000`. `duels` shows which ones wait.")
    finish_question(ctx)
    duel = duel_by_id(ctx, duel_id)
    check_may_officiate(ctx, duel, GAME, JUDGE)
    if duel.kind != SANCTIONED:
        raise Illegal("Only a sanctioned battle has a judge, and {id} is {kind}.", id=duel.id, kind=duel.kind)
    check_phase(duel, ("challenged", "awaiting approval"), "its prize cannot be set")
    prize, most = convert(typed, int, "prize"), rules_for(league).prizes.most
    if not 0 <= prize <= most:
        raise Illegal("A prize must be from 0 to {most} gold.", most=f"{most:,}")
    check_mentions(ctx)
    duel.stakes["prize"], duel.approved = prize, True
    action = line("opens battle {id} as its judge, for a prize of {prize} gold.", id=duel.id, prize=f"{prize:,}")
    opened = audit(ctx, action, duel=duel)
    if duel.phase == "challenged":
        challenges.ask(league, duel, "challenged", opened)
    else:
        challenges.advance(league, duel, opened)
    return answer_elsewhere(ctx, duel, opened)


COMMANDS = {"open": Command(open_battle, "<id> prize=<gold>", "As a judge, open a sanctioned battle")}
