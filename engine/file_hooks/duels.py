"""A file game's kinds of duel, who may fight them, and what they leave behind."""

from collections.abc import Mapping
from typing import cast

import msgspec

from engine.file_hooks import forced_duels, stakes
from engine.file_hooks.base import FileHooks
from engine.file_hooks.fighters import FileFighters
from engine.game_files import FileGame
from engine.game_files.evaluating.state import FileState
from engine.game_files.evaluating.wording import spaced
from engine.game_files.reading.rulebook import KindRule
from engine.league.duels.hooks import DuelHooks, Kind
from engine.league.members.purses import Hold, Purse, peek_purse
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, Duel
from engine.league.model.players import Fighter
from engine.league.results.settlements import Undone
from engine.rules.dice import SeededDice
from engine.rules.parts import CHALLENGER, Result
from engine.text.messages import Line, UserText, joined, line
from engine.text.refusals import Illegal

_NOUNS = ("duel", "fight", "match", "bout", "battle", "spar", "brawl", "joust")


class FileDuels(FileHooks, DuelHooks):
    def __init__(self, league: LeagueContext, subject: str | Duel) -> None:
        super().__init__(league, subject)
        self._fighters = FileFighters(league, subject)
        self.kinds = {
            name: Kind(
                self._about(rule),
                is_a_noun=name in _NOUNS,
                forced=rule.forced,
                is_deadly=rule.loser_dies,
                needs_approval=rule.needs_approval,
                rated=rule.rated,
            )
            for name, rule in self.game.book.kinds.items()
        }
        self.default_kind = next(iter(self.kinds))

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        if self._rule(duel).forced:
            forced_duels.seat_targets(self.league, duel)

    def stakes(self, duel: Duel) -> list[Line]:
        rule = self._rule(duel)
        if len(self.kinds) == 1 and not (rule.about or self._at_stake(rule)):
            return []
        return [line("*Stakes:* {about}", about=self._about(rule, in_a_group=len(duel.challenged) != 1))]

    def check_fit(self, duel: Duel, seat: int) -> None:
        rule, side, fighter = self._rule(duel), duel.seats[seat], self.league.fighter_in(duel, seat)
        if unmet := self._fighters.unmet_need(fighter):
            template = (
                "The rules have changed. {unmet} Make another with `create {game} <name>`, or ask for a `mod edit`."
            )
            raise Illegal(template, unmet=unmet, game=duel.game)
        sheet = msgspec.convert(self._fighters.sheet(fighter), self.game.sheet_type)
        if rule.keeps and (unmet := self.game.unmet_duel_need(sheet)):
            template = "{unmet} `sheet` shows what will heal, and `challenge @player {game} friendly` still works."
            raise Illegal(template, unmet=unmet, game=duel.game)
        if rule.gold and (purse := peek_purse(self.league, side.player, duel.game)) and purse.gold < rule.gold:
            template = "This duel is for {stake} gold, and {player} has {gold}."
            raise Illegal(template, stake=f"{rule.gold:,}", player=side.shown, gold=f"{purse.gold:,}")
        if rule.forced and seat != CHALLENGER:
            forced_duels.check_target(self.league, side)

    def begin(self, duel: Duel) -> list[Line]:
        if duel.kind != FRIENDLY and duel.kind in self.kinds:
            duel.options["kind"] = duel.kind
        if self._rule(duel).gold:
            stakes.open_purses(self.league, duel, self.game.book.purse or 0)
        if not self._rule(duel).keeps:
            for number, seat in enumerate(duel.seats):
                seat.sheet |= self._fighters.kept(self.league.fighter_in(duel, number)).healed()
        return []

    def hold(self, duel: Duel, purse: Purse) -> Hold:
        return Hold(duel.id, self._rule(duel).gold)

    def allows_draw(self, duel: Duel) -> bool:
        rule = self._rule(duel)
        return not (rule.gold or rule.mute) and super().allows_draw(duel)

    def settle(self, duel: Duel) -> list[Line]:
        if not duel.has_started:
            return []
        rule = self._rule(duel)
        if rule.forced:
            forced_duels.spare(self.league, duel)
        return [*self._keep(duel), *stakes.settle(self.league, duel, rule)]

    def counts(self, duel: Duel) -> Mapping[str, int]:
        return {name: rule.start for name, rule in self.game.book.kept.items()}

    def finish_undoing(self, undone: Undone) -> None:
        if isinstance(undone.was, Fighter) and isinstance(undone.now, Fighter):
            for change in undone.changes:
                before, after = ((side or {}).get("life", {}) for side in (change.before, change.after))
                self._fighters.kept(undone.now).take_back(before, after, undone.was.life)

    def _rule(self, duel: Duel) -> KindRule:
        """A tournament's duel is played as a friendly."""
        kinds = self.game.book.kinds
        return kinds.get(duel.kind, kinds[FRIENDLY])

    def _keep(self, duel: Duel) -> list[Line]:
        """Each fighter gains or loses what the duel changed, so healing meanwhile still counts."""
        live, ending, told = self.league.live(duel), duel.require_ending(), []
        game, state = cast("FileGame", live.game), cast("FileState", live.state)
        dice = SeededDice(duel.seed, duel.steps + 1)
        for seat, after in enumerate(game.kept_after(state, Result(ending.winner, ending.reason, ending.places), dice)):
            fighter, before = self.league.fighter_in(duel, seat), duel.seats[seat].sheet
            kept = self._fighters.kept(fighter)
            if changed := kept.change({name: now + after[name] - before[name] for name, now in kept.all().items()}):
                told.append(line("{name} now has {values}.", name=fighter.shown, values=kept.told(changed)))
        return told

    def _about(self, rule: KindRule, *, in_a_group: bool = False) -> Line:
        about = [Line((UserText(rule.about),))] if rule.about else []
        return joined([*about, *self._at_stake(rule, in_a_group=in_a_group)] or [line("Nothing is at stake.")], " ")

    def _at_stake(self, rule: KindRule, *, in_a_group: bool = False) -> list[Line]:
        told = [Line((sentence,)) for sentence in stakes.stated(self.league, rule, in_a_group=in_a_group)]
        if rule.keeps and (kept := [UserText(spaced(name)) for name in self.game.book.kept]):
            told.append(line("Changes to {kept} last.", kept=joined(kept, last=" and ")))
        return told
