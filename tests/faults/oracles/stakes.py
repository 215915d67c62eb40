"""Promise 2 in a game from a file: stakes and kept values follow from each result, and from the file that it pinned."""

import tomllib
from collections import Counter

from engine.text.words import read_duration
from tests.faults.games import BUNDLED, WRITTEN, pinned_edition, pinned_file
from tests.faults.ledger import Broken, Oracle
from tests.faults.oracles.results import OPENING_GOLD, compare, places_in, prizes_moved, verdict, was_fought_out

_KEPT = ("bouts", "fame")


class StakesFallOnce(Oracle):
    """Each commit must change purses and mutes by just what its results call for."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self._paid = {}
        """What each duel's present result did to each purse."""

    def committed(self, commit):
        moved, before = Counter(), {}
        for _, old, new in commit.of("purse"):
            if (purse := new or old)["game"] in (*WRITTEN, *BUNDLED):
                opening = {"gold": OPENING_GOLD[purse["game"]]}
                before[purse["game"], purse["player"]] = (old or opening)["gold"]
                moved[purse["game"], purse["player"]] = (new or opening)["gold"] - (old or opening)["gold"]
        owed = Counter()
        for key, old, new in commit.of("duel"):
            if "game_file" in new and verdict((old or {}).get("ending")) != verdict(new.get("ending")):
                stakes = self._stakes(new)
                owed.subtract(self._paid.get(key, {}))
                self._paid[key] = self._payments(new, stakes.get("gold", 0), before, owed)
                owed.update(self._paid[key])
                self._check_mutes(new, stakes.get("mute"), commit)
                for _, was, now in commit.of("settlement"):
                    debts = Counter(now.get("unpaid"))
                    debts.subtract((was or {}).get("unpaid", {}))
                    owed.update({(new["game"], player): debt for player, debt in debts.items()})
        if not (commit.cause and (commit.cause.gold or commit.cause.sort in ("link", "gift"))) and not prizes_moved(
            commit
        ):
            compare(f"the payments of {commit.cause or 'an alarm'}", moved, owed)

    def _stakes(self, duel):
        kinds = tomllib.loads(pinned_file(self.ledger, duel)).get("kinds", {})
        return kinds.get(duel.get("kind"), {}) if was_fought_out(duel) else {}

    def _payments(self, duel, stake, before, refunded):
        """A loser pays what they can. Those who came first share it, and the earliest seats get what is odd."""
        purses = [(duel["game"], seat["player"]) for seat in duel["seats"]]
        firsts, paid = [purse for purse in purses if purse[1] not in _losers(duel)], Counter()
        for game, player in (purse for purse in purses if stake and purse not in firsts):
            self.checked["stakes paid"] += 1
            stored = self.ledger.records["purse"].get((f"player#{duel['league']}#{player}", f"purse#{game}"), {})
            gold = before.get((game, player), stored.get("gold", OPENING_GOLD[game]))
            paid[game, player] = -min(stake, max(gold + refunded[game, player], 0))
        pot = -paid.total()
        paid.update({purse: len(range(place, pot, len(firsts))) for place, purse in enumerate(firsts)})
        return paid

    def _check_mutes(self, duel, length, commit):
        losers = _losers(duel) if length else ()
        # An erased mod who comes back to end a duel brings their old mute with them.
        penalty = next((old for _, old, new in commit.of("penalty") if new is None), {})
        for _, old, new in commit.of("player"):
            if new.get("muted_until", 0) > (old or penalty).get("muted_until", 0) and new["id"] not in losers:
                raise Broken(f"promise 2: {duel['id']} muted {new['name']}, who did not lose a mute in it")
        for loser in losers:
            self.checked["losers muted"] += 1
            player = self.ledger.records["player"][f"player#{duel['league']}#{loser}", "player"]
            if player.get("muted_until", 0) < self.ledger.invoked_at + read_duration(length):
                raise Broken(f"promise 2: {player['name']} lost {duel['id']}, and is not muted for {length}")


class KeptValuesAddUp(Oracle):
    """A fighter has a bout for each duel that was not a friendly, and for each win as much fame as its edition."""

    def finish(self):
        recount = Counter()
        for duel in self.ledger.records["duel"].values():
            if duel["game"] in WRITTEN and duel.get("kind") in ("wager", "grudge") and was_fought_out(duel):
                for seat, place in zip(duel["seats"], places_in(duel), strict=True):
                    has_won = place == 1 and "winner" in duel["ending"]
                    recount[duel["league"], seat["fighter"], "bouts"] += 1
                    recount[duel["league"], seat["fighter"], "fame"] += has_won * pinned_edition(self.ledger, duel)
        kept = {
            (fighter["league"], fighter["id"], name): fighter.get("life", {}).get(name, 0)
            for fighter in self.ledger.records["fighter"].values()
            for name in _KEPT
        }
        self.checked["kept values recounted"] += sum(map(bool, kept.values()))
        compare("the kept values", kept, {key: recount[key] for key in kept})


def _losers(duel):
    return [seat["player"] for seat, place in zip(duel["seats"], places_in(duel), strict=True) if place > 1]
