"""A pilot's Zoids, and the registration and gear that they buy for them."""

from typing import cast

import msgspec

from engine.commands.core.arguments import finish, finish_question, take_player
from engine.commands.core.context import Command, CommandContext
from engine.games.zoids.fighters import GEAR_TO_CROSS, Zoid, gear_text
from engine.games.zoids.league.records import GAME, Rank, Registration, pilot_of, team_of
from engine.games.zoids.rules import ZoidsRules
from engine.league.members.conditions import holding
from engine.league.members.purses import contents, purse_of
from engine.league.members.roster import fighter_for_duel, fighter_meant, fighter_named
from engine.league.model.context import LeagueContext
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


def rules_for(league: LeagueContext) -> ZoidsRules:
    return cast("ZoidsRules", league.rules(GAME))


def zoid_of(fighter: Fighter) -> Zoid:
    return msgspec.convert(fighter.sheet, Zoid)


def issue_number(league: LeagueContext, fighter: Fighter) -> None:
    """The shortest of a few random numbers that is free. A counter would make every new Zoid wait for the last."""
    drawn = str(10**11 + int(league.token(8), 16) % (9 * 10**11))
    candidates = [Registration(league=league.id, number=drawn[:length]) for length in (4, 5, 6, 12)]
    league.records.load(candidate.key for candidate in candidates)
    free = next(candidate for candidate in candidates if not league.records.peek(Registration, candidate.key))
    fighter.number = league.records.add(free).number


def registration_line(fighter: Fighter) -> Line:
    if fighter.number:
        return line("Registration No. {number}.", number=fighter.number)
    template = "{zoid} cannot battle until it is registered: `zoids register {name}`."
    return line(template, zoid=fighter.shown, name=fighter.name)


def pilot_line(league: LeagueContext, player: Player) -> Line:
    team = team_of(league, player.id)
    keys = (Rank.key_of(league=league.id, player=player.id, table=name) for name in ("winning", "losing"))
    ranked = {rank.table: rank.battles for rank in league.records.peek_all(Rank, keys)}
    return line(
        "{pilot} is in {team}, has won {won} and lost {lost}, and has fought {fought} of today's {most} battles.",
        pilot=player.shown,
        won=ranked.get("winning", 0),
        lost=ranked.get("losing", 0),
        team=line("the team {team}", team=team.shown) if team else "no team",
        fought=pilot_of(league, player.id).battles_on(league.now),
        most=rules_for(league).battles_a_day,
    )


def show_hangar(ctx: CommandContext) -> Message:
    league, player = ctx.league, take_player(ctx) or ctx.player
    finish_question(ctx)
    in_use, kept = fighter_meant(league, player, GAME, None), league.fighters_of(player, GAME)
    rows = [
        (fighter.number or "none", fighter.name, zoid.type, ", ".join(map(gear_text, zoid.gear)))
        for fighter, zoid in zip(kept, map(zoid_of, kept), strict=True)
    ]
    return message(
        pilot_line(league, player),
        contents(purse_of(league, player.id, GAME)),
        table(("No.", "Zoid", "Type", "Gear"), rows),
        *(condition for fighter in kept for condition in holding(fighter, league.now)),
        line("{zoid} is in use. `use <number>` picks another, and `zoids shop` sells gear.", zoid=in_use.shown),
    )


def shop(ctx: CommandContext) -> Message:
    finish_question(ctx)
    prices, purse = rules_for(ctx.league).prices, purse_of(ctx.league, ctx.player.id, GAME)
    rows = [(gear_text(gear), f"{getattr(prices, gear):,}", use) for gear, use in _USES.items()]
    advice = "You have {gold} gold. `zoids buy <gear> [zoid]` fits it to one Zoid for good."
    return message(table(("Gear", "Gold", "For"), rows), line(advice, gold=f"{purse.gold:,}"))


def buy(ctx: CommandContext) -> Message:
    spelled = ctx.args.take_anywhere(_SPELLINGS)
    if spelled is None:
        asked = " ".join(ctx.args.words)
        what = line("The shop has no “{asked}”.", asked=echo(asked)) if asked else "Which gear?"
        raise Unreadable("{what} {hint}", what=what, hint=hint(asked, [gear_text(gear) for gear in _USES]))
    return _fit(ctx, _SPELLINGS[spelled])


def register(ctx: CommandContext) -> Message:
    return _fit(ctx, REGISTRATION)


def _fit(ctx: CommandContext, gear: str) -> Message:
    league, fighter = ctx.league, _own_zoid(ctx)
    _check_use(fighter, gear)
    paid = _pay(league, fighter.owner, gear)
    if gear == REGISTRATION:
        issue_number(league, fighter)
        fitted = line("{zoid} is registered as No. {number}.", zoid=fighter.shown, number=fighter.number)
    else:
        fighter.sheet["gear"] = [*zoid_of(fighter).gear, gear]
        fitted = line("{zoid} now carries {gear}.", zoid=fighter.shown, gear=gear_text(gear))
    return message(fitted, paid, line("Start a battle with `challenge @player zoids`."))


def _own_zoid(ctx: CommandContext) -> Fighter:
    """A newcomer is lent one here too, since a challenge from the air cannot be accepted without the gear."""
    args, kept = ctx.args, ctx.league.fighters_of(ctx.player, GAME)
    known = [name for fighter in kept for name in (fighter.name, fighter.number, fighter.id) if name]
    args.take(["for"])
    name = args.take_option("as") or (args.take(known) if ctx.request.wordy else args.take_text())
    finish(ctx)
    if name:
        return fighter_named(ctx.league, ctx.player, name, GAME)
    return fighter_for_duel(ctx.league, ctx.player, GAME)


def _check_use(fighter: Fighter, gear: str) -> None:
    zoid = zoid_of(fighter)
    if gear == REGISTRATION:
        if fighter.number:
            template = "{zoid} is already registered, as No. {number}, and can battle: `challenge @player zoids`."
            raise Illegal(template, zoid=fighter.shown, number=fighter.number)
    elif gear != GEAR_TO_CROSS[zoid.type]:
        template = "{zoid} is of the {type} type, so it has no use for those. It needs {needed} to meet the other type."
        raise Illegal(template, zoid=fighter.shown, type=zoid.type, needed=gear_text(GEAR_TO_CROSS[zoid.type]))
    elif zoid.can_cross:
        raise Illegal("{zoid} already carries {gear}.", zoid=fighter.shown, gear=gear_text(gear))


def _pay(league: LeagueContext, player: str, gear: str) -> Line:
    purse, price = purse_of(league, player, GAME), getattr(rules_for(league).prices, gear)
    if granted := find(gear, purse.items):
        purse.items.remove(granted)
        return line("It came from your own items, and cost nothing.")
    if purse.gold < price:
        template = "That costs {price} gold, and you have {gold}. Winning a battle earns more."
        raise Illegal(template, price=f"{price:,}", gold=f"{purse.gold:,}")
    purse.gold -= price
    return line("You paid {price} gold, and have {gold} left.", price=f"{price:,}", gold=f"{purse.gold:,}")


COMMANDS = {
    "hangar": Command(show_hangar, "[@player]", "Show a pilot's Zoids, gold, team and battles today"),
    "shop": Command(shop, "", "List the gear and its prices"),
    "buy": Command(buy, "<gear> [zoid]", "Buy gear for a Zoid"),
    "register": Command(register, "[zoid]", "Give a Zoid its number, where the league charges for that"),
}
