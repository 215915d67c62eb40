"""What waits for a mod: duels of a kind that needs approval, fighters beyond the league's budget, and claims."""

from engine.commands.core.authority import audit, decree
from engine.commands.core.context import Call, Command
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
from engine.league.members.roster import fighter_named, remove_fighter
from engine.league.model.duels import Duel
from engine.league.model.hooks import customs_of
from engine.league.model.players import Fighter, Player, unapproved_fighters
from engine.spreadsheets.rows import Claim
from engine.text.messages import Button, Line, Message, Time, UserText, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound

WAITS = "awaiting approval"
QUEUE_PAGE = 6
_USAGE = "<duel id> | @player [fighter]"


def approve(call: Call) -> Message | None:
    if _is_about_a_duel(call):
        duel = _waiting_duel(call, "approve")
        call.finish()
        duel.approved = True
        told = audit(call, line("approved duel {id}.", id=duel.id), duel=duel)
        challenges.advance(call.scene, duel, told)
        return answer_elsewhere(call, duel, told)
    owner = named_player(call, f"approve {_USAGE}")
    if row := claims.take_claimed(call, owner):
        claims.approve(call, owner, row)
        return None
    fighter = _waiting_fighter(call, owner)
    call.finish()
    fighter.standing = "active"
    ready = line("{owner}: it can duel now, with `challenge @player {game}`.", owner=owner.mention, game=fighter.game)
    decree(call, line("approved {fighter}.", fighter=whose(owner, fighter)), [owner.id], ready)
    return None


def reject(call: Call) -> Message | None:
    if _is_about_a_duel(call):
        duel = _waiting_duel(call, "reject")
        action = line("rejected duel {id}, so it will not be fought.", id=duel.id)
        return rule_on(call, duel, "void", action, finish_with_reason(call))
    owner, reason = named_player(call, f"reject {_USAGE}"), take_reason(call)
    if row := claims.take_claimed(call, owner):
        claims.reject(call, owner, row, reason)
        return None
    fighter = _waiting_fighter(call, owner)
    call.finish()
    fighter.standing = "retired"
    remove_fighter(call.scene, fighter)
    again = line("{owner}: `create {game} <name>` makes another.", owner=owner.mention, game=fighter.game)
    decree(call, because(line("rejected {fighter}.", fighter=whose(owner, fighter)), reason), [owner.id], again)
    return None


def queue(call: Call) -> Message:
    number = call.said.take_page()
    call.finish()
    scene = call.scene
    duels, warning = oldest_open_duels(call)
    listed = scene.books.listed(unapproved_fighters(scene.id), limit=MOST_LISTED)
    waiting: list[Duel | Fighter | Claim] = [
        *(duel for duel in duels if duel.phase == WAITS),
        *(one for one in scene.books.peek_all(Fighter, (key for _, key in listed)) if one.standing == WAITS),
        *claims.waiting(call),
    ]
    if not waiting:
        return message(line("Nothing is waiting for a mod's approval."), *warning)
    shown, has_more = one_page(waiting, number, QUEUE_PAGE)
    entries = [_entry(call, one) for one in shown]
    more, turner = page_turner(call, "mod queue", number, has_more)
    return message(
        line("*Waiting for a mod:* {count}", count=len(waiting)),
        *(told for told, _ in entries),
        line("Answer with `mod approve {usage}`, or with `mod reject` in the same way.", usage=_USAGE),
        *warning,
        *more,
        buttons=[*(button for _, buttons in entries for button in buttons), *turner],
    )


def _entry(call: Call, waiting: Duel | Fighter | Claim) -> tuple[Line, list[Button]]:
    if isinstance(waiting, Claim):
        return claims.queue_entry(call, waiting)
    return _duel_entry(waiting) if isinstance(waiting, Duel) else _fighter_entry(call, waiting)


def _duel_entry(duel: Duel) -> tuple[Line, list[Button]]:
    told = line("{title} · lapses at {at}", title=title(duel), at=Time(duel.deadline))
    return told, [duel.button(f"{verb.capitalize()} {duel.id}", f"mod {verb}") for verb in ("approve", "reject")]


def _fighter_entry(call: Call, fighter: Fighter) -> tuple[Line, list[Button]]:
    customs = customs_of(call.scene, fighter.game)
    is_hidden = customs.is_private(fighter) and not call.request.private
    why = line("Its numbers are private: send this to me privately.") if is_hidden else customs.over_budget(fighter)
    named = whose(call.scene.player(fighter.owner), fighter)
    return line("{whose} · {why}", whose=named, why=why or "It is within today's budget."), [
        call.button(f"{verb.capitalize()} {fighter.name}", f"mod {verb} {fighter.id} player={fighter.owner}")
        for verb in ("approve", "reject")
    ]


def _is_about_a_duel(call: Call) -> bool:
    return call.said.duel_id() is not None and not call.said.people


def _waiting_duel(call: Call, verb: str) -> Duel:
    duel = named_duel(call, f"{verb} {_USAGE}")
    check_phase(duel, [WAITS], f"there is nothing to {verb}")
    return duel


def _waiting_fighter(call: Call, owner: Player) -> Fighter:
    kept = call.scene.fighters_of(owner)
    name = call.said.take(name for fighter in kept for name in (fighter.name, fighter.id))
    game = call.take_game()
    name = name or ("" if call.request.wordy else call.said.take_text())
    if name:
        fighter = fighter_named(call.scene, owner, name, game)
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
    "approve": Command(approve, _USAGE, "Let a duel start or a fighter duel, or grant a claim"),
    "reject": Command(reject, f'{_USAGE} ["reason"]', "Turn a waiting duel, fighter or claim down"),
}
