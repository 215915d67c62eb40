import json
import re

import pytest

from adapters.chat.discord.slash_command import registration, spelling

(COMMAND,) = registration()
OPTIONS = [option for subcommand in COMMAND["options"] for option in subcommand["options"]]


def test_the_registered_command_is_within_discords_limits():
    everything = [COMMAND, *COMMAND["options"], *OPTIONS]
    assert len(COMMAND["options"]) <= 25
    assert all(re.fullmatch("[a-z]{1,32}", each["name"]) and 0 < len(each["description"]) <= 100 for each in everything)
    assert sum(len(each["name"] + each["description"]) for each in everything) <= 8000


@pytest.mark.parametrize("subcommand", COMMAND["options"], ids=lambda subcommand: subcommand["name"])
def test_required_options_come_first_and_there_is_room_for_the_rest_of_the_line(subcommand):
    required = [option["required"] for option in subcommand["options"]]
    assert required == sorted(required, reverse=True)
    words = [option for option in subcommand["options"] if option["name"] not in ("file", "form")]
    assert words[-1]["type"] == 3


def test_only_the_move_is_autocompleted():
    assert [option["name"] for option in OPTIONS if option.get("autocomplete")] == ["move"]


def test_the_registered_command_names_no_game():
    assert not re.search("dragon|warlord|zoid|angel|wol[fv]", json.dumps(COMMAND), re.IGNORECASE)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("", "/duel help"),
        ("accept", "/duel accept"),
        ("accept d7k2", "/duel accept duel:d7k2"),
        ("accept d7k2 as=Ash", "/duel accept duel:d7k2 more:as=Ash"),
        ("accept as=Ash", "/duel accept more:as=Ash"),
        ("yield d7k2 confirm=yes", "/duel do yield d7k2 confirm=yes"),
        ("log d7k2", "/duel log duel:d7k2"),
        ("log", "/duel log"),
        ("say Well fought", "/duel say Well fought"),
        ("ready d7k2", "/duel do ready d7k2"),
        ("status d7k2", "/duel status duel:d7k2"),
        ("challenge @player", "/duel challenge @player"),
        ("challenge @player wolves rated=no", "/duel challenge @player more:wolves rated=no"),
        ("challenge wolves @player", "/duel do challenge wolves @player"),
        ("sheet @player", "/duel sheet player:@player"),
        ("sheet wolves", "/duel sheet more:wolves"),
        ("standings wolves season=2 page=3", "/duel standings more:wolves season=2 page=3"),
        ("solo wolves as=Ash", "/duel solo more:wolves as=Ash"),
        ("claim Ash", "/duel do claim Ash"),
        ("mod set clock=1h", "/duel mod set clock=1h"),
        ("tail club", "/duel do tail club"),
    ],
)
def test_a_command_is_spelled_as_its_subcommand_or_else_with_do(command, shown):
    assert spelling(command) == shown
