"""The fixtures that any test can ask for."""

import pytest

from tests.support.club import Club
from tests.support.operator_cli import OperatorCli


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli = OperatorCli()
    monkeypatch.setattr("handlers.wiring.now", lambda: cli.now)
    return cli
