"""The values that a fighter keeps between duels. Healing is worked out when they are read, so it needs no alarm."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from engine.game_files.evaluating.wording import spaced
from engine.game_files.reading.rulebook import Kept
from engine.league.model.players import Fighter
from engine.text.messages import Line, Time, UserText, joined, line


class KeptValues:
    """One fighter's, at one moment, under one version of its game."""

    def __init__(self, rules: Mapping[str, Kept], fighter: Fighter, now: int) -> None:
        self._rules, self._fighter, self._now = rules, fighter, now

    def all(self) -> dict[str, int]:
        return {name: self._value(name) for name in self._rules}

    def healed(self) -> dict[str, int]:
        """As they would be with all healing done."""
        return {name: self._value(name) if rule.heals is None else rule.start for name, rule in self._rules.items()}

    def change(self, values: Mapping[str, int]) -> list[str]:
        """Returns the names of those that differ. Each starts its healing afresh."""
        wanted = {name: self._rules[name].clamped(value) for name, value in values.items()}
        changed = [name for name, value in wanted.items() if value != self._value(name)]
        for name in changed:
            self._fighter.life[name] = wanted[name]
            self._fighter.life.pop(_since(name), None)
            if self._rules[name].heals:
                self._fighter.life[_since(name)] = self._now
        return changed

    def heal(self) -> bool:
        """Returns whether there was anything to heal. It is counted, so that a reversal does not heal it again."""
        changed = self.change(self.healed())
        for name in changed:
            self._fighter.life[_times_healed(name)] = self._fighter.life.get(_times_healed(name), 0) + 1
        return bool(changed)

    def take_back(self, before: dict[str, Any], after: dict[str, Any], held: dict[str, Any]) -> None:
        """Undo what has not healed of a result, given the `life` on each side of it and the latest."""
        for name in (name for name, rule in self._rules.items() if rule.heals is not None):
            keys = (name, _since(name), _times_healed(name))
            old, new, now = ({key: life[key] for key in keys if key in life} for life in (before, after, held))
            if now == new:
                now = old
            elif old != new and now.get(_times_healed(name)) == new.get(_times_healed(name)):
                at = now.get(_since(name), self._now)
                was, became = (KeptValues(self._rules, replace(self._fighter, life=life), at) for life in (old, new))
                now[name] = now.get(name, self._rules[name].start) + was._value(name) - became._value(name)
            self._fighter.life = {key: value for key, value in self._fighter.life.items() if key not in keys} | now

    def told(self, names: list[str] | None = None) -> Line:
        return joined(self._told(name) for name in (self._rules if names is None else names))

    def _value(self, name: str) -> int:
        rule = self._rules[name]
        stored = self._stored(name)
        points = (self._now - self._healing_since(name)) // rule.heals if rule.heals else 0
        return max(stored - points, rule.start) if stored > rule.start else min(stored + points, rule.start)

    def _stored(self, name: str) -> int:
        return self._rules[name].clamped(self._fighter.life.get(name, self._rules[name].start))

    def _healing_since(self, name: str) -> int:
        """A value from a version in which time did not heal it has been healing all along."""
        return int(self._fighter.life.get(_since(name), 0))

    def _told(self, name: str) -> Line:
        rule, value = self._rules[name], self._value(name)
        told = line("{name} {value}", name=UserText(spaced(name)), value=value)
        if value == rule.start or rule.heals is None:
            return told
        if not rule.heals:
            return line("{told} (until a mod sends `mod heal`)", told=told)
        at = self._healing_since(name) + abs(self._stored(name) - rule.start) * rule.heals
        return line("{told} (healed by {at})", told=told, at=Time(at))


def _since(name: str) -> str:
    return f"{name} healing since"


def _times_healed(name: str) -> str:
    return f"{name} times healed"
