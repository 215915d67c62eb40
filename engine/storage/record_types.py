"""Every kind of record, by the name under which it is stored. A new one needs no entry: it is found."""

import pkgutil
from functools import cache
from importlib import import_module

import engine
from engine.storage.records import Record


def record_type(stored_as: str) -> type[Record]:
    """It imports the rest of the engine only if the kind has not been met yet."""
    kind = _defined().get(stored_as) or record_types().get(stored_as)
    if kind is None:
        raise LookupError(f"no record is stored as {stored_as}")
    return kind


@cache
def record_types() -> dict[str, type[Record]]:
    for module in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}."):
        import_module(module.name)
    return {name: kind for name, kind in _defined().items() if kind.__module__.startswith(f"{engine.__name__}.")}


def _defined() -> dict[str, type[Record]]:
    kinds = [Record]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.stored_as: kind for kind in kinds if "stored_as" in vars(kind)}
