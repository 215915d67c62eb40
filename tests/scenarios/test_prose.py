"""On every platform, whatever the prose, a command has the effect of the bare command, or none."""

import json
import random

import pytest

from adapters.chat import PLATFORMS
from engine.commands.core import command_table
from engine.rules.registry import GAMES, game_named
from tests.support.deployment import OnOneMachine
from tests.support.duels import logged_steps

ARGUMENTS = [
    *command_table.NAMES,
    *GAMES,
    *(verb for game in GAMES for verb in game_named(game).verbs),
    *("mute", "death", "throne", "friendly", "2", "clock=1h", "rated=no", "confirm=yes", "as=Reef", "@carol", "/duel"),
]
NARRATIVE = ["she", "snarls", "never", "it's", "the", "to", "dusk", "x", "5'", "—", "*sighs*", "(no)", "тень", "🔥"]
QUOTES = ['"{}"', "“{}”", "«{}»", "'{}'"]
PROSE_FIELDS = ("say", "remarks", "opening_words")


def sentence(chance):
    words = [
        chance.choice(NARRATIVE[:4]),
        *chance.choices(chance.choice([ARGUMENTS, NARRATIVE]), k=chance.randint(2, 7)),
    ]
    if chance.random() < 0.5:
        words.insert(chance.randint(1, len(words)), chance.choice(QUOTES).format(chance.choice(ARGUMENTS) + "!"))
    return " ".join(words) + chance.choice(".!?")


def prose(chance):
    """In quotes, in asterisks, on the next line, as dialogue, or just carrying on."""
    text = chance.choice([" ", "\n", "\n\n"]).join(sentence(chance) for _ in range(chance.randint(1, 3)))
    dialogue = f' "{chance.choice(ARGUMENTS)}," {text}'
    return chance.choice([" " + chance.choice(QUOTES).format(text), f" *{text}*", f"\n{text}", dialogue, f" {text}"])


def without_prose(tree):
    if isinstance(tree, dict):
        return {key: without_prose(value) for key, value in tree.items() if key not in PROSE_FIELDS}
    return [without_prose(value) for value in tree] if isinstance(tree, list) else tree


def duels(venue):
    """All that the league knows of its duels and fighters, but for the story."""
    items = (item for item in venue.deployed.store.scan() if item.kind in ("duel", "log", "fighter", "standing"))
    return {item.key: without_prose(json.loads(item.body)) for item in items}


def effect(platform, set_up, user, attempts):
    """What the first attempt that changes anything leaves behind."""
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        for command in set_up:
            venue.say(*command)
        before = duels(venue)
        for text in attempts:
            deployed.random.seed(1)
            venue.say(user, text)
            if duels(venue) != before:
                break
        return duels(venue)


FORCEABLE = [("alice", 'create dragons "Ash"'), ("bobby", 'create dragons "Reef"'), ("carol", "help")]
CHALLENGED = [("alice", "challenge @bobby wolves\nGo."), ("carol", "help")]
RUNNING = [*CHALLENGED, ("bobby", "accept\nGo.")]
CASES = {
    "challenge": (FORCEABLE, "alice", "challenge @bobby"),
    "accept": (CHALLENGED, "bobby", "accept"),
    "move": (RUNNING, "alice", "attack"),
    "yield": (RUNNING, "alice", "yield"),
    "question": (RUNNING, "alice", "status"),
}


def check(platform, case, seeds):
    set_up, user, command = CASES[case]
    bare = effect(platform, set_up, user, [f"{command}\n."])
    for seed in seeds:
        chance = random.Random(f"{platform} {case} {seed}")
        attempts = [*(command + prose(chance) for _ in range(6)), f"{command}\n."]
        assert effect(platform, set_up, user, attempts) == bare, attempts


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_prose_after_a_command_changes_nothing_about_it(platform, case):
    check(platform, case, range(2))


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_prose_after_a_command_changes_nothing_about_it_in_many_more_runs(platform, case):
    check(platform, case, range(2, 22))


def test_prose_alone_does_nothing(venue):
    venue.start("wolves")
    before, chance = duels(venue), random.Random(0)
    for _ in range(25):
        venue.say("alice", chance.choice(QUOTES).format(sentence(chance)) + prose(chance))
    assert duels(venue) == before


@pytest.mark.parametrize("private", [False, True])
def test_a_story_and_a_report_arrive_whole(venue, private):
    story = 'Bracken snarls. "You will regret this," she hisses.\n\nIt\'s *dusk*, and 1 < 2 & so on.'
    duel = venue.start("wolves")
    venue.say("alice", f"attack\n{story}", private=private)
    assert logged_steps(venue.deployed.store, venue.deployed.duel(duel))[-1].say == story
    venue.say("alice", f"report This happened today:\n{story}", private=private)
    (report,) = [json.loads(item.body) for item in venue.deployed.store.scan() if item.kind == "report"]
    assert report["text"] == f"This happened today:\n{story}"
