"""The fixtures that any test can ask for."""

import pytest

from tests.support.club import Club
from tests.support.operator_cli import Office


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    office = Office()
    monkeypatch.setattr("handlers.wiring.now", lambda: office.now)
    return office
