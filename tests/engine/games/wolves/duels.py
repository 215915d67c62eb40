"""A fight of wolves in which Ash, in seat 0, is the challenger."""

from tests.support.bouts import Bout

ASH, REEF = 0, 1


def wolf(hp=30, strength=0, agility=0, defense=0, wounded_to=None):
    start = {} if wounded_to is None else {"hp": wounded_to}
    return {"hp": hp, "strength": strength, "agility": agility, "defense": defense, "start": start}


def fight(ash=None, reef=None, **settings):
    return Bout("wolves", ash or wolf(), reef or wolf(), **settings)


def hp(bout, seat):
    return bout.values(seat)["hp"]
