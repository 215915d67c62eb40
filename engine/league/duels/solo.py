"""Practice against the bot.

The bot is no player: its seat is empty but for a name and a sheet, so no record, list or standing can hold it.
The player's seat holds a copy of their fighter, who stays free for real duels. None of the game's league hooks apply.
"""

from collections.abc import Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from engine.league.duels import challenges, endings, lineups, play
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import MOST_OPEN_DUELS, Player
from engine.rules.game import AnyGame
from engine.rules.parts import CHALLENGER, Sheet
from engine.text.messages import Line, line
from engine.text.refusals import Illegal, Refusal
from engine.text.words import choose, squash

BOT = "duelbot"
_SHADOWS = ("Shadow", "Reflection")


def bot_seats(
    league: LeagueContext, game: type[AnyGame], own: Seat, sheet: Sheet, wanted: str, count: int
) -> list[Seat]:
    """The ready-made fighter that is wanted, then any that can meet the player's, or else their fighter's double."""
    rules = league.rules(game.name)

    def can_meet(other: Sheet) -> bool:
        try:
            game([sheet, other], game.options_type(), rules).check_pairing()
        except Refusal:
            return False
        return True

    double = replace(sheet, name=next(name for name in _SHADOWS if squash(name) != squash(sheet.name)))
    others = {other.name: other for other in game.ready_made if squash(other.name) != squash(sheet.name)}
    choices = others | {double.name: double}
    sheets = [choices[choose(wanted, choices, "opponent")]] if wanted else []
    while len(sheets) < count:
        fitting = [other for other in others.values() if other not in sheets and can_meet(other)] or [double]
        sheets.append(fitting[int(league.token(2), 16) % len(fitting)])
    return [
        Seat(player="", name=BOT, people=[], place=own.place, sheet=to_builtins(one), is_bot=True) for one in sheets
    ]


def start(league: LeagueContext, duel: Duel, news: Sequence[Line]) -> None:
    player = league.player(duel.challenger.player)
    challenges.check_player(league, player)
    game = lineups.prepare(league, duel)
    _make_way(league, player, duel.game)
    challenges.register(league, duel)
    allies = game.allies(CHALLENGER)
    told = line(
        "Practice: {player} plays {own}, and I play {other}{allies}. It is unrated, and nothing is at stake. "
        "`odds` helps you choose.",
        player=player.shown,
        own=game.who(CHALLENGER),
        other=game.named(game.opponents(CHALLENGER)),
        allies=line(", with {names} on your side", names=game.named(allies)) if allies else "",
    )
    play.begin(league, duel, news, [told])


def _make_way(league: LeagueContext, player: Player, game: str) -> None:
    """A player has one solo duel at a time, and it never takes the last place that a challenge could need."""
    for earlier in league.duels(player.duels):
        if earlier.is_solo and earlier.game == game:
            raise Illegal(
                "You are playing me in {id} already. `status {id}` shows your moves, and `yield {id}` ends it.",
                id=earlier.id,
            )
        if earlier.is_solo:
            endings.void(league, earlier, "Its player has moved on to another game.")
    if len(player.duels) >= MOST_OPEN_DUELS - 1:
        raise Illegal("You have {count} open duels. Finish or `decline` one first.", count=len(player.duels))
