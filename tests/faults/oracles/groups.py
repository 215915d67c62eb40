"""Everyone in a fight chose to be there, with nobody whom they have blocked, and is placed by how long they lasted."""

import re
from collections import defaultdict
from itertools import permutations

from tests.faults.ledger import Broken, Oracle
from tests.faults.oracles.results import sides_in

_AGREEING = re.compile(r"(\d+:)?(challenge|rematch|accept|join)")
"""A button puts its turn before the command."""


class GroupsAreFair(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._agreed = defaultdict(set)
        """The players who have agreed to each duel, and have not left it since."""

    def committed(self, commit):
        for key, old, new in commit.of("duel"):
            if "game_file" not in new or new.get("kind") in ("solo", "tournament"):
                continue
            seats = new["seats"]
            self._agreed[key] &= {seat["player"] for seat in seats}
            if commit.cause and _AGREEING.match(commit.cause.text):
                self._agreed[key] |= {seat["player"] for seat in seats if self._holds(commit.cause.sender, seat)}
            if "seed" in new and "seed" not in (old or {}):
                self._check_start(new, self._agreed[key])
            if len(seats) > 2 and "ending" not in (old or {}) and "places" in new.get("ending", {}):
                self._check_places(new)

    def _holds(self, member, seat):
        return member in map(self.platforms.member, seat["people"])

    def _check_start(self, duel, agreed):
        stored, its = self.ledger.records["player"], duel["id"]
        players = [stored[f"player#{duel['league']}#{seat['player']}", "player"] for seat in duel["seats"]]
        for player in players:
            if player["id"] not in agreed:
                raise Broken(f"{player['name']} is in {its} without having agreed to it")
            if player.get("muted_until", 0) > self.timeline.now:
                raise Broken(f"{player['name']} began {its} while muted")
        if len(players) > 2:
            self.checked["fights in teams" if len(set(sides_in(duel))) < len(players) else "free-for-alls"] += 1
            self.checked["fights of eight"] += len(players) == 8
            for one, other in permutations(players, 2):
                if other["id"] in one.get("blocked", ()):
                    raise Broken(f"{one['name']} is in {its} with {other['name']}, whom they have blocked")

    def _check_places(self, duel):
        ending, sides = duel["ending"], sides_in(duel)
        if "ruling" in ending:
            self.checked["group fights ended by a mod"] += 1
            return
        self.checked["group fights placed"] += 1
        lasted = defaultdict(int)
        for side, fighter in zip(sides, duel["state"]["sides"], strict=True):
            lasted[side] = max(lasted[side], fighter.get("out", len(sides) + 1))
        places = [1 + sum(other > lasted[side] for other in lasted.values()) for side in sides]
        if places != ending["places"]:
            raise Broken(f"promise 2: {duel['id']} has the places {ending['places']}, and should have {places}")
