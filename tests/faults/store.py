"""The real SQLite store, behind a port that misbehaves in each way that DynamoDB can."""

from collections import deque

from adapters.store.sqlite import SqliteStore
from engine.ports.store import Check, Conflict, Put, Unavailable
from engine.text.words import MINUTE

LONGEST_LAG = 10 * MINUTE


class FaultyStore:
    def __init__(self, timeline, weather, ledger, interleave):
        self.sqlite = SqliteStore(":memory:")
        self.last_duel = None
        """The key of the duel that was read last, which is the one worth racing for."""
        self._timeline = timeline
        self._weather = weather
        self._ledger = ledger
        self._interleave = interleave
        self._index_changes = deque()

    def get(self, keys):
        self._approach()
        if len(keys) > 1 and self._weather.strikes("torn read"):
            return self._get_in_two_parts(keys)
        found = self.sqlite.get(keys)
        self.last_duel = min((key for key, item in found.items() if item.kind == "duel"), default=self.last_duel)
        return found

    def query(self, *where, **how):
        self._approach()
        return self.sqlite.query(*where, **how)

    def listed(self, name, *, after="", limit, backwards=False):
        self._approach()
        stale = self._stale_items()
        current = self.sqlite.listed(name, after=after, limit=limit + len(stale), backwards=backwards)
        rows = [(order, key) for order, key in current if key not in stale]
        for key, item in stale.items():
            if item and item.listing and item.listing.list == name:
                order = item.listing.order
                if not after or (order < after if backwards else order > after):
                    rows.append((order, key))
        return sorted(rows, reverse=backwards)[:limit]

    def due(self, until):
        self._approach()
        stale = self._stale_items()
        rows = [(at, key) for at, key in self.sqlite.due(until) if key not in stale]
        rows += [(item.due, key) for key, item in stale.items() if item and item.due is not None and item.due <= until]
        return iter(sorted(rows))

    def commit(self, writes):
        weather = self._weather
        if weather.strikes("interleaved before a commit"):
            self._interleave()
        self._approach()
        weather.may_crash("before a write")
        if weather.strikes("TransactionConflict"):
            raise Conflict
        self._apply(writes)
        weather.may_crash("after a write")
        if weather.strikes("commit reported as failed"):
            raise weather.random.choice((Unavailable("the answer was lost"), Conflict("a retry met its own write")))

    def _get_in_two_parts(self, keys):
        """DynamoDB's batch is no snapshot: each item is as last committed when its own turn comes."""
        shuffled = self._weather.random.sample(sorted(keys), len(keys))
        early = self.get(shuffled[: len(keys) // 2])
        self._interleave()
        return early | self.get(shuffled[len(keys) // 2 :])

    def _apply(self, writes):
        try:
            self.sqlite.commit(writes)
        except Conflict:
            self._weather.fired["race lost"] += 1
            raise
        changes = [
            (write.key, self._ledger.items.get(write.key), write.item if isinstance(write, Put) else None)
            for write in writes
            if not isinstance(write, Check)
        ]
        now = self._timeline.now
        self._index_changes.extend((now, key, old) for key, old, new in changes if _indexed(old) != _indexed(new))
        self._ledger.enter(changes)

    def _approach(self):
        if self._weather.strikes("interleaved work"):
            self._interleave()
        if self._weather.strikes("throttled"):
            raise Unavailable("throttled")

    def _stale_items(self):
        """Each item whose change the index has not caught up with, as it was before."""
        now, changes = self._timeline.now, self._index_changes
        while changes and changes[0][0] < now - LONGEST_LAG:
            changes.popleft()
        if not changes or not self._weather.strikes("lagging index"):
            return {}
        since = now - self._weather.span(1, LONGEST_LAG)
        return {key: old for at, key, old in reversed(changes) if at >= since}


def _indexed(item):
    return (item.due, item.listing) if item else (None, None)
