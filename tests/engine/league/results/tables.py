"""Reading tables, filling large ones, and a store whose index and commits a test can meddle with."""

from adapters.store.sqlite import SqliteStore
from engine.league.model.players import Player, likely_player
from engine.league.results.standings import Standing
from engine.ports.store import Put, Unavailable


class Meddled(SqliteStore):
    def __init__(self):
        super().__init__(":memory:")
        self.items_read = 0
        self._stale_index = None
        self._rivals = {}

    def freeze_index(self):
        self._stale_index = SqliteStore(":memory:")
        put_all(self._stale_index, self.scan())

    def before_writing(self, kind, rival):
        """Run `rival` once, between the load and the commit of the next transaction that writes such a record."""
        self._rivals[kind] = rival

    def fail_writing(self, kind):
        def fail():
            raise Unavailable("down")

        self.before_writing(kind, fail)

    def commit(self, writes):
        for kind in {write.item.kind for write in writes if isinstance(write, Put)} & self._rivals.keys():
            self._rivals.pop(kind)()
        super().commit(writes)

    def get(self, keys):
        self.items_read += len(keys)
        return super().get(keys)

    def query(self, *where, **how):
        return self._counted(super().query(*where, **how))

    def listed(self, name, **how):
        return self._counted((self._stale_index or super()).listed(name, **how))

    def _counted(self, found):
        self.items_read += len(found)
        return found


def put_all(store, items):
    writes = [Put(item, None) for item in items]
    for start in range(0, len(writes), 100):
        store.commit(writes[start : start + 100])


def crowd(club, ratings, name="p"):
    """A Dragons table with players p0000, p0001 and so on, who have these ratings."""
    records = []
    for number, rating in enumerate(ratings):
        player = Player(league=club.league, id=f"{name}{number:04d}", name=f"{name}{number:04d}", people=[])
        known = {"rating": float(rating), "deviation": 60.0, "rated_at": club.now, "last_played_at": club.now}
        records += [player, Standing(league=club.league, player=player.id, game="dragons", season=1, wins=9, **known)]
    put_all(club.store, (record.to_item("crowd") for record in records))


def player_id(club, name):
    return likely_player(club.league, f"room:{name}")


def rows(heard):
    """The cells of each row of the table."""
    cells = (row.split() for row in heard.text.splitlines())
    return [row for row in cells if row[0].rstrip("+").isdecimal() or row[0] == "idle"]


def table(club, asker="maude", command="standings"):
    return rows(club.say(asker, command))


def beat(club, winner, loser, challenge=""):
    """A duel that the loser yields. Returns what that brought."""
    return club.say(loser, f"yield {club.start(winner, loser, challenge)}")


def draw(club, first, second):
    return club.say("maude", f"mod end {club.start(first, second)} draw")


def close_season(club):
    preview = club.say("maude", "mod season close")
    (confirm,) = preview.buttons.values()
    return club.say("maude", confirm, pressed=True)
