"""A Zoid and its weapons, how a pilot builds one, and which two can meet."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, to_builtins

from engine.rules.game import TypedOptions
from engine.rules.named_moves import check_distinct, check_not_a_number
from engine.rules.opening import chosen
from engine.rules.parts import Name, Sheet
from engine.text.convert import convert
from engine.text.messages import UserText, joined, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import echo, find

MOST_ROLLS = 50
"""Two dice each, and one attack can have 100."""
MOST_NEW_WEAPONS = 8
GEAR_TO_CROSS = {"air": "anti_ground_bombs", "ground": "anti_air_missiles"}
"""What each type of Zoid needs in a battle with the other type."""

_LARGEST = 1_000_000_000


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: Name
    damage: Annotated[int, Meta(ge=0, le=_LARGEST)]
    rolls: Annotated[int, Meta(ge=0, le=MOST_ROLLS)] = 0


class Zoid(Sheet, frozen=True, kw_only=True):
    hp: Annotated[int, Meta(ge=1, le=_LARGEST)]
    speed: Annotated[int, Meta(ge=1, le=_LARGEST)]
    type: Literal["ground", "air"] = "ground"
    gear: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1, max_length=100)]

    def __post_init__(self) -> None:
        check_distinct(self.weapon_names, "weapon")

    @property
    def weapon_names(self) -> list[str]:
        return [weapon.name for weapon in self.weapons]

    @property
    def can_cross(self) -> bool:
        """Whether it carries what a battle between air and ground asks of it."""
        return find(GEAR_TO_CROSS[self.type], self.gear) is not None


STOCK = Zoid(name="Stock", hp=300, speed=100, weapons=(Weapon("claw", 50, 1),))
"""What a new Zoid has wherever its pilot does not choose."""

READY_MADE = (
    Zoid(name="Dune Jackal", hp=280, speed=130, weapons=(Weapon("laser claw", 44), Weapon("rail gun", 30, 3))),
    Zoid(name="Iron Bison", hp=330, speed=100, weapons=(Weapon("horn charge", 41), Weapon("twin cannon", 39, 2))),
    Zoid(name="Siege Mantis", hp=280, speed=100, weapons=(Weapon("scythe", 49), Weapon("rocket pod", 24, 4))),
)
"""Each has a sure finisher and a gun that hits far harder on average, so that the choice of weapon matters."""


def build_zoid(name: str, typed: TypedOptions) -> Zoid:
    picked = chosen(typed, ("hp", "speed", "type"), lists=("weapon",))
    written = convert(picked.pop("weapon", []), list[str])
    if len(written) > MOST_NEW_WEAPONS:
        template = "A new Zoid can carry at most {most} weapons, and that one has {count}."
        raise Illegal(template, most=MOST_NEW_WEAPONS, count=len(written))
    if written:
        picked["weapons"] = to_builtins([_read_weapon(text) for text in written])
    return convert({**to_builtins(STOCK), **picked, "name": name}, Zoid)


def check_reach(zoids: Sequence[Zoid]) -> None:
    if zoids[0].type == zoids[1].type:
        return
    lacking = [
        line("{zoid} needs {gear}", zoid=UserText(zoid.name), gear=gear_text(GEAR_TO_CROSS[zoid.type]))
        for zoid in zoids
        if not zoid.can_cross
    ]
    if lacking:
        raise Illegal(
            "Air cannot meet ground without the gear for it: {lacking}. Pilots get it with `zoids buy <gear>`, "
            "and Zoids of the same type can always meet.",
            lacking=joined(lacking, last=" and "),
        )


def gear_text(gear: str) -> str:
    return gear.replace("anti_", "anti-").replace("_", " ")


def _read_weapon(text: str) -> Weapon:
    parts = text.split(":")
    if len(parts) not in (2, 3):
        template = "“{text}” is not a weapon. Give its name, base damage and rolls, like weapon=claw:50:1."
        raise Unreadable(template, text=echo(text))
    check_not_a_number(parts[0], "weapon")
    return convert(dict(zip(("name", "damage", "rolls"), parts, strict=False)), Weapon, "weapon")
