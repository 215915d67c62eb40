"""Users as the bridge names them. Two forums can each have a user 42, so a person's id includes their community."""

from typing import Annotated

from msgspec import Meta, Struct

from adapters.chat.bridge.settings import NAME
from engine.text.people import Person
from engine.text.words import tidy

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9._-]{1,64}\Z")]
_Name = Annotated[str, Meta(max_length=255)]


class User(Struct):
    id: Id
    name: _Name = ""
    handle: _Name = ""
    is_bot: bool = False

    def person(self, community: str) -> Person:
        return Person(NAME, f"{community}/{self.id}", self.name or self.handle or self.id, self.handle, self.is_bot)


def community_of(person: Person) -> str | None:
    return person.id.partition("/")[0] if person.platform == NAME else None


def user_json(person: Person) -> dict[str, str]:
    return {"id": person.id.partition("/")[2], "name": tidy(person.name), "handle": tidy(person.handle)}
