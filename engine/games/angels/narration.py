"""A duel in the ring announcer's words."""

from collections.abc import Sequence

from engine.games.angels import events
from engine.games.angels.events import Event, Total
from engine.games.angels.fighters import Angel
from engine.games.angels.rules import AngelsRules
from engine.games.angels.state import ANSWERS, Layer
from engine.rules.narration import deed
from engine.text.messages import Block, Line, UserText, Value, joined, line, table

ENDINGS = {
    "knockout": "{loser} has no LIFE left. The winner is {winner}!",
    "ring_out": "Layer out! {loser} is off the Layer, and the winner is {winner}!",
    "rounds": "The last round is over. With more LIFE left, the winner is {winner}!",
    "rounds draw": "The last round is over, and LIFE is level. It is a draw!",
}

_PLAIN: dict[type[Event], str] = {
    events.Launched: "The blow sends {angel} flying!",
    events.Caught: "{other} has {angel} in a hold!",
    events.KnockedLoose: "The blow breaks {angel}'s grip. {other} is free!",
}


class Narrator:
    def __init__(self, angels: Sequence[Angel], rules: AngelsRules) -> None:
        self._angels = angels
        self._rules = rules

    def tell(self, event: Event) -> Line:
        match event:
            case events.Entered():
                return self._entered(event.seat)
            case events.Released():
                return self._release(event.seat)
            case events.WentFirst():
                return self._went_first(event)
            case events.Declared():
                return self._declared(event)
            case events.RepeatRolled():
                return self._repeat(event)
            case events.AttackRolled():
                return self._attack(event)
            case events.Struggled():
                return self._struggle(event)
            case _:
                return self._aftermath(event)

    def situation(self, layer: Layer, rounds: int) -> list[Line]:
        told = [line("Round {round} of {rounds}.", round=layer.round, rounds=rounds)]
        if layer.round >= self._rules.ring_out.from_round:
            told.append(line("An attack of {power} or more risks a ring-out.", power=self._rules.ring_out.attack))
        if layer.holder is not None:
            told.append(self._about(layer.holder, "{angel} is holding {other}."))
        if attack := layer.declared:
            coming = UserText(self._rules.called("grab" if attack.grab else "attack"))
            if attack.special is not None:
                coming = UserText(self._angels[layer.attacker].specials[attack.special].name)
            style = f", with +{attack.style} for style" if attack.style else ""
            template = "{other} must answer {angel}'s {coming}{style}."
            told.append(self._about(layer.attacker, template, coming=coming, style=style))
        return [joined(told, " ")]

    def _entered(self, seat: int) -> Line:
        specials = [
            line("{name} (+{bonus}, repeats on {on}+)", name=UserText(each.name), bonus=each.bonus, on=each.repeat)
            for each in self._angels[seat].specials
        ]
        listed = joined(specials, last=" and ") if specials else "no specials"
        return self._about(seat, "{angel} lands on the Layer with {specials}.", specials=listed)

    def _went_first(self, order: events.WentFirst) -> Line:
        why = "has the higher SPD" if order.coin is None else f"wins the toss at equal SPD (coin: {order.coin})"
        return self._about(order.seat, "{angel} {why} and opens every round. *Angelic fight!*", why=why)

    def _declared(self, attack: events.Declared) -> Line:
        verb = "grab" if attack.grab else "attack"
        if verb in self._rules.names:
            special = line(" with {name}", name=UserText(attack.special.name)) if attack.special else ""
            template = "{angel} {uses}{special} against {other}!"
            return self._about(attack.seat, template, uses=deed(self._rules, verb, verb), special=special)
        if attack.special:
            name = UserText(attack.special.name)
            return self._about(attack.seat, "{angel} goes for {name} against {other}!", name=name)
        return self._about(
            attack.seat, "{angel} lunges to grab {other}!" if attack.grab else "{angel} attacks {other}!"
        )

    def _repeat(self, repeat: events.RepeatRolled) -> Line:
        return line(
            "{name} again needs {needs}+, and the die shows {roll}: {outcome}",
            name=UserText(repeat.special.name),
            needs=repeat.special.repeat,
            roll=repeat.roll,
            outcome="it works!" if repeat.worked else "only an ordinary attack.",
        )

    def _attack(self, attack: events.AttackRolled) -> Line:
        if attack.multiplier is None:
            luck, terms = line("No critical (die: {die}).", die=attack.critical), _terms(attack.total)
        else:
            luck = line("*Critical!* (die: {die}, multiplier: {times})", die=attack.critical, times=attack.multiplier)
            terms = f"({_terms(attack.total)}) × {attack.multiplier}"
        cut = "" if attack.halved is None else f", {cut_text(self._rules)} to {attack.halved}"
        template = "{luck} {angel}'s {move}: {terms} = {full}{cut}."
        move = UserText(self._rules.called("attack"))
        return self._about(attack.seat, template, move=move, luck=luck, terms=terms, full=attack.full, cut=cut)

    def _struggle(self, struggle: events.Struggled) -> Line:
        return self._about(
            struggle.seat,
            "{angel} {strains} with {held}, against {other}'s {holder}. {outcome}",
            strains=deed(self._rules, "break", "strains"),
            held=_sum(struggle.held),
            holder=_sum(struggle.holder),
            outcome=line("*Free!*" if struggle.freed else "The hold stays."),
        )

    def _release(self, seat: int) -> Line:
        if "release" in self._rules.names:
            template = "{angel} uses {move} to free {other}, and can still act."
            return self._about(seat, template, move=UserText(self._rules.called("release")))
        return self._about(seat, "{angel} lets go of {other}, and can still act.")

    def _aftermath(self, event: Event) -> Line:
        seat = event.seat
        match event:
            case events.DodgeRolled(dice=()):
                return self._about(seat, "{angel} is too slow to {dodge}.", dodge=UserText(self._rules.called("dodge")))
            case events.DodgeRolled():
                outcome = line("*Clean away!*" if event.avoided else "Too late!")
                tries = deed(self._rules, "dodge", "tries to dodge")
                return self._about(
                    seat, "{angel} {tries}: {dice}. {end}", tries=tries, dice=_dice(event.dice), end=outcome
                )
            case events.DefenseRolled():
                outcome = line("*Stopped cold!*" if event.avoided else "Not enough!")
                tries = deed(self._rules, "defend", "defends")
                return self._about(
                    seat, "{angel} {tries}: {sum}. {end}", tries=tries, sum=_sum(event.total), end=outcome
                )
            case events.Damaged():
                template = "{angel} takes {power} - DEF {defense} = *{net} damage*."
                if not event.net:
                    template = "{angel}'s DEF {defense} absorbs all {power}: no damage."
                return self._about(seat, template, power=event.power, defense=self._angels[seat].defense, net=event.net)
            case events.RingOutRolled():
                end = "tumbles over!" if event.fell else "stays on."
                return self._about(seat, "{angel} skids to the edge (die: {roll}) and {end}", roll=event.roll, end=end)
            case _:
                return self._about(seat, _PLAIN[type(event)])

    def _about(self, seat: int, template: str, /, **values: Value) -> Line:
        angel, other = self._angels[seat], self._angels[1 - seat]
        return line(template, angel=UserText(angel.name), other=UserText(other.name), **values)


def certificate(angel: Angel) -> list[Block]:
    stats = line(f"STR {angel.strength}, DEF {angel.defense}, SPD {angel.speed}, LIFE {angel.life}.")
    rows = [(n, each.name, f"+{each.bonus}", f"{each.repeat}+") for n, each in enumerate(angel.specials, 1)]
    return [stats, table(("No.", "Special", "Bonus", "Repeats on"), rows) if rows else line("No specials.")]


def why_not(layer: Layer, verb: str) -> str:
    """Why the awaited player cannot use a verb now."""
    if layer.declared is not None:
        return "An attack is coming, and needs your answer first."
    if verb in ANSWERS:
        return "There is no attack to answer."
    if layer.holder is None:
        return "Nobody is in a hold."
    if verb == "grab":
        return "Nobody can grab during a hold."
    return "You are the holder." if layer.holder == layer.attacker else "You are the one being held."


def cut_text(rules: AngelsRules) -> str:
    """What a hold does to an attack."""
    return "halved" if rules.hold.percent == 50 else f"cut by {100 - rules.hold.percent}%"


def _dice(dice: Sequence[int]) -> str:
    return "[" + ", ".join(map(str, dice)) + "]"


def _terms(total: Total) -> str:
    points = [f"{name} {value}" for name, value in total.points.items()]
    return " + ".join([_dice(total.dice), *points] if total.dice else points)


def _sum(total: Total) -> str:
    return f"{_terms(total)} = {total.value}"
