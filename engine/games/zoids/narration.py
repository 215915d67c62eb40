"""A battle in words."""

from collections.abc import Sequence

from engine.games.zoids.events import BattleOpened, Evaded, Event, Hit, Missed, OrderSettled, Pair
from engine.games.zoids.fighters import GEAR_TO_CROSS, Weapon, Zoid, gear_text
from engine.games.zoids.rounds import turns_in_a_row
from engine.games.zoids.rules import ZoidsRules
from engine.games.zoids.state import Battle
from engine.rules.narration import deed
from engine.text.messages import Block, Line, UserText, joined, line, table
from engine.text.words import counted

ENDINGS = {"knockout": "{loser}'s combat system freezes. Battle over: the winner is {winner}!"}

_ORDERS = {
    "speed": "{first} is faster ({compared}) and opens every round.",
    "hp": "Round {round}: at equal speed, {first} has less HP ({compared}) and opens.",
    "initiative": "Round {round}: speed and HP are level. {first} wins the initiative ({compared}) and opens.",
}


def tell(event: Event, zoids: Sequence[Zoid], rules: ZoidsRules) -> list[Line]:
    match event:
        case BattleOpened():
            one, other = (UserText(zoid.name) for zoid in zoids)
            return [line("Battlefield set: {one} against {other}. *Ready, fight!*", one=one, other=other)]
        case OrderSettled():
            return _order(event, zoids)
        case _:
            return [_attack(event, zoids, rules)]


def round_text(battle: Battle, zoids: Sequence[Zoid]) -> Line:
    turns = turns_in_a_row(zoids, battle.first)
    if turns == 1 or battle.attacks == turns:
        return line("Round {round}.", round=battle.round)
    return line(
        "Round {round}: {zoid} is on turn {turn} of {turns} in a row.",
        round=battle.round,
        zoid=UserText(zoids[battle.first].name),
        turn=battle.attacks + 1,
        turns=turns,
    )


def power_text(weapon: Weapon) -> str:
    return f"{weapon.damage} + {counted(weapon.rolls, 'roll')}" if weapon.rolls else str(weapon.damage)


def sheet(zoid: Zoid) -> list[Block]:
    stats = line("{type} Zoid, {hp} HP, speed {speed}.", type=zoid.type.capitalize(), hp=zoid.hp, speed=zoid.speed)
    rows = [(number, weapon.name, weapon.damage, weapon.rolls) for number, weapon in enumerate(zoid.weapons, 1)]
    blocks: list[Block] = [stats, table(("No.", "Weapon", "Damage", "Rolls"), rows)]
    if zoid.gear:
        blocks.append(line("Gear: {gear}.", gear=joined(UserText(gear_text(gear)) for gear in zoid.gear)))
    if zoid.type == "air" and not zoid.can_cross:
        blocks.append(line("Without {gear} it can only meet other air Zoids.", gear=gear_text(GEAR_TO_CROSS["air"])))
    return blocks


def _order(order: OrderSettled, zoids: Sequence[Zoid]) -> list[Line]:
    if order.by == "speed" and order.round > 1:
        return []
    compared = ", then ".join(f"{pair[order.first]} to {pair[1 - order.first]}" for pair in order.compared)
    told = line(_ORDERS[order.by], round=order.round, first=UserText(zoids[order.first].name), compared=compared)
    turns = turns_in_a_row(zoids, order.first)
    return [told if turns == 1 else line("{told} It takes {turns} turns in a row.", told=told, turns=turns)]


def _attack(attack: Hit | Missed | Evaded, zoids: Sequence[Zoid], rules: ZoidsRules) -> Line:
    attacker, target = zoids[attack.attacker], zoids[1 - attack.attacker]
    match attack:
        case Evaded():
            outcome = line(
                "*Miss!* {target} is too fast for a weapon without rolls (speed {fast} to {slow}).",
                target=UserText(target.name),
                fast=target.speed,
                slow=attacker.speed,
            )
        case Missed():
            outcome = line("*Miss!* Too many ones.")
        case Hit():
            outcome = line("*Hit!* {target} takes {sum} damage.", target=UserText(target.name), sum=_sum(attack))
    return line(
        "{attacker} {attacks} with {weapon}{rolls}. {outcome}",
        attacker=UserText(attacker.name),
        attacks=deed(rules, "attack", "attacks"),
        weapon=UserText(attack.weapon.name),
        rolls="" if isinstance(attack, Evaded) else _rolls(attack.rolls),
        outcome=outcome,
    )


def _rolls(rolls: Sequence[Pair]) -> str:
    return " and rolls " + ", ".join(f"{one}-{other}" for one, other in rolls) if rolls else ""


def _sum(hit: Hit) -> str:
    products = "".join(f" + {one}×{other}" for one, other in hit.rolls)
    return f"{hit.weapon.damage}{products} = {hit.damage}" if products else str(hit.damage)
