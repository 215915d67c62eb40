"""A pilot's Zoids, and the registration and gear that they buy for them."""

from typing import cast

import msgspec

from engine.commands.core.context import Call, Command
from engine.games.zoids.fighters import GEAR_TO_CROSS, Zoid, gear_text
from engine.games.zoids.league.records import GAME, Rank, Registration, pilot_of, team_of
from engine.games.zoids.rules import ZoidsRules
from engine.league.members.conditions import holding
from engine.league.members.purses import contents, purse_of
from engine.league.members.roster import fighter_for_duel, fighter_meant, fighter_named
from engine.league.model.context import Scene
from engine.league.model.players import Fighter, Player
from engine.text.messages import Line, Message, line, message, table
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import echo, find, hint

REGISTRATION = "registration"
UNDER_REPAIR = "under repair"

_USES = {
    REGISTRATION: "Every Zoid, to battle at all",
    GEAR_TO_CROSS["air"]: "An air Zoid, to meet ground",
    GEAR_TO_CROSS["ground"]: "A ground Zoid, to meet air",
}
_SPELLINGS = {spelling: gear for gear in _USES for spelling in (gear, gear.split("_")[-1])}


def league_rules(scene: Scene) -> ZoidsRules:
    return cast("ZoidsRules", scene.rules(GAME))


def zoid_of(fighter: Fighter) -> Zoid:
    return msgspec.convert(fighter.sheet, Zoid)


def issue_number(scene: Scene, fighter: Fighter) -> None:
    """The shortest of a few random numbers that is free. A counter would make every new Zoid wait for the last."""
    drawn = str(10**11 + int(scene.token(8), 16) % (9 * 10**11))
    candidates = [Registration(league=scene.id, number=drawn[:length]) for length in (4, 5, 6, 12)]
    scene.books.load(candidate.key for candidate in candidates)
    free = next(candidate for candidate in candidates if not scene.books.peek(Registration, candidate.key))
    fighter.number = scene.books.add(free).number


def registration_line(fighter: Fighter) -> Line:
    if fighter.number:
        return line("Registration No. {number}.", number=fighter.number)
    return line(
        "{zoid} cannot battle until it is registered: `zoids register {name}`.", zoid=fighter.shown, name=fighter.name
    )


def pilot_line(scene: Scene, player: Player) -> Line:
    team = team_of(scene, player.id)
    keys = (Rank.key_of(league=scene.id, player=player.id, table=name) for name in ("winning", "losing"))
    ranked = {rank.table: rank.battles for rank in scene.books.peek_all(Rank, keys)}
    return line(
        "{pilot} is in {team}, has won {won} and lost {lost}, and has fought {fought} of today's {most} battles.",
        pilot=player.shown,
        won=ranked.get("winning", 0),
        lost=ranked.get("losing", 0),
        team=line("the team {team}", team=team.shown) if team else "no team",
        fought=pilot_of(scene, player.id).battles_on(scene.now),
        most=league_rules(scene).battles_a_day,
    )


def show_hangar(call: Call) -> Message:
    scene, player = call.scene, call.take_player() or call.player
    call.finish()
    in_use, kept = fighter_meant(scene, player, GAME, None), scene.fighters_of(player, GAME)
    rows = [
        (fighter.number or "none", fighter.name, zoid.type, ", ".join(map(gear_text, zoid.gear)))
        for fighter, zoid in zip(kept, map(zoid_of, kept), strict=True)
    ]
    return message(
        pilot_line(scene, player),
        contents(purse_of(scene, player.id, GAME)),
        table(("No.", "Zoid", "Type", "Gear"), rows),
        *(condition for fighter in kept for condition in holding(fighter, scene.now)),
        line("{zoid} is in use. `use <number>` picks another, and `zoids shop` sells gear.", zoid=in_use.shown),
    )


def shop(call: Call) -> Message:
    call.finish()
    rows = [(gear_text(gear), f"{_price(call.scene, gear):,}", use) for gear, use in _USES.items()]
    return message(
        table(("Gear", "Gold", "For"), rows),
        line(
            "You have {gold} gold. `zoids buy <gear> [zoid]` fits it to one Zoid for good.",
            gold=f"{purse_of(call.scene, call.player.id, GAME).gold:,}",
        ),
    )


def buy(call: Call) -> Message:
    spelled = call.said.take_anywhere(_SPELLINGS)
    if spelled is None:
        asked = " ".join(call.said.words)
        raise Unreadable(
            "{what} {hint}",
            what=line("The shop has no “{asked}”.", asked=echo(asked)) if asked else "Which gear?",
            hint=hint(asked, [gear_text(gear) for gear in _USES]),
        )
    return _fit(call, _SPELLINGS[spelled])


def register(call: Call) -> Message:
    return _fit(call, REGISTRATION)


def _fit(call: Call, gear: str) -> Message:
    scene, fighter = call.scene, _own_zoid(call)
    _check_use(fighter, gear)
    paid = _pay(scene, fighter.owner, gear)
    if gear == REGISTRATION:
        issue_number(scene, fighter)
        fitted = line("{zoid} is registered as No. {number}.", zoid=fighter.shown, number=fighter.number)
    else:
        fighter.sheet["gear"] = [*zoid_of(fighter).gear, gear]
        fitted = line("{zoid} now carries {gear}.", zoid=fighter.shown, gear=gear_text(gear))
    return message(fitted, paid, line("Start a battle with `challenge @player zoids`."))


def _own_zoid(call: Call) -> Fighter:
    """A newcomer is lent one here too, since a challenge from the air cannot be accepted without the gear."""
    said, kept = call.said, call.scene.fighters_of(call.player, GAME)
    known = [name for fighter in kept for name in (fighter.name, fighter.number, fighter.id) if name]
    said.take(["for"])
    name = said.take_option("as") or (said.take(known) if call.request.wordy else said.take_text())
    call.finish()
    if name:
        return fighter_named(call.scene, call.player, name, GAME)
    return fighter_for_duel(call.scene, call.player, GAME)


def _check_use(fighter: Fighter, gear: str) -> None:
    zoid = zoid_of(fighter)
    if gear == REGISTRATION:
        if fighter.number:
            raise Illegal(
                "{zoid} is already registered, as No. {number}, and can battle: `challenge @player zoids`.",
                zoid=fighter.shown,
                number=fighter.number,
            )
    elif gear != GEAR_TO_CROSS[zoid.type]:
        raise Illegal(
            "{zoid} is of the {type} type, so it has no use for those. It needs {needed} to meet the other type.",
            zoid=fighter.shown,
            type=zoid.type,
            needed=gear_text(GEAR_TO_CROSS[zoid.type]),
        )
    elif zoid.can_cross:
        raise Illegal("{zoid} already carries {gear}.", zoid=fighter.shown, gear=gear_text(gear))


def _pay(scene: Scene, player: str, gear: str) -> Line:
    purse, price = purse_of(scene, player, GAME), _price(scene, gear)
    if granted := find(gear, purse.items):
        purse.items.remove(granted)
        return line("It came from your own items, and cost nothing.")
    if purse.gold < price:
        raise Illegal(
            "That costs {price} gold, and you have {gold}. Winning a battle earns more.",
            price=f"{price:,}",
            gold=f"{purse.gold:,}",
        )
    purse.gold -= price
    return line("You paid {price} gold, and have {gold} left.", price=f"{price:,}", gold=f"{purse.gold:,}")


def _price(scene: Scene, gear: str) -> int:
    price: int = getattr(league_rules(scene).prices, gear)
    return price


COMMANDS = {
    "hangar": Command(show_hangar, "[@player]", "Show a pilot's Zoids, gold, team and battles today"),
    "shop": Command(shop, "", "List the gear and its prices"),
    "buy": Command(buy, "<gear> [zoid]", "Buy gear for a Zoid"),
    "register": Command(register, "[zoid]", "Give a Zoid its number, where the league charges for that"),
}
