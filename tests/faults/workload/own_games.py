"""Mods add games from files, replace them while they are being played, and remove them."""

import re
from functools import partial

from tests.faults.games import BUNDLED, EDITIONS, FAULTY_EDITIONS, WRITTEN, file_of
from tests.faults.ledger import Member
from tests.faults.platforms import ADMIN

_CONFIRMATION = re.compile(r"mod game add \w+ confirm=\w+")


def opening(crowd, host):
    return [partial(_send, crowd, host, game) for game in (*WRITTEN, crowd.pick(BUNDLED))]


def confirm_preview(crowd, platform, seen):
    if command := _CONFIRMATION.search(seen.text):
        crowd.plan("game confirmed", Member(platform, ADMIN), command[0])


def add(crowd):
    _send(crowd, crowd.anyone()._replace(name=ADMIN), crowd.pick((*WRITTEN, *BUNDLED)))


def replace_in_mid_duel(crowd):
    if duel := crowd.pick(each for each in crowd.ledger.open_duels.values() if each["game"] in WRITTEN):
        _send(crowd, crowd.admin(duel["league"]), duel["game"])


def remove(crowd):
    if duel := crowd.pick(each for each in crowd.ledger.open_duels.values() if "game_file" in each):
        mod = crowd.admin(duel["league"])
        crowd.type("game removed", mod, f"mod game remove {duel['game']} confirm=yes")


def _send(crowd, mod, game):
    text = f"mod game add {game}"
    if game in BUNDLED:
        crowd.type("game named", mod, text)
        return
    file, is_pasted = file_of(game, crowd.pick((*EDITIONS, *FAULTY_EDITIONS))), crowd.chance(0.5)
    crowd.type("game pasted" if is_pasted else "game attached", mod, text, file=file, is_pasted=is_pasted)


WEIGHTS = {add: 0.6, replace_in_mid_duel: 1.5, remove: 0.2}
