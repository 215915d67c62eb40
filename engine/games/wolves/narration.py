"""A fight of wolves, told turn by turn or all at once."""

from collections.abc import Sequence

from engine.games.wolves.events import Attacked, DeathAllowed, Event, FightBegan, Spared
from engine.games.wolves.fighters import Wolf
from engine.games.wolves.rules import WolvesRules
from engine.games.wolves.state import HitTest, WolvesState
from engine.rules.narration import deed
from engine.rules.parts import SEATS
from engine.text.messages import Line, UserText, Value, line
from engine.text.plain import plain_text
from engine.text.words import counted

ENDINGS = {
    "fainted": "{loser} sways, and faints. {winner} wins the fight.",
    "died": "{loser} falls and does not rise again. {winner} wins, and the pack howls for the dead.",
    "yield": "{loser} rolls over and yields. {winner} wins the fight.",
}

LONGEST_RUN = 1400
"""Plain characters, which leaves room in one post for the bars and the verdict."""

_LUNGES = ("lunges", "snaps", "springs", "darts in", "goes for the scruff")


class Narrator:
    def __init__(self, wolves: Sequence[Wolf], hit_test: HitTest, rules: WolvesRules) -> None:
        self._names = [UserText(wolf.name) for wolf in wolves]
        self._hit_test = hit_test
        self._rules = rules

    def tell(self, event: Event) -> Line:
        match event:
            case FightBegan():
                return self._of(0, "Hackles rise. {wolf} made the challenge, and strikes first.")
            case Attacked():
                return self._attack(event)
            case Spared(seat):
                return self._of(seat, "{wolf} clings to life: HP stops at {hp}.", hp=self._rules.spared_at)
            case DeathAllowed(seat, again=True):
                return self._of(seat, "{wolf} has already staked their life on this fight.")
            case DeathAllowed(seat):
                staked = deed(self._rules, "allow_death", "stakes their life on this fight")
                template = "{wolf} {staked}, and will die at {hp} HP or less."
                return self._of(seat, template, staked=staked, hp=self._rules.dies_at)

    def tell_run(self, events: Sequence[Event]) -> list[Line]:
        """Every die if they fit one post, and otherwise as many as fit from the start and the end."""
        attacks = [event for event in events if isinstance(event, Attacked)]
        others = [self.tell(event) for event in events if not isinstance(event, Attacked)]
        if not attacks:
            return others
        shown = min(len(attacks), LONGEST_RUN // len(SEATS) // len("1 "))
        while True:
            told = [*self._run(attacks, shown), *others]
            if shown < 4 or len(plain_text(told)) < LONGEST_RUN:
                return told
            shown -= 2

    def situation(self, state: WolvesState) -> list[Line]:
        told = []
        for seat in SEATS:
            if state.hp[seat] <= 0:
                told.append(self._of(seat, "{wolf} is barely standing, and faints at {hp}.", hp=self._rules.faints_at))
            if seat in state.mortal:
                told.append(self._of(seat, "{wolf} can die in this fight."))
        return told

    def _attack(self, blow: Attacked) -> Line:
        total = blow.die + blow.strength_perk
        with_perk = f" + {blow.strength_perk} strength" if blow.strength_perk else ""
        guard = f" - {blow.defense_perk} defense" if blow.defense_perk else ""
        if self._hit_test == "raw_roll":
            tested, dealt = "", f"{blow.die}{with_perk}"
        else:
            tested, dealt = with_perk and f"{with_perk} = {total}", str(total)
        is_bite = "attack" not in self._rules.names
        if not blow.hit:
            outcome = "{target} twists away."
        elif blow.damage:
            outcome = ("Teeth sink into" if is_bite else "It hits") + " {target}: {sum} = *{damage} damage*."
        else:
            outcome = "Only a mouthful of {target}'s fur" if is_bite else "It only grazes {target}"
            outcome += ": {sum} leaves no damage."
        return self._of(
            blow.seat,
            "{wolf} {lunges} and rolls *{die}*{tested} against agility {agility}. " + outcome,
            lunges=deed(self._rules, "attack", _LUNGES[blow.die % len(_LUNGES)]),
            die=blow.die,
            tested=tested,
            agility=blow.agility,
            target=self._names[1 - blow.seat],
            sum=f"{dealt} - {blow.agility} agility{guard}",
            damage=blow.damage,
        )

    def _run(self, attacks: Sequence[Attacked], shown: int) -> list[Line]:
        """`shown` is the most dice to list for each wolf."""
        first = attacks[0].seat
        opening = self._of(
            first,
            "Fur flies for {turns}{of}, {wolf} first. Each wolf's dice in order, with a hit's damage in brackets:",
            turns=counted(len(attacks), "turn"),
            of=line(" of {move}", move=UserText(name)) if (name := self._rules.names.get("attack")) else "",
        )
        by_wolf = ([blow for blow in attacks if blow.seat == seat] for seat in (first, 1 - first))
        return [opening, *(self._tally(blows, shown) for blows in by_wolf if blows)]

    def _tally(self, blows: Sequence[Attacked], shown: int) -> Line:
        listed = _dice(blows)
        if len(blows) > shown:
            start, middle, end = blows[: shown // 2], blows[shown // 2 : -(shown // 2)], blows[-(shown // 2) :]
            listed = f"{_dice(start)} … {counted(len(middle), 'more turn')}, {_total(middle)} … {_dice(end)}"
        alike = blows[0]
        return self._of(
            alike.seat,
            "{wolf} (+{strength} strength, against agility {agility}{guard}): {dice}. In all, *{total}*.",
            strength=alike.strength_perk,
            agility=alike.agility,
            guard=f" and -{alike.defense_perk} defense" if alike.defense_perk else "",
            dice=listed,
            total=_total(blows),
        )

    def _of(self, seat: int, template: str, /, **values: Value) -> Line:
        return line(template, wolf=self._names[seat], **values)


def _dice(blows: Sequence[Attacked]) -> str:
    return " ".join(f"{blow.die}({blow.damage})" if blow.hit else str(blow.die) for blow in blows)


def _total(blows: Sequence[Attacked]) -> str:
    return f"{counted(sum(blow.hit for blow in blows), 'hit')} for {sum(blow.damage for blow in blows)} damage"
