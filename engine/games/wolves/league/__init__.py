"""Life in the pack: wounds that last, death by consent, and skill points."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, cast

from engine.commands.core.hooks import CommandHooks
from engine.games.wolves.league import tracker
from engine.games.wolves.league.commands import COMMANDS, MOD_COMMANDS
from engine.games.wolves.league.help_wording import HELP_PAGES
from engine.games.wolves.league.lives import MEDICINE_WOLF, WOLVES, Life, PackWolf
from engine.games.wolves.league.spreadsheet import WolvesSpreadsheet
from engine.games.wolves.ranks import STATS, read_stature
from engine.games.wolves.rules import WolvesRules
from engine.games.wolves.state import WolvesState
from engine.league.duels.hooks import DuelHooks, Kind
from engine.league.members.hooks import FighterHooks
from engine.league.members.roster import fighter_in_use, remove_fighter
from engine.league.model.duels import FRIENDLY, Duel
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.rules.parts import SEATS
from engine.text.messages import Block, Line, line
from engine.text.refusals import Illegal
from engine.text.words import counted

FIGHT = "fight"

_HOW_TO_HEAL = line("A medicine wolf or a mod restores HP with `wolves heal @player`.")


class WolvesFighters(FighterHooks):
    def welcome(self, fighter: Fighter, typed: TypedOptions) -> list[Line]:
        wolf = PackWolf(self.league, fighter)
        wolf.life = Life(read_stature(typed))
        points = wolf.life.stature.points(wolf.rules)
        unused = points - sum(fighter.sheet[stat] for stat in STATS)
        template = (
            "That leaves {unused} of its {points} points unused, and they are not kept. "
            "To use them, `retire` this wolf and create it again."
        )
        return [line(template, unused=unused, points=points)] if unused > 0 and not fighter.is_ready_made else []

    def heal(self, fighter: Fighter) -> bool:
        wolf = PackWolf(self.league, fighter)
        was_wounded = wolf.life.wounds > 0
        wolf.set_hp(wolf.most_hp)
        return was_wounded

    def check_retire(self, fighter: Fighter) -> None:
        wolf = PackWolf(self.league, fighter)
        if wolf.life.wounds:
            raise Illegal("{health} Nobody retires out of a wound. {how}", health=wolf.health(), how=_HOW_TO_HEAL)

    def check_edit(self, fighter: Fighter, sheet: Mapping[str, Any]) -> None:
        PackWolf(self.league, fighter).check_agility(sheet["agility"])

    def describe(self, fighter: Fighter) -> list[Block]:
        wolf = PackWolf(self.league, fighter)
        template = "Rank: {rank}. Skill points earned: {earned}. Points to trade: {points}."
        earned = tracker.earned_by(self.league, fighter)
        told: list[Block] = [line(template, rank=wolf.life.stature.title, earned=earned, points=wolf.life.points)]
        if MEDICINE_WOLF in self.league.player(fighter.owner).roles:
            told.append(line("Role: medicine wolf."))
        return [*told, wolf.health()] if wolf.life.wounds else told


class WolvesDuels(DuelHooks):
    kinds = {
        FIGHT: Kind("Wounds last, and a win earns skill points.", is_a_noun=True),
        FRIENDLY: Kind("It starts at full HP, and leaves no wound, death or skill point."),
    }
    default_kind = FIGHT

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        if duel.seats[1].fighter:
            self.check_fit(duel, 1)

    def stakes(self, duel: Duel) -> list[Line]:
        if duel.kind != FIGHT:
            return [line("*Stakes:* none. Both start at full HP, and it leaves no wound, death or skill point.")]
        rules = cast("WolvesRules", self.league.rules(WOLVES))
        stated = line(
            "*Stakes:* the winner earns {points}. Wounds last until a medicine wolf heals them, "
            "and a wolf can die only if its own player sends `{allow}`.",
            points=counted(rules.skill_for_a_win, "skill point"),
            allow=rules.called("allow_death"),
        )
        return [stated, *(wolf.health() for wolf in self._likely_wolves(duel) if wolf.life.wounds)]

    def check_fit(self, duel: Duel, seat: int) -> None:
        wolf = self._seated(duel, seat)
        if duel.kind == FIGHT and wolf.is_down:
            template = "{health} {how} Until then, `challenge @player wolves friendly` still works."
            raise Illegal(template, health=wolf.health(), how=_HOW_TO_HEAL)

    def begin(self, duel: Duel) -> list[Line]:
        if duel.kind == FIGHT:
            for seat in SEATS:
                wolf = self._seated(duel, seat)
                duel.seats[seat].start = {"hp": wolf.hp} if wolf.life.wounds else {}
        return []

    def settle(self, duel: Duel) -> list[Line]:
        if duel.kind != FIGHT:
            return [line("Both wolves walk away as they came: nothing lasts from a {kind} duel.", kind=duel.kind)]
        wounds = list(self._wound(duel)) if duel.has_started else []
        return [*wounds, *self._reward(duel)]

    def counts(self, duel: Duel) -> Mapping[str, int]:
        return {"wounds": 0, "points": 0, "earned": 0}

    def after_reversal(self, duel: Duel) -> list[Line]:
        told = []
        for wolf in (self._seated(duel, seat) for seat in SEATS):
            if wolf.life.wounds < 0:
                wolf.set_hp(wolf.most_hp)
            if (traded := -wolf.life.points) > 0:
                wolf.gain(traded)
                template = "{wolf} has traded {points} from the old win, and keeps the gain. `mod edit` lowers a stat."
                told.append(line(template, wolf=wolf.fighter.shown, points=counted(traded, "point")))
        return told

    def _wound(self, duel: Duel) -> Iterator[Line]:
        """Each wolf loses the HP that the fight took, so a reversal leaves later herbs and injuries alone.

        A wolf to whom a mod gives the win does not die.
        """
        state = cast("WolvesState", self.league.live(duel).state)
        rules = cast("WolvesRules", self.league.rules_of(duel))
        wolves = [self._seated(duel, seat) for seat in SEATS]
        for seat, wolf in enumerate(wolves):
            opened_with = duel.seats[seat].start.get("hp", duel.seats[seat].sheet["hp"])
            wolf.set_hp(wolf.hp - (opened_with - state.hp[seat]))
            if state.hp[seat] <= rules.dies_at and seat in duel.losers:
                yield self._bury(wolf.fighter)
            elif wolf.life.wounds:
                yield wolf.health()
        if any(wolf.life.wounds and wolf.fighter.standing == "active" for wolf in wolves):
            yield _HOW_TO_HEAL

    def _bury(self, fighter: Fighter) -> Line:
        fighter.standing = "dead"
        remove_fighter(self.league, fighter)
        return line("{wolf} is dead. `create wolves <name>` makes a new wolf.", wolf=fighter.shown)

    def _reward(self, duel: Duel) -> Iterator[Line]:
        template = "{wolf} earns {points}, and has {left} to trade: `wolves trade strength`, agility or defense."
        if duel.winners and (points := cast("WolvesRules", self.league.rules_of(duel)).skill_for_a_win):
            wolf = self._seated(duel, duel.winners[0])
            wolf.gain(points)
            tracker.credit(self.league, wolf.fighter, points)
            yield line(template, wolf=wolf.fighter.shown, points=counted(points, "skill point"), left=wolf.life.points)

    def _seated(self, duel: Duel, seat: int) -> PackWolf:
        return PackWolf(self.league, self.league.fighter_in(duel, seat))

    def _likely_wolves(self, duel: Duel) -> Iterator[PackWolf]:
        """Those that will fight, unless the challenged player accepts as another."""
        for index, seat in enumerate(duel.seats):
            if seat.fighter:
                yield self._seated(duel, index)
            elif seat.player and (fighter := fighter_in_use(self.league, self.league.player(seat.player), WOLVES)):
                yield PackWolf(self.league, fighter)


class WolvesCommands(CommandHooks):
    roles: ClassVar = (MEDICINE_WOLF,)
    commands: ClassVar = COMMANDS
    mod_commands: ClassVar = MOD_COMMANDS
    help_pages = HELP_PAGES


HOOKS = (WolvesFighters, WolvesDuels, WolvesCommands, WolvesSpreadsheet)
