"""The file that `setup` writes for a homeserver holds both tokens."""

import pytest

from adapters.chat.matrix.installer import REGISTRATION
from tests.support.matrix import HS_TOKEN, MatrixStandIn
from tests.support.operator import Shell


@pytest.mark.parametrize("exists", [False, True])
def test_only_its_owner_can_read_it(tmp_path, monkeypatch, exists):
    monkeypatch.chdir(tmp_path)
    if exists:
        REGISTRATION.touch()
        REGISTRATION.chmod(0o644)
    with MatrixStandIn() as server:
        shell = Shell(server.environment()).export(MATRIX_TOKEN="not-yet-known", PUBLIC_URL="https://duels.example.org")
        assert shell.run("setup matrix").exit_code == 0
    assert (HS_TOKEN in REGISTRATION.read_text(), REGISTRATION.stat().st_mode & 0o777) == (True, 0o600)
