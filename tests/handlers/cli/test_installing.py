"""`pip install` gives a `duelbot` that works outside the checkout."""

import json
import os
import subprocess
import sys
import venv

import pytest

from tests.support.paths import ROOT

pytestmark = pytest.mark.slow


def run(*command, **options):
    finished = subprocess.run(command, capture_output=True, text=True, **options)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("duelbot-*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git URL"])
def test_an_installed_duelbot_plays_and_has_all_its_files(source, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    tools = tmp_path / "env/bin"
    run(tools / "pip", "install", "-q", "--no-compile", source(tmp_path))
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": ""}}

    for game in ("wolves", "rolloff"):  # one that is built in, and a bundled file
        script = f"alice: /duel challenge @bob {game}\nbob: /duel accept\nalice: /duel auto\nbob: /duel auto\n"
        said = run(tools / "duelbot", "chat", "--json", "--game", "rolloff", input=script, **elsewhere)
        assert "is over" in json.loads(said.splitlines()[-1])["text"]
    assert "verify" in run(tools / "duelbot", "--help", **elsewhere)
    (installed,) = (tmp_path / "env/lib").glob("python*/site-packages")
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", "handlers", "engine", "adapters", cwd=ROOT).split()
    assert [name for name in tracked if (ROOT / name).exists() and not (installed / name).exists()] == []
