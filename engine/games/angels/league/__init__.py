"""Around a duel on the Layer: the practice fee, battle cries, private certificates and human referees."""

from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec

from engine.commands.core.hooks import CommandHooks
from engine.games.angels.fighters import READY_MADE_CRIES, Angel
from engine.games.angels.league import certificates, referees
from engine.games.angels.league.certificates import GAME, Persona, cry_line, persona_of, personalise, rules_for
from engine.games.angels.league.help_wording import HELP_PAGES
from engine.games.angels.league.spreadsheet import AngelsSpreadsheet
from engine.games.angels.lessons import budget_text
from engine.league.duels.hooks import DuelHooks, Kind
from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import Hold, Purse, purse_of
from engine.league.model.duels import FRIENDLY, Duel
from engine.league.model.names import check_stay_distinct
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.rules.parts import SEATS
from engine.text.messages import Block, Line, UserText, joined, line
from engine.text.refusals import Illegal
from engine.text.words import find

PRACTICE = "practice"


class AngelsFighters(FighterHooks):
    create_keys = Persona.__struct_fields__
    role_play_keys = ("cry",)

    def welcome(self, fighter: Fighter, typed: TypedOptions) -> list[Line]:
        self.check_edit(fighter, fighter.sheet)
        purse_of(self.league, fighter.owner, GAME)
        own = {key: values for key, values in typed.items() if find(key, self.create_keys)}
        ready_made: dict[str, object] = {"cry": READY_MADE_CRIES[fighter.name]} if fighter.is_ready_made else {}
        personalise(fighter, ready_made or chosen(own, self.create_keys))
        return []

    def check_edit(self, fighter: Fighter, sheet: Mapping[str, Any]) -> None:
        check_stay_distinct([special["name"] for special in sheet.get("specials", ())])

    def over_budget(self, fighter: Fighter) -> Line | None:
        """It gives the budget and none of the Angel's own numbers, which may be private."""
        angel, rules = msgspec.convert(fighter.sheet, Angel), rules_for(self.league)
        is_within = (
            angel.strength + angel.defense + angel.speed <= rules.budget.stats
            and angel.life <= rules.budget.life
            and all(special.bonus <= rules.budget.bonus for special in angel.specials)
        )
        return None if is_within else line("{budget} This one has more.", budget=budget_text(rules))

    def opening_gold(self) -> int:
        return rules_for(self.league).opening_gold

    def is_private(self, fighter: Fighter) -> bool:
        return persona_of(fighter).private

    def describe(self, fighter: Fighter) -> list[Block]:
        hidden = line("The certificate is private. Its Deus can read it by sending me `sheet` privately.")
        return [*([hidden] if self.is_private(fighter) else []), cry_line(fighter)]


class AngelsDuels(DuelHooks):
    kinds = {
        PRACTICE: Kind("Each Deus pays a fee when it starts."),
        FRIENDLY: Kind("Free, and never rated.", rated=False),
    }
    default_kind = PRACTICE

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        if duel.kind == PRACTICE and (fee := rules_for(self.league).practice_fee):
            duel.stakes["fee"] = fee

    def stakes(self, duel: Duel) -> list[Line]:
        if "fee" not in duel.stakes:
            return [line("*Stakes:* none. This duel is free.")]
        return [line("*Stakes:* each Deus pays {fee} gold when it starts.", fee=f"{duel.stakes['fee']:,}")]

    def check_fit(self, duel: Duel, seat: int) -> None:
        if "fee" not in duel.stakes:
            return
        gold = purse_of(self.league, duel.seats[seat].player, GAME).gold
        if gold < duel.stakes["fee"]:
            raise Illegal(
                "Practice costs {fee} gold, and {deus} has {gold}. A mod can grant more, and a friendly is free: "
                "`challenge @player angels friendly`.",
                fee=f"{duel.stakes['fee']:,}",
                deus=duel.seats[seat].shown,
                gold=f"{gold:,}",
            )

    def begin(self, duel: Duel) -> list[Line]:
        cries = [self._entrance(duel, seat) for seat in SEATS]
        return [*self._move_fee(duel, -1, "Each Deus pays {fee} gold: {purses}."), *cries]

    def hold(self, duel: Duel, purse: Purse) -> Hold:
        return Hold(duel.id, 0 if duel.has_started else duel.stakes.get("fee", 0))

    def call_off(self, duel: Duel) -> list[Line]:
        return self._move_fee(duel, +1, "Each Deus gets {fee} gold back: {purses}.") if duel.has_started else []

    def _move_fee(self, duel: Duel, direction: int, template: str) -> list[Line]:
        if "fee" not in duel.stakes:
            return []
        balances = []
        for seat in duel.seats:
            purse = purse_of(self.league, seat.player, GAME)
            purse.gold += direction * duel.stakes["fee"]
            balances.append(line("{deus} has {gold}", deus=seat.shown, gold=f"{purse.gold:,}"))
        return [line(template, fee=f"{duel.stakes['fee']:,}", purses=joined(balances, last=" and "))]

    def _entrance(self, duel: Duel, seat: int) -> Line:
        deus, cry = duel.seats[seat], UserText(persona_of(self.league.fighter_in(duel, seat)).cry)
        return line("{deus} sends in {angel}: “{cry}”", deus=deus.shown, angel=UserText(deus.sheet["name"]), cry=cry)


class AngelsCommands(CommandHooks):
    roles = (referees.REFEREE,)
    commands: ClassVar = {**certificates.COMMANDS, **referees.COMMANDS}
    help_pages = HELP_PAGES


HOOKS = (AngelsFighters, AngelsDuels, AngelsCommands, AngelsSpreadsheet)
