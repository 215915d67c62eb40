"""The release's commands, flags, settings, routes and stack parameters. More may be added, and none taken away."""

import re

import pytest

from handlers.settings import read_settings
from tests.deployed.template import Stack, _template
from tests.release.interfaces import commands
from tests.release.reopening import LEAGUE_LEFT_AT, OnItsFile, restored, saved

PINNED = saved("interfaces.json")
STORE = {"DUELBOT_STORE": "duelbot.db"}


@pytest.mark.parametrize("command", PINNED["commands"])
def test_a_command_takes_the_same_flags_and_arguments(command):
    today, released = commands()[command], PINNED["commands"][command]
    for name, meaning in released.items():
        assert set(today[name].get("choices", ())) >= set(meaning.get("choices", ())), name
        assert today[name] | {"choices": None} == meaning | {"choices": None}, name
    assert [name for name in today if name not in released and today[name].get("required")] == []


@pytest.mark.parametrize("platform", PINNED["platform settings"])
def test_a_platforms_settings_have_the_same_names_and_defaults(platform):
    released = PINNED["platform settings"][platform]
    examples = {name: setting["example"] for name, setting in released.items()}
    required = {name: value for name, value in examples.items() if "default" not in released[name]}
    defaults = {name: setting["default"] for name, setting in released.items() if "default" in setting}

    def read(given):
        own = read_settings(STORE | given).platforms[platform]
        return {name: getattr(own, name.lower().removeprefix(f"duelbot_{platform}_")) for name in released}

    assert read(examples) == examples
    assert read(required) == required | defaults


def test_the_general_settings_mean_the_same():
    given = {
        "DUELBOT_ADMINS": "slack:U1,telegram:42",
        "DUELBOT_COMMUNITIES": "slack:T1 Discord:7",
        "DUELBOT_PUBLIC_URL": "https://duels.example/",
    }
    settings = read_settings(STORE | given)
    assert (settings.store, settings.public_url) == ("duelbot.db", "https://duels.example")
    assert (settings.admins, settings.communities) == ({"slack:U1", "telegram:42"}, {"slack:T1", "discord:7"})


def test_the_links_that_the_release_gave_out_still_open(tmp_path):
    with OnItsFile(file=restored("league.sql", tmp_path), PUBLIC_URL="https://duels.example") as deployed:
        deployed.now = LEAGUE_LEFT_AT
        answers = {path: deployed.app.test_client().get(path) for path in PINNED["pages"]}
    assert {path: answer.mimetype for path, answer in answers.items() if answer.status_code == 200} == PINNED["pages"]


def test_the_stack_keeps_its_routes_and_outputs():
    assert set(Stack().routes()) >= set(PINNED["routes"])
    assert set(_template()["Outputs"]) >= set(PINNED["outputs"])


@pytest.mark.parametrize("name", sorted(PINNED["parameters"].keys() - {"SecretsPath"}))
def test_a_stack_parameter_keeps_its_default_and_range(name):
    assert _template()["Parameters"][name].items() >= PINNED["parameters"][name].items()


def test_the_secrets_path_keeps_its_default_and_loses_only_the_paths_that_ssm_reserves():
    today, released = _template()["Parameters"]["SecretsPath"], PINNED["parameters"]["SecretsPath"]
    assert today["Default"] == released["Default"]
    assert today["AllowedPattern"].endswith(released["AllowedPattern"])
    paths = ("/duelbot", "/a/aws", "/aw", "/aws", "/AWSome/x", "/ssm/x")
    assert [path for path in paths if re.fullmatch(today["AllowedPattern"], path)] == ["/duelbot", "/a/aws", "/aw"]


def test_the_stacks_parameters_reach_the_same_settings():
    stack = Stack(Admins="slack:U1", Communities="slack:T1", SecretsPath="/kept", CustomUrl="https://duels.example")
    variables = stack.function("webhook")["Environment"]["Variables"]
    names = ("ADMINS", "COMMUNITIES", "SECRETS_PATH", "PUBLIC_URL")
    assert [variables[f"DUELBOT_{name}"] for name in names] == [
        "slack:U1",
        "slack:T1",
        "/kept",
        "https://duels.example",
    ]


def test_an_update_of_the_stack_keeps_the_table_and_its_indexes():
    assert Stack()["Table"].items() >= PINNED["table"].items()
