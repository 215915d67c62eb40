"""Long troubles that touch one part of the service, each with the check that the rest goes on as it should.

A run has at most one kind, and no other fault, so that whatever is late is known to be late because of it.
"""

from itertools import combinations

from adapters.chat import PLATFORMS
from adapters.chat.telegram.polling import TelegramPoller
from engine.commands.core.budgets import ALLOWANCE
from engine.text.words import DAY, HOUR, MINUTE
from handlers import polling, timeout, wiring
from tests.faults.ledger import Broken, Command, Member, Oracle
from tests.faults.platforms import NAMES, RATE_WINDOW

CHANCE = 0.03
"""Between two commands."""


class Stall(Oracle):
    name = ""
    timely = MINUTE
    commands = 0
    """Those that it has sent which do not count as the run's."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self.weather = simulation.weather
        self.spared = set(PLATFORMS)
        """The platforms that it has not touched."""
        self.weather.clear()

    def may_strike(self):
        if self.weather.random.random() < CHANCE:
            self.weather.fired[self.name] += 1
            self.timeline.note(self.name)
            self.strike()

    def strike(self):
        raise NotImplementedError

    def spares(self, platform, posting):
        return platform in self.spared

    def shown(self, platform, seen, posting, command):
        if posting and posting.send.get("is_notice") and self.spares(platform, posting):
            self.checked["timely notices"] += 1
            if (waited := self.timeline.now - posting.written_at) > self.timely:
                raise Broken(f"a notice on {platform} waited {waited} seconds for a {self.name}")


class Spammer(Stall):
    """One member sends hundreds of commands at once, into a chat whose rate limit the others share for a while."""

    name = "spammer"
    timely = RATE_WINDOW + MINUTE + 10
    """The alarm that ends a back-off can be a minute late."""
    FLOOD = ("solo dragons", "yield", "help", "nonsense") * 75
    MOST_MESSAGES = 100

    def __init__(self, simulation):
        super().__init__(simulation)
        self._spammer = Member(self.weather.random.choice(PLATFORMS), "carol")
        self._webhooks, self._workload = simulation.webhooks, simulation.workload

    def strike(self):
        self.timeline.run_for(ALLOWANCE)
        self.platforms.rate_limited[self._spammer.platform], before = [], len(self.ledger.postings)
        self.commands += len(self.FLOOD)
        for text in self.FLOOD:
            self._webhooks.type(Command("spam", self._spammer, text))
        if (caused := len(self.ledger.postings) - before) > self.MOST_MESSAGES:
            raise Broken(f"a spammer caused {caused} messages")
        for _ in range(20):  # slowly enough that the others alone would stay within the limit
            self._workload.act()
            self.timeline.run_for(5)
        self.timeline.run_for(ALLOWANCE)
        self.platforms.rate_limited.clear()

    def spares(self, platform, posting):
        """What follows a move that somebody was waiting for."""
        return posting.commit.of("log") and not posting.send.get("can_wait")


class HungPlatform(Stall):
    """Each post takes its whole timeout. Handlers run one at a time here, so that time is taken from everyone."""

    name = "hung platform"

    def __init__(self, simulation):
        super().__init__(simulation)
        self._platform = self.weather.random.choice(PLATFORMS)
        self.spared.remove(self._platform)
        self._webhooks = simulation.webhooks

    def strike(self):
        self.platforms.hangs_until[self._platform] = self.timeline.now + self.weather.span(10 * MINUTE, 2 * HOUR)
        for one, other in combinations(NAMES, 2):  # so that many queues wait for its channel
            self._webhooks.type(Command("challenge", Member(self._platform, one), f"challenge @{other} dragons"))


class DeafPoller(Stall):
    """The real poller gets a 409 from Telegram, whose members' commands wait there meanwhile."""

    name = "deaf poller"

    def strike(self):
        platforms, now = self.platforms, self.timeline.now
        if not platforms.deaf_for("telegram"):
            platforms.deafness.append((now, now + self.weather.span(2 * MINUTE, 3 * HOUR)))
            settings = wiring.on_lambda(arms_alarms=False).platforms["telegram"].settings
            self._poll(TelegramPoller(settings, self.timeline.clock, self.timeline.note))

    def _poll(self, poller):
        rest = self.cloud.invoke(lambda *_: polling.poll(wiring.on_lambda(arms_alarms=False).referee, poller), None)
        if not poller.can_hear:
            self.timeline.after(max(int(rest), 1), lambda: self._poll(poller))


class JumpingClock(Stall):
    """One sweep runs by a clock that is ahead, as after one start with the wrong date.

    It spares an outbox that holds anything, since such a clock makes answers stale and signatures too old.
    """

    name = "jumping clock"
    MENDED_WITHIN = 2 * timeout.SWEEP_EVERY

    def strike(self):
        self.timeline.run_for(2)
        if self.ledger.records["letter"]:
            return
        self.cloud.skew = self.weather.span(HOUR, 40 * DAY)
        self.cloud.invoke(timeout.handler, {"sweep": True})
        self.cloud.skew, self._jumped_at = 0, self.timeline.now
        self.timeline.after(self.MENDED_WITHIN, self._check_clocks)

    def _check_clocks(self):
        now = self.timeline.now
        if now < self._jumped_at + self.MENDED_WITHIN:
            return
        for duel in self.ledger.open_duels.values():
            self.checked["clocks after a jump"] += 1
            is_muted = any(map(self.platforms.is_silenced, self._members(duel)))
            if duel.get("clock_started_at", 0) > now and not is_muted:
                raise Broken(f"promise 3: the clock of {duel['id']} waits for a time that only a wrong clock showed")

    def _members(self, duel):
        return [self.platforms.member(person) for seat in duel["seats"] for person in seat["people"]]


STALLS = {stall.name: stall for stall in (Spammer, HungPlatform, DeafPoller, JumpingClock)}
