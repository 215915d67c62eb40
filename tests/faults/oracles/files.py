"""A duel is played by the file that it pinned, and only a faulty file voids one."""

from tests.faults.games import EDITION, FAULTY_EDITIONS, has_faulted, pinned_edition
from tests.faults.ledger import Broken, Oracle


class FilesArePinned(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._replaced_at = {}
        """When each file of a league last gave way to another."""

    def committed(self, commit):
        for _, old, new in commit.of("league"):
            for game, digest in _files(old).items():
                if _files(new).get(game) != digest:
                    self._replaced_at[new["league"], digest] = self.timeline.now
        for _, old, new in commit.of("duel"):
            if "game_file" in (old or new):
                self._check_pin(old, new)
                self._check_fault(old, new)
                self._count(old or {}, new)

    def shown(self, platform, seen, posting, command):
        if posting and "duel" in posting.send and (editions := set(map(int, EDITION.findall(seen.text)))):
            duel = self.ledger.records["duel"][f"duel#{posting.league}#{posting.send['duel']}", "duel"]
            self.checked["moves told from a replaced file"] += not self._is_latest(duel)
            if editions != {pinned_edition(self.ledger, duel)}:
                raise Broken(f"{duel['id']} was played by a file that it did not pin: {seen.text!r}")

    def _check_pin(self, old, new):
        if old and old["game_file"] != new.get("game_file"):
            raise Broken(f"{new['id']} has moved to another file")
        replaced_at = self._replaced_at.get((new["league"], new["game_file"]), 0)
        if not old and not self._is_latest(new) and replaced_at < self.ledger.invoked_at:
            raise Broken(f"{new['id']} pinned a file that had been replaced")

    def _check_fault(self, old, new):
        """That it costs nothing is checked as for any void duel."""
        if "ending" not in (old or {}) and has_faulted(new):
            self.checked["duels voided by their file"] += 1
            if new["ending"]["reason"] != "void" or pinned_edition(self.ledger, new) not in FAULTY_EDITIONS:
                raise Broken(f"promise 3: {new['id']} ended in a fault that is not its file's: {new['ending']}")

    def _count(self, old, new):
        if "seed" in new and "seed" not in old and new.get("kind") in ("solo", "tournament"):
            self.checked[f"{new['kind']} duels from a file"] += 1
        if old.get("state", {}).get("pending") and "ending" not in new and new["steps"] > old["steps"]:
            self.checked["answers in mid-move"] += 1

    def _is_latest(self, duel):
        league = self.ledger.records["league"][f"league#{duel['league']}", "league"]
        return _files(league).get(duel["game"]) == duel["game_file"]


def _files(league):
    return {game: own["digest"] for game, own in (league or {}).get("own_games", {}).items()}
