"""What an officer keeps between duels: carried BP, the tally, and whose hands they are in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.games.warlords import GAME
from engine.games.warlords.fighters import Officer, full_bp
from engine.games.warlords.rules import WarlordsRules
from engine.games.warlords.state import WarlordsState
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter
from engine.text.messages import Line, Time, line
from engine.text.words import HOUR, counted

MOST_REMEMBERED = 5


class Career(Struct, omit_defaults=True):
    """A fighter's `life`."""

    wins: int = 0
    losses: int = 0
    written_off: int = 0
    """The losses that have been paid for in WAR, or forgiven."""
    carried_bp: int = 0
    carried_until: int = 0
    battle: str = ""
    """The last battle that the officer was enlisted in, which may have closed since."""
    beaten_in: str = ""
    """The last duel that put the officer's fate in another player's hands."""
    beaten_by: str = ""
    lost_in: list[str] = []
    """The latest duels that left spoils to be taken from the officer's player."""

    @property
    def net_losses(self) -> int:
        return self.losses - self.wins - self.written_off

    def bp_at(self, now: int) -> int | None:
        return self.carried_bp if now < self.carried_until else None


def career_of(fighter: Fighter) -> Career:
    return msgspec.convert(fighter.life, Career)


@contextmanager
def changing_career(fighter: Fighter) -> Iterator[Career]:
    career = career_of(fighter)
    yield career
    fighter.life = msgspec.to_builtins(career)


def officer_of(fighter: Fighter) -> Officer:
    return msgspec.convert(fighter.sheet, Officer)


def officer_in(league: LeagueContext, duel: Duel, seat: int) -> Officer:
    """Drunk or sober, as they came to that duel."""
    return replace(officer_of(league.fighter_in(duel, seat)), **duel.seats[seat].flags)


def name_in(league: LeagueContext, duel: Duel, seat: int) -> Line:
    """An officer's name, with their player's if the opponent has the same, as ready-made officers often do."""
    own, other = league.fighter_in(duel, seat), league.fighter_in(duel, 1 - seat)
    template = "{name} ({player})" if own.name == other.name else "{name}"
    return line(template, name=own.shown, player=duel.seats[seat].shown)


def rules_for(league: LeagueContext, duel: Duel | None = None) -> WarlordsRules:
    """The rules that a duel started with, or else the league's today."""
    return cast("WarlordsRules", league.rules_of(duel) if duel and duel.has_started else league.rules(GAME.name))


def bp_left(league: LeagueContext, duel: Duel, seat: int) -> int:
    """0 if the duel never started."""
    return cast("WarlordsState", league.live(duel).state).sides[seat].bp if duel.has_started else 0


def carry_bp(fighter: Fighter, bp: int, full: int, since: int, rules: WarlordsRules) -> list[Line]:
    """An officer who is unhurt carries nothing, nor does one whom a mod has named the winner at 0 BP."""
    if not 0 < bp < full:
        clear_carried_bp(fighter)
        return []
    with changing_career(fighter) as career:
        career.carried_bp, career.carried_until = bp, since + rules.carried_bp_hours * HOUR
    return carried(fighter, since)


def clear_carried_bp(fighter: Fighter) -> None:
    with changing_career(fighter) as career:
        career.carried_bp = career.carried_until = 0


def carried(fighter: Fighter, now: int) -> list[Line]:
    career = career_of(fighter)
    if career.bp_at(now) is None:
        return []
    template = "{name} starts any duel with stakes at {bp} BP until {at}."
    return [line(template, name=fighter.shown, bp=career.carried_bp, at=Time(career.carried_until))]


def count_win(fighter: Fighter) -> None:
    with changing_career(fighter) as career:
        career.wins += 1


def note_debt(fighter: Fighter, duel: Duel) -> None:
    with changing_career(fighter) as career:
        career.lost_in = [*career.lost_in, duel.id][-MOST_REMEMBERED:]


def count_loss(fighter: Fighter, rules: WarlordsRules) -> list[Line]:
    with changing_career(fighter) as career:
        career.losses += 1
        is_due = career.net_losses >= rules.tally.net_losses
        if is_due:
            career.written_off += rules.tally.net_losses
    return _lose_war(fighter, rules) if is_due else [tally(fighter, rules)]


def tally(fighter: Fighter, rules: WarlordsRules) -> Line:
    career = career_of(fighter)
    return line(
        "{name}'s tally: {wins}, {losses}. {more} more would cost {war} WAR.",
        name=fighter.shown,
        wins=counted(career.wins, "win"),
        losses=counted(career.losses, "loss", "losses"),
        more=max(rules.tally.net_losses - career.net_losses, 1),
        war=rules.tally.war_cost,
    )


def _lose_war(fighter: Fighter, rules: WarlordsRules) -> list[Line]:
    """WAR never falls so low that the officer would have no BP to duel with."""
    officer = officer_of(fighter)
    weakened = replace(officer, war=officer.war - rules.tally.war_cost)
    if weakened == officer or full_bp(weakened, rules) <= 0:
        return []
    fighter.sheet = msgspec.to_builtins(weakened)
    template = "{name} has reached {losses}, and WAR falls from {old} to {new}."
    losses = counted(rules.tally.net_losses, "net loss", "net losses")
    return [line(template, name=fighter.shown, losses=losses, old=officer.war, new=weakened.war)]
