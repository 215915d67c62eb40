"""What a redaction removes from each kind of record. Numbers, moves and dice stay, so every record still verifies."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.games import game_named
from engine.league.customs import customs_named
from engine.league.duelling.duels import Duel, Seat, Step
from engine.league.members.players import Fighter, Player, alias
from engine.league.moderation.audit import AuditEntry
from engine.league.moderation.reports import Report
from engine.league.moderation.settlements import Settlement
from engine.messages import Command, Line, Mention, Span, Strong, UserText
from engine.people import Person

REDACTED = "[redacted]"
MOST_NAMES = 1_000
SHORTEST_SOUGHT = 3
"""In bytes. A shorter name cannot be told from an ordinary word, so it goes only where it stands alone."""


class Scrub(Struct, kw_only=True, omit_defaults=True, tag=str.lower):
    """By itself it takes `names` out of whatever anyone has typed."""

    names: dict[str, str] = {}
    """Each name that must go, and what stands in for it."""
    clues: list[str] = []
    """What else marks an undelivered letter as one that must go."""

    def text(self, text: str) -> str:
        return self.names.get(text) or _finder(*self.names).sub(REDACTED, text)

    def fighter(self, fighter: Fighter) -> None:
        pass

    def duel(self, duel: Duel) -> None:
        duel.terms = self.text(duel.terms)
        if duel.ending:
            duel.ending = replace(duel.ending, ruling=self.text(duel.ending.ruling))

    def say(self, duel: Duel, number: int, step: Step) -> str:
        return self.text(step.say)

    def settlement(self, settlement: Settlement) -> None:
        pass

    def audit(self, entry: AuditEntry) -> None:
        entry.action = Line(tuple(map(self._span, entry.action.spans)))

    def keeps(self, report: Report) -> bool:
        report.text = self.text(report.text)
        return True

    def shows_in(self, letter: str) -> bool:
        """A letter that cannot be decoded is searched as it is."""
        try:
            texts = list(_texts(msgspec.json.decode(letter)))
        except msgspec.DecodeError:
            texts = [letter]
        sought = (*self.names, *self.clues)
        return any(text in sought or _finder(*sought).search(text) for text in texts)

    def seek(self, names: Iterable[str], stand_in: str) -> None:
        for name in names:
            if name not in ("", stand_in) and len(self.names) < MOST_NAMES:
                self.names.setdefault(name, stand_in)

    def _span(self, span: Span) -> Span:
        match span:
            case UserText() | Strong() | Command():
                return replace(span, text=self.text(span.text))
            case Mention() if self.text(span.name) != span.name:
                return UserText(self.text(span.name))
            case _:
                return span


class RolePlay(Scrub):
    """Some of one duel's steps, or its terms, or both."""

    first: int = 0
    last: int = 0
    terms: bool = False

    def duel(self, duel: Duel) -> None:
        if self.terms and duel.terms:
            duel.terms = REDACTED

    def say(self, duel: Duel, number: int, step: Step) -> str:
        return REDACTED if step.say and self.first <= number <= self.last else step.say


class _OnePlayers(Scrub):
    """What is theirs is found by its id, so a namesake keeps their name, and a former name is found too."""

    ids: list[str]
    """The player's own, and then any that their accounts had before they were linked."""

    @property
    def player(self) -> str:
        return self.ids[0]

    def takes_fighter(self, fighter: str) -> bool:
        return False

    def fighter(self, fighter: Fighter) -> None:
        is_taken = self.takes_fighter(fighter.id)
        if is_taken:
            fighter.sheet = self._renamed(fighter.sheet, fighter.game, fighter.id)
        for key in customs_named(fighter.game).role_play_keys:
            if key in fighter.life and (is_taken or self.text(fighter.life[key]) != fighter.life[key]):
                del fighter.life[key]

    def duel(self, duel: Duel) -> None:
        for seat in duel.seats:
            if self._is_theirs(seat):
                self._seat(seat)
                if seat.sheet and self.takes_fighter(seat.fighter):
                    seat.sheet = self._renamed(seat.sheet, duel.game, seat.fighter)
        super().duel(duel)

    def settlement(self, settlement: Settlement) -> None:
        """Both sides change as the fighter's own record has, so that the result can still be reversed."""
        for change in settlement.changes:
            fighter = change.key.name.rpartition("#")[2]
            is_theirs = change.key == Fighter.key_of(league=settlement.league, owner=self.player, id=fighter)
            for fields in (change.before, change.after):
                if is_theirs and fields and "sheet" in fields and self.takes_fighter(fighter):
                    fields["sheet"]["name"] = alias("Fighter", fighter)

    def audit(self, entry: AuditEntry) -> None:
        """In an entry about other players, a name that stands alone is a namesake's."""
        is_about_others = entry.subjects and {*entry.subjects, entry.actor}.isdisjoint(self.ids)
        if not (is_about_others and any(UserText(name) in entry.action.spans for name in self.names)):
            super().audit(entry)

    def _is_theirs(self, seat: Seat) -> bool:
        return seat.player in self.ids

    def _seat(self, seat: Seat) -> None:
        pass

    def _renamed(self, sheet: dict[str, Any], game: str, fighter: str) -> dict[str, Any]:
        """A ready-made fighter's name is everyone's, so it is not sought elsewhere."""
        name, stand_in = sheet["name"], alias("Fighter", fighter)
        if all(name.removesuffix(" II") != lent.name for lent in game_named(game).ready_made):
            self.seek([name], stand_in)
        return {**sheet, "name": stand_in}


class FighterName(_OnePlayers):
    fighter_id: str

    def takes_fighter(self, fighter: str) -> bool:
        return fighter == self.fighter_id


class PlayerName(_OnePlayers):
    handles: list[Person] = []
    """How they were challenged before their account was known."""

    def take_name(self, holder: Player | Seat) -> None:
        stand_in = alias("Player", self.player)
        self.seek([holder.name, *(person.name for person in holder.people)], stand_in)
        holder.name, holder.people = stand_in, [replace(person, name="") for person in holder.people]

    def _is_theirs(self, seat: Seat) -> bool:
        return seat.player in self.ids if seat.player else any(bare(one) in self.handles for one in seat.people)

    def _seat(self, seat: Seat) -> None:
        self.take_name(seat)


class Everything(PlayerName):
    """All that identifies a player, and all that they have written."""

    def takes_fighter(self, fighter: str) -> bool:
        return True

    def take_name(self, holder: Player | Seat) -> None:
        self.seek((person.handle for person in holder.people), alias("Player", self.player))
        super().take_name(holder)
        holder.people = []

    def fighter(self, fighter: Fighter) -> None:
        super().fighter(fighter)
        if fighter.standing == "awaiting approval":
            fighter.standing = "retired"

    def duel(self, duel: Duel) -> None:
        super().duel(duel)
        if duel.terms and self._is_theirs(duel.seats[0]):
            duel.terms = REDACTED

    def say(self, duel: Duel, number: int, step: Step) -> str:
        return "" if step.by in duel.seats_of(self.player) else self.text(step.say)

    def audit(self, entry: AuditEntry) -> None:
        """In an entry about them alone, other typed text goes too: a former name, or a reason that describes them."""
        super().audit(entry)
        if entry.subjects and set(entry.subjects) <= set(self.ids):
            kept = {alias("Player", self.player), *self.names.values()}
            spans = (
                UserText(REDACTED) if isinstance(span, UserText) and span.text not in kept else span
                for span in entry.action.spans
            )
            entry.action = Line(tuple(spans))

    def keeps(self, report: Report) -> bool:
        return report.reporter not in self.ids and super().keeps(report)


AnyScrub = RolePlay | FighterName | PlayerName | Everything


def bare(person: Person) -> Person:
    return Person(person.platform, handle=person.handle.lower())


@lru_cache(maxsize=8)
def _finder(*names: str) -> re.Pattern[str]:
    """Finds any of the names as whole words, in any case."""
    sought = sorted((name for name in names if len(name.encode()) >= SHORTEST_SOUGHT), key=len, reverse=True)
    patterns = [r"(?<![^\W_])" * _is_spaced(n[0]) + re.escape(n) + r"(?![^\W_])" * _is_spaced(n[-1]) for n in sought]
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)


def _is_spaced(letter: str) -> bool:
    """Whether it belongs to a script that puts spaces between its words, as those with capitals do."""
    return letter.isdigit() or letter.lower() != letter.upper()


def _texts(tree: object) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _texts(branch)
