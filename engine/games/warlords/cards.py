"""The cards, the maneuvers and skills that they unlock, and the families that an exchange tells apart."""

from typing import Literal

EXCHANGES = (1, 2, 3)

CARDS = ("strike", "stab", "slash", "slice", "sweep", "swing", "guard", "evade", "flee")
"""In the order of the die's faces."""

CLASSES = {"strike": "ST", "stab": "ST", "slash": "SL", "slice": "SL", "sweep": "SW", "swing": "SW"}

MANEUVERS = {"pound": ("swing", "slice", "stab"), "rush": ("sweep", "slash", "strike")}
"""The cards that each uses up, in the order in which they must have been dealt."""

Skill = Literal["maul", "crush", "scare", "shout", "counter", "parry", "recover"]

SKILLS = {
    "maul": "strike",
    "crush": "stab",
    "scare": "slash",
    "shout": "slice",
    "counter": "sweep",
    "parry": "swing",
    "recover": "evade",
}
"""The card that unlocks each."""

PICKS = (*CARDS, *MANEUVERS, *SKILLS)

ONLY_IN_EXCHANGE = {"pound": 1, "maul": 1, "rush": 2, "crush": 2}

SKILL_BLOWS = frozenset({"maul", "crush", "scare", "shout"})
STANCES = frozenset({"parry", "counter"})
WHOLE_ROUND = STANCES | {"recover"}
BLOWS = SKILL_BLOWS | {*CLASSES, *MANEUVERS}
DEFENCES = frozenset({"guard", "evade"})
EVADE_BREAKERS = frozenset({"maul", "crush"})

OPEN = frozenset({"stunned", "absent", "resting", "pinned", "caught"})
"""What stands in for an open officer's pick. `pinned` is an Evade after Maul or Crush, and `caught` a failed Flee."""


def of_class(*classes: str) -> frozenset[str]:
    return frozenset(card for card, its_class in CLASSES.items() if its_class in classes)
