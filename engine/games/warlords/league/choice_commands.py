"""The players' commands after a result: a fate, the spoils, a recruit's answer, and freeing a captive."""

from collections.abc import Sequence

from engine.commands.core.arguments import finish, finish_question, take_player
from engine.commands.core.authority import audit, is_mod
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import check_mentions
from engine.commands.core.prose import ask_unless_clear
from engine.games.warlords import GAME
from engine.games.warlords.league import fates, spoils
from engine.games.warlords.league.careers import career_of
from engine.games.warlords.league.choices import C, Choice, choices_of
from engine.games.warlords.league.fates import AWAITING, CAPTIVE, Fate
from engine.games.warlords.league.spoils import Spoils
from engine.games.warlords.stakes import BATTLE, FATES, IMPERIAL_SEAL
from engine.league.members.roster import fighter_named
from engine.league.model.players import Fighter
from engine.league.results.settlements import recording
from engine.text.messages import Message, joined, line, message
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Unreadable
from engine.text.words import choose, find, squash, take

_EVERYTHING, _NOTHING = ("all", "everything"), ("nothing", "none")

_GONE = "It may be another player's, or have been made or lapsed already."
_NO_FATE = (
    f"No fate waits for your choice. {_GONE} After sparring or a quest the loser is released at once, "
    "and `warlords free @player` frees a captive."
)
_NO_ITEMS = f"No items wait for your choice. {_GONE}"
_NO_INVITATION = (
    "No invitation to change sides waits for your answer. To answer a surrender, send plain `spare` or `refuse`."
)


def choose_fate(ctx: CommandContext) -> Message | None:
    league, duel_id = ctx.league, _duel_id(ctx)
    choice, confirm = ctx.args.take_anywhere(FATES[BATTLE]), ctx.args.take_option("confirm")
    losers = [(fate, _loser(ctx, fate)) for fate in _open_choices(ctx, Fate, duel_id)]
    name = ctx.args.take(loser.name for _, loser in losers)
    finish(ctx, *FATES[BATTLE])
    waiting = [
        fate for fate, loser in losers if name in (None, loser.name) and fates.is_held(loser, AWAITING, fate.duel)
    ]
    fate = _only(ctx, waiting, f"fate {choice or ''}", _NO_FATE)
    duel = league.duel(fate.duel)
    if choice is None:
        return fates.prompt(league, duel, fate)
    if choice not in (offered := fates.on_offer(league, duel, fate)):
        template = "You cannot {choice} {loser}: {why}. You can send {others}."
        why = _why_not(duel.kind, fate, choice)
        others = joined((line("`warlords fate {it}`", it=other) for other in offered), last=" or ")
        raise Illegal(template, choice=choice, loser=fates.loser_name(league, duel), why=why, others=others)
    if confirm == "ask":
        template = "Execute {loser}? That officer is gone for good. To confirm, send `warlords fate execute {id}`."
        question = line(template, loser=fates.loser_name(league, duel), id=duel.id)
        return message(question, buttons=[duel.button("Yes, execute", "warlords fate execute")])
    if choice == "execute" and confirm is None:
        ask_unless_clear(
            ctx, line("Execute {loser}?", loser=fates.loser_name(league, duel)), f"warlords fate execute {duel.id}"
        )
    ctx.charge.awaited = "move"
    fates.decide(league, duel, fate, choice)
    return None


def take_spoils(ctx: CommandContext) -> Message | None:
    league = ctx.league
    waiting = _open_choices(ctx, Spoils, _duel_id(ctx))
    offer = _only(ctx, waiting, "take <item>", _NO_ITEMS)
    number, words = ctx.args.take_option("number"), [*ctx.args.take_words(), *ctx.args.quotes]
    finish(ctx)
    named = " ".join(words[:1] if ctx.request.wordy else words)
    is_item = take(words, offer.left.values())[0]
    if number is not None:
        if number not in map(str, offer.left):
            raise Illegal("That item is not on offer any more. `warlords take {id}` shows what is.", id=offer.duel)
        spoils.take(league, offer, [int(number)])
    elif not words:
        return spoils.prompt(league.duel(offer.duel), offer)
    elif not is_item and find(named, _NOTHING):
        spoils.leave(league, offer)
    elif not is_item and find(named, _EVERYTHING):
        spoils.take(league, offer, list(offer.left))
    else:
        spoils.take(league, offer, _numbers(offer, words, is_padded=ctx.request.wordy))
    ctx.charge.awaited = "move"
    return None


def join(ctx: CommandContext) -> None:
    fate = _invitation(ctx, "join")
    fates.join(ctx.league, ctx.league.duel(fate.duel), fate)


def refuse(ctx: CommandContext) -> None:
    fate = _invitation(ctx, "refuse")
    fates.refuse(ctx.league, ctx.league.duel(fate.duel), fate)


def free(ctx: CommandContext) -> None:
    league, captive = ctx.league, _captive(ctx)
    career = career_of(captive)
    duel = league.duel(career.beaten_in)
    action = line("frees {captive}.", captive=captive.shown)
    if ctx.sender and ctx.sender.id == career.beaten_by:
        told = joined([ctx.sender.shown, action], " ")
    elif is_mod(ctx):
        told = audit(ctx, action, duel.players)
    else:
        template = "Only {captor}, who holds {captive}, or a mod can do that."
        raise Forbidden(template, captor=duel.named(duel.winners), captive=captive.shown)
    with recording(league, duel):
        lock_out = fates.set_free(league, duel, league.now)
    league.announce(message(told, lock_out), ctx.request.postable_place or duel.challenger.place)


def _duel_id(ctx: CommandContext) -> str:
    """After a lost race it is the same duel, even if its choice has been made meanwhile."""
    return ctx.args.take_duel_id() or ctx.binding.duel or ""


def _open_choices(ctx: CommandContext, kind: type[C], duel_id: str) -> list[C]:
    """The sender's, over the mentioned player if there is one."""
    choices, player = choices_of(ctx.league, kind, ctx.player.id, duel_id), take_player(ctx)
    return [choice for choice in choices if player is None or _loser(ctx, choice).owner == player.id]


def _loser(ctx: CommandContext, choice: Choice) -> Fighter:
    return fates.loser_of(ctx.league, ctx.league.duel(choice.duel))


def _only(ctx: CommandContext, waiting: list[C], verb: str, none: str) -> C:
    if not waiting:
        raise NotFound(none)
    if len(waiting) > 1:
        each = (
            line("`warlords {verb} {id}` for {loser}", verb=verb.strip(), id=one.duel, loser=_loser(ctx, one).shown)
            for one in waiting
        )
        raise Ambiguous("Which duel do you mean? Add its id: {choices}", choices=joined(each, "; "))
    ctx.binding.duel = waiting[0].duel
    return waiting[0]


def _why_not(kind: str, fate: Fate, choice: str) -> str:
    if choice not in FATES[kind]:
        return f"that is offered only after {'a' if choice == 'recruit' else 'a feud or a'} battle duel"
    if fate.offer == "made":
        return "your invitation waits for an answer"
    if fate.offer == "refused" and choice != "capture":
        return "a refusal to join leaves only release or capture"
    return "the battle is over" if choice == "recruit" else "their side won the battle"


def _numbers(offer: Spoils, words: Sequence[str], *, is_padded: bool) -> list[int]:
    """The items that the words name, one after another. Where people must pad their posts, the rest is padding."""
    left = offer.left
    numbers: list[int] = []
    while words:
        item, rest = take(words, left.values())
        if item is None and find(words[0], ("and", "the")):
            words = words[1:]
            continue
        if item is None and any(spoils.is_seal(" ".join(words[:count])) for count in range(1, 3)):
            raise Illegal("The {seal} is never taken as spoils.", seal=IMPERIAL_SEAL)
        if item is None and numbers and is_padded:
            break
        if item is None:
            item, rest = choose(" ".join(words), left.values(), "item on offer called"), []
        numbers.append(next(number for number in left if squash(left[number]) == squash(item)))
        del left[numbers[-1]]
        words = rest
    if not numbers:
        raise Unreadable("Name an item. `warlords take {id}` lists them.", id=offer.duel)
    return numbers


def _invitation(ctx: CommandContext, verb: str) -> Fate:
    league, duel_id = ctx.league, _duel_id(ctx)
    held = [career_of(one) for one in league.fighters_of(ctx.player, GAME.name) if AWAITING in one.conditions]
    invitations = [
        fate
        for career in held
        if duel_id in ("", career.beaten_in)
        for fate in choices_of(league, Fate, career.beaten_by, career.beaten_in)
        if fate.offer == "made"
    ]
    finish_question(ctx)
    invitation = _only(ctx, invitations, verb, _NO_INVITATION)
    check_mentions(ctx)
    ctx.charge.awaited = "move"
    return invitation


def _captive(ctx: CommandContext) -> Fighter:
    player = take_player(ctx)
    if player is None:
        raise Unreadable("Whose officer do you free? Mention the player: `warlords free @player`.")
    league, args = ctx.league, ctx.args
    name = args.take(one.name for one in league.fighters_of(player, GAME.name))
    name = name or ("" if ctx.request.wordy else args.take_text())
    finish(ctx)
    officers = [fighter_named(league, player, name, GAME.name)] if name else league.fighters_of(player, GAME.name)
    captives = [officer for officer in officers if CAPTIVE in officer.conditions]
    if not captives:
        raise NotFound("{name} is not held captive.", name=officers[0].shown if name else player.shown)
    captives = [one for one in captives if ctx.sender and career_of(one).beaten_by == ctx.sender.id] or captives
    if len(captives) > 1:
        raise Ambiguous("Add the captive's name: {names}.", names=joined(one.shown for one in captives))
    return captives[0]


COMMANDS = {
    "fate": Command(
        choose_fate, "[release|capture|execute|recruit] [id]", "Decide what becomes of the loser", may_be_awaited=True
    ),
    "take": Command(
        take_spoils, "[<item> ...|all|nothing] [id]", "Choose among the loser's items", may_be_awaited=True
    ),
    "join": Command(join, "[id]", "Change sides when the winner recruits you", may_be_awaited=True),
    "refuse": Command(refuse, "[id]", "Refuse to change sides", may_be_awaited=True),
    "free": Command(free, "@player [officer]", "Free a captive, as the captor or a mod"),
}
