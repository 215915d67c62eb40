"""A mod's change to a fighter's value. It rolls no die and takes no step's number, so every die stays as it was."""

from msgspec import Struct

from engine.rules.game import AnyGame
from engine.rules.parts import State
from engine.text.messages import Gauge, Line, line
from engine.text.refusals import Illegal
from engine.text.words import choose, echo


class Adjustment(Struct, frozen=True):
    seat: int
    bar: str
    to: int


class Adjusted(Struct, frozen=True):
    adjustment: Adjustment
    before: Gauge

    def text(self, game: AnyGame) -> Line:
        """It completes “A mod ...”."""
        gauge, change = self.before, self.adjustment
        return line(
            "adjusted {who}'s {bar} from {old} to {new}",
            who=game.who(change.seat),
            bar=echo(gauge.name),
            old=gauge.shown(gauge.value),
            new=gauge.shown(change.to),
        )


def gauge_named(game: AnyGame, state: State, seat: int, name: str) -> Gauge:
    gauges = {gauge.name: gauge for gauge in game.gauges(state, seat)}
    return gauges[choose(name, gauges, "value")]


def adjust(game: AnyGame, state: State, adjustment: Adjustment) -> tuple[State, Adjusted]:
    """It ends nothing, and leaves the turn with whoever had it."""
    seat, who = adjustment.seat, game.who(adjustment.seat)
    if state.result:
        raise Illegal("The duel is already over.")
    if seat in game.out(state):
        raise Illegal("{who} is out of this fight.", who=who)
    gauge = gauge_named(game, state, seat, adjustment.bar)
    least, most = game.limits(state, seat, gauge)
    if not least <= adjustment.to <= most:
        raise Illegal(
            "While the duel goes on, {who}'s {bar} must be from {least} to {most}.",
            who=who,
            bar=echo(gauge.name),
            least=gauge.shown(least),
            most=gauge.shown(most),
        )
    return game.with_value(state, seat, gauge.name, adjustment.to), Adjusted(adjustment, gauge)
