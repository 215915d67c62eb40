"""`duelbot chat`."""

import io
import json
import os
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from adapters.chat.attachments import inline
from adapters.chat.room import PUBLIC, Shown
from engine.ports.chat import Attachment
from engine.text.messages import UserText, line, message
from engine.text.plain import plain_text
from engine.text.refusals import Refusal, Unreadable
from engine.text.words import read_duration
from handlers import wiring
from handlers.cli.game_files import add_games, game_option
from handlers.sandbox import HALL, Sandbox
from handlers.settings import read_public_url

HINT = """\
This is a chat room with the referee in it. You play everyone: start each line with a name.

  alice: /duel challenge @bob
  bob: /duel accept
  bob (private): /duel status
  :wait 3d

`alice: /duel help` lists the commands. :wait moves the clock on, and :quit or Ctrl-D leaves.
"""

_SPOKEN = re.compile(
    r"@?(?P<name>\w[\w.-]{0,39})\s*(?P<private>\(\s*private\s*\)\s*)?"
    r"(?:\(\s*attach\s+(?P<path>.+?)\)\s*)?:(?P<text>.*)",
    re.I | re.S,
)
_LARGEST_FILE = 10 * 2**20


@click.command()
@click.option("--mod", "mods", multiple=True, metavar="NAME", help="Make this person a mod. Can be repeated.")
@click.option("--store", metavar="FILE", help="Keep the league in this SQLite file. Otherwise it is temporary.")
@click.option("--json", "as_json", is_flag=True, help="Print each message as one line of JSON.")
@game_option
def command(mods: tuple[str, ...], store: str | None, as_json: bool, files: tuple[str, ...]) -> None:
    """Chat with the referee in the terminal, typed or piped."""
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    is_live = sys.stdin.isatty()
    then = wiring.now()
    public_url = read_public_url(os.environ)  # the one setting that it takes, so that no platform is ever reached
    kept = wiring.open_store(store or wiring.IN_MEMORY)
    sandbox = Sandbox(kept, then, [mod.lstrip("@") for mod in mods], public_url=public_url)
    added = add_games(files, sandbox.add_game)
    if not as_json:
        tries = "".join(f"`alice: /duel solo {name}` tries {name} against the bot.\n" for name in added)
        click.echo(HINT + tries, err=not is_live)
    for number, typed in enumerate(_lines(is_live), start=1):
        if typed.strip() in (":quit", ":q", ":exit"):
            break
        passed, then = wiring.now() - then, wiring.now()
        if not (is_live or as_json) and typed.strip():
            click.echo(typed.strip())
        for shown in [*sandbox.wait(passed if is_live else 0), *carry_out(sandbox, typed.strip(), is_live)]:
            click.echo(_as_json(number, shown) if as_json else _as_text(shown))


def _lines(is_live: bool) -> Iterator[str]:
    if not is_live:
        yield from sys.stdin
        return
    with suppress(ImportError):
        import readline  # noqa: F401  it gives input() editing and history
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")


def carry_out(sandbox: Sandbox, typed: str, is_live: bool = False) -> list[Shown]:
    if not typed or typed.startswith("#"):
        return []
    try:
        if typed.lower().startswith(":wait"):
            return sandbox.wait(read_duration(typed[len(":wait") :]))
        spoken = _SPOKEN.fullmatch(typed)
        if spoken is None or spoken["name"].lower() == PUBLIC:
            raise Unreadable("Start the line with who is speaking, as in “alice: /duel help”, or use “:wait 3d”.")
        files = [_attachment(spoken["path"].strip())] if spoken["path"] else []
    except Refusal as refusal:
        return [Shown(PUBLIC, message(refusal.line), refused=True)]
    shown = sandbox.say(spoken["name"], spoken["text"], None if spoken["private"] else HALL, attachments=files)
    if is_live and not shown:
        return [Shown(spoken["name"], message(line("I only hear lines that start with /duel, such as `help`.")))]
    return shown


def _attachment(path: str) -> Attachment:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError):
        raise Unreadable("I cannot read {path}. Check the file's name and folder.", path=UserText(path)) from None
    if len(content) > _LARGEST_FILE:
        raise Unreadable("{path} is over {most} MB.", path=UserText(path), most=_LARGEST_FILE // 2**20)
    return inline(Path(path).name, content)


def _text(shown: Shown) -> str:
    file = shown.message.file
    return plain_text(shown.message.blocks) + (f"\nAttached: {file.name}\n{file.text.rstrip()}" if file else "")


def _as_text(shown: Shown) -> str:
    speaker = "referee:" if shown.to == PUBLIC else f"referee (to {shown.to}):"
    colour = "red" if shown.refused else "green" if shown.to == PUBLIC else "cyan"
    return f"{click.style(speaker, fg=colour, bold=True)}\n{textwrap.indent(_text(shown), '  ')}\n"


def _as_json(number: int, shown: Shown) -> str:
    file = shown.message.file
    buttons = [f"/duel {button.command}" for button in shown.message.buttons]
    fields = {"line": number, "to": shown.to, "text": _text(shown), "buttons": buttons, "refused": shown.refused}
    return json.dumps(fields | ({"file": {"name": file.name, "text": file.text}} if file else {}))
