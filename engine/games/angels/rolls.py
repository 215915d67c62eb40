"""Each roll of the dice, with its sum."""

from collections.abc import Sequence

from engine.games.angels import events
from engine.games.angels.fighters import Angel, Special
from engine.games.angels.rules import AngelsRules
from engine.rules.dice import Dice


class Roller:
    """Rolls one step's dice for either Angel."""

    def __init__(self, angels: Sequence[Angel], rules: AngelsRules, dice: Dice) -> None:
        self.angels = angels
        self.rules = rules
        self._dice = dice

    def repeat(self, seat: int, special: Special) -> events.RepeatRolled:
        roll = self._dice.roll("repeat", self.rules.repeat_die)
        return events.RepeatRolled(seat, special, roll, worked=roll >= special.repeat)

    def attack(self, seat: int, *, bonus: int, style: int, halved: bool) -> events.AttackRolled:
        angel, rules = self.angels[seat], self.rules
        critical = self._dice.roll("critical", rules.critical.die)
        multiplier = self._dice.roll("multiplier", rules.multiplier_die) if critical >= rules.critical.needs else None
        extras = {name: points for name, points in (("special", bonus), ("style", style)) if points}
        dice = self._for_stats("damage", rules.damage_die, angel.strength, angel.speed)
        total = events.Total(dice, {"STR": angel.strength, "SPD": angel.speed, **extras})
        full = total.value * (multiplier or 1)
        reduced = full * rules.hold.percent // 100 if halved else None
        return events.AttackRolled(seat, critical, multiplier, total, full, reduced)

    def dodge(self, seat: int) -> events.DodgeRolled:
        dice = self._for_stats("dodge", self.rules.dodge.die, self.angels[seat].speed)
        return events.DodgeRolled(seat, dice, avoided=any(die >= self.rules.dodge.needs for die in dice))

    def defense(self, seat: int, power: int) -> events.DefenseRolled:
        angel = self.angels[seat]
        dice = self._for_stats("defense", self.rules.defense_die, angel.defense, angel.speed)
        total = events.Total(dice, {"DEF": angel.defense, "SPD": angel.speed})
        return events.DefenseRolled(seat, total, avoided=total.value >= power)

    def ring_out(self, seat: int) -> events.RingOutRolled:
        roll = self._dice.roll("ring_out", self.rules.ring_out.die)
        return events.RingOutRolled(seat, roll, fell=roll <= self.rules.ring_out.up_to)

    def struggle(self, seat: int) -> events.Struggled:
        held, holder = self._strain("held", self.angels[seat]), self._strain("holder", self.angels[1 - seat])
        return events.Struggled(seat, held, holder, freed=held.value > holder.value)

    def _strain(self, name: str, angel: Angel) -> events.Total:
        return events.Total(self._for_stats(name, self.rules.hold.break_die, angel.strength), {"STR": angel.strength})

    def _for_stats(self, name: str, sides: int, *stats: int) -> tuple[int, ...]:
        return self._dice.roll_many(name, sides, self.rules.dice_for(*stats))
