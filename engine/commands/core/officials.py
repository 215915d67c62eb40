"""Letting the holder of a game's role rule on that game's duels."""

from engine.commands.core.authority import is_own_duel
from engine.commands.core.context import CommandContext
from engine.league.model.duels import Duel
from engine.rules.registry import game_named
from engine.text.refusals import Forbidden, Illegal


def check_may_officiate(ctx: CommandContext, duel: Duel, game: str, role: str) -> None:
    """A role reaches no other game, and only a mod can rule on their own duel."""
    if duel.game != game:
        raise Illegal(
            "Duel {id} is {other}, and a {role} rules only on {own}.",
            id=duel.id,
            other=game_named(duel.game).title,
            role=role,
            own=game_named(game).title,
        )
    if is_own_duel(ctx, duel) and not ctx.is_mod():
        raise Forbidden("You are in duel {id} yourself. Ask another {role}, or a mod.", id=duel.id, role=role)
