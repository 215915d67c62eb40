"""Asking about the league that a community has left, which is kept read-only."""

from copy import deepcopy

from msgspec.structs import replace

from engine.commands.core.grammar import Said
from engine.league.model.context import Scene
from engine.league.model.leagues import League
from engine.rules.registry import GAMES
from engine.storage.transaction import Transaction
from engine.storage.unit_of_work import Books
from engine.text.messages import Line, Message, line
from engine.text.refusals import Illegal
from engine.text.words import squash, take

_QUESTIONS = (
    *("standings", "stats", "sheet", "fighters", "players", "log", "status", "duels", "rules", "help"),
    *("mod log", "mod standings", "tournament show", "tournament list"),
)
_REMOVALS = ("mod erase", "mod redact")
"""Personal data can always be removed."""


def former_scene(transaction: Transaction, league: League, said: Said) -> Scene:
    """A question gets books that are never committed, so that not even its side effects change the league."""
    words = [word for word in said.words if squash(word) not in (*GAMES, said.duel_id())]
    if take(words, _REMOVALS)[0]:
        return Scene(transaction, league)
    is_question = take(words, _QUESTIONS)[0] if words else not said.people
    if not is_question:
        raise Illegal(
            "That belongs to this community's old league, which is read-only. {advice}",
            advice=how_to_ask(league.league),
        )
    scene = Scene(transaction, deepcopy(league))
    scene.books = Books(transaction.world.store)
    return scene


def how_to_ask(league: str) -> Line:
    return line("To look back, send `standings league={id}`, `sheet league={id}` or `log <id> league={id}`.", id=league)


def labelled(scene: Scene, answer: Message | None) -> Message | None:
    """An answer from a former league says so, since the commands that it suggests would go to the new one."""
    if answer is None or scene.books is scene.transaction.books:
        return answer
    label = line("This is from the old league, which is read-only. Add league={id} to ask it more.", id=scene.id)
    return replace(answer, blocks=(*answer.blocks, label))
