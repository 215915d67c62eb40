"""How the fighters stand, and whose each one is."""

from engine.league.model.duels import Duel
from engine.league.model.live_duels import LiveDuel
from engine.rules.narration import changes
from engine.rules.parts import State
from engine.text.messages import Bars, Block, Line, UserText, line
from engine.text.plain import plain_text


def whose(duel: Duel, seat: int, *, notify: bool = False) -> Line:
    """A fighter with its player. Until the duel starts there is only the player."""
    player = duel.named([seat], notify=notify)
    if not duel.has_started:
        return player
    return line("{fighter} ({player})", fighter=UserText(duel.seats[seat].sheet["name"]), player=player)


def board(live: LiveDuel) -> list[Block]:
    """In full, for whoever asks."""
    game, state = live.game, live.state
    bars = [Bars(plain_text([whose(live.duel, seat)]), game.gauges(state, seat)) for seat in game.seats]
    return [*bars, *([] if state.result else game.situation(state))]


def fighter_lines(live: LiveDuel, before: State | None) -> list[Line]:
    """A line for each fighter, with what has changed. At the opening there is no `before`, and it has every gauge."""
    game = live.game
    return [
        line(
            "{who}: {values}",
            who=whose(live.duel, seat),
            values=changes(game.gauges(before, seat) if before else (), game.gauges(live.state, seat)),
        )
        for seat in game.seats
    ]
