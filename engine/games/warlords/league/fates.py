"""The loser's fate: release, capture, execution or recruitment, and the lock-out that follows release."""

from typing import ClassVar, Literal

from engine.games.warlords.league import battles
from engine.games.warlords.league.careers import career_of, changing_career, name_in, rules_for
from engine.games.warlords.league.choices import Choice
from engine.games.warlords.stakes import BATTLE, FATES
from engine.league.members.conditions import UNTIL_LIFTED, impose
from engine.league.members.roster import remove_fighter
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter
from engine.league.results.settlements import recording
from engine.text.messages import Line, Message, Time, UserText, joined, line, message
from engine.text.refusals import Illegal
from engine.text.words import duration_text

AWAITING = "awaiting their fate"
LOCKED_OUT = "locked out"
CAPTIVE = "held captive"


class Fate(Choice, kw_only=True):
    stored_as: ClassVar = "warlords.fate"
    address: ClassVar = ("player#{league}#{winner}", "warlords.fate#{duel}")

    offer: Literal["", "made", "refused"] = ""
    """Where recruiting the loser stands."""


def loser_of(league: LeagueContext, duel: Duel) -> Fighter:
    return league.fighter_in(duel, duel.losers[0])


def loser_name(league: LeagueContext, duel: Duel) -> Line:
    return name_in(league, duel, duel.losers[0])


def is_held(fighter: Fighter, condition: str, duel: str) -> bool:
    """Whether a duel still has this hold on its loser, whom a mod may have pardoned."""
    return condition in fighter.conditions and career_of(fighter).beaten_in == duel


def check_at_liberty(league: LeagueContext, duel: Duel, seat: int) -> None:
    """Captivity holds the player, or a new officer would be a way out of it."""
    player = league.player(duel.seats[seat].player)
    for officer in league.fighters_of(player, duel.game):
        if CAPTIVE in officer.conditions:
            raise Illegal(
                "{officer} is held captive, so none of {player}'s officers can duel until {captor} or a mod sends "
                "`warlords free @player`.",
                officer=officer.shown,
                player=player.shown,
                captor=league.player(career_of(officer).beaten_by).shown,
            )


def await_fate(league: LeagueContext, duel: Duel) -> None:
    winner = duel.seats[duel.winners[0]].player
    with changing_career(loser_of(league, duel)) as career:
        career.beaten_in, career.beaten_by = duel.id, winner
    _start_clock(league, duel, league.records.add(Fate(league=league.id, winner=winner, duel=duel.id, deadline=0)))


def on_offer(league: LeagueContext, duel: Duel, fate: Fate) -> list[str]:
    barred = {"": set(), "made": {"capture", "execute", "recruit"}, "refused": {"execute", "recruit"}}[fate.offer]
    if duel.kind == BATTLE and not battles.battle_of(league, duel).is_open:
        barred |= {"recruit", "capture"} if battles.is_on_winning_side(league, duel, duel.losers[0]) else {"recruit"}
    return [choice for choice in FATES[duel.kind] if choice not in barred]


def prompt(league: LeagueContext, duel: Duel, fate: Fate, *news: Line) -> Message:
    if fate.offer == "made":
        return _offer_prompt(league, duel, fate, news)
    choices = on_offer(league, duel, fate)
    asked = line(
        "{winner}: choose {loser}'s fate by {at}: {choices}",
        winner=duel.named(duel.winners, notify=True),
        loser=loser_name(league, duel),
        at=Time(fate.deadline),
        choices=joined((line("`warlords fate {it} {id}`", it=choice, id=duel.id) for choice in choices), " · "),
    )
    template = "Silence means release. The lock-out of {time} runs from release."
    default = line(template, time=duration_text(rules_for(league, duel).lock_out(duel.kind)))
    buttons = [
        duel.button(choice.capitalize(), f"warlords fate {choice}" + (" confirm=ask" if choice == "execute" else ""))
        for choice in choices
    ]
    return message(*news, asked, default, buttons=buttons)


def decide(league: LeagueContext, duel: Duel, fate: Fate, choice: str) -> None:
    """`choice` is one of those on offer."""
    with recording(league, duel):
        if choice == "recruit":
            fate.offer = "made"
            _start_clock(league, duel, fate)
            told = prompt(league, duel, fate)
        else:
            league.records.remove(fate.key)
            told = message(*{"release": _release, "capture": _capture, "execute": _execute}[choice](league, duel))
    league.post(duel, told)


def join(league: LeagueContext, duel: Duel, fate: Fate) -> None:
    side = battles.unit_in(league, duel, duel.winners[0]).side
    with recording(league, duel):
        league.records.remove(fate.key)
        if battles.battle_of(league, duel).is_open:
            battles.unit_in(league, duel, duel.losers[0]).side = side
        joins = line("{loser} joins {side}.", loser=loser_name(league, duel), side=UserText(side))
        told = message(joins, set_free(league, duel, league.now))
    league.post(duel, told)


def refuse(league: LeagueContext, duel: Duel, fate: Fate, why: str = "{loser} refuses to change sides.") -> None:
    with recording(league, duel):
        fate.offer = "refused"
        _start_clock(league, duel, fate)
    league.post(duel, prompt(league, duel, fate, line(why, loser=loser_name(league, duel))))


def set_free(league: LeagueContext, duel: Duel, at: int) -> Line:
    """End the winner's hold on the loser, and start the lock-out."""
    loser, until = _lift_conditions(league, duel), at + rules_for(league, duel).lock_out(duel.kind)
    if until <= league.now:
        return line("{loser} can duel again.", loser=loser_name(league, duel))
    impose(loser, LOCKED_OUT, until)
    return line("{loser} is locked out until {at}.", loser=loser_name(league, duel), at=Time(until))


def lose_captor(league: LeagueContext, duel: Duel) -> None:
    if is_held(loser_of(league, duel), CAPTIVE, duel.id):
        freed = line("{loser} goes free, since the captor has left the league.", loser=loser_name(league, duel))
        with recording(league, duel):
            told = message(freed, set_free(league, duel, league.now))
        league.post(duel, told)


def wake(league: LeagueContext, fate: Fate) -> None:
    duel = league.duel(fate.duel)
    if not is_held(loser_of(league, duel), AWAITING, duel.id):
        with recording(league, duel):
            league.records.remove(fate.key)
    elif league.now < fate.deadline:
        with recording(league, duel):
            fate.is_asked = True
        league.post(duel, prompt(league, duel, fate))
    elif fate.offer == "made":
        refuse(league, duel, fate, "{loser} has not answered, which is a refusal to change sides.")
    else:
        with recording(league, duel):
            league.records.remove(fate.key)
            lapsed = line("No fate was chosen in time, so {loser} is released.", loser=loser_name(league, duel))
            told = message(lapsed, set_free(league, duel, fate.deadline))
        league.post(duel, told)


def _start_clock(league: LeagueContext, duel: Duel, fate: Fate) -> None:
    """The lock-out that silence would bring is imposed now, so that a late alarm lets nobody duel meanwhile."""
    rules, loser = rules_for(league, duel), _lift_conditions(league, duel)
    fate.deadline = league.now + rules.time_to_choose
    impose(loser, AWAITING, fate.deadline)
    impose(loser, LOCKED_OUT, fate.deadline + rules.lock_out(duel.kind))


def _lift_conditions(league: LeagueContext, duel: Duel) -> Fighter:
    """Those that a defeat imposes. Returns the loser."""
    loser = loser_of(league, duel)
    for condition in (AWAITING, CAPTIVE, LOCKED_OUT):
        loser.conditions.pop(condition, None)
    return loser


def _release(league: LeagueContext, duel: Duel) -> list[Line]:
    return [_what_winner_does(league, duel, "releases"), set_free(league, duel, league.now)]


def _capture(league: LeagueContext, duel: Duel) -> list[Line]:
    impose(_lift_conditions(league, duel), CAPTIVE, UNTIL_LIFTED)
    template = "None of {player}'s officers can duel until {captor} or a mod sends `warlords free @player`."
    held = line(template, player=duel.named(duel.losers), captor=duel.named(duel.winners))
    return [_what_winner_does(league, duel, "captures"), held]


def _execute(league: LeagueContext, duel: Duel) -> list[Line]:
    loser = _lift_conditions(league, duel)
    loser.standing = "dead"
    remove_fighter(league, loser)
    anew = line("{player} can make a new officer with `create warlords <name>`.", player=duel.named(duel.losers))
    return [_what_winner_does(league, duel, "executes"), anew]


def _what_winner_does(league: LeagueContext, duel: Duel, verb: str) -> Line:
    winner = name_in(league, duel, duel.winners[0])
    return line("{winner} {verb} {loser}.", winner=winner, verb=verb, loser=loser_name(league, duel))


def _offer_prompt(league: LeagueContext, duel: Duel, fate: Fate, news: tuple[Line, ...]) -> Message:
    asked = line(
        "{player}: {loser} is invited to join {side}. Answer `warlords join {id}` or `warlords refuse {id}` by {at}. "
        "A refusal, or silence, leaves the winner release or capture.",
        player=duel.named(duel.losers, notify=True),
        loser=loser_name(league, duel),
        side=UserText(battles.unit_in(league, duel, duel.winners[0]).side),
        id=duel.id,
        at=Time(fate.deadline),
    )
    buttons = [duel.button("Join", "warlords join"), duel.button("Refuse", "warlords refuse")]
    return message(*news, asked, buttons=buttons)
