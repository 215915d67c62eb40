"""Getting a group into a fight: by name, or by an open challenge that others join."""

from tests.faults.platforms import NAMES

MOST_FIGHTERS = 8


def lineup(crowd, sender):
    """What a challenge has in place of its one mention."""
    others = [f"@{name}" for name in NAMES if name != sender.name]
    abroad = (each for each in crowd.stored("player") if each["league"] == crowd.league_of(sender) and each["people"])
    others += [name for each in abroad if ":" in (name := crowd.naming(each, sender))]
    named = crowd.random.sample(others, min(crowd.pick((2, 3, 3, 3, 5, MOST_FIGHTERS - 1)), len(others)))
    foes = (len(named) + 1) // 2
    teams = [*named[:foes], "with", *named[foes:]]
    return " ".join(crowd.pick((["open"], named, teams)))


def answer(crowd, key, duel):
    """Most of those who are asked answer in a row, or a large group would seldom get as far as fighting."""
    members, its = [*map(crowd.account_of, duel["seats"])], duel["id"]
    if crowd.chance(0.2):
        _block(crowd, duel)
    if crowd.chance(0.08):
        verb = crowd.pick(("cancel", "decline", "leave"))
        crowd.type(verb, crowd.pick(members), f"{verb} {its}", duel=key)
    elif duel.get("phase") == "gathering":
        _gather(crowd, key, duel, members)
    elif duel.get("phase") == "readying":
        for member in members:
            crowd.plan("ready", member, f"ready {its}", duel=key)
    else:
        for member, seat in zip(members, duel["seats"], strict=True):
            if "acted_at" not in seat and crowd.chance(0.9):
                crowd.plan("accept", member, f"accept {its}", duel=key)


def unblock(crowd):
    """Without it, a long run is left with no group that can meet."""
    if player := crowd.pick(each for each in crowd.stored("player") if each.get("blocked")):
        sender, blocked = crowd.account_of(player), crowd.player(player["league"], crowd.pick(player["blocked"]))
        if sender and blocked:
            crowd.type("block", sender, f"unblock {crowd.naming(blocked, sender)}")


def _gather(crowd, key, duel, members):
    outsiders = [member for member in crowd.members_of(duel["league"]) if member not in members]
    wanted = crowd.pick((2, 3, MOST_FIGHTERS)) if len(members) < 3 else 0
    for member in crowd.random.sample(outsiders, min(wanted, len(outsiders))):
        side = f" with {crowd.naming(crowd.pick(duel['seats']), member)}" if crowd.chance(0.2) else ""
        crowd.plan("join", member, f"join {duel['id']}{side}", duel=key)
    if not wanted or crowd.chance(0.7):
        crowd.plan("start", members[0], f"start {duel['id']}", duel=key)


def _block(crowd, duel):
    one = crowd.pick(duel["seats"])
    other = crowd.pick(seat for seat in duel["seats"] if seat is not one)
    if other and (sender := crowd.account_of(one)):
        crowd.type("block", sender, f"block {crowd.naming(other, sender)}")


WEIGHTS = {unblock: 1}
