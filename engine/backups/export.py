"""Choosing what an export holds, and reading it whole from a store that may be in use."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import IO

import msgspec
from msgspec import Struct

from engine.backups.export_file import Kinds, record_in
from engine.league.model.leagues import Community, League, league_key
from engine.ports.store import Item, Key
from engine.storage.outbox_items import BackOff, OutboxItem, OutboxQueue, SetAside
from engine.text.messages import Line, UserText, line
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Unreadable

MOST_SCANS = 6

_MAIL = (OutboxItem.stored_as, OutboxQueue.stored_as, BackOff.stored_as, SetAside.stored_as)
_LINKS = "#links"
"""Stands for which community is in which league, the one thing that leagues have in common."""


class _Owned(Struct):
    league: str = ""


def league_of(item: Item) -> str:
    """Empty for the service's own items, such as receipts."""
    try:
        return msgspec.json.decode(item.body, type=_Owned).league
    except (msgspec.DecodeError, RecursionError):
        return _league_in(item.key)


def _league_in(key: Key) -> str:
    """A community's key does not say, so a damaged one goes with any league."""
    family, _, rest = key.partition.partition("#")
    return {"account": key.name, "community": ""}.get(family, rest.partition("#")[0])


def with_forerunners(league: League, leagues: Collection[League]) -> set[str]:
    """A league, and the closed leagues that its communities came from and can still ask about."""
    if league.joined:
        template = "League {old} has joined league {new}. Export that one, which brings this one with it."
        raise Illegal(template, old=league.league, new=league.joined)
    family = {league.league}
    while more := {other.league for other in leagues if other.joined in family} - family:
        family |= more
    return family


def chosen(items: Iterable[Item], leagues: Collection[str] | None, now: int) -> Iterator[Item]:
    """Receipts name no league, so they all go with any league: a redelivery must be known at its new home."""
    for item in items:
        if item.expires is None or item.expires > now:
            league = league_of(item)
            if leagues is None or league in leagues or not (league or item.kind in _MAIL):
                yield item


def checked(items: Iterable[Item], kinds: Kinds, leave_out: Callable[[str], None] | None) -> Iterator[Item]:
    """Only what an import will take, so that a bad backup is known on the day when it is made."""
    for item in items:
        try:
            record = record_in(item, kinds)
        except Unreadable as refusal:
            told = unreadable_item(item, refusal)
            if item.key == league_key(_league_in(item.key)):
                template = "{told} No import takes a league without this. --league exports any other."
                raise Unreadable(template, told=told) from None
            if leave_out is None:
                raise Unreadable("{told} --skip-unreadable exports the rest.", told=told) from None
            leave_out(f"{plain_text([told])} It was left out.")
            continue
        if isinstance(record, League) and record.is_being_imported:
            raise Illegal("League {id} is only half imported. Run its import again first.", id=record.league)
        yield item


def unreadable_item(item: Item, refusal: Unreadable) -> Line:
    return line("Item {key}: {why}", key=UserText("/".join(item.key)), why=refusal.line)


def steady(scan: Callable[[], Iterable[Item]], spool: IO[bytes]) -> Iterator[Item]:
    """Each league as it was at one moment, from scans that are no snapshots.

    A scan can meet a duel before a move and its log after. But every write changes a version, so a league that
    two scans in a row find the same did not change between them. The service's own items come from the last
    scan, which therefore holds the receipt of every command that is in the export.
    """
    taken: dict[str, int] = {}
    earlier = _spooled(scan(), 0, spool)
    for number in range(1, MOST_SCANS):
        later = _spooled(scan(), number, spool)
        if later[_LINKS] != earlier[_LINKS]:
            taken.clear()
        else:
            taken |= {league: number for league in later if later[league] == earlier[league]}
        changing = sorted(later.keys() - taken.keys() - {"", _LINKS})
        if not changing:
            taken[""] = number
            break
        earlier = later
    else:
        raise Illegal(
            "League {ids} changed during each of {scans} scans, so its export could be torn. "
            "Try at a quieter time, or stop the service first.",
            ids=", ".join(changing[:10]),
            scans=MOST_SCANS,
        )
    spool.seek(0)
    decoder = msgspec.json.Decoder(tuple[int, str, Item])
    yield from (item for number, league, item in map(decoder.decode, spool) if taken.get(league) == number)


def _spooled(items: Iterable[Item], number: int, spool: IO[bytes]) -> Counter[str]:
    """Puts one scan aside, and returns a fingerprint of each league that does not depend on the order."""
    prints: Counter[str] = Counter()
    for item in items:
        league = league_of(item)
        spool.write(msgspec.json.encode((number, league, item)) + b"\n")
        stamp = int.from_bytes(hashlib.sha256(msgspec.json.encode((item.key, item.version))).digest())
        prints[league] += stamp
        prints[_LINKS] += stamp * (item.kind == Community.stored_as)
    return prints
