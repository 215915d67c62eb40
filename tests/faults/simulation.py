"""One run: the parts put together, a storm of commands and faults, and then the calm in which all is checked."""

import random
from collections import Counter
from dataclasses import dataclass, field

from adapters.chat import PLATFORMS
from engine.text.words import DAY, HOUR, MINUTE
from tests.faults.cloud import NEVER, Cloud
from tests.faults.ledger import Broken, Ledger
from tests.faults.oracles import ORACLES
from tests.faults.platforms import Platforms
from tests.faults.stalls import STALLS
from tests.faults.store import FaultyStore
from tests.faults.timeline import Timeline
from tests.faults.weather import Weather
from tests.faults.webhooks import Webhooks
from tests.faults.workload import Workload
from tests.support.club import START

MOST_HANDLERS_AT_ONCE = 3
LONGEST_CALM = 400
"""Days. A tournament of absent players takes a week a round, and a standing goes idle after 90."""


class Failure(Exception):
    """What broke, and the command that repeats it."""


@dataclass
class Tally:
    """What one run did, or several."""

    totals: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    commands: Counter = field(default_factory=Counter)
    """By sort and fate."""
    checked: Counter = field(default_factory=Counter)
    trace: str = ""

    def add(self, other):
        for name in ("totals", "faults", "commands", "checked"):
            getattr(self, name).update(getattr(other, name))


def simulate(seed, commands, echo=None, stall=None):
    try:
        return Simulation(seed, echo, stall).run(commands)
    except (Broken, Exception) as fault:
        what = fault if isinstance(fault, Broken) else f"{type(fault).__name__}: {fault}"
        options = f"--seed {seed} --commands {commands}" + (f" --stall '{stall}'" if stall else "")
        raise Failure(f"{what}\nTo repeat it: python -m tests.faults {options}") from fault


class Simulation:
    def __init__(self, seed, echo=None, stall=None):
        self.seed = seed
        self._random = self.chance("pace")
        self._wanted = 0
        self.checked = Counter()
        """How often each oracle had something to judge."""
        self.timeline = Timeline(echo)
        self.weather = Weather(self.chance("weather"))
        self.ledger = Ledger(self.timeline)
        self.store = FaultyStore(self.timeline, self.weather, self.ledger, self._interleave)
        self.platforms = Platforms(self.timeline, self.weather, self.ledger, self._interleave)
        self.cloud = Cloud(self)
        self.webhooks = Webhooks(self)
        self.workload = Workload(self)
        self._stalls = [STALLS[stall](self)] if stall else []
        self.ledger.listeners = [*(oracle(self) for oracle in ORACLES), *self._stalls, self.cloud, self.workload]

    def chance(self, purpose):
        return random.Random(f"{self.seed} {purpose}")

    def run(self, commands):
        self._wanted = commands
        with self.cloud.deployed(), self.platforms.reachable():
            self._storm()
            self._calm()
        for listener in self.ledger.listeners:
            listener.finish()
        self.store.sqlite.close()
        return self._tally()

    @property
    def _wants_commands(self):
        return len(self.webhooks.commands) - sum(stall.commands for stall in self._stalls) < self._wanted

    def _storm(self):
        while self._wants_commands:
            self.timeline.run_for(self._lull())
            for stall in self._stalls:
                stall.may_strike()
            if self.weather.strikes("platform outage"):
                self.platforms.go_down(self._random.choice(PLATFORMS))
            if self.weather.strikes("our own outage"):
                seconds = self.cloud.go_down()
                self.workload.act()
                self.timeline.run_for(seconds)
            if self._wants_commands:
                self.workload.act()

    def _lull(self):
        draw = self._random.random()
        if draw < 0.985:
            return self._random.randrange(4)
        return self.weather.span(MINUTE, HOUR) if draw < 0.996 else self.weather.span(HOUR, 4 * DAY)

    def _calm(self):
        """Nobody does anything more, except that the mods restart the clocks that they paused, and stop schedules."""
        self.weather.clear()
        self._wanted = 0
        self.timeline.note("the faults stop")
        for _ in range(LONGEST_CALM // 4):
            self.timeline.run_for(4 * DAY)
            self.workload.wind_down()
            only_the_sweep_is_left = self.timeline.waiting == 1
            if only_the_sweep_is_left and not self.timeline.now - DAY < self.cloud.next_due < NEVER:
                return

    def _interleave(self):
        """Other work runs, start to finish, between two of a handler's calls."""
        if self.cloud.depth >= MOST_HANDLERS_AT_ONCE:
            return
        self.timeline.pass_time(self._random.random() < 0.2)
        if self.timeline.next_at <= self.timeline.now and self._random.random() < 0.5:
            self.timeline.run_next()
        elif self._wants_commands:
            self.workload.race_for(self.store.last_duel)

    def _tally(self):
        commands, records = self.webhooks.commands, self.ledger.records
        totals = {
            "runs": 1,
            "commands": len(commands),
            "duels played": sum("seed" in duel for duel in records["duel"].values()),
            "tournaments finished": sum(each.get("phase") == "finished" for each in records["tournament"].values()),
            "communities linked": sum("joined" in league for league in records["league"].values()),
            "accounts linked": sum("linked_to" in player for player in records["player"].values()),
            "simulated days": (self.timeline.now - START) // DAY,
        }
        played = Counter(f"{duel['game']} duels" for duel in records["duel"].values() if "seed" in duel)
        sent = Counter(f"{command.sender.platform} commands" for command in commands)
        fates = Counter((command.sort, _fate(command)) for command in commands)
        return Tally(Counter(totals) + played + sent, self.weather.fired, fates, self.checked, self.timeline.digest)


def _fate(command):
    if command.commit is None:
        return "never arrived"
    return "took effect" if command.commit.took_effect else "refused" if command.refused else "answered"
