"""A pairing as plain data, for another process to play. A file game's classes have no name to be imported by."""

from msgspec import Struct, convert, to_builtins

from engine.game_files import game_from
from engine.rules.game import AnyGame
from engine.rules.registry import game_named


class Portable(Struct, frozen=True):
    name: str
    source: str
    fighters: list[object]
    options: object
    rules: object

    @classmethod
    def of(cls, game: AnyGame) -> "Portable":
        return cls(game.name, game.source, *map(to_builtins, (list(game.fighters), game.options, game.rules)))

    def rebuilt(self) -> AnyGame:
        game_type: type[AnyGame] = game_from(self.name, self.source) if self.source else game_named(self.name)
        fighters = [convert(fighter, game_type.sheet_type) for fighter in self.fighters]
        return game_type(
            fighters, convert(self.options, game_type.options_type), convert(self.rules, game_type.rules_type)
        )
