"""One league, as a request for one of its pages sees it."""

from collections.abc import Iterable
from typing import Self
from urllib.parse import urlencode, urlsplit

import flask
from msgspec import Struct

from engine.league.members.namesakes import unnumbered
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, league_key
from engine.league.model.page_links import opens, page_path
from engine.league.model.players import Player, alias, player_key, players_list
from engine.league.results.hooks import PageHooks
from engine.ports.world import World
from engine.storage.records import short_hash
from engine.storage.transaction import Transaction
from engine.text.plain import plain_span

MOST_NAMESAKES = 50


class Named(Struct, frozen=True):
    """All that a template gets of a player. One who has left has no `href`."""

    name: str
    href: str = ""

    def in_season(self, season: int | None) -> "Named":
        return Named(self.name, f"{self.href}&season={season}") if self.href and season else self


class Site:
    def __init__(self, league: LeagueContext) -> None:
        self.league = league
        self.records = league.records
        self._prefix = urlsplit(league.transaction.world.public_url).path

    @classmethod
    def opened_by(cls, world: World, league_id: str, token: str) -> Self:
        """Its transaction is never committed. A wrong token cannot be told from a league that does not exist."""
        transaction = Transaction(world)
        league = transaction.records.peek(League, league_key(league_id))
        if league is None or not opens(league, token):
            flask.abort(404)
        return cls(LeagueContext(transaction, league))

    def href(self, *page: str, **query: object) -> str:
        given = urlencode({key: value for key, value in query.items() if value is not None})
        return self._prefix + page_path(self.league.settings, *page) + (f"?{given}" if given else "")

    def render(self, template: str, **values: object) -> str:
        return flask.render_template(template, site=self, **values)

    def title_of(self, game: str) -> str:
        return plain_span(self.league.title(game), "")

    def showcases(self) -> dict[str, str]:
        """The title of each game's own page, if it has one."""
        titles = {game: PageHooks.of(self.league, game).showcase_title for game in self.league.settings.games}
        return {game: title for game, title in titles.items() if title}

    def load_players(self, ids: Iterable[str]) -> None:
        self.records.load(player_key(self.league.id, player) for player in ids if player)

    def named(self, player_id: str, otherwise: str = "") -> Named:
        player = self.records.peek(Player, player_key(self.league.id, player_id)) if player_id else None
        if player is None:
            return Named(otherwise or alias("Player", player_id))
        if any(one.id == unnumbered(player.name) and not (one.name or one.handle) for one in player.people):
            return Named(alias("Player", player.id))  # until they speak, their account's id stands in for a name
        href = self.href("player", name=player.name, tag=self._tag(player)) if player.listing() else ""
        return Named(player.name, href)

    def player_called(self, name: str, tag: str) -> Player | None:
        """A player's id follows from their account, which could be worked out from it. So links go by name."""
        near = self.players_starting(f"{name}#", MOST_NAMESAKES)
        return next((player for player in near if tag in ("", self._tag(player))), None)

    def players_starting(self, letters: str, limit: int) -> list[Player]:
        start = letters.casefold()
        listed = self.records.listed(players_list(self.league.id), after=start[:200], limit=limit)
        return self.records.peek_all(Player, (key for order, key in listed if order.startswith(start)))

    def _tag(self, player: Player) -> str:
        return short_hash(self.league.settings.pages_token, player.id, length=3)


def asked_number(name: str, default: int, lowest: int, highest: int) -> int:
    """A number from the query string, brought within its bounds."""
    return min(max(flask.request.args.get(name, default, int), lowest), highest)
