"""Reversing a result, in two steps: a preview that changes nothing, and its confirmation."""

import msgspec

from engine.commands.core.authority import audit, signed
from engine.commands.core.context import Call, Command
from engine.commands.mod.arguments import answer_elsewhere, because, finish_with_reason, named_duel
from engine.commands.mod.rulings import ending_of, take_verdict, verdict_text
from engine.league.duels.endings import outcome
from engine.league.duels.prompts import title
from engine.league.model.context import Scene
from engine.league.model.duels import Duel, Ending
from engine.league.moderation.previews import Preview
from engine.league.moderation.reversals import check_reversible, reverse
from engine.league.results.settlements import Settlement
from engine.storage.records import short_hash
from engine.storage.transaction import Transaction
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import squash

_USAGE = 'reverse <id> @winner | draw | void "reason"'


def reverse_result(call: Call, command: str = "mod reverse") -> Message | None:
    """`command` is what confirms it, for a game's official who cannot use the desk."""
    duel = named_duel(call, _USAGE)
    check_reversible(duel)
    code = call.said.take_option("confirm")
    return _preview(call, duel, command) if code is None else _confirm(call, duel, squash(code), command)


def _preview(call: Call, duel: Duel, command: str) -> Message:
    scene = call.scene
    verdict, reason = take_verdict(call, duel, _USAGE), finish_with_reason(call)
    if duel.ending and verdict == ("draw" if duel.ending.winner is None else duel.ending.winner):
        raise Illegal("That is the result already. {outcome}", outcome=outcome(duel))
    if not reason:
        raise Unreadable("A reversal needs a reason, in quotes: `{usage}`.", usage=_usage(command))
    preview = Preview(
        league=scene.id,
        duel=duel.id,
        mod=_mod(call),
        at=scene.now,
        verdict=verdict,
        reason=reason,
        basis=_basis(scene, duel),
    )
    scene.books.get(Preview, preview.key)
    scene.books.add(preview)
    return message(
        line("*Preview: nothing has changed yet.* {title}", title=title(duel)),
        line("Now: {outcome}", outcome=outcome(duel)),
        line("Once reversed, {verdict}.", verdict=verdict_text(duel, verdict)),
        *_rehearse(scene, duel, _ending(call, duel, preview)),
        line("To go ahead, send `{go}` within an hour.", go=f"{command} {duel.id} confirm={preview.code}"),
        buttons=[duel.button("Yes, reverse it", f"{command} confirm={preview.code}")],
    )


def _confirm(call: Call, duel: Duel, code: str, command: str) -> Message | None:
    scene, said = call.scene, call.said
    if said.people or said.quotes:
        raise Unreadable("A reversal is previewed first. Send that without confirm=, and then confirm what it shows.")
    call.finish()
    preview = scene.books.get(Preview, Preview.key_of(league=scene.id, duel=duel.id, mod=_mod(call)))
    if preview is None or preview.expires() <= scene.now or code not in (preview.code, "yes"):
        raise Illegal(
            "That is not your latest preview from the past hour. Start with `{usage}`.", usage=_usage(command)
        )
    if preview.basis != _basis(scene, duel):
        raise Illegal("The result has changed since your preview. Preview it again: `{usage}`.", usage=_usage(command))
    scene.books.remove(preview.key)
    ending = _ending(call, duel, preview)
    action = line("reversed duel {id}: {verdict}.", id=duel.id, verdict=verdict_text(duel, preview.verdict))
    audit(call, because(action, preview.reason), duel=duel)
    told = signed(call.sender, action)
    consequences = reverse(scene, duel, ending)
    scene.post(duel, message(told, Line((UserText(ending.ruling),)), *consequences))
    return answer_elsewhere(call, duel, told)


def _rehearse(scene: Scene, duel: Duel, ending: Ending) -> list[Line]:
    """The reversal itself, in a transaction that is never committed."""
    stage = Scene(Transaction(scene.transaction.world), scene.league)
    return reverse(stage, stage.books.need(Duel, duel.key), ending)


def _ending(call: Call, duel: Duel, preview: Preview) -> Ending:
    """The duel keeps its place in history."""
    assert duel.ending
    return ending_of(call, duel, preview.verdict, preview.reason, duel.ending.at, "reversal")


def _basis(scene: Scene, duel: Duel) -> str:
    settlement = scene.books.get(Settlement, Settlement.key_of(league=scene.id, duel=duel.id))
    return short_hash(msgspec.json.encode([duel.ending, settlement]).decode())


def _usage(command: str) -> str:
    return _USAGE.replace("reverse", command)


def _mod(call: Call) -> str:
    return call.sender.id if call.sender else ""


COMMANDS = {
    "reverse": Command(reverse_result, _USAGE.removeprefix("reverse "), "Change a result, after a preview"),
}
