"""The files of a league's own games. Each version is kept for good, since old duels pin it."""

from collections.abc import Iterable
from typing import ClassVar

from engine.rules.game import AnyGame
from engine.storage.records import Record
from engine.storage.unit_of_work import UnitOfWork

MOST_REMEMBERED = 64

_texts: dict[str, str] = {}
"""By digest. A digest never means another text, so a warm process need not read one twice."""


class GameFile(Record):
    stored_as: ClassVar = "game-file"
    address: ClassVar = ("game-file#{league}", "{digest}")

    league: str
    digest: str
    text: str


def load_files(records: UnitOfWork, league: str, digests: Iterable[str]) -> None:
    """In one round trip, for a command that is about to need several."""
    records.load(GameFile.key_of(league=league, digest=digest) for digest in digests if digest and digest not in _texts)


def file_text(records: UnitOfWork, league: str, digest: str) -> str:
    if (text := _texts.get(digest)) is None:
        stored = records.peek(GameFile, GameFile.key_of(league=league, digest=digest))
        if stored is None:
            raise LookupError("a game file is missing from the store")
        if len(_texts) >= MOST_REMEMBERED:
            _texts.clear()
        text = _texts[digest] = stored.text
    return text


def file_game(records: UnitOfWork, league: str, name: str, digest: str) -> type[AnyGame]:
    from engine.game_files import game_from  # a built-in game's duel never pays for the interpreter

    return game_from(name, file_text(records, league, digest))
