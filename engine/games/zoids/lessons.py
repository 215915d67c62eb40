"""The pages of `rules zoids`, in the league's own numbers."""

from engine.games.zoids.fighters import GEAR_TO_CROSS, MOST_NEW_WEAPONS, STOCK, gear_text
from engine.games.zoids.narration import power_text
from engine.games.zoids.rules import Miss, ZoidsRules
from engine.text.messages import Block, Line, Table, line, table
from engine.text.words import counted, duration_text

EXAMPLE = "Storm Fang hp=300 speed=120 weapon=claw:50:1 weapon=cannon:25:3"


def pages(rules: ZoidsRules) -> dict[str, list[Block]]:
    return {
        "overview": _overview(rules),
        "speed": _speed(rules),
        "misses": _misses(rules),
        "building": _building(rules),
        "stakes": _stakes(rules),
        "teams": _teams(rules),
        "rulings": _rulings(rules),
    }


def miss_table(rules: ZoidsRules) -> Table:
    rows = rules.misses.by_rolls
    spare = f", plus {rules.misses.spare_ones}" if rules.misses.spare_ones else ""
    return table(
        ("Rolls", "Misses on"),
        [
            (0, f"a target at least {rules.evasion} times as fast"),
            *((rolls, _miss_text(rolls, row, rules.damage_die)) for rolls, row in rows.items()),
            (f"{max(rows) + 1}+", f"at least as many ones as rolls{spare}"),
        ],
    )


def _miss_text(rolls: int, row: Miss, sides: int) -> str:
    if row.others >= rolls:
        return "nothing"
    if not row.others:
        return "1-1"
    low = "with a 1" if row.beside >= sides else f"no higher than 1-{row.beside}"
    return f"1-1, and {row.others} more {low}"


def _overview(rules: ZoidsRules) -> list[Block]:
    return [
        line("Two pilots trade attacks until one Zoid is down to 0 HP."),
        line(
            "On your turn, send `{attack} claw`, with a weapon's name or number. If you have only one, `{attack}` "
            "is enough. You have {clock}, or you forfeit.",
            attack=rules.called("attack"),
            clock=duration_text(rules.clock),
        ),
        line(
            "A weapon has base damage and a number of rolls. A roll is two d{sides}, multiplied together and added "
            "to the base: base 50 with a roll of 2-2 deals 54. Too many ones, and the attack misses.",
            sides=rules.damage_die,
        ),
        line("The faster Zoid opens each round, and a much faster one gets extra turns."),
    ]


def _speed(rules: ZoidsRules) -> list[Block]:
    return [
        line(
            "The faster Zoid opens a round. If speeds match, the one with less HP left opens. If HP matches too, "
            "each rolls a d{sides} until one is higher.",
            sides=rules.initiative_die,
        ),
        line(
            "Divide the higher speed by the lower and round down: the faster Zoid takes that many turns, and then "
            "the slower takes one. Speed 130 against 60 gives two turns to one."
        ),
    ]


def _misses(rules: ZoidsRules) -> list[Block]:
    return [line("A miss deals nothing, not even base damage. The order of the dice never matters."), miss_table(rules)]


def _building(rules: ZoidsRules) -> list[Block]:
    return [
        line("Build a Zoid like this: `create zoids {example}`", example=EXAMPLE),
        line(
            "Write each weapon as name:damage:rolls, up to {most} of them. What you leave out is stock: {hp} HP, "
            "speed {speed}, and a {weapon} ({power}).",
            most=MOST_NEW_WEAPONS,
            hp=STOCK.hp,
            speed=STOCK.speed,
            weapon=STOCK.weapons[0].name,
            power=power_text(STOCK.weapons[0]),
        ),
        line(
            "Add type=air for a flyer. It can meet a ground Zoid only if it carries {air} and the other carries "
            "{ground}. `zoids shop` sells both.",
            air=gear_text(GEAR_TO_CROSS["air"]),
            ground=gear_text(GEAR_TO_CROSS["ground"]),
        ),
        line(
            "A Zoid needs a registration to battle, which {comes}. Its number works wherever its name does.",
            comes=line("`zoids register` buys") if rules.prices.registration else "it gets when it is built",
        ),
        line("{budget} Beyond that, a mod must approve it.", budget=budget_text(rules)),
    ]


def budget_text(rules: ZoidsRules) -> Line:
    return line(
        "A new Zoid can have up to {hp} HP, speed {speed}, and weapons that average {damage} damage.",
        hp=rules.budget.hp,
        speed=rules.budget.speed,
        damage=rules.budget.damage,
    )


def repairs_text(rules: ZoidsRules) -> Line:
    return line(
        "The losing Zoid is under repair for {slow}, or {quick} if its pilot's team has a mechanic.",
        slow=duration_text(rules.repairs.without_mechanic),
        quick=duration_text(rules.repairs.with_mechanic),
    )


def _stakes(rules: ZoidsRules) -> list[Block]:
    return [
        line(
            "A battle is *unsanctioned* unless you name another kind. Its winner gets {prize} gold.",
            prize=f"{rules.prizes.unsanctioned:,}",
        ),
        line("A *sanctioned* battle waits for a judge, who sets its prize: `zoids open <id> prize=5000`."),
        line(
            "A pilot can start {battles} of those two kinds in a UTC day. {repairs}",
            battles=counted(rules.battles_a_day, "battle"),
            repairs=repairs_text(rules),
        ),
        line(
            "A *friendly* or a tournament battle pays nothing, breaks nothing, and is outside the limit and the ranks."
        ),
        line(
            "A new pilot has {gold} gold. `zoids hangar` shows yours, and `zoids ranks` the three tables.",
            gold=f"{rules.opening_gold:,}",
        ),
    ]


def _teams(rules: ZoidsRules) -> list[Block]:
    return [
        line(
            "`zoids found <name>` starts a team of up to {pilots}. Its captain sends `zoids invite @player`, and "
            "they answer `zoids join <name>`.",
            pilots=counted(rules.team_size, "pilot"),
        ),
        line("A team has a mechanic while one of its pilots holds that role, which a mod gives."),
        line("A battle counts for the team that its pilot was in when it began, unless both were in the same one."),
    ]


def _rulings(rules: ZoidsRules) -> list[Block]:
    return [
        line("Where the community's rules are silent, this referee rules:"),
        line("Who opens is settled again for every round, and extra turns come in a row."),
        line("Damage dice are d{sides}, and their order does not matter.", sides=rules.damage_die),
        line("A weapon without rolls always misses a target at least {times} times as fast.", times=rules.evasion),
        line("With five rolls or more, extra ones still miss. The miss table applies with or without a judge."),
        line("A turn lasts {clock}, and a pilot who lets it run out loses.", clock=duration_text(rules.clock)),
        line("The bot is the proctor of an unsanctioned battle. A judge sets a sanctioned prize. The winner takes it."),
        line("The limit on battles is for each UTC day. Without a mechanic, repairs take longer but still end."),
    ]
