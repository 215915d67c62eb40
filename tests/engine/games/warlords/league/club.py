"""A club that plays Warlords for stakes."""

import re

from tests.support.club import Club
from tests.support.duels import game_and_state, live


class WarlordsClub(Club):
    """Approvals are off, and each player's first officer is named after them, as alice's is Alice."""

    def __init__(self, *players, **how):
        super().__init__(**how)
        self.mod("set approvals=off")
        for player in players or ("alice", "bob", "carol"):
            self.say(player, f"create warlords {player.capitalize()} war=80")

    def mod(self, text):
        return self.say("maude", f"mod {text}")

    def begin(self, first, second, terms):
        return self.start(first, second, f"warlords {terms}")

    def spare(self, duel, winner, loser):
        self.say(loser, f"yield {duel}")
        return self.say(winner, f"spare {duel}")

    def beat(self, winner, loser, terms):
        """A whole duel, which the loser surrenders. Returns what its last move brought."""
        return self.spare(self.begin(winner, loser, terms), winner, loser)

    def bp(self, duel):
        return [side.bp for side in live(self.duel(duel)).state.sides]

    def round(self, duel, fleeing=()):
        """Random picks that never flee, but for the seats in `fleeing`, which do so at once when all of them can."""
        stored = self.duel(duel)
        game, state = game_and_state(stored)
        can_flee = all("flee" in state.sides[seat].hand and not state.sides[seat].stun for seat in fleeing)
        for seat, side in enumerate(stored.seats):
            picks = [move.picks for move in game.legal_moves(state, seat)]
            flees = can_flee and seat in fleeing
            picks = [each for each in picks if (each[0] == "flee" if flees else "flee" not in each)]
            heard = self.say(side.name, f"pick {' '.join(self.random.choice(picks))} {duel}", private=True)
        return heard

    def wound_both(self, duel):
        while 80 in self.bp(duel):
            self.round(duel)
        return self.bp(duel)

    def flee(self, duel, *seats):
        while not self.duel(duel).ending:
            heard = self.round(duel, seats)
        assert self.duel(duel).ending.reason == "fled"
        return heard

    def sheet(self, player):
        return self.say(player, "sheet warlords")

    def gold(self, *players):
        purses = (re.search(r"Purse: (?:([\d,]+) gold)?", self.sheet(player).text)[1] for player in players)
        return [int((gold or "0").replace(",", "")) for gold in purses]

    def obstacle(self, player):
        """Why the player's officer cannot duel now, or None."""
        heard = self.send(player, "challenge @maude warlords")
        if heard.refused:
            return heard.text
        self.mod(f"void {heard.duel}")
        return None

    def is_locked_out_for(self, player, seconds):
        self.wait(seconds - 1)
        until_the_last_second = "is locked out until" in (self.obstacle(player) or "")
        self.wait(1)
        return until_the_last_second and self.obstacle(player) is None

    def open_battle(self, **sides):
        self.mod("battle open Red Cliffs side=Wei side=Wu")
        for player, side in (sides or {"alice": "Wu", "bob": "Wei", "carol": "Wei"}).items():
            self.mod(f"battle enlist @{player} {side} troops=1000")

    def race(self, first, second):
        """Each is a name and a command. The second is carried out between the first's load and its commit."""
        commit, heard = self.store.commit, []

        def interrupted(writes):
            self.store.commit = commit
            heard.append(self.send(*second))
            commit(writes)

        self.store.commit = interrupted
        return self.send(*first), heard[0]
