"""The form that takes pasted text, since a command's options hold only one line."""

from adapters.chat.discord.rendering import Body
from adapters.chat.discord.shapes import Data
from adapters.chat.text import clipped

ID = "paste"

_MODAL = 9
_TEXT_INPUT, _LABEL = 4, 18
_ONE_LINE, _PARAGRAPH = 1, 2
_LONGEST = 4000


def opening(command: str) -> Body:
    """The command travels in a field of its own, so nothing is kept while the form is open."""
    fields = [
        _field("Command", custom_id="command", style=_ONE_LINE, value=clipped(command, _LONGEST)),
        _field("Text (attach a file if it does not fit)", custom_id="text", style=_PARAGRAPH),
    ]
    return {"type": _MODAL, "data": {"custom_id": ID, "title": "Paste a file's text", "components": fields}}


def filled_in(data: Data) -> tuple[str, str]:
    """The command and the text."""
    values = {label.component.custom_id: label.component.value for label in data.components if label.component}
    return values.get("command", ""), values.get("text", "")


def _field(label: str, **text_input: object) -> Body:
    return {"type": _LABEL, "label": label, "component": {"type": _TEXT_INPUT, **text_input}}
