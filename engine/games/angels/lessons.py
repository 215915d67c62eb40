"""The pages of `rules angels`, in the league's own numbers and names for moves."""

from engine.games.angels.fighters import BLANK, MOST_NEW_SPECIALS
from engine.games.angels.narration import certificate, cut_text
from engine.games.angels.rules import AngelsRules, Chance
from engine.games.angels.state import VERBS
from engine.text.messages import Block, Line, Value, line
from engine.text.words import counted, duration_text

EXAMPLE = "Stella str=12 def=8 spd=11 life=250 special=comet:15:4"

_PAGES = {
    "overview": (
        "Two Deuses send their Angels onto the Layer for {rounds}, each taking one turn a round.",
        "On your turn, `{attack}`, add a special's name or number (`{attack} 1`), or `{grab}`. The defender answers "
        "`{dodge}` or `{defend}`, and only then are the dice rolled. Each move has {clock}.",
        "Win by taking all the other Angel's LIFE, by knocking it off the Layer, or by having more LIFE at the end.",
    ),
    "attacks": (
        "A stat gives one die for each full {per_die} points, and each stat is counted by itself.",
        "An attack is the d{damage_die}s for STR and SPD, plus STR and SPD, plus any special's bonus. If the critical "
        "{critical}, a d{multiplier_die} multiplies all of it.",
        "Each special is free once. After that a d{repeat_die} must reach its repeat number, or it adds nothing.",
        "`{dodge}` rolls the dice for SPD, and avoids everything if any {dodge_on}. With no dice it fails.",
        "`{defend}` rolls the d{defense_die}s for DEF and SPD, plus DEF and SPD. Match the attack to stop it all.",
        "An attack that gets through takes its value, less the defender's DEF, off LIFE. That is its net damage.",
    ),
    "holds": (
        "`{grab}` is an attack that is {cut} and takes no special. Only a dodge keeps the target out of the hold.",
        "Inside a hold every attack is {cut} and rolled at once, and nobody can grab.",
        "The holder can attack, with only the held Angel's DEF in the way, or `{release}` and still act.",
        "The held Angel can `{break}`: each side rolls its d{break_die}s for STR and adds STR, and only a higher total "
        "gets free. Or it can attack: the holder's dodge is rolled, and {broken_by} net damage ends the hold.",
    ),
    "endings": (
        "After each attack, in this order:",
        "1. An Angel at 0 LIFE loses.",
        "2. Net damage of {ring_net} or more knocks it off the Layer.",
        "3. From round {ring_round}, so does an attack of {ring_attack} or more that gets through, if a d{ring_die} "
        "shows {ring_faces}.",
        "After {rounds} the higher LIFE wins, and equal LIFE is a draw. A challenge can set rounds=5 instead.",
    ),
    "building": (
        "Certify an Angel like this: `create angels {example}`",
        'Add cry="..." for a battle cry, and private=yes to keep the certificate to yourself. `angels cry <words>`, '
        "`angels private` and `angels public` change them later.",
        "{budget} Beyond that, a mod must approve it.",
        "Write each special as name:bonus:repeat, up to {most_specials} of them. What you leave out starts as:",
    ),
    "stakes": (
        "A duel is *practice* unless you name another kind. It costs each Deus {fee} gold when it starts, which comes "
        "back if it is voided. A new Deus has {opening_gold} gold.",
        "A *friendly* is free, and so is never rated. Tournament duels are free too.",
        "A private certificate stays off `sheet`, but a duel shows its specials, its LIFE and every sum.",
    ),
    "referees": (
        "A mod can appoint human referees, and can stand in for one.",
        "`angels style @player 5` gives up to {most_style} points for a creative description. They go to that "
        "player's attack if it is waiting for its answer, and otherwise to their next one.",
        "A referee can also overrule a duel, with no appeal. `help angels` lists how.",
    ),
    "rulings": (
        "Where the community's rules are silent, this referee rules:",
        "The higher SPD opens every round. At equal SPD, one coin settles it for the duel.",
        "Dice are rolled only after the answer. A dodged special still counts as used.",
        "A special's bonus, and any style points from a human referee, are added before the multiplier.",
        "Angels are always close enough to grab, a grab takes no special, and the holder may always dodge.",
        "A break uses the turn, and a tie holds. Attacks in a hold take specials and style before they are {cut}.",
        "The ring-out die is rolled from round {ring_round}. Equal LIFE at the end is a draw.",
        "A new Deus has {opening_gold} gold. Tournament duels are free, and so is a friendly, which is never rated.",
        "Fractions are rounded down. A move has {clock}, and whoever lets it run out loses.",
    ),
}


def pages(rules: AngelsRules) -> dict[str, list[Block]]:
    values = {**{verb: rules.called(verb) for verb in VERBS}, **_numbers(rules)}
    lessons: dict[str, list[Block]] = {
        topic: [line(text, **values) for text in texts] for topic, texts in _PAGES.items()
    }
    lessons["building"] += certificate(BLANK)
    return lessons


def budget_text(rules: AngelsRules) -> Line:
    return line(
        "A new Angel can have up to {stats} points of STR, DEF and SPD together, {life} LIFE, and +{bonus} a special.",
        stats=rules.budget.stats,
        life=rules.budget.life,
        bonus=rules.budget.bonus,
    )


def _numbers(rules: AngelsRules) -> dict[str, Value]:
    ring_out = rules.ring_out
    return {
        "example": EXAMPLE,
        "budget": budget_text(rules),
        "fee": f"{rules.practice_fee:,}",
        "opening_gold": f"{rules.opening_gold:,}",
        "most_style": rules.most_style,
        "most_specials": MOST_NEW_SPECIALS,
        "clock": duration_text(rules.clock),
        "rounds": counted(rules.rounds, "round"),
        "per_die": rules.points_per_die,
        "damage_die": rules.damage_die,
        "defense_die": rules.defense_die,
        "repeat_die": rules.repeat_die,
        "multiplier_die": rules.multiplier_die,
        "critical": _chance(rules.critical),
        "dodge_on": _chance(rules.dodge),
        "cut": cut_text(rules),
        "break_die": rules.hold.break_die,
        "broken_by": rules.hold.broken_by,
        "ring_net": ring_out.net_damage,
        "ring_round": ring_out.from_round,
        "ring_attack": ring_out.attack,
        "ring_die": ring_out.die,
        "ring_faces": "1" if ring_out.up_to == 1 else f"{ring_out.up_to} or less",
    }


def _chance(chance: Chance) -> str:
    return f"d{chance.die} shows {chance.needs}{'' if chance.needs == chance.die else ' or more'}"
