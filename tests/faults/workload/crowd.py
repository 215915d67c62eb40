"""The vocabulary of the workload: who is in which league, and what they type."""

from collections import deque

from adapters.chat import PLATFORMS
from tests.faults.hostile import HOSTILE
from tests.faults.ledger import Command, Member
from tests.faults.platforms import ADMIN, NAMES


class Crowd:
    def __init__(self, simulation):
        self.random = simulation.chance("workload")
        self.ledger, self.platforms, self.webhooks = simulation.ledger, simulation.platforms, simulation.webhooks
        self.own_share = (0.5, 0.15, 0.85)[simulation.seed % 3]
        """How much of this run's duelling is in games from files."""
        self.plans = deque()
        """What someone has decided to do next."""
        self.screens = deque(maxlen=12)
        """The latest messages that had buttons."""

    def chance(self, share):
        return self.random.random() < share

    def pick(self, choices):
        """None if there is nothing to choose from."""
        choices = list(choices)
        return self.random.choice(choices) if choices else None

    def type(self, sort, sender, text, **facts):
        if sender:
            self.webhooks.type(Command(sort, sender, text, **facts))

    def plan(self, sort, sender, text, **facts):
        self.plans.append(lambda: self.type(sort, sender, text, **facts))

    def hostile(self):
        return self.pick(HOSTILE)

    def stored(self, kind):
        return self.ledger.records[kind].values()

    def anyone(self):
        return Member(self.pick(PLATFORMS), self.pick(NAMES))

    def player_and_game(self, built_in):
        """Someone, and a game that their league has or had."""
        owned = [(each["league"], game) for each in self.stored("league") for game in each.get("own_games", ())]
        if owned and self.chance(self.own_share):
            league, game = self.pick(owned)
            if mod := self.admin(league):
                return mod._replace(name=self.pick(NAMES)), game
        return self.anyone(), self.pick(built_in)

    def league_of(self, member):
        known = (each for each in self.stored("community") if each["community"].startswith(f"{member.platform}:"))
        return next((each["league"] for each in known), None)

    def members_of(self, league):
        everyone = (Member(platform, name) for platform in PLATFORMS for name in NAMES)
        return [member for member in everyone if self.league_of(member) == league]

    def admin(self, league):
        homes = (each["community"].partition(":")[0] for each in self.stored("community") if each["league"] == league)
        platform = self.pick(homes)
        return platform and Member(platform, ADMIN)

    def player(self, league, player):
        return self.ledger.records["player"].get((f"player#{league}#{player}", "player"))

    def account_of(self, holder):
        """One of the members behind a player or a seat."""
        person = holder and self.pick(holder["people"])
        return person and self.platforms.member(person)

    def naming(self, holder, sender):
        """How the sender names a player or a seat: by a mention if they can."""
        person = self.pick(holder["people"])
        if person is None:
            return "@carol"
        member = self.platforms.member(person)
        return f"@{member.name}" if member.platform == sender.platform else f"{member.platform}:{person.get('id')}"

    def someone_known_to(self, sender):
        league = self.league_of(sender)
        if self.chance(0.5) and (
            player := self.pick(each for each in self.stored("player") if each["league"] == league)
        ):
            return self.naming(player, sender)
        return f"@{self.pick(name for name in NAMES if name != sender.name)}"
