"""A wolf's rank and size, and what they give it."""

from typing import Literal, get_args

from msgspec import Struct

from engine.games.wolves.rules import WolvesRules
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.text.convert import convert

Rank = Literal["pup", "apprentice", "adult"]
Size = Literal["small", "medium", "large"]
RANKS: tuple[Rank, ...] = get_args(Rank)
SIZES: tuple[Size, ...] = get_args(Size)

STATS = ("strength", "agility", "defense")
CREATE_KEYS = ("rank", "size", *STATS)


class Stature(Struct, frozen=True):
    rank: Rank = "adult"
    size: Size = "medium"
    """It counts once the wolf is an adult."""

    @property
    def title(self) -> str:
        return f"{self.size} adult" if self.rank == "adult" else self.rank

    def points(self, rules: WolvesRules) -> int:
        return int(getattr(rules.points, self.rank))

    def hp(self, rules: WolvesRules) -> int:
        return int(getattr(rules.hp, self.size if self.rank == "adult" else self.rank))


def read_stature(typed: TypedOptions) -> Stature:
    """The rank and size among the options of `create`."""
    return convert({key: value for key, value in chosen(typed, CREATE_KEYS).items() if key not in STATS}, Stature)
