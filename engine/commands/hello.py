"""What the bot says on joining a community."""

from typing import ClassVar

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Community, community_key, league_of
from engine.ports.chat import Joined
from engine.storage.records import Record
from engine.storage.transaction import Transaction
from engine.text.messages import line, message
from engine.text.people import Place

MIGRATION_TAKES = 5
"""Seconds."""

_HELLO = message(
    line("Hello! I referee duels here. Start one with `challenge @player`, practise with `solo`, or ask for `help`."),
    line("If you run this community, you are one of my mods. Your first three commands:"),
    line("`mod set` shows the league's settings, and how to change them."),
    line("`mod game` says how to add a game of your own."),
    line("`mod appoint @player mod` makes someone else a mod."),
)


class Greeting(Record):
    """A hello that waits, in case its community turns out to be an old one under a new id."""

    stored_as: ClassVar = "greeting"
    address: ClassVar = ("greeting#{community}", "greeting")

    community: str
    place: Place
    at: int

    def due(self) -> int:
        return self.at


def greet(transaction: Transaction, news: Joined) -> None:
    """Greeting a community founds its league, and one that has a league is not greeted."""
    records, place = transaction.records, news.place
    community = f"{place.platform}:{place.community}"
    if not transaction.world.serves(community) or records.get(Community, community_key(community)):
        return
    if news.may_be_migration:
        records.get_or_add(Greeting(community=community, place=place, at=transaction.now + MIGRATION_TAKES))
    else:
        LeagueContext(transaction, league_of(transaction, community)).send(place, _HELLO)


def wake_greeting(transaction: Transaction, greeting: Greeting) -> None:
    transaction.records.remove(greeting.key)
    greet(transaction, Joined(greeting.place))
