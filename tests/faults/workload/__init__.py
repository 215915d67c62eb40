"""What the members of five communities do. They know where each duel stands, as if they read the chat."""

from tests.faults.ledger import Oracle
from tests.faults.platforms import ADMIN
from tests.faults.workload import (
    duelling,
    groups,
    leagues,
    loot,
    manners,
    mending,
    moderating,
    moving_in,
    own_games,
    pastimes,
    tables,
)
from tests.faults.workload.crowd import Crowd

WEIGHTS = (
    duelling.WEIGHTS
    | pastimes.WEIGHTS
    | moderating.WEIGHTS
    | leagues.WEIGHTS
    | own_games.WEIGHTS
    | groups.WEIGHTS
    | mending.WEIGHTS
    | tables.WEIGHTS
    | loot.WEIGHTS
    | moving_in.WEIGHTS
    | manners.WEIGHTS
)
_ZEAL = (0.3, 1, 1, 2)


class Workload(Oracle):
    """It listens to the ledger as people watch their screens."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self._crowd = crowd = Crowd(simulation)
        self._weights = [weight * crowd.random.choice(_ZEAL) for weight in WEIGHTS.values()]
        self._weights[0] = WEIGHTS[duelling.play]
        host = crowd.anyone()._replace(name=ADMIN)
        crowd.plans += [*own_games.opening(crowd, host), *leagues.opening(crowd, host)]

    def act(self):
        crowd = self._crowd
        if crowd.plans:
            crowd.plans.popleft()()
        else:
            crowd.random.choices(list(WEIGHTS), self._weights)[0](crowd)

    def race_for(self, key):
        crowd = self._crowd
        if key not in self.ledger.open_duels or crowd.chance(0.25):
            self.act()
        elif crowd.chance(0.85):
            duelling.play(crowd, key)
        else:
            moderating.rule_on_a_duel(crowd, key)

    def wind_down(self):
        tables.stop_the_schedules(self._crowd)
        for key, duel in list(self.ledger.open_duels.items()):
            if "paused_with" in duel:
                self._crowd.type("mod clock", self._crowd.admin(duel["league"]), f"mod resume {duel['id']}", duel=key)

    def shown(self, platform, seen, posting, command):
        if seen.buttons:
            self._crowd.screens.append((platform, seen, dict(seen.buttons)))
        own_games.confirm_preview(self._crowd, platform, seen)
        moving_in.confirm_preview(self._crowd, platform, seen)
        if command and command.text in leagues.INVITATIONS:
            leagues.pass_on_code(self._crowd, command, seen)
