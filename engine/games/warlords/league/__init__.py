"""Life around a duel of Warlords: wagers and spoils, fates and lock-outs, battles, carried BP and the tally."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.commands.core.hooks import CommandHooks
from engine.games.warlords.fighters import full_bp
from engine.games.warlords.league import (
    arms,
    battle_commands,
    battles,
    careers,
    choice_commands,
    claims,
    debts,
    declines,
    encounters,
    fates,
    field,
    results,
    spoils,
    wagers,
)
from engine.games.warlords.league.careers import career_of, officer_of, rules_for
from engine.games.warlords.league.help_wording import HELP_PAGES
from engine.games.warlords.league.spreadsheet import WarlordsSpreadsheet
from engine.games.warlords.stakes import BATTLE, FATES, terms
from engine.league.duels.hooks import DuelHooks, Kind
from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import Hold, Purse
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, TOURNAMENT, Duel
from engine.league.model.players import Fighter
from engine.rules.parts import SEATS
from engine.text.messages import Block, Line, line
from engine.text.refusals import Illegal
from engine.text.words import counted


class WarlordsFighters(FighterHooks):
    duel_flags = ("drunk",)

    def sheet(self, fighter: Fighter, *, is_fresh: bool = False) -> dict[str, Any]:
        return dict(msgspec.to_builtins(arms.armed(self.league, fighter)))

    def own_sheet(self, fighter: Fighter) -> dict[str, Any]:
        return dict(fighter.sheet)

    def over_budget(self, fighter: Fighter) -> Line | None:
        officer, budget = officer_of(fighter), rules_for(self.league).budget
        if officer.war <= budget.war and officer.weapon <= budget.weapon and len(officer.skills) <= budget.skills:
            return None
        template = "This league's budget for a new officer is WAR {war}, weapon +{weapon} and {skills}."
        return line(template, war=budget.war, weapon=budget.weapon, skills=counted(budget.skills, "skill"))

    def opening_gold(self) -> int:
        return rules_for(self.league).opening_gold

    def heal(self, fighter: Fighter) -> bool:
        if not _wounds(self.league, fighter):
            return False
        careers.clear_carried_bp(fighter)
        if unit := battles.unit_led_by(self.league, fighter):
            unit.bp = None
        return True

    def check_retire(self, fighter: Fighter) -> None:
        if unit := battles.unit_led_by(self.league, fighter):
            battle = battles.battle_by_id(self.league, unit.battle).shown
            raise Illegal("{name} cannot retire until {battle} is closed.", name=fighter.shown, battle=battle)
        if carried := careers.carried(fighter, self.league.now):
            raise Illegal("{carried} Nobody retires out of that.", carried=carried[0])
        if (owed := career_of(fighter).net_losses) > 0:
            template = "{name} cannot retire with {losses}. Each win cancels one, and a mod can forgive them."
            raise Illegal(template, name=fighter.shown, losses=counted(owed, "net loss", "net losses"))

    def describe(self, fighter: Fighter) -> list[Block]:
        league, career = self.league, career_of(fighter)
        told: list[Block] = [*arms.describe(league, fighter)]
        if career.wins or career.losses:
            told.append(careers.tally(fighter, rules_for(league)))
        told += careers.carried(fighter, league.now)
        if unit := battles.unit_led_by(league, fighter):
            told.append(battles.describe(league, unit))
        if fates.CAPTIVE in fighter.conditions:
            told.append(line("Captor: {captor}.", captor=league.player(career.beaten_by).shown))
        return told


class WarlordsDuels(DuelHooks):
    kinds = {
        FRIENDLY: Kind("Role-play, with nothing at stake."),
        "sparring": Kind("For gold or a wager, items and a short lock-out.", needs_approval=True),
        "quest": Kind("As sparring, in the course of a quest.", needs_approval=True),
        "feud": Kind("For gold and items. The loser can be captured or executed.", needs_approval=True),
        BATTLE: Kind(
            "As a feud, between enemy leaders in an open battle, with troops at stake.",
            needs_approval=True,
            can_insist=True,
            lapses_free=False,
        ),
    }
    challenge_keys = (wagers.WAGER,)
    can_pause = allows_holidays = False
    wakers = ((fates.Fate, fates.wake), (spoils.Spoils, spoils.wake), (battles.Battle, claims.wake))

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        if wagers.WAGER in typed:
            wagers.place(duel, typed)
        if duel.kind == BATTLE:
            battles.place_duel(self.league, duel)

    def stakes(self, duel: Duel) -> list[Line]:
        if duel.kind not in FATES:
            return []
        rules = rules_for(self.league, duel)
        return terms(duel.kind, wagers.wager_of(duel), rules, can_decline=not battles.is_encounter(duel))

    def check_fit(self, duel: Duel, seat: int) -> None:
        fates.check_at_liberty(self.league, duel, seat)
        wagers.check_not_staked(self.league, duel, seat)
        wagers.check_covered(self.league, duel, seat)
        if duel.kind == BATTLE:
            battles.check_field(self.league, duel)

    def begin(self, duel: Duel) -> list[Line]:
        if duel.kind not in FATES:
            return []
        if duel.kind == BATTLE:
            battles.battle_of(self.league, duel).duel = duel.id
        return [*wagers.hold(self.league, duel), *(told for seat in SEATS for told in self._start_hurt(duel, seat))]

    def hold(self, duel: Duel, purse: Purse) -> Hold:
        return debts.hold_of(duel, purse)

    def debts(self, purse: Purse) -> list[Hold]:
        return debts.owed(self.league, purse)

    def allows_draw(self, duel: Duel) -> bool:
        return duel.kind not in FATES and super().allows_draw(duel)

    def settle(self, duel: Duel) -> list[Line]:
        ending = duel.require_ending()
        if duel.kind == TOURNAMENT and ending.winner is not None and duel.has_started:
            careers.count_win(self.league.fighter_in(duel, ending.winner))
        if duel.kind not in FATES:
            return []
        if ending.winner is None:
            return results.after_draw(self.league, duel, ending)
        return results.after_win(self.league, duel, ending, ending.winner)

    def counts(self, duel: Duel) -> Mapping[str, int]:
        return dict.fromkeys(("wins", "losses", "written_off", "war", "troops"), 0)

    def call_off(self, duel: Duel) -> list[Line]:
        if duel.has_started:
            return wagers.refund(self.league, duel)
        return declines.call_off(self.league, duel, duel.require_ending()) if duel.kind == BATTLE else []

    def let_go(self, duel: Duel, player: str) -> None:
        if duel.ending and duel.ending.winner in duel.seats_of(player) and duel.kind in FATES:
            fates.lose_captor(self.league, duel)

    def _start_hurt(self, duel: Duel, seat: int) -> list[Line]:
        fighter, officer = self.league.fighter_in(duel, seat), careers.officer_in(self.league, duel, seat)
        full = full_bp(officer, rules_for(self.league), halved=duel.options.get("half_bp", False))
        bp = min([full, *_wounds(self.league, fighter)])
        if bp == full:
            return []
        duel.seats[seat].start = {"bp": bp}
        return [line("{name} is still hurt, and starts with {bp} of {full} BP.", name=fighter.shown, bp=bp, full=full)]


class WarlordsCommands(CommandHooks):
    commands = choice_commands.COMMANDS | field.COMMANDS | arms.COMMANDS
    mod_commands = battle_commands.COMMANDS | encounters.COMMANDS
    help_pages = HELP_PAGES


def _wounds(league: LeagueContext, fighter: Fighter) -> list[int]:
    """Each limit on the BP that the officer starts with."""
    unit = battles.unit_led_by(league, fighter)
    return [bp for bp in (career_of(fighter).bp_at(league.now), unit.bp if unit else None) if bp]


HOOKS = (WarlordsFighters, WarlordsDuels, WarlordsCommands, WarlordsSpreadsheet)
