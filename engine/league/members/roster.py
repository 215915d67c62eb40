"""A player's fighters: adding one, and finding the one that is meant."""

from typing import Any

import msgspec

from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.names import renamed
from engine.league.model.players import Fighter, Player
from engine.rules.game import TypedOptions
from engine.rules.parts import Sheet
from engine.text.messages import Line, UserText, line
from engine.text.refusals import Ambiguous, Illegal, NotFound
from engine.text.spelling import identity
from engine.text.words import echo, fitting, hint, is_among, read_name, squash

FORMER_NAMES_KEPT = 20


def add_fighter(
    league: LeagueContext,
    player: Player,
    game: str,
    sheet: Sheet,
    typed: TypedOptions,
    *,
    is_ready_made: bool = False,
    is_approved: bool = False,
) -> tuple[Fighter, list[Line]]:
    """The new fighter becomes the one in use. Also returns what its game has to say to its player."""
    kept = league.fighters_of(player, game)
    _check_names(player, msgspec.to_builtins(sheet), kept)
    if len(kept) >= league.settings.fighter_cap:
        template = "This league allows {cap} fighters a player in each game. Make room with `retire <name>`."
        raise Illegal(template, cap=league.settings.fighter_cap)
    fighter = Fighter(
        league=league.id,
        owner=player.id,
        id=f"f{league.token(3)}",
        game=game,
        sheet=msgspec.to_builtins(sheet),
        is_ready_made=is_ready_made,
        is_given=is_approved,
    )
    league.records.add(fighter)
    player.fighters.append(fighter.id)
    player.in_use[game] = fighter.id
    hooks = FighterHooks.of(league, game)
    welcome = [*hooks.welcome(fighter, typed), *([] if is_ready_made else hooks.notices())]
    if not (is_ready_made or is_approved) and (why := hooks.over_budget(fighter) or _vetting(league)):
        fighter.standing = "awaiting approval"
        welcome.append(line("{why} {name} can duel once a mod approves.", why=why, name=fighter.shown))
    return fighter, welcome


def _vetting(league: LeagueContext) -> Line | None:
    return line("This league's mods look at every new fighter.") if league.settings.approve_fighters else None


def change_sheet(league: LeagueContext, fighter: Fighter, sheet: dict[str, Any]) -> None:
    owner = league.player(fighter.owner)
    _check_names(owner, sheet, [other for other in league.fighters_of(owner, fighter.game) if other is not fighter])
    hooks = FighterHooks.of(league, fighter.game)
    hooks.check_edit(fighter, sheet)
    if sheet["name"] != fighter.name:
        fighter.former_names = list(dict.fromkeys([fighter.name, *fighter.former_names]))[:FORMER_NAMES_KEPT]
    hooks.edit(fighter, sheet)


def open_duel_of(league: LeagueContext, fighter: Fighter) -> Duel | None:
    """What a player has challenged with, or agreed to face, has to stay as it was."""
    duels = league.duels(league.player(fighter.owner).duels)
    return next((duel for duel in duels if any(seat.fighter == fighter.id for seat in duel.seats)), None)


def remove_fighter(league: LeagueContext, fighter: Fighter) -> None:
    """Take a retired or dead fighter off its player's roster. Its record stays, since old duels point to it."""
    player = league.player(fighter.owner)
    player.fighters = [kept for kept in player.fighters if kept != fighter.id]
    if player.in_use.get(fighter.game) == fighter.id:
        del player.in_use[fighter.game]


def fighter_in_use(league: LeagueContext, player: Player, game: str) -> Fighter | None:
    kept = league.fighters_of(player, game)
    return next((fighter for fighter in kept if fighter.id == player.in_use.get(game)), kept[-1] if kept else None)


def fighter_for_duel(league: LeagueContext, player: Player, game: str, *others: str) -> Fighter:
    """The fighter in use, or for a player who has none, the ready-made one whose name fewest others have."""
    if fighter := fighter_in_use(league, player, game):
        return fighter
    sheet = min(league.game(game).ready_made, key=lambda sheet: others.count(sheet.name))
    return add_fighter(league, player, game, sheet, {}, is_ready_made=True)[0]


def fighter_named(league: LeagueContext, player: Player, name: str, game: str | None = None) -> Fighter:
    kept = league.fighters_of(player, game)
    found = _answering_to(name, kept)
    if not found:
        raise NotFound(
            "{player} has no fighter named “{name}”. {hint}",
            player=player.shown,
            name=echo(name),
            hint=hint(name, [known for fighter in kept for known in (fighter.name, fighter.number) if known]),
        )
    if len({identity(fighter.name) for fighter in found}) > 1:
        names = UserText(" or ".join(fighter.name for fighter in found))
        raise Ambiguous("“{name}” could be {names}. Type the name in full.", name=echo(name), names=names)
    if len(found) > 1:
        games = " and ".join(fighter.game for fighter in found)
        raise Ambiguous("There is a {name} in {games}. Name the game too.", name=echo(name), games=games)
    return found[0]


def fighter_meant(league: LeagueContext, player: Player, game: str, name: str | None) -> Fighter:
    """The one that is named, or else the one in use."""
    fighter = fighter_named(league, player, name, game) if name else fighter_in_use(league, player, game)
    if fighter is None:
        raise NotFound(
            "{player} has no {title} fighter yet. A first duel lends a ready-made one, "
            "or make your own: `create {game} {example}`.",
            player=player.shown,
            title=league.title(game),
            game=game,
            example=league.game(game).example,
        )
    return fighter


def _check_names(owner: Player, sheet: dict[str, Any], others: list[Fighter]) -> None:
    """The fighter's own, and those of its parts, such as weapons."""
    renamed(sheet, ["name"], read_name)
    if is_among(sheet["name"], (known for other in others for known in (other.name, other.id, other.number))):
        template = "{owner} already has a fighter named {name}. Choose another name."
        raise Illegal(template, owner=owner.shown, name=UserText(sheet["name"]))


def _answering_to(name: str, kept: list[Fighter]) -> list[Fighter]:
    """Those with that name or id, or failing that, with that number: `4821`, `#4821` or `No. 4821`."""
    wanted, names = squash(name), fitting(name, (fighter.name for fighter in kept))
    named = [fighter for fighter in kept if fighter.name in names or fighter.id == wanted]
    return named or [fighter for fighter in kept if fighter.number and fighter.number == wanted.removeprefix("no")]
