"""Battles: their sides and units, who may meet in one, and what a duel does to the troops."""

from typing import ClassVar, Literal

from engine.games.warlords.league.careers import bp_left, career_of, name_in, rules_for
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, duel_key
from engine.league.model.names import Named
from engine.league.model.players import Fighter
from engine.rules.parts import SEATS
from engine.storage.records import Record
from engine.text.messages import Line, UserText, line
from engine.text.people import Place
from engine.text.refusals import Illegal
from engine.text.words import counted


class Campaign(Record):
    """A league's open battles, so that a command can find one by name."""

    stored_as: ClassVar = "warlords.campaign"
    address: ClassVar = ("warlords#{league}#campaign", "campaign")

    league: str
    battles: list[str] = []


class Battle(Named):
    stored_as: ClassVar = "warlords.battle"
    address: ClassVar = ("warlords#{league}#{id}", "battle")
    name_fields: ClassVar = ("name", "sides", "victor")

    league: str
    id: str
    name: str
    sides: list[str]
    place: Place
    """Where it was opened, and where its spoils are announced."""
    phase: Literal["open", "closing", "closed"] = "open"
    duel: str = ""
    """The last duel to take the field. It holds the battle up until it has ended."""
    victor: str = ""
    steps: int = 0
    """The steps that closing it has taken so far."""

    def due(self) -> int | None:
        return 0 if self.phase == "closing" else None

    @property
    def shown(self) -> UserText:
        return UserText(self.name)

    @property
    def is_open(self) -> bool:
        return self.phase == "open"


class Unit(Named):
    """The troops that one player's officer leads in a battle."""

    stored_as: ClassVar = "warlords.unit"
    address: ClassVar = ("warlords#{league}#{battle}", "unit#{player}")
    name_fields: ClassVar = ("side",)

    league: str
    battle: str
    player: str
    fighter: str
    side: str
    troops: int
    is_on_field: bool = True
    declines: int = 0
    bp: int | None = None
    """What an undecided encounter left its leader."""

    def lose(self, percent: int) -> str:
        """Returns the end of a sentence about the loss."""
        lost = self.troops * percent // 100
        self.troops -= lost
        return f"{counted(lost, 'troop')} ({percent}%), leaving {self.troops:,}."


def battle_by_id(league: LeagueContext, battle: str) -> Battle:
    return league.records.need(Battle, Battle.key_of(league=league.id, id=battle))


def battle_of(league: LeagueContext, duel: Duel) -> Battle:
    return battle_by_id(league, duel.stakes["battle"])


def open_battles(league: LeagueContext) -> list[Battle]:
    campaign = league.records.get(Campaign, Campaign.key_of(league=league.id))
    keys = [Battle.key_of(league=league.id, id=battle) for battle in (campaign.battles if campaign else [])]
    return league.records.peek_all(Battle, keys)


def find_unit(league: LeagueContext, battle: str, player: str) -> Unit | None:
    return league.records.get(Unit, Unit.key_of(league=league.id, battle=battle, player=player))


def unit_in(league: LeagueContext, duel: Duel, seat: int) -> Unit:
    key = Unit.key_of(league=league.id, battle=duel.stakes["battle"], player=duel.seats[seat].player)
    return league.records.need(Unit, key)


def unit_led_by(league: LeagueContext, fighter: Fighter) -> Unit | None:
    """The officer's unit in a battle that is still open."""
    battle = career_of(fighter).battle
    return find_unit(league, battle, fighter.owner) if battle and battle_by_id(league, battle).is_open else None


def is_encounter(duel: Duel) -> bool:
    return "max_rounds" in duel.options


def is_on_winning_side(league: LeagueContext, duel: Duel, seat: int) -> bool:
    return battle_of(league, duel).victor == unit_in(league, duel, seat).side


def duel_on_field(league: LeagueContext, battle: Battle) -> Duel | None:
    duel = league.records.get(Duel, duel_key(league.id, battle.duel)) if battle.duel else None
    return duel if duel and not duel.ending else None


def place_duel(league: LeagueContext, duel: Duel) -> None:
    """Place a new duel in the battle of its first officer, against the leader of the other player's unit."""
    fighter, other = league.fighter_in(duel, 0), duel.seats[1]
    own = unit_led_by(league, fighter)
    if own is None:
        raise Illegal(
            "{name} leads no troops in an open battle. Name an officer who does with as=<name>, or ask a mod to "
            "enlist you. `warlords battles` shows the field.",
            name=fighter.shown,
        )
    enemy = find_unit(league, own.battle, other.player) if other.player else None
    if enemy is None or other.fighter not in ("", enemy.fighter):
        template = "{name} leads no troops in {battle}. `warlords battles` shows who does."
        name = league.fighter_in(duel, 1).shown if enemy else other.shown
        raise Illegal(template, name=name, battle=battle_by_id(league, own.battle).shown)
    other.fighter, duel.stakes["battle"] = enemy.fighter, own.battle
    check_field(league, duel)


def check_field(league: LeagueContext, duel: Duel) -> None:
    battle, units = battle_of(league, duel), [unit_in(league, duel, seat) for seat in SEATS]
    if not battle.is_open:
        raise Illegal("{battle} is over, so duel {id} cannot start.", battle=battle.shown, id=duel.id)
    if (running := duel_on_field(league, battle)) and running.id != duel.id:
        template = "{battle} waits for duel {id}, and takes no other challenge or engagement until that ends."
        raise Illegal(template, battle=battle.shown, id=running.id)
    if units[0].side == units[1].side:
        raise Illegal("Both units fight for {side}. A battle duel is between enemies.", side=UserText(units[0].side))
    for seat, unit in enumerate(units):
        if not unit.is_on_field:
            raise Illegal("{name}'s unit has left the field.", name=name_in(league, duel, seat))


def rout(league: LeagueContext, duel: Duel, loser: int) -> Line:
    unit = unit_in(league, duel, loser)
    unit.is_on_field = False
    loss = unit.lose(rules_for(league, duel).battle.loss_percent)
    return line("{name}'s unit leaves the field, and loses {loss}", name=name_in(league, duel, loser), loss=loss)


def keep_wounds(league: LeagueContext, duel: Duel) -> list[Line]:
    """After an undecided encounter."""
    for seat in SEATS:
        unit_in(league, duel, seat).bp = bp_left(league, duel, seat) or None
    return [line("Both keep their lost BP until {battle} is closed.", battle=battle_of(league, duel).shown)]


def describe(league: LeagueContext, unit: Unit) -> Line:
    return line(
        "Leads {troops} for {side} in {battle}{where}.{wounds}",
        troops=counted(unit.troops, "troop"),
        side=UserText(unit.side),
        battle=battle_by_id(league, unit.battle).shown,
        where="" if unit.is_on_field else ", and has left the field",
        wounds=f" Has at most {unit.bp} BP until it is closed." if unit.bp else "",
    )
