"""Gifts, grants to several, weapons, and tournaments with a start time and a prize."""

from tests.faults.platforms import ADMIN, NAMES
from tests.faults.workload.moderating import GAMES_WITH_GOLD

_LOOT = ("Halberd +8", "Red Hare")


def give(crowd):
    purse = crowd.pick(crowd.stored("purse"))
    if giver := purse and crowd.account_of(crowd.player(purse["league"], purse["player"])):
        gold = f"gold={crowd.pick((1, 20, purse['gold']))}"
        goods = crowd.pick((gold, *(f'item="{item}"' for item in purse.get("items", ()) if item in _LOOT)))
        crowd.type("gift", giver, f"give {crowd.someone_known_to(giver)} {purse['game']} {goods}")


def grant_to_several(crowd):
    mod = crowd.anyone()._replace(name=ADMIN)
    game, gold = crowd.pick(GAMES_WITH_GOLD), crowd.random.randint(1, 200)
    names = crowd.random.sample([name for name in NAMES if name != ADMIN], crowd.random.randint(2, 3))
    text = f'mod grant @{" @".join(names)} {game} gold={gold} item="{crowd.pick(_LOOT)}"'
    crowd.type("mod gold", mod, text, gold=(game, gold * len(names)))


def wield(crowd):
    purse = crowd.pick(each for each in crowd.stored("purse") if each["game"] == "warlords" and each.get("items"))
    if owner := purse and crowd.account_of(crowd.player(purse["league"], purse["player"])):
        crowd.type("wield", owner, f"warlords wield {crowd.pick((*_LOOT, 'nothing'))}")


def offer_a_prize(crowd):
    mod = crowd.anyone()._replace(name=ADMIN)
    for name in crowd.random.sample(NAMES, crowd.pick((1, 2, 2, 3))):
        crowd.plan("tournament", mod._replace(name=name), "tournament join")
    terms = f'start=2h clock=1h prize={crowd.random.randint(1, 500)} prize="{crowd.hostile()}"'
    crowd.type("tournament", mod, f"tournament create {crowd.pick(GAMES_WITH_GOLD)} {terms}")


WEIGHTS = {give: 1.5, grant_to_several: 0.5, wield: 0.4, offer_a_prize: 0.3}
