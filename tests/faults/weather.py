"""Which faults strike, and when. Each run has its own mixture, since faults that always come together hide bugs."""

from collections import Counter

CHANCES = {
    # of each webhook
    "duplicate webhook": 0.04,
    "late webhook": 0.03,
    "lost webhook": 0.01,
    # of each store call
    "interleaved work": 0.01,
    "throttled": 0.002,
    # of each read of several items
    "torn read": 0.02,
    # of each commit
    "interleaved before a commit": 0.03,
    "crash before a write": 0.003,
    "crash after a write": 0.003,
    "commit reported as failed": 0.003,
    "TransactionConflict": 0.01,
    # of each read of an index
    "lagging index": 0.3,
    # of each stream record
    "lost stream record": 0.01,
    "late stream record": 0.02,
    "repeated stream record": 0.02,
    # of each alarm
    "alarm refused": 0.03,
    "lost alarm": 0.1,
    "early alarm": 0.05,
    "repeated alarm": 0.05,
    # of each call to a platform
    "crash before a send": 0.004,
    "crash after a send": 0.004,
    "platform 429": 0.01,
    "platform 5xx": 0.01,
    "platform's answer lost": 0.005,
    "slow platform": 0.01,
    # of each post
    "place refuses for good": 0.003,
    # between two commands
    "platform outage": 0.0007,
    "our own outage": 0.002,
}

_STRENGTHS = (0, 0.3, 1, 1, 3)


class Crash(BaseException):
    """The function dies on the spot: no `except Exception` of the product's sees it."""


class Weather:
    def __init__(self, random):
        self.random = random
        self.chances = {fault: chance * random.choice(_STRENGTHS) for fault, chance in CHANCES.items()}
        self.fired = Counter()

    def strikes(self, fault):
        if self.random.random() >= self.chances[fault]:
            return False
        self.fired[fault] += 1
        return True

    def may_crash(self, when):
        if self.strikes(f"crash {when}"):
            raise Crash(when)

    def span(self, shortest, longest):
        """A number of seconds, as likely to be of one order of magnitude as of another."""
        return int(shortest * (longest / shortest) ** self.random.random())

    def clear(self):
        self.chances = dict.fromkeys(CHANCES, 0)
