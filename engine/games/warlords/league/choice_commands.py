"""The players' commands after a result: a fate, the spoils, a recruit's answer, and freeing a captive."""

from collections.abc import Sequence

from engine.commands.core.authority import audit
from engine.commands.core.context import Call, Command
from engine.games.warlords import GAME
from engine.games.warlords.league import fates, spoils
from engine.games.warlords.league.careers import career_of
from engine.games.warlords.league.choices import C, Choice, choices_of, decided_duel, winning_seat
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


def choose_fate(call: Call) -> Message | None:
    scene, duel_id = call.scene, _duel_id(call)
    choice, confirm = call.said.take_anywhere(FATES[BATTLE]), call.said.take_option("confirm")
    losers = [(fate, _loser(call, fate)) for fate in _open_choices(call, Fate, duel_id)]
    name = call.said.take(loser.name for _, loser in losers)
    call.finish(*FATES[BATTLE])
    waiting = [
        fate for fate, loser in losers if name in (None, loser.name) and fates.is_held(loser, AWAITING, fate.duel)
    ]
    fate = _only(call, waiting, f"fate {choice or ''}", _NO_FATE)
    duel = decided_duel(scene, fate.duel)
    if choice is None:
        return fates.prompt(scene, duel, fate)
    if choice not in (offered := fates.on_offer(scene, duel, fate)):
        raise Illegal(
            "You cannot {choice} {loser}: {why}. You can send {others}.",
            choice=choice,
            loser=fates.loser_name(scene, duel),
            why=_why_not(duel.kind, fate, choice),
            others=joined((line("`warlords fate {it}`", it=other) for other in offered), last=" or "),
        )
    if confirm == "ask":
        question = line(
            "Execute {loser}? That officer is gone for good. To confirm, send `warlords fate execute {id}`.",
            loser=fates.loser_name(scene, duel),
            id=duel.id,
        )
        return message(question, buttons=[duel.button("Yes, execute", "warlords fate execute")])
    fates.decide(scene, duel, fate, choice)
    return None


def take_spoils(call: Call) -> Message | None:
    scene = call.scene
    waiting = _open_choices(call, Spoils, _duel_id(call))
    offer = _only(call, waiting, "take <item>", _NO_ITEMS)
    number, words = call.said.take_option("number"), [*call.said.words, *call.said.quotes]
    call.said.words = []
    call.finish()
    named = " ".join(words[:1] if call.request.wordy else words)
    is_item = take(words, offer.left.values())[0]
    if number is not None:
        if number not in map(str, offer.left):
            raise Illegal("That item is not on offer any more. `warlords take {id}` shows what is.", id=offer.duel)
        spoils.take(scene, offer, [int(number)])
    elif not words:
        return spoils.prompt(decided_duel(scene, offer.duel), offer)
    elif not is_item and find(named, _NOTHING):
        spoils.leave(scene, offer)
    elif not is_item and find(named, _EVERYTHING):
        spoils.take(scene, offer, list(offer.left))
    else:
        spoils.take(scene, offer, _numbers(offer, words, is_padded=call.request.wordy))
    return None


def join(call: Call) -> None:
    fate = _invitation(call, "join")
    fates.join(call.scene, decided_duel(call.scene, fate.duel), fate)


def refuse(call: Call) -> None:
    fate = _invitation(call, "refuse")
    fates.refuse(call.scene, decided_duel(call.scene, fate.duel), fate)


def free(call: Call) -> None:
    scene, captive = call.scene, _captive(call)
    career = career_of(captive)
    duel = decided_duel(scene, career.beaten_in)
    action = line("frees {captive}.", captive=captive.shown)
    if call.sender and call.sender.id == career.beaten_by:
        told = joined([call.sender.shown, action], " ")
    elif call.is_mod():
        told = audit(call, action, duel.players)
    else:
        captor = duel.seats[winning_seat(duel)].shown
        raise Forbidden(
            "Only {captor}, who holds {captive}, or a mod can do that.", captor=captor, captive=captive.shown
        )
    with recording(scene, duel):
        lock_out = fates.set_free(scene, duel, scene.now)
    scene.announce(message(told, lock_out), call.request.place or duel.seats[0].place)


def _duel_id(call: Call) -> str:
    """After a lost race it is the same duel, even if its choice has been made meanwhile."""
    return call.said.take_duel_id() or call.bound.duel or ""


def _open_choices(call: Call, kind: type[C], duel_id: str) -> list[C]:
    """The sender's, over the mentioned player if there is one."""
    choices, player = choices_of(call.scene, kind, call.player.id, duel_id), call.take_player()
    return [choice for choice in choices if player is None or _loser(call, choice).owner == player.id]


def _loser(call: Call, choice: Choice) -> Fighter:
    return fates.loser_of(call.scene, decided_duel(call.scene, choice.duel))


def _only(call: Call, waiting: list[C], verb: str, none: str) -> C:
    if not waiting:
        raise NotFound(none)
    if len(waiting) > 1:
        each = (
            line("`warlords {verb} {id}` for {loser}", verb=verb.strip(), id=one.duel, loser=_loser(call, one).shown)
            for one in waiting
        )
        raise Ambiguous("Which duel do you mean? Add its id: {choices}", choices=joined(each, "; "))
    call.bound.duel = waiting[0].duel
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


def _invitation(call: Call, verb: str) -> Fate:
    scene, duel_id = call.scene, _duel_id(call)
    call.finish()
    held = [career_of(one) for one in scene.fighters_of(call.player, GAME.name) if AWAITING in one.conditions]
    invitations = [
        fate
        for career in held
        if duel_id in ("", career.beaten_in)
        for fate in choices_of(scene, Fate, career.beaten_by, career.beaten_in)
        if fate.offer == "made"
    ]
    return _only(call, invitations, verb, _NO_INVITATION)


def _captive(call: Call) -> Fighter:
    player = call.take_player()
    if player is None:
        raise Unreadable("Whose officer do you free? Mention the player: `warlords free @player`.")
    scene, said = call.scene, call.said
    name = said.take(one.name for one in scene.fighters_of(player, GAME.name))
    name = name or ("" if call.request.wordy else said.take_text())
    call.finish()
    officers = [fighter_named(scene, player, name, GAME.name)] if name else scene.fighters_of(player, GAME.name)
    captives = [officer for officer in officers if CAPTIVE in officer.conditions]
    if not captives:
        raise NotFound("{name} is not held captive.", name=officers[0].shown if name else player.shown)
    captives = [one for one in captives if call.sender and career_of(one).beaten_by == call.sender.id] or captives
    if len(captives) > 1:
        raise Ambiguous("Add the captive's name: {names}.", names=joined(one.shown for one in captives))
    return captives[0]


COMMANDS = {
    "fate": Command(choose_fate, "[release|capture|execute|recruit] [id]", "Decide what becomes of the loser"),
    "take": Command(take_spoils, "[<item> ...|all|nothing] [id]", "Choose among the loser's items"),
    "join": Command(join, "[id]", "Change sides when the winner recruits you"),
    "refuse": Command(refuse, "[id]", "Refuse to change sides"),
    "free": Command(free, "@player [officer]", "Free a captive, as the captor or a mod"),
}
