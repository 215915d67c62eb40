"""A small vocabulary for testing a game's rules with scripted dice."""

import msgspec

from engine.rules.dice import ScriptedDice
from engine.rules.house_rules import with_house_rules
from engine.rules.registry import game_named
from engine.text.convert import convert
from engine.text.plain import plain_text


class Bout:
    """One duel. Fighters, options and moves are written as in a bout file, and dice as keyword arguments.

    bout = Bout("dragons", {"tribe": "skywing"}, {"tribe": "seawing"}, first=1)
    bout.play(0, "punch", hit=4, block=6)
    """

    def __init__(self, game, *fighters, options=None, house_rules=None, **rolls):
        kind = game_named(game)
        sheets = [{"name": name, **fighter} for name, fighter in zip(("Ash", "Reef"), fighters, strict=True)]
        start = [sheet.pop("start", {}) for sheet in sheets]
        self.game = kind(
            [convert(sheet, kind.sheet_type) for sheet in sheets],
            convert(options or {}, kind.options_type),
            with_house_rules(kind.rules_type, house_rules or {}),
        )
        self.game.check_pairing()
        self._keep(*self.game.open(_dice(rolls), start))

    def play(self, seat, move, **rolls):
        """`move` is a verb, or a whole step such as `{"move": "attack", "weapon": "claw"}`."""
        step = convert({"move": move} if isinstance(move, str) else move, self.game.move_type)
        return self._keep(*self.game.play(self.state, seat, step, _dice(rolls)))

    def time_out(self, **rolls):
        return self._keep(*self.game.play(self.state, None, self.game.move_type("timeout"), _dice(rolls)))

    def values(self, seat):
        return {gauge.name: gauge.value for gauge in self.game.gauges(self.state, seat)}

    @property
    def waiting(self):
        return list(self.game.waiting(self.state))

    @property
    def result(self):
        """`(winner, reason)`, or None."""
        return self.state.result and (self.state.result.winner, self.state.result.reason)

    def _keep(self, state, events):
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=self.game.state_type)
        self.told = plain_text(self.game.narrate(events))
        return self


def _dice(rolls):
    return ScriptedDice({name: [shown] if isinstance(shown, int) else shown for name, shown in rolls.items()})
