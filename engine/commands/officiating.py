"""Letting the holder of a game's role rule on that game's duels."""

from engine.commands.authority import is_own_duel
from engine.commands.call import Call
from engine.games import game_named
from engine.league.duelling.duels import Duel
from engine.refusals import Forbidden, Illegal


def check_may_officiate(call: Call, duel: Duel, game: str, role: str) -> None:
    """A role reaches no other game, and only a mod can rule on their own duel."""
    if duel.game != game:
        raise Illegal(
            "Duel {id} is {other}, and a {role} rules only on {own}.",
            id=duel.id,
            other=game_named(duel.game).title,
            role=role,
            own=game_named(game).title,
        )
    if is_own_duel(call, duel) and not call.is_mod():
        raise Forbidden("You are in duel {id} yourself. Ask another {role}, or a mod.", id=duel.id, role=role)
