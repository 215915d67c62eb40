"""What the bot says on joining a community."""

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Community, community_key, league_of
from engine.storage.transaction import Transaction
from engine.text.messages import line, message
from engine.text.people import Place

_HELLO = message(
    line("Hello! I referee duels here. Start one with `challenge @player`, or practise with `solo`."),
    line("Mods, your first three commands:"),
    line("`mod set` shows and changes how this league is set up."),
    line("`mod game add` brings in your own game, or one of mine."),
    line("`mod appoint @player mod` makes another mod."),
)


def greet(transaction: Transaction, place: Place) -> None:
    """Greeting a community founds its league, and one that has a league is not greeted."""
    community, served = f"{place.platform}:{place.community}", transaction.world.communities
    if (not served or community in served) and not transaction.records.get(Community, community_key(community)):
        LeagueContext(transaction, league_of(transaction, community)).send(place, _HELLO)
