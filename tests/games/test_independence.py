import re
from pathlib import Path

import pytest

from engine.games import GAMES

ROOT = Path(__file__).parents[2]
REGISTRY = ROOT / "engine/games/__init__.py"
DEFAULT_SETTING = re.compile(r"^DEFAULT_GAME = .*", re.MULTILINE)
SOURCES = [
    path
    for package in ("engine", "adapters", "handlers")
    for path in (ROOT / package).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]


@pytest.mark.parametrize("game", GAMES)
def test_only_its_own_folder_and_the_registry_name_a_game(game):
    naming = [
        path
        for path in [*SOURCES, ROOT / "template.yaml"]
        if REGISTRY.parent / game not in path.parents
        and game in DEFAULT_SETTING.sub("", path.read_text(encoding="utf-8", errors="replace")).lower()
    ]
    assert naming == [REGISTRY]
