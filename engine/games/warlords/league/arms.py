"""The weapons and horses in a purse, and the officers who wield them. An item's name says what it is."""

import re
from typing import ClassVar

from msgspec.structs import replace

from engine.commands.core.arguments import finish
from engine.commands.core.context import Command, CommandContext
from engine.games.warlords import GAME
from engine.games.warlords.fighters import Officer
from engine.games.warlords.league.careers import officer_of
from engine.league.members.purses import Purse, goods_text, peek_purse, purse_of
from engine.league.members.roster import fighter_for_duel, fighter_named
from engine.league.model.context import LeagueContext
from engine.league.model.names import stand_in
from engine.league.model.players import Fighter
from engine.storage.records import Record
from engine.text.messages import Line, Message, UserText, joined, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound
from engine.text.words import echo, find, squash

FAMOUS_HORSES = ("Red Hare", "Hex Mark", "Shadow Runner")

_BONUS = re.compile(r"\+ ?([0-9]{1,5})\b")
_HORSE = re.compile(r"(?i)\bhorse\W*$")
_NAMING = "A weapon has its bonus in its name, as in Crescent Halberd +8, and a horse's name ends in “horse”."


class Wielders(Record):
    """It is apart from the purse and the officer, so that wielding stands in the way of no reversal."""

    stored_as: ClassVar = "warlords.wielders"
    address: ClassVar = ("player#{league}#{player}", "warlords.wielders")

    league: str
    player: str
    officers: dict[str, str] = {}
    """Who uses each item while it is in the purse, by the item's `stand_in`, which holds none of its words."""


def weapon_bonus(item: str) -> int:
    found = _BONUS.search(item)
    return int(found[1]) if found and not is_horse(item) else 0


def is_horse(item: str) -> bool:
    return bool(_HORSE.search(item) or find(item, FAMOUS_HORSES))


def armed(league: LeagueContext, fighter: Fighter) -> Officer:
    """The better weapon counts: the officer's own, or the one that they wield."""
    officer, items = officer_of(fighter), _wielded(league, fighter)
    weapon = max([officer.weapon, *map(weapon_bonus, items)])
    return replace(officer, weapon=weapon, horse=officer.horse or any(map(is_horse, items)))


def describe(league: LeagueContext, fighter: Fighter) -> list[Line]:
    if items := _wielded(league, fighter):
        return [line("Uses {items}.", items=goods_text(0, items))]
    idle = [item for item, user in _users(league, fighter.owner).items() if user is None]
    return [line("`warlords wield <item>` puts {items} to use.", items=_any_of(idle))] if idle else []


def wield(ctx: CommandContext) -> Message:
    league, player, name = ctx.league, ctx.player, ctx.args.take_option("as")
    purse = purse_of(league, player.id, GAME.name)
    item = _take_item(ctx, purse)
    finish(ctx)
    fighter = fighter_named(league, player, name, GAME.name) if name else fighter_for_duel(league, player, GAME.name)
    put_away = [old for old in _wielded(league, fighter) if item is None or is_horse(old) == is_horse(item)]
    kept = {stand_in(each) for each in purse.items if each not in put_away}
    wielders = league.records.get_or_add(Wielders(league=league.id, player=player.id))
    wielders.officers = {each: user for each, user in wielders.officers.items() if each in kept}
    if item:
        wielders.officers[stand_in(item)] = fighter.id
    officer, items = armed(league, fighter), _wielded(league, fighter)
    told = line(
        "{name} uses {items}, and has {weapon}{horse}{when}.",
        name=fighter.shown,
        items=goods_text(0, items) if items else "nothing from your purse",
        weapon=f"weapon +{officer.weapon}" if officer.weapon else "no weapon bonus",
        horse=" and a named horse" if officer.horse else "",
        when=f" once duel {fighter.duel} is over" if fighter.duel else "",
    )
    advice = line("An item counts while it is in your purse. `warlords wield nothing` puts everything away.")
    return message(told, *([advice] if item else []))


def _take_item(ctx: CommandContext, purse: Purse) -> str | None:
    """None for `nothing`. A part of a name will do if only one weapon or horse has it."""
    args, arms = ctx.args, _arms_in(purse)
    typed = (args.take([*purse.items, "nothing"]) if ctx.request.wordy else None) or args.take_text()
    item = find(typed, purse.items)
    if item is None and find(typed, ("nothing", "none")):
        return None
    fits = [item] if item else [each for each in arms if squash(typed) in squash(each)]
    if not arms or (item and item not in arms):
        what = line("{item} is", item=UserText(item)) if item else "Your purse holds"
        raise Illegal("{what} no weapon or horse. {naming}", what=what, naming=_NAMING)
    if not fits:
        raise NotFound("You have no “{typed}”. You can wield {arms}.", typed=echo(typed), arms=_any_of(arms))
    if len(fits) > 1 or not typed:
        raise Ambiguous("Name the item, as in `warlords wield <item>`: {arms}.", arms=_any_of(fits))
    return fits[0]


def _users(league: LeagueContext, player: str) -> dict[str, str | None]:
    """Each weapon and horse in a player's purse, and the officer who wields it."""
    purse = peek_purse(league, player, GAME.name)
    if not (purse and (arms := _arms_in(purse))):
        return {}
    wielders = league.records.peek(Wielders, Wielders.key_of(league=league.id, player=player))
    return {item: wielders.officers.get(stand_in(item)) if wielders else None for item in arms}


def _arms_in(purse: Purse) -> list[str]:
    return [item for item in dict.fromkeys(purse.items) if weapon_bonus(item) or is_horse(item)]


def _wielded(league: LeagueContext, fighter: Fighter) -> list[str]:
    return [item for item, user in _users(league, fighter.owner).items() if user == fighter.id]


def _any_of(items: list[str]) -> Line:
    return joined(map(UserText, items), last=" or ")


COMMANDS = {"wield": Command(wield, "<item>|nothing [as=<officer>]", "Use a weapon or a horse from your purse")}
