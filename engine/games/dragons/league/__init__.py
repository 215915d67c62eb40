"""Life around a duel of dragons: thrones, rewards, mutes and deaths."""

from collections.abc import Mapping

from engine.commands.core.hooks import CommandHooks
from engine.games.dragons.game import Dragons
from engine.games.dragons.league import forced_duels, queue, stakes
from engine.games.dragons.league.commands import COMMANDS, MOD_COMMANDS, prospects
from engine.games.dragons.league.help_wording import HELP_PAGES
from engine.games.dragons.league.kinds import DEATH, KINDS, MUTE, REWARD, THRONE, rules_for
from engine.games.dragons.league.spreadsheet import DragonsSpreadsheet
from engine.games.dragons.league.thrones import Throne, throne_at_stake, throne_held_by, wake_queue
from engine.games.dragons.league.thrones_page import DragonsPage
from engine.league.duels.hooks import DuelHooks
from engine.league.members.hooks import FighterHooks
from engine.league.model.duels import TOURNAMENT, Duel, Ending
from engine.league.model.players import Fighter, Player
from engine.rules.parts import SEATS
from engine.storage.records import Record
from engine.text.messages import Block, Line, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import duration_text


class DragonsFighters(FighterHooks):
    def notices(self) -> list[Line]:
        consent = line(
            "*With a dragon of your own, you can be forced into a duel* whose loser is muted for {mute}. "
            "`away` stops that for as long as you like, `block @player` stops one player, and `retire` ends it. "
            "See `rules dragons forcing`.",
            mute=duration_text(rules_for(self.league).stakes.mute),
        )
        return [] if self.league.settings.is_off(Dragons.name, MUTE) else [consent]

    def check_retire(self, fighter: Fighter) -> None:
        if throne := throne_held_by(self.league, fighter):
            template = "{dragon} holds {throne}. Give it up first, with `dragons abdicate`."
            raise Illegal(template, dragon=fighter.shown, throne=throne.title)

    def check_edit(self, fighter: Fighter, sheet: Mapping[str, object]) -> None:
        if sheet.get("leader"):
            raise Illegal("A dragon leads by holding its tribe's throne. `mod crown @player` gives it.")
        if sheet["tribe"] != fighter.sheet["tribe"] and (throne := throne_held_by(self.league, fighter)):
            template = "{dragon} holds {throne}, so it cannot change tribe. `mod dethrone` empties that first."
            raise Illegal(template, dragon=fighter.shown, throne=throne.title)

    def describe(self, fighter: Fighter) -> list[Block]:
        league, told = self.league, list[Block]()
        if throne := throne_held_by(league, fighter):
            template = "*Leader:* it holds {throne} ({prospects}), so outside tournaments it starts at {start} instead."
            start = rules_for(league).leader_start
            told.append(line(template, throne=throne.title, prospects=prospects(league, throne), start=start))
        if why := forced_duels.why_protected(league, league.player(fighter.owner)):
            told.append(why)
        return [*told, *stakes.rewards_won(league, fighter)]


class DragonsDuels(DuelHooks):
    kinds = KINDS

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        if duel.kind == REWARD and not duel.terms:
            raise Unreadable('Say what each stands to win: `challenge @player dragons reward terms="..."`.')
        if duel.kind in (MUTE, THRONE, DEATH):
            duel.stakes["mute"] = rules_for(self.league).stakes.mute
        if duel.kind in (MUTE, THRONE):
            forced_duels.check_challenger(self.league, duel)
        if duel.kind == MUTE:
            forced_duels.seat_target(self.league, duel)
        if duel.kind == THRONE:
            queue.join(self.league, duel)

    def stakes(self, duel: Duel) -> list[Line]:
        return stakes.stated(self.league, duel)

    def check_fit(self, duel: Duel, seat: int) -> None:
        if duel.kind == THRONE:
            queue.check_turn(self.league, duel)
            return
        queue.check_no_challenge_waits(self.league, duel.seats[seat].player)
        if duel.kind == MUTE and seat == 1:
            forced_duels.check_target(self.league, duel)

    def stalled(self, duel: Duel) -> Ending | None:
        return queue.review(self.league, duel) if duel.kind == THRONE else None

    def begin(self, duel: Duel) -> list[Line]:
        if duel.kind == THRONE or duel.needs_winner:
            duel.options["tiebreak"] = True
        if duel.kind == TOURNAMENT:
            duel.options["tournament"] = True
        for seat in SEATS:
            duel.seats[seat].sheet.pop("leader", None)
            if throne_held_by(self.league, self.league.fighter_in(duel, seat)):
                duel.seats[seat].sheet["leader"] = True
        return []

    def longest_holiday(self, duel: Duel) -> int | None:
        return rules_for(self.league, duel).stakes.absence if duel.kind == THRONE else super().longest_holiday(duel)

    def warn_of_absence(self, player: Player) -> list[Line]:
        return queue.warn_of_absence(self.league, player)

    def settle(self, duel: Duel) -> list[Line]:
        return stakes.settle(self.league, duel)

    def tell_put_back(self, record: Record) -> list[Line]:
        return stakes.returned(self.league, record) if isinstance(record, Throne) else []

    def tell_left(self, record: Record) -> list[Line]:
        return [stakes.passed_on(record)] if isinstance(record, Throne) else []

    def call_off(self, duel: Duel) -> list[Line]:
        if duel.kind != THRONE:
            return []
        wake_queue(self.league, throne_at_stake(self.league, duel))
        return queue.advice_on_lapse(self.league, duel) if duel.ending and duel.ending.reason == "lapsed" else []


class DragonsCommands(CommandHooks):
    commands = COMMANDS
    mod_commands = MOD_COMMANDS
    help_pages = HELP_PAGES


HOOKS = (DragonsFighters, DragonsDuels, DragonsCommands, DragonsPage, DragonsSpreadsheet)
