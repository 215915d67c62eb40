from msgspec.structs import replace

from engine.ports.store import Put


def spoil(store, item, **damage):
    """Store the item with these fields changed, under its old version. With none, it is put back as it was."""
    store.commit([Put(replace(item, **damage), item.version)])
