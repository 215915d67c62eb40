"""One league during one transaction: what every rule outside the duel itself works with."""

from collections.abc import Iterable
from copy import deepcopy

from msgspec.structs import replace

from engine.league.model.duels import Duel, duel_key
from engine.league.model.game_files import file_game
from engine.league.model.leagues import League
from engine.league.model.live_duels import LiveDuel, pairing_of
from engine.league.model.message_copies import copies
from engine.league.model.players import Fighter, Player, player_key
from engine.ports.world import World
from engine.rules.game import AnyGame
from engine.rules.house_rules import rules_under
from engine.rules.parts import Rules
from engine.rules.registry import game_named
from engine.storage.outbox_items import Send, queue_name
from engine.storage.transaction import Transaction
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Block, Line, Message, UserText
from engine.text.people import Destination, Place


class LeagueContext:
    def __init__(self, transaction: Transaction, settings: League) -> None:
        self.transaction = transaction
        self.records: UnitOfWork = transaction.records
        self.now = transaction.now
        self.settings = settings
        self.id = settings.league
        self.last_post: Message | None = None
        self.last_played: Duel | None = None
        """The duel whose game was last set up, which is the one that a `GameFault` comes from."""
        self._seen_in: dict[Block, Place] = {}

    @classmethod
    def uncommitted(cls, world: World, settings: League) -> "LeagueContext":
        """For looking, or for trying a change out: its transaction is never committed."""
        return cls(Transaction(world), deepcopy(settings))

    def player(self, player: str) -> Player:
        return self.records.need(Player, player_key(self.id, player))

    def players(self, ids: Iterable[str]) -> list[Player]:
        """A peek at those that exist."""
        return self.records.peek_all(Player, (player_key(self.id, player) for player in ids))

    def fighter(self, owner: str, fighter: str) -> Fighter:
        return self.records.need(Fighter, Fighter.key_of(league=self.id, owner=owner, id=fighter))

    def fighter_in(self, duel: Duel, seat: int) -> Fighter:
        return self.fighter(duel.seats[seat].player, duel.seats[seat].fighter)

    def fighters_of(self, player: Player, game: str | None = None) -> list[Fighter]:
        """A peek at those that are neither retired nor dead."""
        keys = (Fighter.key_of(league=self.id, owner=player.id, id=fighter) for fighter in player.fighters)
        return [fighter for fighter in self.records.peek_all(Fighter, keys) if game in (None, fighter.game)]

    def duel(self, duel: str) -> Duel:
        return self.records.need(Duel, duel_key(self.id, duel))

    def duels(self, ids: Iterable[str]) -> list[Duel]:
        """A peek at those that exist."""
        return self.records.peek_all(Duel, (duel_key(self.id, duel) for duel in ids))

    def game(self, name: str) -> type[AnyGame]:
        """As it is today."""
        digest = self.settings.file_of(name)
        return file_game(self.records, self.id, name, digest) if digest else game_named(name)

    def game_of(self, duel: Duel) -> type[AnyGame]:
        """As the duel has pinned it."""
        return file_game(self.records, self.id, duel.game, duel.game_file) if duel.game_file else self.game(duel.game)

    def title(self, game: str) -> str | UserText:
        """It reads no file."""
        own = self.settings.own_games.get(game)
        return UserText(own.title) if own else game_named(game).title

    def rules(self, game: str) -> Rules:
        """The league's numbers today."""
        return rules_under(self.game(game).rules_type, self.settings.house_rules.get(game, {}))

    def rules_of(self, duel: Duel) -> Rules:
        """The numbers that a duel started with."""
        return rules_under(self.game_of(duel).rules_type, duel.house_rules)

    def pairing(self, duel: Duel) -> AnyGame:
        """The game as a duel's fighters play it."""
        self.last_played = duel
        return pairing_of(self.game_of(duel), duel)

    def live(self, duel: Duel) -> LiveDuel:
        self.last_played = duel
        return LiveDuel.of(self.game_of(duel), duel)

    def token(self, size: int) -> str:
        return self.transaction.world.entropy(size)

    def unless_seen(self, lines: list[Line], place: Place | None) -> list[Line]:
        """The lines, which a duel's posts will leave out in the community of `place`, where they stand already."""
        self._seen_in |= dict.fromkeys(lines, place) if place else {}
        return lines

    def post(self, duel: Duel, message: Message, *, is_notice: bool = False) -> None:
        """Continue a duel's series in each place where it is played."""
        duel.posts += 1
        if is_notice:
            duel.notice = duel.posts
        if duel.in_private and (direct := duel.challenger.direct):
            alone = Send(direct, message, duel.id, is_notice)
            self.transaction.enqueue(self.id, queue_name(direct, duel.id), alone, duel.posts)
            return
        sitters = [(seat.people, seat.place) for seat in duel.seats]
        for place, copy in copies(message, (seat.place for seat in duel.seats), sitters).items():
            directs = dict.fromkeys(seat.direct for seat in duel.seats if seat.place == place)
            seen = [block for block, where in self._seen_in.items() if where.shares_community(place)]
            if blocks := tuple(block for block in copy.blocks if block not in seen):
                send = Send(place, replace(copy, blocks=blocks), duel.id, is_notice, tuple(filter(None, directs)))
                self.transaction.enqueue(self.id, queue_name(place, duel.id), send, duel.posts)
        self.last_post = message

    def announce(self, message: Message, place: Place | None = None) -> None:
        """Public news that belongs to no duel, for each community: in the given place, or else in its home."""
        players = (record for record in self.records.held().values() if isinstance(record, Player))
        sitters = [(player.people, player.home) for player in players if player.home]
        for where, copy in copies(message, self.settings.places_for_news(place), sitters).items():
            self.send(where, copy)
        self.last_post = message

    def send(self, to: Destination | None, message: Message) -> None:
        if to:
            self.transaction.enqueue(self.id, queue_name(to), Send(to, message))
