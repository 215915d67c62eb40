"""What a poller or a socket does about failures: it rests for longer each time, and tells the operator once."""

from collections.abc import Callable

from engine.ports.chat import TryLater, Undeliverable

LONGEST_REST = 30


def rest_after(failures: int) -> float:
    return min(0.25 * (1 << min(failures, 10)), LONGEST_REST) if failures else 0


class Troubles:
    """Those of polling one platform."""

    def __init__(self, title: str, advice: dict[str, str], tell: Callable[[str], None]) -> None:
        """`advice` is for the operator, by a fault's code."""
        self._title, self._advice, self._tell = title, advice, tell
        self._told = ""
        self.failures = 0

    def rest(self) -> float:
        """Count one more failure. Returns the seconds to rest."""
        self.failures += 1
        return rest_after(self.failures)

    def cannot_poll(self, fault: TryLater | Undeliverable) -> float:
        self._note(self._advice.get(fault.code, f"{self._title} cannot be polled ({fault.code}). Trying again."))
        return max(self.rest(), getattr(fault, "seconds", None) or 0)

    def can_poll(self) -> None:
        self._note("")

    def _note(self, trouble: str) -> None:
        if trouble != self._told:
            self._tell(trouble or f"Polling {self._title} works again.")
        self._told = trouble
