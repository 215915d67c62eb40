"""Making, editing and healing a player's fighter."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.commands.core.arguments import finish
from engine.commands.core.authority import announce_action
from engine.commands.core.command_line import Arguments
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.grammar import parse
from engine.commands.core.tokens import unquoted
from engine.commands.fighters import make_fighter, sheet_of
from engine.commands.mod.arguments import named_player, whose
from engine.league.duels.endings import wake_queued
from engine.league.members.hooks import FighterHooks
from engine.league.members.roster import change_sheet, fighter_meant, fighter_named, open_duel_of
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter, Player
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.text.convert import convert
from engine.text.messages import Line, Message, UserText, joined, line, message
from engine.text.people import Person
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import find, shortened

_CREATE = "@player <game> <name> [key=value ...]"


def create(ctx: CommandContext) -> Message:
    owner = named_player(ctx)
    fighter, welcome = make_fighter(ctx, owner, _verbatim(ctx, "create"), "mod create @player", is_approved=True)
    greeting = line("{owner}: it is your fighter in use, and `sheet` shows it.", owner=owner.mention)
    announce_action(
        ctx, line("created {fighter}.", fighter=whose(ctx.league, owner, fighter)), [owner.id], greeting, *welcome
    )
    return message(
        line("{fighter}:", fighter=whose(ctx.league, owner, fighter)), *sheet_of(ctx.league, fighter, is_own=False)
    )


def edit(ctx: CommandContext) -> None:
    league, owner = ctx.league, named_player(ctx)
    args = _verbatim(ctx, "edit")
    fighter, typed = _meant(league, args, owner), args.options
    if not typed:
        keys = ", ".join(_sheet_in_full(league, fighter))
        raise Unreadable("Say what to change, as key=value. The keys are {keys}.", keys=UserText(keys))
    if duel := open_duel_of(league, fighter):
        raise _in_duel(fighter, duel.id)
    before, called = _sheet_in_full(league, fighter), whose(ctx.league, owner, fighter)
    sheet = convert(before | _edits(league, fighter, typed), league.game(fighter.game).sheet_type)
    change_sheet(league, fighter, msgspec.to_builtins(sheet))
    fighter.is_edited, hooks = True, FighterHooks.of(league, fighter.game)
    changes = _changes(before, _sheet_in_full(league, fighter), is_private=hooks.is_private(fighter))
    if not changes:
        raise Illegal("{name} is like that already, so nothing has changed.", name=fighter.shown)
    announce_action(
        ctx, line("edited {fighter}: {changes}.", fighter=called, changes=joined(changes, "; ")), [owner.id]
    )


def heal(ctx: CommandContext) -> None:
    league, owner = ctx.league, named_player(ctx)
    args, named = ctx.args, None
    if ctx.request.wordy and (name := args.take(one.name for one in league.fighters_of(owner))):
        named = fighter_named(league, owner, name)
    elif (args.words and not ctx.request.wordy) or (args.quotes and not args.words):
        named = _meant(league, args, owner)
    finish(ctx)
    if named and named.duel:
        raise _in_duel(named, named.duel)
    free = [named] if named else [fighter for fighter in league.fighters_of(owner) if not fighter.duel]
    healed = [fighter for fighter in free if FighterHooks.of(league, fighter.game).heal(fighter)]
    if not healed:
        raise Illegal(
            "There is nothing to heal. A fighter in a running duel is left alone, and `mod pardon` lifts penalties."
        )
    wake_queued(league, owner.id)
    names = joined((fighter.shown for fighter in healed), last=" and ")
    announce_action(ctx, line("healed {owner}'s {names}.", owner=owner.shown, names=names), [owner.id])


def _verbatim(ctx: CommandContext, verb: str) -> Arguments:
    """The command read again as `create` reads it, so that names and values keep their spaces and punctuation."""
    parts = list(ctx.request.parts)
    if mention := next((part for part in parts if isinstance(part, Person)), None):
        parts[parts.index(mention)] = " "
    args = parse(parts, verbatim=True, cut=True)
    args.take_anywhere(["mod"])
    args.take([verb])
    args.take_option("league")
    args.take_option("player")
    return args


def _meant(league: LeagueContext, args: Arguments, owner: Player) -> Fighter:
    """The one that is named, or the one in use in the game that is named, or the player's only one."""
    kept = league.fighters_of(owner)
    game = (
        None
        if find(" ".join(args.words), (fighter.name for fighter in kept))
        else args.take_anywhere(league.settings.known_games)
    )
    if name := unquoted(args.take_text()):
        return fighter_named(league, owner, name, game)
    if game:
        return fighter_meant(league, owner, game, None)
    if not kept:
        raise NotFound("{owner} has no fighter. `mod create {usage}` makes one.", owner=owner.shown, usage=_CREATE)
    if len(kept) > 1:
        names = UserText(", ".join(fighter.name for fighter in kept))
        raise Ambiguous("{owner} has several fighters. Name one: {names}.", owner=owner.shown, names=names)
    return kept[0]


def _in_duel(fighter: Fighter, duel: str) -> Illegal:
    return Illegal(
        "{name} is in duel {id}, and cannot be changed until that is over. `mod void {id}` calls it off.",
        name=fighter.shown,
        id=duel,
    )


def _sheet_in_full(league: LeagueContext, fighter: Fighter) -> dict[str, Any]:
    sheet = msgspec.convert(
        FighterHooks.of(league, fighter.game).own_sheet(fighter), league.game(fighter.game).sheet_type
    )
    fields = {field.encode_name: getattr(sheet, field.name) for field in msgspec.structs.fields(sheet)}
    full: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
    return full


def _edits(league: LeagueContext, fighter: Fighter, typed: TypedOptions) -> dict[str, object]:
    """A list is replaced whole: by its entries as `create` takes them, such as `weapon=`, or else by commas."""
    game, sheet = league.game(fighter.game), _sheet_in_full(league, fighter)
    lists = [key for key, value in sheet.items() if isinstance(value, list)]
    entry_keys = [key[:-1] for key in lists if key.endswith("s") and key[:-1] not in sheet]
    edits = chosen(typed, sheet, lists=entry_keys)
    for key in edits.keys() & lists:
        edits[key] = [part for part in str(edits[key]).split(",") if part.strip()]
    for key in edits.keys() & entry_keys:
        made = game.create(fighter.name, {key: convert(edits.pop(key), list[str])}, league.rules(fighter.game))
        edits[f"{key}s"] = msgspec.to_builtins(made).get(f"{key}s", [])
    return edits


def _changes(before: Mapping[str, object], after: Mapping[str, object], *, is_private: bool) -> list[Line]:
    return [
        line("{key}", key=UserText(key))
        if is_private and key != "name"
        else line("{key} from {old} to {new}", key=UserText(key), old=_shown(before[key]), new=_shown(value))
        for key, value in after.items()
        if value != before[key]
    ]


def _shown(value: object) -> UserText:
    if value is None:
        return UserText("its default")
    if isinstance(value, bool):
        return UserText("yes" if value else "no")
    entries = value if isinstance(value, list) else [value]
    written = (":".join(map(str, entry.values())) if isinstance(entry, dict) else str(entry) for entry in entries)
    return UserText(shortened(", ".join(written) or "none", 200))


COMMANDS = {
    "create": Command(create, _CREATE, "Make a fighter for a player, whatever the budget"),
    "edit": Command(edit, "@player [fighter] key=value ...", "Change a fighter that is in no duel"),
    "heal": Command(heal, "@player [fighter]", "Mend wounds and finish repairs"),
}
