"""Officers, and the body points and bonus that follow from their sheets."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.games.warlords.cards import SKILLS, Skill
from engine.games.warlords.rules import WarlordsRules
from engine.rules.game import TypedOptions
from engine.rules.opening import chosen
from engine.rules.parts import Options, Sheet
from engine.text.convert import convert
from engine.text.words import choose, squash

DEFAULT_WAR = 80


class Officer(Sheet, frozen=True, kw_only=True):
    war: Annotated[int, Meta(ge=1, le=100_000)]
    weapon: Annotated[int, Meta(ge=0, le=100_000)] = 0
    skills: tuple[Skill, ...] = ()
    horse: bool = False
    drunk: bool = False


class WarlordsOptions(Options, frozen=True, kw_only=True):
    half_bp: bool = False
    max_rounds: Annotated[int, Meta(ge=1)] | None = None


class Bonus(Struct, frozen=True):
    """What an officer adds to every hit, by its source."""

    weapon: int
    drink: int
    war_lead: int

    @property
    def total(self) -> int:
        return self.weapon + self.drink + self.war_lead


READY_MADE = (
    Officer(name="Zhang Fei", war=84, weapon=2, skills=("maul", "shout", "recover")),
    Officer(name="Zhao Yun", war=83, weapon=2, skills=("counter", "parry")),
    Officer(name="Huang Zhong", war=81, weapon=2, skills=("crush", "scare")),
)


def new_officer(name: str, typed: TypedOptions) -> Officer:
    """Skills can come one to a `skill=`, or together as `skills=maul,parry`."""
    lists = {key: given for key, given in typed.items() if squash(key) in ("skill", "skills")}
    named = (part for given in lists.values() for value in given for part in value.replace(",", " ").split())
    known = {choose(part, SKILLS, "skill") for part in named}
    others = {key: given for key, given in typed.items() if key not in lists}
    values = chosen(others, ("war", "weapon", "skill", "horse", "drunk"))
    skills = [skill for skill in SKILLS if skill in known]
    return convert({"name": name, "war": DEFAULT_WAR, "skills": skills, **values}, Officer)


def full_bp(officer: Officer, rules: WarlordsRules, *, halved: bool = False) -> int:
    sober = officer.war // 2 if halved else officer.war
    return sober * rules.drunk.bp_percent // 100 if officer.drunk else sober


def bonus_of(officer: Officer, opponent: Officer, rules: WarlordsRules) -> Bonus:
    outarmed = opponent.weapon > 0 and officer.weapon == 0
    lead = 0 if outarmed else max(officer.war - opponent.war, 0)
    return Bonus(
        weapon=officer.weapon,
        drink=rules.drunk.bonus if officer.drunk else 0,
        war_lead=min(lead // rules.war_lead.step, rules.war_lead.most),
    )
