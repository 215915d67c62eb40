"""The operator sees what was set aside, in any league or in none, and can send it again."""

import pytest
from click.testing import CliRunner

from engine.storage.outbox_items import STUCK_AFTER
from handlers import wiring
from handlers.cli import main
from tests.support.damage import spoil
from tests.support.deployment import OnOneMachine

GONE = (410, {}, {})


@pytest.fixture
def forum(monkeypatch):
    with OnOneMachine("bridge") as deployed:
        monkeypatch.setattr(wiring, "open_store", lambda _: deployed.store)
        yield deployed["bridge"]


def outbox(*arguments, store="dynamodb://table"):
    return CliRunner().invoke(main, ["outbox", "--store", store, *arguments], catch_exceptions=False)


def lose_the_answer(forum, text):
    forum.stand_in.faults.append(GONE)
    assert not forum.say("alice", text, private=True)
    return forum.deployed.items("set-aside")[0].key.name


def test_it_shows_the_id_and_error_of_a_letter_that_belongs_to_no_league_and_never_its_body(forum):
    letter = lose_the_answer(forum, "help " + "mellifluous" * 400)
    _, row, _ = (row for row in outbox().output.splitlines() if row.strip("- "))
    assert row.split()[:2] == [letter, "none"]
    assert "410" in row
    assert "4,000" not in outbox().output


def test_a_retried_letter_is_delivered_once_and_leaves_the_list(forum):
    letter = lose_the_answer(forum, "help " + "mellifluous" * 400)
    assert f"Message {letter} is back in the outbox." in outbox("--retry", letter).output
    forum.deployed.now += STUCK_AFTER
    forum.deployed.referee.sweep()
    assert forum.news().to("alice").count("at most 4,000 characters") == 1
    assert "No message has been set aside" in outbox().output


def test_a_mistyped_id_is_named_and_nothing_is_sent(forum):
    letter = lose_the_answer(forum, "help")
    ran = outbox("--retry", letter, "--retry", "01nope")
    assert (ran.exit_code, forum.deployed.items("letter")) == (1, [])
    assert "“01nope”" in ran.stderr


@pytest.mark.parametrize(("damage", "why"), [({"body": "{"}, "is damaged"), ({"format": 99}, "Upgrade duelbot.")])
def test_an_unreadable_letter_is_listed_and_its_retry_says_why_not(forum, damage, why):
    forum.deployed.post(forum.stand_in.say("alice", "help"))
    spoil(forum.deployed.store, forum.deployed.items("letter")[0], **damage)
    forum.deployed.settle()
    letter = forum.deployed.items("set-aside")[0].key.name
    assert why in outbox("--retry", letter).stderr
    assert letter in outbox().output


def test_a_misspelt_store_is_not_created(tmp_path):
    assert "There is no store" in outbox(store=str(tmp_path / "duelbto.db")).stderr
    assert not list(tmp_path.iterdir())


def test_a_damaged_entry_is_named_and_hides_no_other(forum):
    lose_the_answer(forum, "help")
    lose_the_answer(forum, "rules")
    damaged, sound = forum.deployed.items("set-aside")
    spoil(forum.deployed.store, damaged, body="{")
    ran = outbox()
    assert sound.key.name in ran.stdout
    assert f"{damaged.key.name} is damaged" in ran.stderr
