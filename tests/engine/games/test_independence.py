import re

import pytest

from engine.rules.registry import GAMES
from tests.support.paths import ROOT

REGISTRY = ROOT / "engine/rules/registry.py"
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
        if ROOT / "engine/games" / game not in path.parents
        and game in DEFAULT_SETTING.sub("", path.read_text(encoding="utf-8", errors="replace")).lower()
    ]
    assert naming == [REGISTRY]
