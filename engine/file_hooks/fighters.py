"""A file game's fighters. A stored sheet outlives versions of the file, so it is fitted to one whenever it is read."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from engine.file_hooks import forced_duels
from engine.file_hooks.base import FileHooks
from engine.file_hooks.kept import KeptValues
from engine.league.members.hooks import FighterHooks
from engine.league.model.players import Fighter
from engine.rules.dice import SeededDice, seed_hash
from engine.rules.game import TypedOptions
from engine.rules.parts import Sheet
from engine.text.messages import Block, Line, line


class FileFighters(FileHooks, FighterHooks):
    def welcome(self, fighter: Fighter, typed: TypedOptions) -> list[Line]:
        if fighter.is_ready_made:
            return []
        sheet, rolls = self.game.rolled(self.game.adapted(fighter.sheet)[0], SeededDice(self.league.token(32), 0))
        fighter.sheet = to_builtins(sheet)
        forced_duels.note_consent(self.game, fighter)
        return rolls

    def notices(self) -> list[Line]:
        return forced_duels.warning(self.league, self.game)

    def sheet(self, fighter: Fighter, *, is_fresh: bool = False) -> dict[str, Any]:
        kept = self.kept(fighter)
        return {**to_builtins(self._fitted(fighter)), **(kept.healed() if is_fresh else kept.all())}

    def edit(self, fighter: Fighter, sheet: Mapping[str, Any]) -> None:
        kept = self.game.book.kept
        self.kept(fighter).change({name: sheet[name] for name in kept if name in sheet})
        fighter.sheet = {key: value for key, value in sheet.items() if key not in kept}

    def over_budget(self, fighter: Fighter) -> Line | None:
        return self.game.unmet_sheet_need(self._fitted(fighter)) if fighter.is_given else None

    def unmet_need(self, fighter: Fighter) -> Line | None:
        """Why a fighter that its player made does not fit this version. Dice that it rolled are not held against it."""
        if fighter.is_ready_made or fighter.is_given or fighter.is_edited:
            return None
        fitted = self._fitted(fighter)
        chosen = {key: getattr(fitted, key) for key in self.game.sheets.chooseable(fitted)}
        return self.game.unmet_sheet_need(self.game.sheets.plain(fighter.name, chosen))

    def opening_gold(self) -> int | None:
        return self.game.book.purse

    def heal(self, fighter: Fighter) -> bool:
        return self.kept(fighter).heal()

    def describe(self, fighter: Fighter) -> list[Block]:
        told: list[Block] = [line("Keeps: {values}.", values=self.kept(fighter).told())] if self.game.book.kept else []
        if unmet := self.unmet_need(fighter):
            told.append(line("It cannot duel under today's rules. {unmet}", unmet=unmet))
        return told

    def kept(self, fighter: Fighter) -> KeptValues:
        return KeptValues(self.game.book.kept, fighter, self.league.now)

    def _fitted(self, fighter: Fighter) -> Sheet:
        """A lent fighter follows the file. For any other, a rolled stat that is new has one fixed roll."""
        game = self.game
        if not fighter.is_ready_made:
            return game.rolled(game.adapted(fighter.sheet)[0], SeededDice(seed_hash(fighter.id.encode().hex()), 0))[0]
        lent = (sheet for sheet in game.ready_made if sheet.name == fighter.name and not fighter.is_edited)
        return next(lent, None) or game.adapted(fighter.sheet)[0]
