"""The ways in which the referee says no. A refusal changes nothing and rolls nothing."""

from engine.text.messages import Button, Line, Value, line
from engine.text.plain import plain_text


class Refusal(Exception):
    """Says why, and what would work. It takes a template and values, as `messages.line` does."""

    buttons: tuple[Button, ...] = ()

    def __init__(self, template: str, /, **values: Value) -> None:
        self.line: Line = line(template, **values)
        super().__init__(plain_text([self.line], trigger=""))


class Unreadable(Refusal):
    """The input could not be understood."""


class Ambiguous(Refusal):
    """The input could mean several things."""


class Unconfirmed(Refusal):
    """The input asks for what cannot be undone, and may not mean it."""


class Illegal(Refusal):
    """The input was understood, and the rules forbid it."""


class NotFound(Refusal):
    """The input names something that does not exist."""


class Forbidden(Refusal):
    """The sender is not the one who may do this."""
