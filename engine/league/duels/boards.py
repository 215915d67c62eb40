"""How the fighters stand, and whose each one is."""

from engine.league.model.duels import Duel
from engine.league.model.live_duels import LiveDuel
from engine.rules.narration import changes
from engine.rules.parts import State
from engine.text.messages import Bars, Block, Line, UserText, joined, line
from engine.text.plain import plain_text

MOST_FIGHTER_LINES = 3
"""Changes to more fighters than this share one line."""


def whose(duel: Duel, seat: int, *, notify: bool = False) -> Line:
    """A fighter with its player. Until the duel starts there is only the player."""
    player = duel.named([seat], notify=notify)
    if not duel.has_started:
        return player
    template = "{fighter}" if duel.is_group and duel.seats[seat].is_bot else "{fighter} ({player})"
    return line(template, fighter=UserText(duel.seats[seat].sheet["name"]), player=player)


def board(live: LiveDuel) -> list[Block]:
    """In full, for whoever asks."""
    game, state = live.game, live.state
    seats = [seat for side in live.duel.sides for seat in side if seat not in live.out]
    bars = [Bars(plain_text([whose(live.duel, seat)]), game.gauges(state, seat)) for seat in seats]
    out = [whose(live.duel, seat) for seat in live.out]
    gone = [line("Out: {names}.", names=joined(out))] if out else []
    return [*bars, *gone, *([] if state.result else game.situation(state))]


def fighter_lines(live: LiveDuel, before: State | None) -> list[Line]:
    """What has changed, and in a group only for whom. At the opening there is no `before`, and it has every gauge."""
    game = live.game
    seats = _changed(live, before) if before and live.duel.is_group else list(game.seats)
    told = [
        line(
            "{who}: {values}",
            who=whose(live.duel, seat),
            values=changes(game.gauges(before, seat) if before else (), game.gauges(live.state, seat)),
        )
        for seat in seats
    ]
    return [joined(told, " · ")] if before and len(told) > MOST_FIGHTER_LINES else told


def _changed(live: LiveDuel, before: State) -> list[int]:
    """That a fighter has gone out is in the narration."""
    return [seat for seat in live.standing if live.game.gauges(before, seat) != live.game.gauges(live.state, seat)]
