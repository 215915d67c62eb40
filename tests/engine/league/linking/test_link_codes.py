import pytest

from engine.text.words import MINUTE, squash
from tests.engine.league.linking.clubs import NORTH, SOUTH, Clubs, code_in

HERE = {"community": "room"}


@pytest.fixture
def club():
    return Clubs()


@pytest.fixture(params=[("link", "maude2", HERE), ("mod link", "maude", NORTH)], ids=["account", "community"])
def linking(request):
    """The command, who sends it with a code, and where."""
    return request.param


def test_a_code_reaches_only_whoever_asked_for_it(club, linking):
    heard = club.say("maude", linking[0])
    assert [shown.to for shown in heard.shown if code_in(heard) in str(shown.message)] == ["maude"]


def test_once_delivered_a_code_is_nowhere_in_the_store(club, linking):
    secret = squash(code_in(club.say("maude", linking[0])))[8:]
    assert len(secret) == 16
    assert not [item for item in club.store.scan() if secret in squash(str(item))]


@pytest.mark.parametrize(("age", "works"), [(30 * MINUTE - 1, True), (30 * MINUTE, False)])
def test_a_code_works_for_half_an_hour(club, linking, age, works):
    command, name, where = linking
    code = code_in(club.say("maude", command))
    club.wait(age)
    assert club.send(name, f"{command} {code}", **where).refused != works


def test_an_account_code_works_once(club):
    code = code_in(club.say("alice", "link"))
    assert "cancelled" not in club.say("alice2", f"link {code}")
    assert "no code that works" in club.refused("mallory", f"link {code}")


def test_a_community_code_works_once(club):
    code = club.invitation()
    club.say("maude", f"mod link {code}", **NORTH)
    assert "no code that works" in club.refused("maude", f"mod link {code}", **SOUTH)


@pytest.mark.parametrize(
    "retyped", [str.upper, squash, "“{}”".format, "`{}`.".format, lambda code: code.replace("-", "–")]
)
def test_a_code_is_read_as_people_paste_it(club, retyped):
    assert "now plays as alice" in club.say("alice2", f"link {retyped(code_in(club.say('alice', 'link')))}")


def test_a_code_with_one_wrong_letter_does_nothing(club):
    code = code_in(club.say("alice", "link"))
    assert "copied whole" in club.refused("alice2", f"link {code[:-1]}{'b' if code[-1] == 'a' else 'a'}")


@pytest.mark.parametrize("text", ["mod link {}", "link {}", "lnik {}", "{}", 'help "{}"', "status league=zzz {}"])
def test_a_code_that_is_typed_in_public_and_not_used_is_cancelled(club, text):
    code = club.invitation()
    assert "I have cancelled it" in club.send("bob", text.format(code), **NORTH)
    assert "no code that works" in club.refused("maude", f"mod link {code}", **NORTH)


def test_a_code_that_is_refused_in_private_still_works(club):
    code = club.invitation()
    assert "That code is for /duel mod link" in club.refused("maude", f"link {code}", pressed=True, **NORTH)
    assert "read-only" in club.say("maude", f"mod link {code}", **NORTH)


def test_an_account_code_links_no_community(club):
    code = code_in(club.say("alice", "link"))
    assert "That code is for /duel link" in club.refused("maude", f"mod link {code}", pressed=True, **NORTH)
