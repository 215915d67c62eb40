"""Simulated time: a clock that moves only when told to, what is to happen when, and a trace of what did."""

import hashlib
import heapq
from itertools import count

from tests.support.club import START


class Timeline:
    def __init__(self, echo=None):
        self.now = START
        self.horizon = START
        """The moment up to which nothing happens but what is on the agenda."""
        self._agenda = []
        self._numbers = count()
        self._trace = hashlib.sha256()
        self._echo = echo

    def clock(self):
        return self.now

    def pass_time(self, seconds):
        """Time that goes by inside a handler. What falls due meanwhile runs late, or between its store calls."""
        self.now += int(seconds)

    def after(self, seconds, action):
        heapq.heappush(self._agenda, (self.now + seconds, next(self._numbers), action))

    @property
    def next_at(self):
        return self._agenda[0][0] if self._agenda else float("inf")

    @property
    def waiting(self):
        return len(self._agenda)

    def run_next(self):
        at, _, action = heapq.heappop(self._agenda)
        self.now = max(self.now, at)
        action()

    def run_for(self, seconds):
        self.horizon = self.now + seconds
        while self.next_at <= self.horizon:
            self.run_next()
        self.now = max(self.now, self.horizon)

    def note(self, text):
        entry = f"{self.now - START:>9} {text}"
        self._trace.update(entry.encode())
        if self._echo:
            self._echo(entry)

    def absorb(self, texts):
        """They are too long to print, and still count toward the digest."""
        for text in texts:
            self._trace.update(text.encode())

    @property
    def digest(self):
        return self._trace.hexdigest()[:16]
