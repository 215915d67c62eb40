"""Random game files, made up or damaged, put through all that a league would do with them.

    python -m tests.engine.game_files.fuzz --minutes 10

Only a refusal may be raised. The command also reports the slowest move, and fails if one took over 100 ms of CPU.
"""

import random
import re
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count

import click
import msgspec

from engine.game_checks import check
from engine.game_files import game_from
from engine.rules.dice import SeededDice
from engine.rules.game import GameFault
from engine.text.convert import convert
from engine.text.plain import plain_text
from engine.text.refusals import Refusal
from tests.support.paths import ROOT

REAL_FILES = [path.read_text() for folder in ("examples", "engine") for path in sorted((ROOT / folder).rglob("*.toml"))]
NAMES = [
    "me.hp",
    "foe.hp",
    "me.mana",
    "me.a",
    "foe.a",
    "me.n",
    "foe.n",
    "me.xp",
    "me.hot",
    "foe.hot",
    "option.k",
    "round",
    "moves",
    "fighters",
]
DICE = ["d6", "2d6", "d1!", "d2!", "4d6kh3", "2d20kl1", "d1000000", "100d6", "0d6"]
SIGNS = ["+", "+", "-", "-", "*", "/", "%", "<", "<=", ">", ">=", "=", "!=", "and", "or"]
SCRAPS = [
    *"[]{}()=,.;:\"'#\\-!\n\0“”é²٣𝔡",
    '"""',
    "true",
    "1.5",
    "-1",
    "0",
    "9" * 20,
    "1979-05-27",
    "[]",
    "{}",
    "me.",
    "name",
]


class Maker:
    """Files that mostly pass the checks. `size` says how close to the limits they go."""

    def __init__(self, chance):
        self.chance, self.pick, self.size = chance, chance.choice, chance.choice([1, 1, 1, 2, 5, 30])

    def formula(self, dice=True, depth=None):
        depth = min(self.size + 1, 4) if depth is None else depth
        if not depth or self.chance.random() < 0.3 / self.size:
            return self.pick([*NAMES, *"0123", *(DICE[: 6 if self.size < 5 else 9] if dice else ())])
        one, two = (self.formula(dice, depth - 1) for _ in range(2))
        forms = [f"({one} {self.pick(SIGNS)} {two})"] * 6 + [f"max({one},{two})", f"if({one},{two},1)", f"t({one})"]
        forms += [f"roll({one}%4,6)", f"between(-2,abs({one}))"] if dice else []
        return (
            max(self.pick(forms), "1", key=lambda text: len(text) * (len(text) < 190))
            .replace("/ ", "/ 3 + ")
            .replace("% ", "% 4 + ")
        )

    def steps(self, *more):
        plain = [
            "foe.hp -= {}",
            "foe.hp -= {}",
            "me.hp += {}",
            "me.n = {}",
            "x = {}",
            "foe.a += {}",
            "say {{me}} {{{}}}",
        ]
        plain += ["give foe hot", "give me cold", "clear me hot", "me.xp += 1", "stop", *more]
        rows = (self.pick(plain).format(self.formula()) for _ in range(self.chance.randint(0, 3 * self.size)))
        return '"""\n' + "\n".join(f"if {self.formula()}: {row}" if self.pick([0, 1]) else row for row in rows) + '"""'

    def move(self, name):
        keys = {
            "then": self.steps("again", "ask me y: 1, 2"),
            "target": repr(self.pick(["foe", "ally", "any", "self", "foes", "allies"])),
            "cost.mana": repr(self.formula(dice=False, depth=1)),
            "needs": repr(self.formula(dice=False)),
            "with.p": repr([f"w{word}" for word in range(2 * self.size)]),
            "cooldown": 2,
            "uses": 1,
            "free": "true",
        }
        chosen = {key: value for key, value in keys.items() if self.chance.random() < 0.3}
        return [
            f"moves.{name}.{key} = {value}" for key, value in (chosen | {"do": self.steps("ask foe y: u, v")}).items()
        ]

    def file(self):
        rows = [
            *(
                "format = 1",
                "title = 'Fuzz'",
                "stats.a = 'd6'",
                "counters = ['n']",
                "kept.xp = 0",
                "options.k = [1, 2]",
            ),
            f"max_fighters = {self.pick([2, 3, 8])}",
            f"turns = '{self.pick(['alternate', 'together'])}'",
            f"first = '{self.pick(['coin', 'challenger', 'd2', 'me.a'])}'",
            f"first_each_round = {self.pick(['true', 'false'])}",
            "bars = { hp = '3d6', mana = { start = 3, min = -2, max = 'me.a' } }",
            "tables.t = { -1000000000 = 0, 3 = 1 }",
            f"effects.hot = {{ turns = {self.pick('012')}, adds.a = 2 }}",
            f"effects.cold.each_turn = {self.steps('skip', 'ask foe y: u, v')}",
            *(f"on.{when} = {self.steps()}" for when in ("start", "turn_start", "end") if self.pick([0, 0, 1])),
            "moves.hit.do = 'foe.hp -= d4'",
            *(row for number in range(self.chance.randint(0, 4)) for row in self.move(f"m{number}")),
            "end.out.lose = 'me.hp <= 0'",
            f"end.odd.{self.pick(['win', 'lose', 'draw'])} = 'moves > 5 and {self.formula(depth=2)} = 2'",
        ]
        return "\n".join(rows)


def damaged(chance, text):
    pieces = re.findall(r'\w+|"[^"\n]*"|\W' if chance.random() < 0.5 else r"\w+|\W", text)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at = chance.randrange(len(pieces))
        same_sort = [piece for piece in pieces if piece[:1].isalnum() == pieces[at][:1].isalnum()]
        pieces[at] = chance.choice(["", chance.choice(SCRAPS), pieces[at] * 3, *chance.choices(same_sort, k=3)])
    return "".join(pieces)


class Fuzzer:
    def __init__(self):
        self.counts, self.slowest = Counter(), {}

    def run(self, seed):
        chance = random.Random(seed)
        text = Maker(chance).file() if seed % 2 else chance.choice(REAL_FILES)
        text = damaged(chance, text) if seed % 4 != 1 else text
        self.counts["files"] += 1
        if seed % 3 == 0:
            with self._timed("check", seed):
                assert plain_text(check("fuzz", text).report())
        with suppress(Refusal):  # a bout file's game is played without being checked
            with self._timed("read", seed):
                kind = game_from("fuzz", text)
            self._play(kind, chance, seed)

    def _play(self, kind, chance, seed):
        rules, fighters = kind.rules_type(), kind.ready_made[: chance.choice([2, kind.max_fighters])]
        assert all(len(plain_text(page)) <= 1500 for page in kind.lessons(rules).values())
        kind.describe(kind.rolled(kind.create("Ann", {}, rules), SeededDice("", 0))[0], rules)
        teams = [seat % chance.choice([2, 8]) for seat in range(len(fighters))]
        game = kind(fighters, convert({"teams": teams, "kind": next(iter(kind.book.kinds))}, kind.options_type), rules)
        state, _ = game.open(SeededDice("", 0), [{} for _ in fighters])
        self.counts["duels"] += 1
        for step in range(1, 60):
            if state.result:
                assert plain_text([game.verdict(state.result)])
                return
            state = self._step(game, state, chance, seed, SeededDice("", step))

    def _step(self, game, state, chance, seed, dice):
        seat = chance.choice([*game.waiting(state) * 5, *set(game.seats) - set(game.out(state))])
        assert game.waiting(state)
        with self._timed("buttons", seed):
            legal = game.legal_moves(state, seat)
            assert all(game.label(state, seat, move) for move in legal[:25])
        if seat in game.waiting(state) and chance.random() < 0.02:
            with self._timed("bot", seed):
                assert game.bot_move(state, seat) in legal
            with self._timed("odds", seed):
                game.outlook(game.seen_by(state, seat), seat, game.turn_moves(state, seat))
        move = chance.choice(legal) if legal and chance.random() < 0.98 else None
        if move is None and legal == [] and chance.random() < 0.9:
            return state
        move = move or game.move_type(chance.choice(["yield", "timeout"]))
        with self._timed("move", seed):
            try:
                state, events = game.play(state, None if move.move == "timeout" else seat, move, dice)
            except Refusal as refusal:
                assert isinstance(refusal, GameFault), "a legal move was refused"  # noqa: PT017
                raise
            plain_text([*game.narrate(events), *game.situation(state), *game.bars(state)])
        self.counts["moves"] += 1
        stored = msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)
        assert stored == state
        return stored

    @contextmanager
    def _timed(self, what, seed):
        began = time.process_time()
        try:
            yield
        finally:
            self.slowest[what] = max(self.slowest.get(what, (0, seed)), (time.process_time() - began, seed))


@click.command()
@click.option("--minutes", default=10.0, help="Of CPU time.")
@click.option("--seed", default=0, help="The first file's. Each further file takes the next.")
def main(minutes, seed):
    fuzzer = Fuzzer()
    for each in count(seed):
        try:
            fuzzer.run(each)
        except Exception as crash:
            crash.add_note(f"Repeat it with --seed {each} --minutes 0")
            raise
        if time.process_time() > minutes * 60:
            break
    click.echo(", ".join(f"{number:,} {what}" for what, number in fuzzer.counts.items()))
    for what, (seconds, its_seed) in fuzzer.slowest.items():
        click.echo(f"slowest {what}: {seconds * 1000:.0f} ms (seed {its_seed})")
    raise SystemExit(fuzzer.slowest.get("move", (0,))[0] > 0.1)


if __name__ == "__main__":
    main()
