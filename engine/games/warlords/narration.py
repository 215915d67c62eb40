"""The wording of a duel: what everyone is told, and what each officer alone sees."""

from collections.abc import Iterable, Sequence

from engine.games.warlords import events
from engine.games.warlords.cards import EXCHANGES, ONLY_IN_EXCHANGE, WHOLE_ROUND
from engine.games.warlords.state import Side, WarlordsState
from engine.rules.game import AnyGame
from engine.rules.narration import deed
from engine.text.messages import Line, UserText, Value, joined, line
from engine.text.words import counted

ENDINGS = {
    "knockout": "{loser} is struck to the ground. The field belongs to {winner}!",
    "fled": "{loser} has fled. The field belongs to {winner}!",
    "fled draw": "The field is empty. The duel is a draw.",
    "timeout": "{loser} has missed too many deadlines. {winner} wins by forfeit.",
    "timeout draw": "Both officers have missed too many deadlines. The duel is a draw.",
    "rounds draw": "The gongs call both officers back after the last round. The duel is a draw.",
}

_OPENINGS = {
    "stunned": "{who}, stunned",
    "absent": "{who}, standing idle",
    "resting": "{who}, catching breath",
    "pinned": "{who}, too hard pressed to evade",
}
_PLACES = {1: "1st", 2: "2nd"}


class Narrator:
    """Tells of one duel, in its fighters' names and its league's names for the moves."""

    def __init__(self, game: AnyGame) -> None:
        self._who = game.who
        self._called = game.called
        self._rules = game.rules

    def named(self, pick: str) -> UserText:
        name = self._called(pick)
        return UserText(name[:1].upper() + name[1:])

    def tell(self, event: events.Event) -> Line:
        match event:
            case events.RodeOut():
                return self._entrance(event)
            case events.Dealt():
                return line("The drums sound for *round {number}*, and new hands are dealt.", number=event.round)
            case events.Picked():
                return line("{who} has picked.", who=self._who(event.seat))
            case events.Missed(seat, misses, fatal):
                return line("{who} misses the deadline ({count}).", who=self._who(seat), count=f"{misses} of {fatal}")
            case events.Revealed():
                return self._reveal(event)
            case events.Exchanged():
                return self._exchange(event)
            case events.SurrenderOffered():
                return self._offer(event.seat)
            case events.SurrenderRefused():
                refuses = deed(self._rules, "refuse", "refuses the surrender")
                return line("{who} {refuses}. The duel goes on!", who=self._who(event.seat), refuses=refuses)

    def sparing(self, winner: int) -> Line:
        spares = deed(self._rules, "spare", "accepts the surrender")
        template = "{winner} {accepts}, spares {loser}, and wins."
        return line(template, winner=self._who(winner), accepts=spares, loser=self._who(1 - winner))

    def situation(self, state: WarlordsState, last_round: int | None, fatal_misses: int) -> list[Line]:
        headline = f"Round {state.turn}" + (f" of {last_round}." if last_round else ".")
        told = [line(headline + (f" The next hit carries +{state.carry}." if state.carry else ""))]
        for seat, side in enumerate(state.sides):
            facts = [
                *(["has picked"] if side.picks else []),
                *([f"is stunned in {_stunned_exchanges(side)}"] if side.stun else []),
                *([f"has missed {side.misses} of {counted(fatal_misses, 'deadline')}"] if side.misses else []),
            ]
            if facts:
                told.append(line("{who} {facts}.", who=self._who(seat), facts=joined(facts, last=" and ")))
            if side.offers_surrender:
                told.append(self._offer(seat))
        return told

    def private_view(self, side: Side, unlocked: Sequence[str]) -> list[Line]:
        """Terse, because Telegram shows it in an alert of 200 characters."""
        told = [line("Hand: {cards}", cards=self._listed(side.hand))]
        if unlocked:
            unlocks = self._listed(unlocked) if side.picks else joined(map(self._with_place, unlocked))
            told.append(line("Unlocks: {picks}", picks=unlocks))
        if side.stun:
            told.append(line("Stun: {exchanges}", exchanges=_stunned_exchanges(side)))
        if side.picks:
            told.append(line("Sent: {picks}", picks=self._listed(side.picks)))
        return told

    def _listed(self, picks: Iterable[str]) -> Line:
        return joined(map(self.named, picks), " ")

    def _with_place(self, pick: str) -> Value:
        place = "alone" if pick in WHOLE_ROUND else _PLACES.get(ONLY_IN_EXCHANGE.get(pick, 0))
        return line("{pick} ({place})", pick=self.named(pick), place=place) if place else self.named(pick)

    def _entrance(self, event: events.RodeOut) -> Line:
        bonus = event.bonus
        parts = {"weapon": bonus.weapon, "wine": bonus.drink, "WAR lead": bonus.war_lead}
        sources = ", ".join(f"{source} +{points}" for source, points in parts.items() if points)
        return line(
            "{who} takes the field with {bp} BP and {bonus}.",
            who=self._who(event.seat),
            bp=event.bp,
            bonus=f"a bonus of {bonus.total} ({sources})" if sources else "no bonus",
        )

    def _reveal(self, event: events.Revealed) -> Line:
        return line(
            "{who} {picked} {picks}, holding {hand}.",
            picked=line("uses {move}:", move=UserText(name)) if (name := self._rules.names.get("pick")) else "picked",
            who=self._who(event.seat),
            picks=joined(map(self.named, event.picks)) if event.picks else "nothing",
            hand=self._listed(event.hand),
        )

    def _offer(self, seat: int) -> Line:
        return line(
            "{who} offers to surrender. {other} can answer `{spare}` and win, or `{refuse}`. The clock keeps running.",
            who=self._who(seat),
            other=self._who(1 - seat),
            spare=self._called("spare"),
            refuse=self._called("refuse"),
        )

    def _exchange(self, event: events.Exchanged) -> Line:
        first, second = (self._act(seat, act) for seat, act in enumerate(event.acts))
        return line(
            "*Exchange {number}:* {first} meets {second}. {outcomes}",
            number=event.number,
            first=joined([first, ","], "") if event.acts[0] in _OPENINGS else first,
            second=second,
            outcomes=joined(map(self._outcome, event.outcomes), " ") if event.outcomes else "Nothing comes of it.",
        )

    def _act(self, seat: int, act: str) -> Line:
        return line(_OPENINGS.get(act, "{who}'s {pick}"), who=self._who(seat), pick=self.named(act))

    def _outcome(self, outcome: events.ExchangeEvent) -> Value:
        match outcome:
            case events.Hit():
                return self._hit(outcome)
            case events.TriedToFlee():
                return self._flight(outcome)
            case events.Stunned(seat, exchanges):
                return line("{who} is stunned for {long}.", who=self._who(seat), long=counted(exchanges, "exchange"))
            case events.Evaded(seat):
                return line("{who} slips aside.", who=self._who(seat))
            case events.Healed(seat, points):
                return line("{who} regains *{points}* BP.", who=self._who(seat), points=points)
            case _:
                return _stand_off(outcome)

    def _hit(self, hit: events.Hit) -> Line:
        base = f"{hit.base} base" + ("" if hit.base_percent == 100 else f" × {hit.base_percent / 100:g}")
        extras = (f"{points} {source}" for source, points in (("bonus", hit.bonus), ("carry", hit.carry)) if points)
        total = " + ".join([base, *extras])
        return line(
            "{who} {deed} for *{damage}* ({total}).",
            who=self._who(hit.seat),
            deed="turns it back" if hit.returned else "hits",
            damage=hit.damage,
            total=total if hit.damage_percent == 100 else f"{total}, guarded to {hit.damage_percent}%",
        )

    def _flight(self, attempt: events.TriedToFlee) -> Line:
        return line(
            "{who} {fate} (d100: {roll}, needing {chance} or less).",
            who=self._who(attempt.seat),
            fate="breaks away" if attempt.escaped else "is cut off",
            roll=attempt.roll,
            chance=attempt.chance,
        )


def _stand_off(outcome: events.Drew | events.CarryGrew | events.CarryCleared | events.BothFled) -> str:
    match outcome:
        case events.Drew():
            return "Neither gives ground."
        case events.CarryGrew(before, added):
            return f"The carry rises to {before + added}" + (f" ({before} + {added})." if before else ".")
        case events.CarryCleared(lost):
            return f"The carry of {lost} is lost."
        case events.BothFled():
            return "Both turn and run."


def _stunned_exchanges(side: Side) -> str:
    last = min(side.stun, len(EXCHANGES))
    return "exchange 1" if last == 1 else f"exchanges 1-{last}"
