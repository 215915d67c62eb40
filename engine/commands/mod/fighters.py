"""Making, editing and healing a player's fighter."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.commands.core.authority import decree
from engine.commands.core.context import Call, Command
from engine.commands.core.grammar import Said, parse, unquoted
from engine.commands.fighters import make_fighter, sheet_of
from engine.commands.mod.arguments import named_player, whose
from engine.league.duels.endings import wake_queued
from engine.league.members.roster import fighter_meant, fighter_named
from engine.league.model.context import Scene
from engine.league.model.hooks import customs_of
from engine.league.model.players import Fighter, Player
from engine.rules.game import Typed
from engine.rules.opening import chosen
from engine.rules.registry import GAMES, game_named
from engine.text.convert import convert
from engine.text.messages import Line, Message, UserText, joined, line, message
from engine.text.people import Person
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import find, shortened

_CREATE = "@player <game> <name> [key=value ...]"
_EDIT = "@player [fighter] key=value ..."


def create(call: Call) -> Message:
    owner = named_player(call, f"create {_CREATE}")
    fighter, welcome = make_fighter(call, owner, _verbatim(call, "create"), "mod create @player", is_approved=True)
    greeting = line("{owner}: it is your fighter in use, and `sheet` shows it.", owner=owner.mention)
    decree(call, line("created {fighter}.", fighter=whose(owner, fighter)), [owner.id], greeting, *welcome)
    return message(line("{fighter}:", fighter=whose(owner, fighter)), *sheet_of(call.scene, fighter, is_own=False))


def edit(call: Call) -> None:
    scene, owner = call.scene, named_player(call, f"edit {_EDIT}")
    said = _verbatim(call, "edit")
    fighter, typed = _meant(scene, said, owner), said.options
    if not typed:
        keys = ", ".join(_sheet_in_full(fighter))
        raise Unreadable("Say what to change, as key=value. The keys are {keys}.", keys=keys)
    _check_free(scene, owner, fighter)
    before, called = _sheet_in_full(fighter), whose(owner, fighter)
    sheet = convert(before | _edits(scene, fighter, typed), game_named(fighter.game).sheet_type)
    if find(sheet.name, (other.name for other in scene.fighters_of(owner, fighter.game) if other is not fighter)):
        raise Illegal("{owner} already has a fighter named {name}.", owner=owner.shown, name=UserText(sheet.name))
    customs = customs_of(scene, fighter.game)
    customs.check_edit(fighter, msgspec.to_builtins(sheet))
    fighter.sheet = msgspec.to_builtins(sheet)
    changes = _changes(before, _sheet_in_full(fighter), is_private=customs.is_private(fighter))
    if not changes:
        raise Illegal("{name} is like that already, so nothing has changed.", name=fighter.shown)
    decree(call, line("edited {fighter}: {changes}.", fighter=called, changes=joined(changes, "; ")), [owner.id])


def heal(call: Call) -> None:
    scene, owner = call.scene, named_player(call, "heal @player [fighter]")
    if call.request.wordy:
        call.said.words = [name] if (name := call.said.take(one.name for one in scene.fighters_of(owner))) else []
    named = _meant(scene, call.said, owner) if call.said.words or call.said.quotes else None
    call.finish()
    if named and named.duel:
        raise _in_duel(named, named.duel)
    free = [named] if named else [fighter for fighter in scene.fighters_of(owner) if not fighter.duel]
    healed = [fighter for fighter in free if customs_of(scene, fighter.game).heal(fighter)]
    if not healed:
        raise Illegal(
            "There is nothing to heal. A fighter in a running duel is left alone, and `mod pardon` lifts penalties."
        )
    wake_queued(scene, owner.id)
    names = joined((fighter.shown for fighter in healed), last=" and ")
    decree(call, line("healed {owner}'s {names}.", owner=owner.shown, names=names), [owner.id])


def _verbatim(call: Call, verb: str) -> Said:
    """The command read again as `create` reads it, so that names and values keep their spaces and punctuation."""
    parts = list(call.request.parts)
    if mention := next((part for part in parts if isinstance(part, Person)), None):
        parts[parts.index(mention)] = " "
    said = parse(parts, verbatim=True)
    said.take_anywhere(["mod"])
    said.take([verb])
    said.take_option("league")
    said.take_option("player")
    return said


def _meant(scene: Scene, said: Said, owner: Player) -> Fighter:
    """The one that is named, or the one in use in the game that is named, or the player's only one."""
    kept = scene.fighters_of(owner)
    game = None if find(" ".join(said.words), (fighter.name for fighter in kept)) else said.take_anywhere(GAMES)
    if name := unquoted(said.take_text()):
        return fighter_named(scene, owner, name, game)
    if game:
        return fighter_meant(scene, owner, game, None)
    if not kept:
        raise NotFound("{owner} has no fighter. `mod create {usage}` makes one.", owner=owner.shown, usage=_CREATE)
    if len(kept) > 1:
        names = UserText(", ".join(fighter.name for fighter in kept))
        raise Ambiguous("{owner} has several fighters. Name one: {names}.", owner=owner.shown, names=names)
    return kept[0]


def _check_free(scene: Scene, owner: Player, fighter: Fighter) -> None:
    """What a player has challenged with, or agreed to face, stays as it was."""
    for duel in scene.duels(scene.player(owner.id).duels):
        if any(seat.fighter == fighter.id for seat in duel.seats):
            raise _in_duel(fighter, duel.id)


def _in_duel(fighter: Fighter, duel: str) -> Illegal:
    return Illegal(
        "{name} is in duel {id}, and cannot be changed until that is over. `mod void {id}` calls it off.",
        name=fighter.shown,
        id=duel,
    )


def _sheet_in_full(fighter: Fighter) -> dict[str, Any]:
    sheet = msgspec.convert(fighter.sheet, game_named(fighter.game).sheet_type)
    fields = {field.encode_name: getattr(sheet, field.name) for field in msgspec.structs.fields(sheet)}
    full: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
    return full


def _edits(scene: Scene, fighter: Fighter, typed: Typed) -> dict[str, object]:
    """A list is replaced whole: by its entries as `create` takes them, such as `weapon=`, or else by commas."""
    game, sheet = game_named(fighter.game), _sheet_in_full(fighter)
    lists = [key for key, value in sheet.items() if isinstance(value, list)]
    entry_keys = [key[:-1] for key in lists if key.endswith("s") and key[:-1] not in sheet]
    edits = chosen(typed, sheet, lists=entry_keys)
    for key in edits.keys() & lists:
        edits[key] = [part for part in str(edits[key]).split(",") if part.strip()]
    for key in edits.keys() & entry_keys:
        made = game.create(fighter.name, {key: convert(edits.pop(key), list[str])}, scene.rules(fighter.game))
        edits[f"{key}s"] = msgspec.to_builtins(made).get(f"{key}s", [])
    return edits


def _changes(before: Mapping[str, object], after: Mapping[str, object], *, is_private: bool) -> list[Line]:
    return [
        line("{key}", key=key)
        if is_private and key != "name"
        else line("{key} from {old} to {new}", key=key, old=_shown(before[key]), new=_shown(value))
        for key, value in after.items()
        if value != before[key]
    ]


def _shown(value: object) -> UserText:
    if isinstance(value, bool):
        return UserText("yes" if value else "no")
    entries = value if isinstance(value, list) else [value]
    written = (":".join(map(str, entry.values())) if isinstance(entry, dict) else str(entry) for entry in entries)
    return UserText(shortened(", ".join(written) or "none", 200))


COMMANDS = {
    "create": Command(create, _CREATE, "Make a fighter for a player, whatever the budget"),
    "edit": Command(edit, _EDIT, "Change a fighter that is in no duel"),
    "heal": Command(heal, "@player [fighter]", "Mend wounds and finish repairs"),
}
