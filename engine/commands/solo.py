"""Starting a practice duel against the bot."""

from collections.abc import Mapping

import msgspec

from engine.commands.core.arguments import finish, offered, take_game
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_options import open_options, read_options, take_flags
from engine.commands.core.prose import retold, take_role_play
from engine.league.duels import challenges, lineups, solo
from engine.league.members.hooks import FighterHooks
from engine.league.members.roster import fighter_in_use, fighter_named
from engine.league.model.duels import SOLO, Duel, Seat
from engine.league.model.players import Fighter, direct_to
from engine.rules.opening import chosen
from engine.rules.parts import CHALLENGER
from engine.text.convert import convert
from engine.text.people import Place
from engine.text.refusals import Illegal
from engine.text.words import DAY

SHORTEST_CLOCK = DAY
"""The bot is in no hurry, and a learner should not be."""


def play_solo(ctx: CommandContext) -> None:
    league, player = ctx.league, ctx.player
    named, wanted = take_game(ctx), ctx.args.take_option("as")
    fighter = fighter_named(league, player, wanted, named) if wanted else None
    game = offered(ctx, fighter.game if fighter else named)
    flags = take_flags(ctx, game)
    typed = chosen(ctx.args.take_options(), ["as", "vs", "foes", "allies", *league.game(game).challenge_options])
    if ctx.args.people:
        raise Illegal("`solo` is a duel against me. To play someone else, send `challenge @player`.")
    role_play = take_role_play(ctx)
    finish(ctx, *league.settings.games)
    _begin(ctx, game, fighter or fighter_in_use(league, player, game), typed, role_play, flags)


def again(ctx: CommandContext, old: Duel, role_play: str, flags: dict[str, bool]) -> None:
    """The same pairing, unless the player's fighter has left their roster."""
    game, kept = offered(ctx, old.game), ctx.league.fighters_of(ctx.player)
    own, other = old.challenger, old.challenged[0]
    fighter = next((fighter for fighter in kept if fighter.id == own.fighter), None)
    is_same = (fighter.name if fighter else ctx.league.game(game).ready_made[0].name) == own.sheet["name"]
    options = {key: value for key, value in old.options.items() if key in open_options(ctx.league, game)}
    typed = {**options, **({"vs": other.sheet["name"]} if is_same else {})}
    if old.is_group:
        typed["foes"] = len(old.opponents(CHALLENGER))
    if old.has_teams:
        typed["allies"] = len(old.side_of(CHALLENGER)) - 1
    _begin(ctx, game, fighter, typed, role_play, flags)


def _begin(
    ctx: CommandContext,
    name: str,
    fighter: Fighter | None,
    typed: Mapping[str, object],
    role_play: str,
    flags: dict[str, bool],
) -> None:
    """A player with no fighter borrows a ready-made one, which is not added to their roster."""
    league, game = ctx.league, ctx.league.game(name)
    in_private = ctx.request.place is None
    hooks = FighterHooks.of(league, name)
    sheet = msgspec.convert(hooks.sheet(fighter, is_fresh=True), game.sheet_type) if fighter else game.ready_made[0]
    own = Seat(
        player=ctx.player.id,
        name=ctx.player.name,
        people=ctx.accounts,
        place=_home(ctx) if in_private else ctx.place,
        fighter=fighter.id if fighter else "",
        sheet=msgspec.to_builtins(sheet) | flags,
        hides_sheet=fighter is not None and hooks.is_private(fighter),
        opening_words=role_play,
    )
    sides = _sides(ctx, name, typed)
    seats = [own, *solo.bot_seats(league, game, own, sheet, str(typed.get("vs", "")), len(sides) - 1)]
    lineups.set_sides(seats, sides)
    duel = challenges.new_duel(league, name, SOLO, seats, max(league.rules(name).clock, SHORTEST_CLOCK))
    duel.options, duel.rated, duel.in_private = read_options(league, name, typed), False, in_private
    solo.start(league, duel, retold(ctx, role_play))


def _sides(ctx: CommandContext, name: str, typed: Mapping[str, object]) -> list[int]:
    """Foes are each for themselves, unless `allies` is given. A game's own option of either name comes first."""
    game = ctx.league.game(name)
    given = {
        key: convert(typed[key], int, key)
        for key in ("foes", "allies")
        if key in typed.keys() - set(game.challenge_options)
    }
    foes, allies = given.get("foes", given.get("allies", 0) + 1), given.get("allies", 0)
    if foes < 1 or allies < 0:
        raise Illegal("You need at least one foe, and cannot have fewer than no allies.")
    lineups.check_seats(ctx.league, name, 1 + foes + allies)
    return lineups.sides_for(foes, allies, in_teams="allies" in given)


def _home(ctx: CommandContext) -> Place:
    """A private conversation is reached through a community on its platform. Nothing is posted there."""
    for home in (ctx.player.home, *ctx.league.settings.homes):
        if home and direct_to([ctx.request.sender], home):
            return home
    raise Illegal("Send `solo` in a channel, group or topic this time. After that, it works here too.")


COMMANDS = {
    "solo": Command(
        play_solo,
        "[game] [as=<fighter>] [vs=<my fighter>] [foes=3] [allies=1]",
        "Practise against me, with nothing at stake",
    )
}
