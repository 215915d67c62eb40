"""Around a Zoids battle: who may enter it, what it pays, and what it breaks."""

from collections.abc import Mapping
from typing import Any, ClassVar, cast

from engine.commands.core.hooks import CommandHooks
from engine.games.zoids.fighters import Weapon, check_reach
from engine.games.zoids.league import hangar, judges, ranks, teams
from engine.games.zoids.league.hangar import UNDER_REPAIR, rules_for, zoid_of
from engine.games.zoids.league.help_wording import HELP_PAGES
from engine.games.zoids.league.judges import SANCTIONED
from engine.games.zoids.league.records import GAME, Rank, RankTable, Team, pilot_of, team_by_id
from engine.games.zoids.league.spreadsheet import ZoidsSpreadsheet
from engine.games.zoids.lessons import budget_text, repairs_text
from engine.games.zoids.rules import ZoidsRules
from engine.league.duels.hooks import DuelHooks, Kind
from engine.league.members.conditions import impose
from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import purse_of
from engine.league.model.duels import FRIENDLY, Duel
from engine.league.model.names import check_stay_distinct
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.rules.parts import SEATS
from engine.text.messages import Block, Line, Time, line
from engine.text.refusals import Illegal
from engine.text.words import DAY, counted, duration_text

UNSANCTIONED = "unsanctioned"
FOR_A_PRIZE = (UNSANCTIONED, SANCTIONED)


class ZoidsFighters(FighterHooks):
    def welcome(self, fighter: Fighter, typed: TypedOptions) -> list[Line]:
        self.check_edit(fighter, fighter.sheet)
        purse_of(self.league, fighter.owner, GAME)
        if fighter.is_ready_made or not rules_for(self.league).prices.registration:
            hangar.issue_number(self.league, fighter)
        return []

    def check_edit(self, fighter: Fighter, sheet: Mapping[str, Any]) -> None:
        check_stay_distinct([weapon["name"] for weapon in sheet["weapons"]])

    def over_budget(self, fighter: Fighter) -> Line | None:
        zoid, rules = zoid_of(fighter), rules_for(self.league)
        damage = max(_average_damage(weapon, rules.damage_die) for weapon in zoid.weapons)
        excesses = {
            f"This one has {zoid.hp} HP.": zoid.hp > rules.budget.hp,
            f"This one has speed {zoid.speed}.": zoid.speed > rules.budget.speed,
            f"This one's best weapon averages {damage}.": damage > rules.budget.damage,
        }
        over = " ".join(excess for excess, holds in excesses.items() if holds)
        return line("{budget} {over}", budget=budget_text(rules), over=over) if over else None

    def opening_gold(self) -> int:
        return rules_for(self.league).opening_gold

    def heal(self, fighter: Fighter) -> bool:
        return fighter.conditions.pop(UNDER_REPAIR, 0) > self.league.now

    def describe(self, fighter: Fighter) -> list[Block]:
        return [hangar.registration_line(fighter), hangar.pilot_line(self.league, self.league.player(fighter.owner))]


class ZoidsDuels(DuelHooks):
    kinds = {
        UNSANCTIONED: Kind("The winner gets a fixed prize, and the losing Zoid needs repairs."),
        SANCTIONED: Kind(
            "The same, but a judge opens it and sets the prize.",
            awaits="It waits for a judge or a mod to send `zoids open {id} prize=<gold>`, and lapses at {by}.",
        ),
        FRIENDLY: Kind("No prize, no repairs, and no daily limit."),
    }
    default_kind = UNSANCTIONED

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        if duel.kind in FOR_A_PRIZE:
            duel.stakes["prize"] = getattr(rules_for(self.league).prizes, duel.kind)

    def stakes(self, duel: Duel) -> list[Line]:
        if duel.kind not in FOR_A_PRIZE:
            return [line("Stakes: none. It pays nothing, breaks nothing, and is outside the daily limit.")]
        rules = rules_for(self.league)
        template = "Stakes: {prize} to the winner. {repairs} It is one of each pilot's {battles} a day."
        prize = "the judge's prize" if duel.kind == SANCTIONED else f"{duel.stakes['prize']:,} gold"
        battles = counted(rules.battles_a_day, "battle")
        return [line(template, prize=prize, repairs=repairs_text(rules), battles=battles)]

    def check_fit(self, duel: Duel, seat: int) -> None:
        league, fighter = self.league, self.league.fighter_in(duel, seat)
        if not fighter.number:
            raise Illegal("{why}", why=hangar.registration_line(fighter))
        if duel.seats[1 - seat].fighter and not zoid_of(fighter).can_cross:
            check_reach([zoid_of(league.fighter_in(duel, each)) for each in SEATS])
        most = rules_for(league).battles_a_day
        if duel.kind in FOR_A_PRIZE and pilot_of(league, fighter.owner).battles_on(league.now) >= most:
            raise Illegal(
                "{pilot} has fought today's {battles}, and can fight again at {at}. "
                "A friendly does not count: `challenge @player zoids friendly`.",
                pilot=duel.seats[seat].shown,
                battles=counted(most, "battle"),
                at=Time((league.now // DAY + 1) * DAY),
            )

    def begin(self, duel: Duel) -> list[Line]:
        if duel.kind not in FOR_A_PRIZE:
            return []
        pilots = [pilot_of(self.league, seat.player) for seat in duel.seats]
        for pilot in pilots:
            pilot.count_battle(self.league.now)
        duel.stakes |= {"begun_at": self.league.now, "teams": [pilot.team for pilot in pilots]}
        one, other = (self.league.fighter_in(duel, seat) for seat in SEATS)
        template = "No. {one} and No. {other} are entered, for a prize of {prize} gold."
        return [line(template, one=one.number, other=other.number, prize=f"{duel.stakes['prize']:,}")]

    def settle(self, duel: Duel) -> list[Line]:
        winner = duel.require_ending().winner
        if "begun_at" not in duel.stakes or winner is None:
            return []
        sides = [team_by_id(self.league, team) for team in duel.stakes["teams"]]
        self._rank(duel.seats[winner].player, "winning")
        self._rank(duel.seats[1 - winner].player, "losing")
        _rank_teams(sides[winner], sides[1 - winner])
        return [self._pay_prize(duel, winner), self._send_for_repair(duel, 1 - winner, sides[1 - winner])]

    def counts(self, duel: Duel) -> Mapping[str, int]:
        return dict.fromkeys(("battles", "wins", "losses"), 0)

    def call_off(self, duel: Duel) -> list[Line]:
        if "begun_at" not in duel.stakes:
            return []
        for pilot in (pilot_of(self.league, player) for player in duel.players):
            if pilot.battles_on(duel.stakes["begun_at"]):
                pilot.battles -= 1
        return [line("It does not count toward either pilot's daily limit.")]

    def _rank(self, player: str, table: RankTable) -> None:
        self.league.records.get_or_add(Rank(league=self.league.id, player=player, table=table)).battles += 1

    def _pay_prize(self, duel: Duel, seat: int) -> Line:
        purse, prize = purse_of(self.league, duel.seats[seat].player, GAME), duel.stakes["prize"]
        purse.gold += prize
        template = "{pilot} takes the prize of {prize} gold, and has {gold}."
        return line(template, pilot=duel.seats[seat].shown, prize=f"{prize:,}", gold=f"{purse.gold:,}")

    def _send_for_repair(self, duel: Duel, seat: int, team: Team | None) -> Line:
        fighter, repairs = self.league.fighter_in(duel, seat), cast("ZoidsRules", self.league.rules_of(duel)).repairs
        has_mechanic = bool(team and teams.mechanics_of(self.league, team))
        takes = repairs.with_mechanic if has_mechanic else repairs.without_mechanic
        until = duel.require_ending().at + takes
        if until <= self.league.now:
            return line("{zoid}'s repairs are already done.", zoid=fighter.shown)
        impose(fighter, UNDER_REPAIR, until)
        template = "{zoid} is under repair until {at}: {takes}, {mechanic}."
        mechanic = "with the team's mechanic" if has_mechanic else "with no mechanic"
        return line(template, zoid=fighter.shown, at=Time(until), takes=duration_text(takes), mechanic=mechanic)


class ZoidsCommands(CommandHooks):
    roles = (judges.JUDGE, teams.MECHANIC)
    commands: ClassVar = {**hangar.COMMANDS, **ranks.COMMANDS, **teams.COMMANDS, **judges.COMMANDS}
    mod_commands = teams.MOD_COMMANDS
    help_pages = HELP_PAGES


def _rank_teams(winners: Team | None, losers: Team | None) -> None:
    if winners is losers:
        return
    if winners:
        winners.wins += 1
    if losers:
        losers.losses += 1


def _average_damage(weapon: Weapon, sides: int) -> int:
    return weapon.damage + weapon.rolls * (sides + 1) ** 2 // 4


HOOKS = (ZoidsFighters, ZoidsDuels, ZoidsCommands, ZoidsSpreadsheet)
