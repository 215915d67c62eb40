"""The names that people give to things, such as teams and weapons: where they are kept, and what replaces one."""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import Any, ClassVar

from engine.ports.store import Key
from engine.storage.records import Record, short_hash
from engine.storage.unit_of_work import UnitOfWork
from engine.text.refusals import Illegal
from engine.text.spelling import identity, letters_of

_STAND_IN = re.compile("redacted([a-z2-7]{12})")


class Named(Record):
    """A record that holds typed names. Outside a player's partition, a redaction finds it through `register_names`."""

    name_fields: ClassVar[tuple[str, ...]] = ("name",)
    """Each holds a name, or a list of names."""


class NamedPartition(Record):
    stored_as: ClassVar = "named-partition"
    address: ClassVar = ("league#{league}", "names#{partition}")

    league: str
    partition: str


def register_names(records: UnitOfWork, record: Record) -> None:
    """Have redactions look through this record, and all that share its partition."""
    records.get_or_add(NamedPartition(league=record.league_id, partition=record.key.partition))


def names_prefix(league: str) -> Key:
    return NamedPartition.key_of(league=league, partition="")


def key_spelling(name: str) -> str:
    """Stored keys are made from this, so it cannot follow changes in how names are compared."""
    return letters_of(unicodedata.normalize("NFKC", name).casefold())


def name_id(name: str) -> str:
    """A name and its `keyed_stand_in` share it, so a record that is keyed by it is still found after a redaction."""
    return _digest(key_spelling(name))


def stand_in(name: str) -> str:
    """Names that differed still differ, and those that were one still are. A stand-in stands in for itself."""
    return f"Redacted {_digest(identity(name)).upper()}"


def keyed_stand_in(name: str) -> str:
    return f"Redacted {name_id(name).upper()}"


def _digest(spelling: str) -> str:
    standing_in = _STAND_IN.fullmatch(spelling)
    return standing_in[1] if standing_in else short_hash(spelling, length=12)


def check_stay_distinct(names: Collection[str]) -> None:
    """Refuse a name beside its own stand-in, since redacting it again would leave two of one name."""
    if len(set(map(stand_in, names))) < len(names):
        raise Illegal("One of those names was redacted before, and another is what replaced it. Change one of them.")


def renamed(tree: dict[str, Any], keys: Collection[str], rename: Callable[[str], str]) -> dict[str, Any]:
    """A copy, in which each name under one of the keys, at any depth, has been through `rename`."""

    def visit(branch: object, holds_names: bool) -> object:
        if isinstance(branch, dict):
            return renamed(branch, keys, rename)
        if isinstance(branch, list | tuple):
            return [visit(twig, holds_names) for twig in branch]
        return rename(branch) if holds_names and isinstance(branch, str) else branch

    return {key: visit(branch, key in keys) for key, branch in tree.items()}
