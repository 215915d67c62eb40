"""Every row ends up in its season's order, and a scheduled post is made once for each time and game."""

import json

from tests.faults.ledger import Broken, Oracle


class TablesAreKept(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._told_until = {}
        self._posted = set()

    def committed(self, commit):
        for _, old, new in commit.of("bulletin"):
            bulletin = old or new
            if "next_at" not in bulletin:
                continue
            league = bulletin["league"]
            if not old:
                if bulletin["since"] != self._told_until[league]:
                    raise Broken(f"promise 1: {bulletin} does not begin where the one before it ended")
            elif "The next post is due" in json.dumps(commit.of("letter")):
                post = (league, old["until"], old["games"][0])
                if post in self._posted:
                    raise Broken(f"promise 1: the standings of {post} were posted twice")
                self._posted.add(post)
                self.checked["scheduled posts"] += 1
        for _, _, new in commit.of("schedule"):
            if new:
                self._told_until[new["league"]] = new["told_until"]

    def finish(self):
        records = self.ledger.records
        rankings = {(each["league"], each.get("season", 1)): each.get("ranking") for each in records["league"].values()}
        rankings |= {(each["league"], each["number"]): each.get("ranking") for each in records["season"].values()}
        for row in records["standing"].values():
            self.checked["rows in their season's order"] += 1
            if (row.get("ranking") or None) != (rankings[row["league"], row["season"]] or None):
                raise Broken(f"promise 2: {row} is not ranked as its season is")
