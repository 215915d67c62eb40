"""What a redaction removes from each kind of record. Numbers, moves and dice stay, so every record still verifies."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import LoggedStep
from engine.league.model.duels import Duel, Seat
from engine.league.model.names import Named, keyed_stand_in, renamed, stand_in
from engine.league.model.players import Fighter, Player
from engine.league.moderation.audit import AuditEntry
from engine.league.moderation.reports import Report
from engine.league.privacy.name_search import holds_any, occurs_in, replaced, texts_in
from engine.league.results.settlements import Settlement
from engine.rules.game import AnyGame
from engine.rules.house_rules import NAMES, HouseRules
from engine.storage.record_types import record_type
from engine.text.messages import CommandText, Line, Mention, Span, Strong, UserText

REDACTED = "[redacted]"
MOST_NAMES = 1_000


class Scrub(Struct, kw_only=True, omit_defaults=True, tag=str.lower):
    """By itself it takes `names` out of whatever anyone has typed, but for players' and fighters' own names."""

    names: dict[str, str] = {}
    """Each name that must go, and what stands in for it."""
    clues: list[str] = []
    """What else marks an undelivered outbox item as one that must go."""

    def text(self, text: str) -> str:
        return self.names.get(text) or replaced(text, self.names, REDACTED)

    def name(self, name: str) -> str:
        """A name goes whole, since what is left must still be one that can be typed."""
        return stand_in(name) if holds_any(name, self.names) else name

    def shared_name(self, name: str) -> str:
        """That of something other than a player or a fighter, such as a team or an item."""
        return keyed_stand_in(name) if holds_any(name, self.names) else name

    def sheet(self, sheet: dict[str, Any], game: type[AnyGame], owner: str, fighter: str) -> dict[str, Any]:
        return sheet

    def member(self, holder: Player | Seat) -> None:
        pass

    def fighter(self, league: LeagueContext, fighter: Fighter) -> None:
        fighter.sheet = self.sheet(fighter.sheet, league.game(fighter.game), fighter.owner, fighter.id)
        fighter.former_names = [name for name in fighter.former_names if not holds_any(name, self.names)]
        if not self._keeps_role_play(fighter, fighter.description):
            fighter.description = ""
        for key in FighterHooks.of(league, fighter.game).role_play_keys:
            if key in fighter.life and not self._keeps_role_play(fighter, fighter.life[key]):
                del fighter.life[key]

    def named(self, record: Named) -> None:
        fields = {field: getattr(record, field) for field in record.name_fields}
        for field, value in renamed(fields, fields, self.shared_name).items():
            setattr(record, field, value)

    def duel(self, league: LeagueContext, duel: Duel) -> None:
        self._opening_words(duel)
        for seat in duel.seats:
            self.member(seat)
            seat.sheet = seat.sheet and self.sheet(seat.sheet, league.game_of(duel), seat.player, seat.fighter)
        duel.terms = self.text(duel.terms)
        if duel.ending:
            duel.ending = replace(duel.ending, ruling=self.text(duel.ending.ruling))

    def step(self, duel: Duel, number: int, step: LoggedStep) -> LoggedStep:
        """A move that names a part of its fighter, such as a weapon, follows the sheet."""
        known = set() if step.by is None else set(texts_in(duel.seats[step.by].sheet))
        move = renamed(step.move, step.move.keys() - {"move"}, lambda old: _as_known(old, known))
        remarks = tuple(replace(one, say=self._say(duel, number, one.by, one.say)) for one in step.remarks)
        return replace(step, move=move, say=self._say(duel, number, step.by, step.say), remarks=remarks)

    def settlement(self, league: LeagueContext, duel: Duel, settlement: Settlement) -> None:
        """Both sides change as each record itself does, so that the result can still be reversed."""
        for change in settlement.changes:
            kind = record_type(change.kind)
            for fields in filter(None, (change.before, change.after)):
                if kind is Fighter and "sheet" in fields:
                    owner, fighter = (half.rpartition("#")[2] for half in change.key)
                    fields["sheet"] = self.sheet(fields["sheet"], league.game_of(duel), owner, fighter)
                elif issubclass(kind, Named):
                    fields.update(renamed(fields, kind.name_fields, self.shared_name))

    def audit(self, entry: AuditEntry) -> None:
        entry.action = Line(tuple(map(self._span, entry.action.spans)))

    def keeps(self, report: Report) -> bool:
        report.text = self.text(report.text)
        return True

    def keeps_reason(self, duel: Duel, reason: str) -> bool:
        """That of a reversal that has been previewed and not confirmed."""
        return self.text(reason) == reason

    def shows_in(self, body: str) -> bool:
        """An outbox item that cannot be decoded is searched as it is."""
        try:
            texts = list(texts_in(msgspec.json.decode(body)))
        except msgspec.DecodeError:
            texts = [body]
        sought = (*self.names, *self.clues)
        return any(text in sought or occurs_in(text, sought) for text in texts)

    def seek(self, names: Iterable[str], alias: str) -> None:
        for name in names:
            if name not in ("", alias) and len(self.names) < MOST_NAMES:
                self.names.setdefault(name, alias)

    def _say(self, duel: Duel, number: int, by: int | None, say: str) -> str:
        return self.text(say)

    def _opening_words(self, duel: Duel) -> None:
        for by, seat in enumerate(duel.seats):
            seat.opening_words = self._say(duel, 0, by, seat.opening_words)

    def _keeps_role_play(self, fighter: Fighter, text: str) -> bool:
        return self.text(text) == text

    def _span(self, span: Span) -> Span:
        match span:
            case UserText() | Strong() | CommandText():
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

    def duel(self, league: LeagueContext, duel: Duel) -> None:
        self._opening_words(duel)
        if self.terms and duel.terms:
            duel.terms = REDACTED

    def _say(self, duel: Duel, number: int, by: int | None, say: str) -> str:
        return REDACTED if say and self.first <= number <= self.last else say


class Words(Scrub):
    """Words that a mod has given, whoever typed them and whatever they name."""

    def sheet(self, sheet: dict[str, Any], game: type[AnyGame], owner: str, fighter: str) -> dict[str, Any]:
        return renamed(sheet, ["name"], self.name)

    def member(self, holder: Player | Seat) -> None:
        if any(holds_any(name, self.names) for name in (holder.name, *(person.name for person in holder.people))):
            holder.name, holder.people = self.name(holder.name), [replace(one, name="") for one in holder.people]
            if isinstance(holder, Player):
                holder.is_nameless = True

    def duel(self, league: LeagueContext, duel: Duel) -> None:
        super().duel(league, duel)
        duel.house_rules = self.house_rules(duel.house_rules)

    def house_rules(self, rules: HouseRules) -> HouseRules:
        """A move that was renamed to them gets its own name back."""
        return {path: rule for path, rule in rules.items() if not path.startswith(NAMES) or self.name(rule) == rule}


def _as_known(name: str, known: set[str]) -> str:
    return stand_in(name) if stand_in(name) in known else name
