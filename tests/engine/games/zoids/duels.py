"""Zoids for tests: Ash is a little faster than Reef, and each has one gun."""

from tests.support.bouts import Bout

FIRE = {"move": "attack", "weapon": "gun"}


def zoid(damage=50, rolls=0, **sheet):
    return {"hp": 500, "speed": 10, "weapons": [{"name": "gun", "damage": damage, "rolls": rolls}], **sheet}


def battle(ash=None, reef=None, **setup):
    return Bout("zoids", ash or zoid(), reef or zoid(speed=9), **setup)


def damage_of(rolls, **setup):
    """What a gun of base 50 deals with rolls written as `5-6 2-2`."""
    faces = [int(face) for roll in rolls.split() for face in roll.split("-")]
    return 500 - battle(zoid(rolls=len(faces) // 2), **setup).play(0, FIRE, damage=faces).values(1)["hp"]
