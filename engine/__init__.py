"""The referee itself: games, leagues and commands. It does no I/O, and is handed its clock and randomness."""

import sys
from importlib import import_module
from typing import Any


class _ReleasedModules:
    """Python asks it last, so `aliases` is loaded only for a module of the engine that does not exist."""

    def find_spec(self, name: str, *_: object) -> Any:
        return import_module("engine.aliases").find_spec(name) if name.startswith("engine.") else None


sys.meta_path.append(_ReleasedModules())
