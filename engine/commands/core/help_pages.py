"""A command as help shows it: a line in a list, or a page of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.commands.core.context import Command
from engine.text.messages import CommandText, Line, Value, line


class HelpPage(NamedTuple):
    """What `help <command>` adds to the command's usage and summary. Both are templates."""

    example: str
    """What follows the command's name."""
    more: str


def listing(commands: Mapping[str, Command], prefix: str = "") -> list[Line]:
    return [_entry(f"{prefix} {name}", command) for name, command in commands.items()]


def full_page(name: str, command: Command, page: HelpPage | None, **values: Value) -> list[Line]:
    if page is None:
        return [_entry(name, command)]
    example = CommandText(f"{name} {page.example.format_map(values)}".strip())
    return [_entry(name, command), line(page.more, **values), line("For example: {example}", example=example)]


def _entry(name: str, command: Command) -> Line:
    return line("{usage} — {about}.", usage=CommandText(f"{name} {command.usage}".strip()), about=command.about)
