"""What waits for a mod: duels of a kind that needs approval, new fighters, and claims."""

from engine.commands.core.arguments import finish, finish_question, take_game
from engine.commands.core.authority import announce_action, audit
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import one_page, page_turner
from engine.commands.mod import claims
from engine.commands.mod.arguments import (
    MOST_LISTED,
    answer_elsewhere,
    because,
    check_phase,
    finish_with_reason,
    named_duel,
    named_player,
    oldest_open_duels,
    take_reason,
    whose,
)
from engine.commands.mod.rulings import rule_on
from engine.league.duels import challenges
from engine.league.duels.prompts import title
from engine.league.members.hooks import FighterHooks
from engine.league.members.roster import fighter_named, remove_fighter
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter, Player, unapproved_fighters
from engine.spreadsheets.rows import Claim
from engine.text.messages import Button, Line, Message, Time, UserText, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound

WAITS = "awaiting approval"
QUEUE_PAGE = 6
_USAGE = "<duel id> | @player [fighter]"


def approve(ctx: CommandContext) -> Message | None:
    if not (ctx.args.people or "player" in ctx.args.options) and ctx.args.take(["all"]):
        return claims.approve_all(ctx)
    if _is_about_a_duel(ctx):
        duel = _waiting_duel(ctx, "approve")
        finish(ctx)
        duel.approved = True
        told = audit(ctx, line("approved duel {id}.", id=duel.id), duel=duel)
        challenges.advance(ctx.league, duel, told)
        return answer_elsewhere(ctx, duel, told)
    owner = named_player(ctx)
    if row := claims.take_claimed(ctx, owner):
        claims.approve(ctx, owner, row)
        return None
    fighter = _waiting_fighter(ctx, owner)
    finish(ctx)
    fighter.standing = "active"
    ready = line("{owner}: it can duel now, with `challenge @player {game}`.", owner=owner.mention, game=fighter.game)
    announce_action(ctx, line("approved {fighter}.", fighter=whose(ctx.league, owner, fighter)), [owner.id], ready)
    return None


def reject(ctx: CommandContext) -> Message | None:
    if _is_about_a_duel(ctx):
        duel = _waiting_duel(ctx, "reject")
        action = line("rejected duel {id}, so it will not be fought.", id=duel.id)
        return rule_on(ctx, duel, "void", action, finish_with_reason(ctx))
    owner, reason = named_player(ctx), take_reason(ctx)
    if row := claims.take_claimed(ctx, owner):
        claims.reject(ctx, owner, row, reason)
        return None
    fighter = _waiting_fighter(ctx, owner)
    finish(ctx)
    fighter.standing = "retired"
    remove_fighter(ctx.league, fighter)
    again = line("{owner}: `create {game} <name>` makes another.", owner=owner.mention, game=fighter.game)
    announce_action(
        ctx, because(line("rejected {fighter}.", fighter=whose(ctx.league, owner, fighter)), reason), [owner.id], again
    )
    return None


def queue(ctx: CommandContext) -> Message:
    number = ctx.args.take_page()
    finish_question(ctx)
    league = ctx.league
    duels, warning = oldest_open_duels(ctx)
    listed = league.records.listed(unapproved_fighters(league.id), limit=MOST_LISTED)
    waiting: list[Duel | Fighter | Claim] = [
        *(duel for duel in duels if duel.phase == WAITS),
        *(one for one in league.records.peek_all(Fighter, (key for _, key in listed)) if one.standing == WAITS),
        *claims.waiting(ctx),
    ]
    if not waiting:
        return message(line("Nothing is waiting for a mod's approval."), *warning)
    shown, has_more = one_page(waiting, number, QUEUE_PAGE)
    entries = [_entry(ctx, one) for one in shown]
    more, turner = page_turner(ctx, "mod queue", number, has_more)
    return message(
        line("*Waiting for a mod:* {count}", count=len(waiting)),
        *(told for told, _ in entries),
        line("Answer with `mod approve {usage}`, or with `mod reject` in the same way.", usage=_USAGE),
        *warning,
        *more,
        buttons=[*(button for _, buttons in entries for button in buttons), *turner],
    )


def _entry(ctx: CommandContext, waiting: Duel | Fighter | Claim) -> tuple[Line, list[Button]]:
    if isinstance(waiting, Claim):
        return claims.queue_entry(ctx, waiting)
    return _duel_entry(ctx, waiting) if isinstance(waiting, Duel) else _fighter_entry(ctx, waiting)


def _duel_entry(ctx: CommandContext, duel: Duel) -> tuple[Line, list[Button]]:
    told = line("{title} · lapses at {at}", title=title(ctx.league, duel), at=Time(duel.deadline))
    return told, [duel.button(f"{verb.capitalize()} {duel.id}", f"mod {verb}") for verb in ("approve", "reject")]


def _fighter_entry(ctx: CommandContext, fighter: Fighter) -> tuple[Line, list[Button]]:
    hooks = FighterHooks.of(ctx.league, fighter.game)
    is_hidden = hooks.is_private(fighter) and not ctx.request.private
    why = line("Its numbers are private: send this to me privately.") if is_hidden else hooks.over_budget(fighter)
    named = whose(ctx.league, ctx.league.player(fighter.owner), fighter)
    why = why or line("It is within the budget, and `sheet @player <name>` shows it.")
    return line("{whose} · {why}", whose=named, why=why), [
        ctx.button(f"{verb.capitalize()} {fighter.name}", f"mod {verb} {fighter.id} player={fighter.owner}")
        for verb in ("approve", "reject")
    ]


def _is_about_a_duel(ctx: CommandContext) -> bool:
    return ctx.args.duel_id() is not None and not ctx.args.people


def _waiting_duel(ctx: CommandContext, verb: str) -> Duel:
    duel = named_duel(ctx)
    check_phase(duel, [WAITS], f"there is nothing to {verb}")
    return duel


def _waiting_fighter(ctx: CommandContext, owner: Player) -> Fighter:
    kept = ctx.league.fighters_of(owner)
    name = ctx.args.take(name for fighter in kept for name in (fighter.name, fighter.id))
    game = take_game(ctx)
    name = name or ("" if ctx.request.wordy else ctx.args.take_text())
    if name:
        fighter = fighter_named(ctx.league, owner, name, game)
        if fighter.standing != WAITS:
            raise Illegal("{name} is not waiting for approval. `mod queue` shows what is.", name=fighter.shown)
        return fighter
    waiting = [fighter for fighter in kept if fighter.standing == WAITS and game in (None, fighter.game)]
    if not waiting:
        raise NotFound("No fighter of {owner}'s is waiting for approval. See `mod queue`.", owner=owner.shown)
    if len(waiting) > 1:
        names = UserText(", ".join(fighter.name for fighter in waiting))
        raise Ambiguous("{owner} has several waiting. Add the name of one: {names}.", owner=owner.shown, names=names)
    return waiting[0]


COMMANDS = {
    "queue": Command(queue, "[page]", "List the duels, fighters and claims that wait for approval"),
    "approve": Command(approve, f"{_USAGE} | all", "Let a duel start or a fighter duel, or grant a claim"),
    "reject": Command(reject, f'{_USAGE} ["reason"]', "Turn a waiting duel, fighter or claim down"),
}
