"""Promise 3: nobody is forfeited for a fault of ours. That every duel ends is checked with what is left over."""

from collections import defaultdict

from engine.text.words import DAY
from tests.faults.games import live
from tests.faults.ledger import Broken, Member, Oracle
from tests.faults.oracles.once import turn_of

SHORTEST_NOTICED_OUTAGE = 450
"""Seconds. A shorter one can fall between two sweeps, and leave no trace."""
LONGEST_COMMIT = 60
"""Seconds that can pass between a decision and its commit."""


class FairClocks(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._asked_in = {}
        """The number of the first post of each duel's present turn, or of its call for `ready`."""
        self._judged = defaultdict(set)
        """The seats of each duel that have run out of time fairly."""
        self._holidays = defaultdict(list)
        """Each player's times on holiday."""
        self._given = defaultdict(int)
        """The seconds that opponents have given in each duel's present turn."""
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
        for key, old, new in commit.of("player"):
            if new and (old or {}).get("holiday") != new.get("holiday"):
                self._note_holiday(key, new)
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
                self._given[key] = 0
            elif commit.cause and commit.cause.sort == "gift of time" and "paused_with" not in new:
                self._given[key] += _time_given(new) - _time_given(old)

    def _note_holiday(self, key, player):
        now, spans = self.timeline.now, self._holidays[key.partition]
        spans[:] = [(since, min(until, now)) for since, until in spans]
        if holiday := player.get("holiday"):
            self.checked["holidays"] += 1
            spans.append((holiday["since"], holiday["until"]))
            league = self.ledger.records["league"][f"league#{player['league']}", "league"]
            if player["holiday_taken"][1] > league.get("holiday_days", 30) * DAY:
                raise Broken(f"{player['name']} has had more holiday than the league allows")

    def _time_on_holiday(self, duel, side, since, clock):
        """That of the holidays which began before the clock could have run out, in a duel that they hold in full."""
        if duel["game"] == "warlords" or duel.get("kind") in ("throne", "tournament"):
            return 0
        held = 0
        for start, end in self._holidays[f"player#{duel['league']}#{side['player']}"]:
            if start + LONGEST_COMMIT < since + clock + held:
                held += max(min(end, self.timeline.now) - max(start, since) - LONGEST_COMMIT, 0)
        self.checked["losses of time after a holiday"] += held > 0
        return held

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
        owed = clock + self._given[key] + self._time_on_holiday(duel, side, asked_at, clock)
        if "seed" in duel and now - asked_at + LONGEST_COMMIT < owed:
            raise Broken(f"{who} after {now - asked_at} of {owed} seconds, with their holidays and the time given")
        if any(member.platform == platform and self.platforms.is_silenced(member) for member in members[:1]):
            raise Broken(f"{who} while our mute kept them from posting")
        for command in self._forum_posts[key]:
            in_time = asked_at < command.sent_at < told_at + clock
            if in_time and command.sender in members and platform == "discourse" and not command.commit:
                raise Broken(f"{who}, although the forum holds {command}")

    def _downtime(self, platform, since, until):
        swept = (outage for outage in self.cloud.outages if outage[1] > self.cloud.unswept_until)
        noticed = ((start, end) for start, end in swept if end - start > SHORTEST_NOTICED_OUTAGE)
        deaf = self.platforms.deafness if platform == "telegram" else ()
        return sum(max(min(end, until) - max(start, since), 0) for start, end in (*noticed, *deaf))


def _time_given(duel):
    return sum(sum(seat.get("time_given", ())) for seat in duel["seats"])
