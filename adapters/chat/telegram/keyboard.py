"""Buttons as an inline keyboard."""

from collections.abc import Sequence

from engine.text.messages import Button
from engine.text.words import tidy

MOST_IN_A_ROW = 3
ROW_WIDTH = 32
"""About how many characters a phone shows in a row. It shares them equally, and cuts a label that needs more."""


def keyboard(buttons: Sequence[Button]) -> dict[str, object]:
    rows: list[list[dict[str, str]]] = []
    for button in buttons:
        key = {"text": tidy(button.label) or button.command, "callback_data": button.command}
        if rows and _fits([*rows[-1], key]):
            rows[-1].append(key)
        else:
            rows.append([key])
    return {"inline_keyboard": rows}


def _fits(row: Sequence[dict[str, str]]) -> bool:
    return len(row) <= MOST_IN_A_ROW and len(row) * max(len(key["text"]) for key in row) <= ROW_WIDTH
