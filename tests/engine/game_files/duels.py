"""A few words for playing a small game file with scripted dice."""

import msgspec

from engine.bouts.bout import values_in
from engine.game_checks import check
from engine.game_files import game_from
from engine.rules.dice import ScriptedDice
from engine.text.convert import convert
from engine.text.plain import plain_text

_USUAL = {"bars": "bars.hp = 20", "end": 'end.out.lose = "me.hp <= 0"', "moves": 'moves.wait.do = ""'}


def file(*rows):
    """The rows come first after two lines of heading, so the first is line 3. What a game needs is added."""
    lacking = [row for key, row in _USUAL.items() if key == "moves" or not any(own.startswith(key) for own in rows)]
    return "\n".join(["format = 1", 'title = "Test"', *rows, *lacking]) + "\n"


def move(steps, name="go"):
    return f'moves.{name}.do = """{steps}"""'


def faults(text):
    return [(fault.line_number, plain_text([fault.cause])) for fault in check("test", text).faults]


class Duel:
    """Its state goes through JSON after each step, as a stored one does."""

    def __init__(self, *rows, fighters=({}, {}), rolls=None, start=None, **options):
        kind = game_from("test", file(*rows))
        sheets = [
            convert({"name": name, **own}, kind.sheet_type) for name, own in zip("ABCDEFGH", fighters, strict=False)
        ]
        self.game = kind(sheets, convert(options, kind.options_type), kind.rules_type())
        self._keep(*self.game.open(ScriptedDice(rolls or {}), start or [{} for _ in sheets]))

    def play(self, words, by=None, **rolls):
        verb, *rest = words.split()
        seat = None if verb == "timeout" else self.waiting[0] if by is None else by
        dice = ScriptedDice({name: [faces] if isinstance(faces, int) else faces for name, faces in rolls.items()})
        self._keep(*self.game.play(self.state, seat, self.game.read_move(self.state, seat, verb, rest, {}), dice))
        self.rolled = dice.rolled
        return self

    def wait(self, turns=1):
        for _ in range(turns):
            self.play("wait")
        return self

    def bar(self, name="hp"):
        return [values[name] for values in values_in(self.game, self.state)]

    def legal(self, seat=None):
        seat = self.waiting[0] if seat is None else seat
        return [self.game.spell(seat, move) for move in self.game.legal_moves(self.state, seat)]

    @property
    def waiting(self):
        return self.game.waiting(self.state)

    @property
    def result(self):
        return self.state.result and (self.state.result.winner, self.state.result.reason)

    def _keep(self, state, events):
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=self.game.state_type)
        self.told = plain_text(self.game.narrate(events))
