"""An Angel's certificate, and how a Deus writes one."""

from typing import Annotated

from msgspec import Meta, Struct, field, to_builtins

from engine.games.angels.rules import AngelsRules
from engine.rules.game import TypedOptions
from engine.rules.named_moves import check_distinct, check_not_a_number
from engine.rules.opening import chosen
from engine.rules.parts import Name, Sheet
from engine.text.convert import convert
from engine.text.messages import UserText
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import choose, echo

MOST_DICE = 100
MOST_NEW_SPECIALS = 8

Points = Annotated[int, Meta(ge=0, le=1_000_000)]


class Special(Struct, frozen=True):
    name: Name
    bonus: Points
    repeat: Annotated[int, Meta(ge=0, le=100)]
    """The lowest roll with which it works after its first use."""


class Angel(Sheet, frozen=True, kw_only=True):
    strength: Points = field(name="str")
    defense: Points = field(name="def")
    speed: Points = field(name="spd")
    life: Annotated[int, Meta(ge=1, le=1_000_000_000)]
    specials: Annotated[tuple[Special, ...], Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        check_distinct(self.special_names, "special")

    @property
    def special_names(self) -> list[str]:
        return [special.name for special in self.specials]

    def special_index(self, name: str) -> int:
        return self.special_names.index(choose(name, self.special_names, "special"))


BLANK = Angel(name="Blank", strength=10, defense=10, speed=10, life=250)
"""What a new Angel has wherever its Deus does not choose."""

READY_MADE = (
    Angel(
        name="Lumen",
        strength=8,
        defense=17,
        speed=9,
        life=170,
        specials=(Special("Halo Kick", 6, 1), Special("Daybreak", 28, 2)),
    ),
    Angel(
        name="Thistle",
        strength=4,
        defense=11,
        speed=16,
        life=120,
        specials=(Special("Needle Dance", 5, 1), Special("Briar Storm", 24, 3)),
    ),
    Angel(
        name="Onyx",
        strength=9,
        defense=18,
        speed=5,
        life=200,
        specials=(Special("Anvil Drop", 5, 1), Special("Fault Line", 26, 2)),
    ),
)
"""DEF is high beside their plain attacks, so that the choice of special and of answer matters."""
READY_MADE_CRIES = {"Lumen": "Rise and shine!", "Thistle": "Catch me if you can!", "Onyx": "Here I stand!"}


def certify(name: str, typed: TypedOptions, rules: AngelsRules) -> Angel:
    picked = chosen(typed, ("str", "def", "spd", "life"), lists=("special",))
    specials = [_read_special(text, rules) for text in convert(picked.pop("special", []), list[str])]
    if len(specials) > MOST_NEW_SPECIALS:
        raise Illegal("A certificate has room for {most} specials, not {n}.", most=MOST_NEW_SPECIALS, n=len(specials))
    angel = convert({**to_builtins(BLANK), **picked, "name": name, "specials": to_builtins(specials)}, Angel)
    check_dice(angel, rules)
    return angel


def check_dice(angel: Angel, rules: AngelsRules) -> None:
    """The refusal gives no stat away, since the certificate may be private."""
    if rules.dice_for(max(angel.strength, angel.defense), angel.speed) > MOST_DICE:
        template = "{angel} would roll more than {most} dice at once. Lower its SPD, or the higher of its STR and DEF."
        raise Illegal(template, angel=UserText(angel.name), most=MOST_DICE)


def _read_special(text: str, rules: AngelsRules) -> Special:
    match text.split(":"):
        case [name, bonus, repeat]:
            check_not_a_number(name, "special")
            special = convert({"name": name, "bonus": bonus, "repeat": repeat}, Special, "special")
        case _:
            raise Unreadable("Write a special as name:bonus:repeat, like special=comet:15:4, not “{x}”.", x=echo(text))
    if not 1 <= special.repeat <= rules.repeat_die:
        template = "The repeat number of {name} is rolled on a d{sides}, so it must be from 1 to {sides}."
        raise Unreadable(template, name=UserText(special.name), sides=rules.repeat_die)
    return special
