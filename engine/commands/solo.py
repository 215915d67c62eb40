"""Starting a practice duel against the bot."""

from collections.abc import Mapping

import msgspec

from engine.commands.core.context import Call, Command
from engine.commands.core.duel_options import read_options
from engine.league.duels import challenges, solo
from engine.league.members.roster import fighter_in_use, fighter_named
from engine.league.model.duels import SOLO, Duel, Seat
from engine.league.model.hooks import customs_of
from engine.league.model.players import Fighter, direct_to
from engine.rules.opening import chosen
from engine.rules.registry import game_named
from engine.text.people import Place
from engine.text.refusals import Illegal
from engine.text.words import DAY

SHORTEST_CLOCK = DAY
"""The bot is in no hurry, and a learner should not be."""


def play_solo(call: Call) -> None:
    scene, player = call.scene, call.player
    named, wanted = call.take_game(), call.said.take_option("as")
    fighter = fighter_named(scene, player, wanted, named) if wanted else None
    game = call.offered(fighter.game if fighter else named)
    typed = chosen(call.said.options, ["as", "vs", *game_named(game).challenge_options])
    call.said.options = {}
    call.finish(*scene.league.games)
    if call.said.people:
        raise Illegal("`solo` is a duel against me. To play someone else, send `challenge @player`.")
    _begin(call, game, fighter or fighter_in_use(scene, player, game), typed)


def again(call: Call, old: Duel) -> None:
    """The same pairing, unless the player's fighter has left their roster."""
    game, kept = call.offered(old.game), call.scene.fighters_of(call.player)
    own, other = old.seats
    fighter = next((fighter for fighter in kept if fighter.id == own.fighter), None)
    is_same = (fighter.name if fighter else game_named(game).ready_made[0].name) == own.sheet["name"]
    _begin(call, game, fighter, {**old.options, **({"vs": other.sheet["name"]} if is_same else {})})


def _begin(call: Call, name: str, fighter: Fighter | None, typed: Mapping[str, object]) -> None:
    """A player with no fighter borrows a ready-made one, which is not added to their roster."""
    scene, game = call.scene, game_named(name)
    in_private = call.request.place is None
    sheet = msgspec.convert(fighter.sheet, game.sheet_type) if fighter else game.ready_made[0]
    own = Seat(
        player=call.player.id,
        name=call.player.name,
        people=call.accounts,
        place=_home(call) if in_private else call.place,
        fighter=fighter.id if fighter else "",
        sheet=msgspec.to_builtins(sheet),
        hides_sheet=fighter is not None and customs_of(scene, name).is_private(fighter),
    )
    duel = Duel(
        league=scene.id,
        id=challenges.new_duel_id(scene),
        game=name,
        kind=SOLO,
        seats=[own, solo.bot_seat(scene, game, own, sheet, str(typed.get("vs", "")))],
        created_at=scene.now,
        options=read_options(name, typed),
        house_rules=dict(scene.league.house_rules.get(name, {})),
        rated=False,
        in_private=in_private,
        clock=max(scene.rules(name).clock, SHORTEST_CLOCK),
    )
    solo.start(scene, duel)


def _home(call: Call) -> Place:
    """A private conversation is reached through a community on its platform. Nothing is posted there."""
    for home in (call.player.home, *call.scene.league.homes):
        if home and direct_to([call.request.sender], home):
            return home
    raise Illegal("Send `solo` in a channel, group or topic this time. After that, it works here too.")


COMMANDS = {
    "solo": Command(play_solo, "[game] [as=<fighter>] [vs=<my fighter>]", "Practise against me, with nothing at stake")
}
