"""Dragons and their tribes."""

from typing import Literal, get_args

from engine.rules.parts import Sheet

Tribe = Literal[
    "skywing", "mudwing", "sandwing", "seawing", "icewing", "rainwing", "hivewing", "nightwing", "leafwing", "silkwing"
]
TRIBES: tuple[Tribe, ...] = get_args(Tribe)
DEFAULT_TRIBE: Tribe = "skywing"


class Dragon(Sheet, frozen=True, kw_only=True):
    tribe: Tribe
    leader: bool = False


READY_MADE = (
    Dragon(name="Updraft", tribe="skywing"),
    Dragon(name="Silt", tribe="mudwing"),
    Dragon(name="Rime", tribe="icewing"),
)
