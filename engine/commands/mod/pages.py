"""Turning the spectator pages on and off, and replacing their link."""

from engine.commands.core.authority import decree
from engine.commands.core.context import Call, Command
from engine.league.model.page_links import TOKEN_BYTES, page_link
from engine.text.messages import Line, Message, line, message
from engine.text.refusals import Illegal

_CHOICES = ("on", "off", "new")
_NO_ADDRESS = "This referee has no public address to show pages at. Whoever runs it must set DUELBOT_PUBLIC_URL."
_WHO_SEES = line(
    "Anyone who has the link can read names, duels, role-play and standings, and nothing secret. "
    "`mod pages new` replaces the link, and `mod pages off` closes it."
)


def pages(call: Call) -> Message | None:
    choice = call.said.take(_CHOICES)
    call.finish(*_CHOICES)
    if choice == "off":
        _close(call)
        return None
    if not call.scene.transaction.world.public_url:
        raise Illegal(_NO_ADDRESS)
    if choice is None or (choice == "on" and call.scene.league.pages_token):
        return _show(call)
    _open(call, is_replacing=choice == "new")
    return None


def _show(call: Call) -> Message:
    if call.scene.league.pages_token:
        return message(line("The spectator pages are on."), *_link(call))
    off = line("The spectator pages are off. `mod pages on` shows standings and duels on the web, behind a link.")
    return message(off, buttons=[call.button("Turn them on", "mod pages on")])


def _open(call: Call, *, is_replacing: bool) -> None:
    league = call.scene.league
    if is_replacing and not league.pages_token:
        raise Illegal("The spectator pages are off, so there is no link to replace. `mod pages on` makes a new one.")
    league.pages_token = call.scene.token(TOKEN_BYTES)
    replaced = "replaced the link to the spectator pages. Every earlier link has stopped working."
    decree(call, line(replaced if is_replacing else "turned the spectator pages on."), (), *_link(call))


def _close(call: Call) -> None:
    if not call.scene.league.pages_token:
        raise Illegal("The spectator pages are off already, so nothing has changed.")
    call.scene.league.pages_token = ""
    decree(call, line("turned the spectator pages off. Their links will never work again."))


def _link(call: Call) -> list[Line]:
    return [*page_link(call.scene, "The league's pages"), _WHO_SEES]


COMMANDS = {"pages": Command(pages, "[on|off|new]", "Show the league on the web, or replace the link")}
