"""Promise 3: nobody is forfeited for a fault of ours. That every duel ends is checked with what is left over."""

from collections import defaultdict

from engine.text.words import DAY
from tests.faults.games import live
from tests.faults.ledger import Broken, Member, Oracle
from tests.faults.oracles.once import turn_of

SHORTEST_NOTICED_OUTAGE = 450
"""Seconds. A shorter one can fall between two sweeps, and leave no trace."""


class FairClocks(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._asked_in = {}
        """The number of the first post of each duel's present turn, or of its call for `ready`."""
        self._judged = defaultdict(set)
        """The seats of each duel that have run out of time fairly."""
        self._posts = defaultdict(list)
        self._forum_posts = defaultdict(list)

    def sent(self, command):
        if command.sender.platform == "discourse" and (command.turn is not None or command.sort == "ready"):
            self._forum_posts[command.duel].append(command)

    def shown(self, platform, seen, posting, command):
        if posting and (duel := posting.send.get("duel")):
            showing = (posting.order, Member(platform, seen.to), self.timeline.now)
            self._posts[f"duel#{posting.league}#{duel}", "duel"].append(showing)

    def committed(self, commit):
        timed_out = {
            key.partition
            for key, old, entry in commit.of("log")
            if not old and entry["steps"][0]["move"].get("move") == "timeout"
        }
        for key, old, new in commit.of("duel"):
            if key.partition in timed_out:
                for seat in live(self.ledger, old).awaited:
                    self._judge(key, old, seat, old["clock"])
            elif (
                not commit.cause and old and "ending" not in old and "ready" in new.get("ending", {}).get("ruling", "")
            ):
                self._judge(key, old, 1 - new["ending"]["winner"], DAY)
            if len(new["seats"]) > 2 and "state" in new:
                self._check_who_is_out(key, new)
            if (turn_of(old), (old or {}).get("phase")) != (turn_of(new), new.get("phase")):
                self._asked_in[key] = (old or {}).get("posts", 0) + 1, self.timeline.now

    def _check_who_is_out(self, key, duel):
        out = {seat for seat, side in enumerate(duel["state"]["sides"]) if side.get("why_out") == "timeout"}
        if wronged := {*out, *duel.get("ending", {}).get("forfeited", ())} - self._judged[key]:
            raise Broken(f"promise 3: the seats {wronged} of {duel['id']} were forfeited, and were not awaited")

    def _judge(self, key, duel, seat, clock):
        self.checked["losses of time judged"] += 1
        self.checked["losses of time in a group"] += len(duel["seats"]) > 2
        self._judged[key].add(seat)
        now, side = self.timeline.now, duel["seats"][seat]
        platform, members = side["place"]["platform"], [*map(self.platforms.member, side["people"])]
        who, (first_post, asked_at) = f"promise 3: {side['name']} ran out of time in {duel['id']}", self._asked_in[key]
        readers = (Member(platform, "public"), *members)
        told_at = next((at for post, to, at in self._posts[key] if post >= first_post and to in readers), None)
        if told_at is None:
            raise Broken(f"{who}, and was never told that it was their move")
        if (had := now - told_at - self._downtime(platform, told_at, now)) < clock:
            raise Broken(f"{who} after {had} of {clock} seconds with the notice delivered and the referee up")
        if any(member.platform == platform and self.platforms.is_silenced(member) for member in members[:1]):
            raise Broken(f"{who} while our mute kept them from posting")
        for command in self._forum_posts[key]:
            in_time = asked_at < command.sent_at < told_at + clock
            if in_time and command.sender in members and platform == "discourse" and not command.commit:
                raise Broken(f"{who}, although the forum holds {command}")

    def _downtime(self, platform, since, until):
        noticed = ((start, end) for start, end in self.cloud.outages if end - start > SHORTEST_NOTICED_OUTAGE)
        deaf = self.platforms.deafness if platform == "telegram" else ()
        return sum(max(min(end, until) - max(start, since), 0) for start, end in (*noticed, *deaf))
