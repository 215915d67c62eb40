import pytest

from tests.moving.office import Office


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    office = Office()
    monkeypatch.setattr("handlers.wiring.now", lambda: office.now)
    return office
