"""A measured figure, and the table that shows it."""

from dataclasses import dataclass
from statistics import median


@dataclass
class Figure:
    measure: str
    shown: str
    value: float | None = None
    at_most: float | None = None

    @classmethod
    def ratio(cls, measure, ours, theirs, unit, at_most):
        return cls(measure, f"{ours / theirs:.2f} ({ours:,.4g} against {theirs:,.4g} {unit})", ours / theirs, at_most)

    @classmethod
    def paired(cls, measure, pairs, unit, at_most=None):
        """From pairs of ours and theirs, each measured side by side."""
        ratio, (ours, theirs) = median(ours / theirs for ours, theirs in pairs), map(median, zip(*pairs, strict=True))
        return cls(measure, f"{ratio:.2f} ({ours:,.4g} against {theirs:,.4g} {unit})", ratio, at_most)

    @classmethod
    def count(cls, measure, value, at_most=None):
        return cls(measure, f"{value:,.4g}", value, at_most)

    @property
    def is_missed(self):
        return self.at_most is not None and self.value > self.at_most

    def row(self):
        target = (
            "" if self.at_most is None else f"at most {self.at_most:g}" + (": **missed**" if self.is_missed else "")
        )
        return f"| {self.measure} | {self.shown} | {target} |"
