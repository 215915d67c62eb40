"""The `.env` file, which every command but the demo reads below the real environment."""

import io
import os
import re
import stat
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import click
from dotenv.parser import Binding, parse_stream

from adapters.files import MEGABYTE, private_output, read_text
from adapters.settings import PREFIX, STORE, BadSetting
from engine.text.refusals import Refusal
from handlers.cli.file_errors import warn

USUAL = ".env"
ENV_FILE = f"{PREFIX}ENV_FILE"
QUOTES = "'\"`‘’“”„«»"


class EnvFile:
    def __init__(self, named: str | None) -> None:
        self.is_named = bool(named)
        self.path = Path(named or USUAL).expanduser().absolute()
        self.shell = dict(os.environ)
        """The real environment, as it was before the file was added to it."""

    @classmethod
    def current(cls) -> "EnvFile":
        """The one that this command was given."""
        meta = click.get_current_context().meta
        file: EnvFile = meta.setdefault(__name__, cls(meta.get(ENV_FILE) or os.environ.get(ENV_FILE)))
        return file

    def load(self) -> None:
        """Add its settings to the environment, until the command ends."""
        click.get_current_context().find_root().call_on_close(self._unload)
        for name, value in self.read().items():
            os.environ.setdefault(name, value)

    def read(self) -> dict[str, str]:
        """A store's file is found from the file's own folder, so that it is the same wherever the command runs."""
        if not (self.is_named or PREFIX in self._text.upper()):  # it is another program's
            return {}
        values = {line.key: line.value or "" for line in self._lines() if line.key}
        store = values.get(STORE, "").strip()
        if store and ":" not in store and not store.startswith("~") and self.path.parent != Path.cwd():
            values[STORE] = str(self.path.parent / store)
        return values

    def save(self, changes: Mapping[str, str | None]) -> None:
        """Set each, or remove it for None, here and in the environment. The file's other lines stay."""
        waiting = {name: f"{name}={_quoted(value)}\n" for name, value in changes.items() if value is not None}
        kept = ""
        for line in self._lines() if self.path.exists() else ():
            if line.key in changes:
                kept += _blank_lines_before(line) + waiting.pop(line.key or "", "")
            else:
                kept += line.original.string.removesuffix("\n") + "\n"
        self._text = kept + "".join(waiting.values())
        try:
            with private_output(str(self.path)) as file:
                file.write(self._text.encode())
        except Refusal as refusal:
            raise BadSetting(str(refusal)) from None
        for name, value in changes.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

    @property
    def is_open_to_others(self) -> bool:
        return os.name == "posix" and bool(self.path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))

    def overridden(self) -> list[str]:
        """Its settings to which the real environment gives another value."""
        return [name for name, value in self.read().items() if value and self.shell.get(name, value) != value]

    def _unload(self) -> None:
        for name in os.environ.keys() - self.shell.keys():
            del os.environ[name]

    @cached_property
    def _text(self) -> str:
        if not (self.is_named or self.path.is_file()):  # a virtual environment is often a folder of that name
            return ""
        try:
            return read_text(str(self.path), MEGABYTE, lambda guess: warn(f"{self.path}: {guess}"))
        except Refusal as refusal:
            raise BadSetting(str(refusal) if self.path.name in str(refusal) else f"{self.path}: {refusal}") from None

    def _lines(self) -> list[Binding]:
        lines = list(parse_stream(io.StringIO(self._text)))
        for line in lines:
            if fault := _fault(line):
                number = line.original.line + len(_blank_lines_before(line))
                raise BadSetting(f"Line {number} of {self.path} {fault}")
        return lines


def _fault(line: Binding) -> str:
    """It never quotes the line, any part of which may be a secret."""
    name, value = line.key, line.value
    if line.error or (name and (value is None or not re.fullmatch(r"[A-Za-z_][\w.-]*", name, re.A))):
        return "is not NAME=value. Mend it, with any quotes in pairs, or put # before it."
    if not (name and name.startswith(PREFIX) and value and (value := value.strip())):
        return ""
    if not value.isprintable():
        return "has a line break or an unseen character in its value. Type it again, between 'single quotes'."
    if value[0] in QUOTES or value[-1] in QUOTES:
        return "has a curly or unpaired quote. Use straight ones at both ends, or none."
    return ""


def _blank_lines_before(line: Binding) -> str:
    text = line.original.string
    return "\n" * text.count("\n", 0, len(text) - len(text.lstrip()))


def _quoted(value: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"
