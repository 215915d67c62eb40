"""The CPU time of the costliest command, alarm or page at each of the extremes that duelbot allows."""

import gc
import time
from collections import defaultdict
from string import digits

from benchmarks.figures import Figure
from engine.brackets.formats import MOST_ENTRANTS
from engine.commands.core.budgets import ALLOWANCE
from engine.game_files.limits import MOST_ENTRIES
from engine.storage.record_types import record_types
from tests.handlers.pages.spectator import PagesClub

MOST_SECONDS = 0.3
_SLUG = "hp=1000000000 speed=1"
_SUM = "+".join(["me.hp"] * 30)


class Timed(PagesClub):
    """It keeps the longest time of each command, by its first word, and of alarms and pages."""

    def __init__(self):
        super().__init__()
        self.worst = defaultdict(float)
        referee = self.sandbox.referee
        referee.handle = self._timed(referee.handle, lambda request: request.parts[0].split()[0].rstrip(digits))
        referee.ring = self._timed(referee.ring, lambda _: "an alarm")
        self.client.get = self._timed(self.client.get, lambda _: "a page")

    def send(self, *args, **how):
        self.sandbox.now += 10  # which keeps everyone within their budget
        return super().send(*args, **how)

    def look_back(self, duel):
        self.sandbox.now += ALLOWANCE
        self.say("carol", f"log {duel}")
        for path in ("", "/record"):
            assert self.client.get(f"{self.root}/duels/{duel}{path}").status_code == 200

    def _timed(self, work, name_of):
        def timed(subject):
            began = time.process_time()
            outcome = work(subject)
            self.worst[name_of(subject)] = max(self.worst[name_of(subject)], time.process_time() - began)
            return outcome

        return timed


def measure():
    record_types()  # it imports the whole engine, which is the cold start's cost and not a command's
    for scenario in SCENARIOS:
        club = Timed()
        club.look_back(club.won("alice", "bob"))
        club.worst.clear()
        gc.freeze()  # or a command would be charged for searching the rest of the benchmark for garbage
        scenario(club)
        what, seconds = max(club.worst.items(), key=lambda worst: worst[1])
        yield Figure(f"CPU seconds, {scenario.__doc__}", f"{seconds:.2f} ({what})", seconds, MOST_SECONDS)


def endless_practice(club):
    """an endless solo duel"""
    club.say("alice", f"create zoids Slug {_SLUG} weapon=a:0:0")
    _play_out(club, club.say("alice", "solo zoids").duel)


def most_zoids_dice(club):
    """Zoids with 100 dice an attack"""
    weapons = " ".join(f"weapon=gun{number}:1:{50 - number}" for number in range(8))
    club.say("alice", f"create zoids Slug {_SLUG} {weapons}")
    duel = club.say("alice", "solo zoids vs=Shadow").duel
    club.say("alice", "odds")
    _play_out(club, duel)


def large_zoids_dice(club):
    """Zoids odds with larger dice"""
    for sides in (10, 20, 40, 100):
        club.say("maude", f"mod rule zoids damage_die={sides}")
        for rolls in (3, 6, 12, 25, 50):
            _ask_odds(club, "zoids", f"{_SLUG} weapon=gun:1:{rolls}")
            _ask_odds(club, "zoids", f"hp={rolls * sides**2 // 4} speed=1 weapon=gun:1:{rolls}")


def angels_odds(club):
    """Angels odds, up to d100 house rules"""
    specials = " ".join(f"special=move{number}:{number + 1}:{2 + number % 5}" for number in range(8))
    for sides, multiplier in ((10, 4), (20, 20), (100, 4), (100, 100)):
        club.send("maude", f"mod rule angels damage_die={sides} defense_die={sides} multiplier_die={multiplier}")
        for stat in (5, 15, 40, 100, 250):
            for more in ("", specials):
                _ask_odds(club, "angels", f"str={stat} def={stat} spd={stat} life=1000000 {more}")


def rolling_out(club):
    """`auto` between Wolves that never tire"""
    for name in ("alice", "bob"):
        club.say("maude", f"mod create @{name} wolves Old{name}")
        club.say("maude", f"mod edit @{name} Old{name} hp=1000000")
    duel = club.start("alice", "bob", "wolves friendly")
    while not club.duel(duel).ending:
        club.say("alice", "auto")
        club.say("bob", "auto")
    club.look_back(duel)


def heaviest_moves(club):
    """a game file with the heaviest moves, and eight fighters"""
    _play_file(club, rows=11, repeats=True)


def longest_file_duel(club):
    """a game file whose duel never ends"""
    _play_file(club, rows=0, repeats=False)


def largest_tournaments(club):
    """the largest tournaments"""
    names = [f"p{number}" for number in range(MOST_ENTRANTS)]
    for number, terms in enumerate(("swiss", "knockout"), 1):
        club.say("maude", f"tournament create dragons {terms}")
        for name in names:
            club.say(name, f"tournament join t{number}")
        club.say("maude", f"tournament start t{number}")
        club.wait("4d")
        club.say("carol", f"tournament show t{number}")
        assert club.client.get(f"{club.root}/tournaments/t{number}").status_code == 200
        club.send("maude", f"tournament cancel t{number} confirm=yes")


def _ask_odds(club, game, sheet):
    name = f"p{club.now}"
    club.say(name, f"create {game} Huge {sheet}")
    duel = club.say(name, f"solo {game} vs=Shadow").duel
    for _ in range(2):
        if not club.duel(duel).ending:
            club.send(name, "odds")
            club.move(duel)


def _play_out(club, duel):
    while not club.duel(duel).ending:
        club.move(duel)
    club.look_back(duel)


def _play_file(club, rows, repeats):
    steps = f"x = {_SUM}\n" * rows + "me.hp += d2 - 1"
    then = 'then = "again"' if repeats else ""
    moves = "".join(f'[moves.go{number}]\nlike = "go"\n' for number in range(MOST_ENTRIES))
    club.add_game(
        "heavy",
        f'format = 1\ntitle = "Heavy"\nmax_fighters = 8\nbars.hp = 9\nend.out.lose = "me.hp < 0"\n'
        f'[templates.go]\n{"do" if not repeats else "then"} = """\n{steps}\n{then and "again"}\n"""\n{moves}',
    )
    for foes in (7, 1):
        duel = club.say("alice", f"solo heavy foes={foes}").duel
        club.send("alice", "odds")
        _play_out(club, duel)


SCENARIOS = (
    endless_practice,
    most_zoids_dice,
    large_zoids_dice,
    angels_odds,
    rolling_out,
    heaviest_moves,
    longest_file_duel,
    largest_tournaments,
)
