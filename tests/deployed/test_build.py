"""The rule that `sam build` runs, on a small project with no dependencies, so that it needs no network."""

import shutil
import subprocess
import sys
from importlib.util import cache_from_source

import pytest

from tests.deployed.template import ROOT, Stack

STRAYS = [
    ".env.local",
    "duelbot.db",
    "docs/playing.md",
    "events/slack.json",
    "tests/test_rules.py",
    "handlers/.env",
    "handlers/.backup/webhook.py",
    "engine/games/rules.py.orig",
    "engine/__pycache__/deleted.cpython-311.pyc",
    "adapters/store/duelbot.db",
]
UNCHECKED_HASH = 1


def make(project, *settings):
    command = ["make", "build-WebhookFunction", f"LAMBDA_PYTHON={sys.executable}", *settings]
    return subprocess.run(command, cwd=project, capture_output=True, text=True)


@pytest.fixture(scope="module")
def sources():
    """A few names, and all that git tracks in the packages, so that a new kind of file cannot be left behind."""
    tracked = subprocess.run(["git", "ls-files", "handlers", "engine", "adapters"], cwd=ROOT, capture_output=True)
    return {
        "handlers/webhook.py",
        "engine/games/numbers.toml",
        "adapters/store/sqlite.py",
        *tracked.stdout.decode().splitlines(),
    }


@pytest.fixture(scope="module")
def artifact(sources, tmp_path_factory):
    project, artifact = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("an artifact")
    shutil.copy(ROOT / "Makefile", project)
    (project / "requirements-lambda.txt").write_text("--no-index\n")
    for name in [*sources, *STRAYS]:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("answer = 42\n")
    built = make(project, f"ARTIFACTS_DIR={artifact}")
    assert built.returncode == 0, built.stderr
    return artifact


def test_the_artifact_holds_the_packages_and_their_bytecode_and_nothing_else(sources, artifact):
    shipped = {str(file.relative_to(artifact)) for file in artifact.rglob("*") if file.is_file()}
    assert shipped == sources | {cache_from_source(name) for name in sources if name.endswith(".py")}


def test_bytecode_does_not_depend_on_the_timestamps_that_zipping_changes(artifact):
    assert {file.read_bytes()[4] for file in artifact.rglob("*.pyc")} == {UNCHECKED_HASH}


def test_the_rule_refuses_to_run_with_nowhere_to_build(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    assert "sam build" in make(tmp_path, "--dry-run", "ARTIFACTS_DIR=").stderr


def test_every_function_is_built_by_the_rule_for_the_python_that_runs_it():
    stack = Stack()
    methods = {stack.resources[name]["Metadata"]["BuildMethod"] for name in stack.of_type("AWS::Serverless::Function")}
    assert methods == {"makefile"}
    assert f"LAMBDA_PYTHON ?= {stack.function('webhook')['Runtime']}\n" in (ROOT / "Makefile").read_text()
