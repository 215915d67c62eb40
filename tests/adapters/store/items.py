"""Short ways to make items and writes."""

from secrets import token_hex

from engine.ports.store import MOST_WRITES, Delete, Item, Key, Put


def key(name, partition="duel"):
    return Key(partition, name)


def item(name, partition="duel", **fields):
    return Item(
        key=key(name, partition), **{"kind": "test", "format": 1, "version": token_hex(8), "body": "{}", **fields}
    )


def add(store, *items):
    store.commit([Put(each, None) for each in items])
    return items[0]


def empty(store):
    deletes = [Delete(each.key, each.version) for each in store.scan()]
    for start in range(0, len(deletes), MOST_WRITES):
        store.commit(deletes[start : start + MOST_WRITES])


def stored(store, name):
    return store.get([key(name)]).get(key(name))
