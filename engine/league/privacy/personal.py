"""The scrubs that are about one player: a fighter's name, their own, or all that identifies them."""

from typing import Any

from msgspec.structs import replace

from engine.league.members.namesakes import unnumbered
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.names import keyed_stand_in, renamed
from engine.league.model.players import Fighter, Player, alias
from engine.league.moderation.audit import AuditEntry
from engine.league.moderation.reports import Report
from engine.league.privacy.name_search import holds_any
from engine.league.privacy.scrubs import REDACTED, Scrub
from engine.rules.game import AnyGame
from engine.text.messages import Line, UserText
from engine.text.people import Person


class _OnePlayers(Scrub):
    """What is theirs is found by its id, so a namesake keeps their name, and a former name is found too."""

    ids: list[str]
    """The player's own, and then any that their accounts had before they were linked."""

    def takes_fighter(self, fighter: str) -> bool:
        return False

    def sheet(self, sheet: dict[str, Any], game: type[AnyGame], owner: str, fighter: str) -> dict[str, Any]:
        if owner not in self.ids:
            return sheet
        if not self.takes_fighter(fighter):
            return renamed(sheet, ["name"], self.name)
        self._seek_fighter([sheet["name"]], game, fighter)
        return {**renamed(sheet, ["name"], self.name), "name": alias("Fighter", fighter)}

    def fighter(self, league: LeagueContext, fighter: Fighter) -> None:
        if fighter.owner in self.ids and self.takes_fighter(fighter.id):
            self._seek_fighter(fighter.former_names, league.game(fighter.game), fighter.id)
            fighter.former_names = []
        super().fighter(league, fighter)

    def _seek_fighter(self, names: list[str], game: type[AnyGame], fighter: str) -> None:
        """A ready-made fighter's name is everyone's, so it is not sought elsewhere."""
        lent = {sheet.name for sheet in game.ready_made}
        self.seek((name for name in names if name.removesuffix(" II") not in lent), alias("Fighter", fighter))

    def audit(self, entry: AuditEntry) -> None:
        """In an entry about other players, a name that stands alone is a namesake's."""
        is_about_others = entry.subjects and {*entry.subjects, entry.actor}.isdisjoint(self.ids)
        if not (is_about_others and any(UserText(name) in entry.action.spans for name in self.names)):
            super().audit(entry)

    def _keeps_role_play(self, fighter: Fighter, text: str) -> bool:
        is_taken = fighter.owner in self.ids and self.takes_fighter(fighter.id)
        return not is_taken and super()._keeps_role_play(fighter, text)


class FighterName(_OnePlayers):
    fighter_id: str

    def takes_fighter(self, fighter: str) -> bool:
        return fighter == self.fighter_id


class PlayerName(_OnePlayers):
    handles: list[Person] = []
    """How they were challenged before their account was known."""

    @property
    def alias(self) -> str:
        return alias("Player", self.ids[0])

    def member(self, holder: Player | Seat) -> None:
        if isinstance(holder, Seat) and self._is_theirs(holder):
            self.take_name(holder)

    def take_name(self, holder: Player | Seat) -> None:
        self.seek([holder.name, unnumbered(holder.name), *(person.name for person in holder.people)], self.alias)
        holder.name, holder.people = self.alias, [replace(person, name="") for person in holder.people]

    def _is_theirs(self, seat: Seat) -> bool:
        return seat.player in self.ids if seat.player else any(bare(one) in self.handles for one in seat.people)


class Everything(PlayerName):
    """All that identifies a player, and all that they have written."""

    def takes_fighter(self, fighter: str) -> bool:
        return True

    def take_name(self, holder: Player | Seat) -> None:
        self.seek((person.handle for person in holder.people), self.alias)
        super().take_name(holder)
        holder.people = []

    def shared_name(self, name: str) -> str:
        """Other people's team keeps its name, even if it has a word in common with one of their fighters."""
        own = [sought for sought, its_alias in self.names.items() if its_alias == self.alias]
        return keyed_stand_in(name) if holds_any(name, own) else name

    def fighter(self, league: LeagueContext, fighter: Fighter) -> None:
        super().fighter(league, fighter)
        if fighter.owner in self.ids and fighter.standing == "awaiting approval":
            fighter.standing = "retired"

    def duel(self, league: LeagueContext, duel: Duel) -> None:
        super().duel(league, duel)
        if duel.terms and self._is_theirs(duel.challenger):
            duel.terms = REDACTED

    def audit(self, entry: AuditEntry) -> None:
        """In an entry about them alone, other typed text goes too: a former name, or a reason that describes them."""
        super().audit(entry)
        if entry.subjects and set(entry.subjects) <= set(self.ids):
            kept = {self.alias, *self.names.values()}
            spans = (
                UserText(REDACTED) if isinstance(span, UserText) and span.text not in kept else span
                for span in entry.action.spans
            )
            entry.action = Line(tuple(spans))

    def keeps(self, report: Report) -> bool:
        return report.reporter not in self.ids and super().keeps(report)

    def keeps_reason(self, duel: Duel, reason: str) -> bool:
        return set(duel.players).isdisjoint(self.ids) and super().keeps_reason(duel, reason)

    def _say(self, duel: Duel, number: int, by: int | None, say: str) -> str:
        return "" if by in duel.seats_of(self.ids[0]) else self.text(say)


def bare(person: Person) -> Person:
    return Person(person.platform, handle=person.handle.lower())
