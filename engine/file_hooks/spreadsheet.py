"""A file game's fighter from a spreadsheet: any stat, rolled or not, and what it keeps."""

from engine.file_hooks.base import FileHooks
from engine.file_hooks.fighters import FileFighters
from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.rules.parts import Sheet
from engine.spreadsheets.columns import COMMON, PURSE, Column
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.text.convert import convert
from engine.text.messages import Line, UserText, line
from engine.text.refusals import Illegal


class FileSpreadsheet(FileHooks, SpreadsheetHooks):
    def __init__(self, league: LeagueContext, subject: str) -> None:
        super().__init__(league, subject)
        book = self.game.book
        own = {
            **dict.fromkeys(book.all_stats, Column("number")),
            **dict.fromkeys(book.choices, Column("choice")),
            **dict.fromkeys(book.kept, Column("number", is_past=True)),
        }
        has_purse = FighterHooks.of(self.league, self.subject).opening_gold() is not None
        self.columns = {key: own[key] for key in own if key not in (*COMMON, *PURSE)} | dict(PURSE if has_purse else {})

    def create(self, game: str, name: str, typed: TypedOptions) -> Sheet:
        """A veteran need not fit a newcomer's budget."""
        return self.game.sheets.plain(name, chosen(typed, self.columns))

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        values = convert(chosen(past, self.columns), dict[str, int])
        for name, value in values.items():
            if (nearest := self.game.book.kept[name].clamped(value)) != value:
                template = "{name} cannot be {value}: the game's limit is {limit}."
                raise Illegal(template, name=UserText(name), value=value, limit=nearest)
        kept = FileFighters(self.league, self.subject).kept(fighter)
        return [line("It has {values}.", values=kept.told(changed))] if (changed := kept.change(values)) else []
