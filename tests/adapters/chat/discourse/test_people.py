import pytest

from engine.text.people import Person
from engine.text.words import DAY
from tests.adapters.chat.discourse.vocabulary import ALICE, BOBBY, HOST, MAUDE, NOW, named

WEEK_ON = NOW + 7 * DAY


@pytest.mark.parametrize("known", [named("bobby"), Person("discourse", "12")])
def test_a_handle_or_an_id_is_enough_to_find_a_player(bot, known):
    assert bot.look_up(HOST, known) == BOBBY


def test_a_handle_is_in_lower_case_and_a_name_as_its_owner_spells_it(forum, bot):
    forum.users["DarkStalker"] = 20
    assert bot.look_up(HOST, named("darkstalker")) == Person("discourse", "20", "DarkStalker", "darkstalker")


@pytest.mark.parametrize("handle", ["nobody", "everyone", "../posts", ""])
def test_an_unknown_handle_is_nobody(forum, bot, handle):
    assert bot.look_up(HOST, named(handle)) is None
    assert forum.rejected == []


@pytest.mark.parametrize("handle", ["referee", "discobot"])
def test_bots_are_known_for_bots(bot, handle):
    assert bot.look_up(HOST, named(handle)).is_bot


def test_staff_are_admins(bot):
    assert [bot.is_admin(HOST, person) for person in (MAUDE, ALICE, named("nobody"))] == [True, False, False]


@pytest.mark.parametrize("reason", ["Lost a mute duel", "", "long " * 100])
def test_a_mute_silences_until_its_end_and_can_be_repeated_and_lifted(forum, bot, reason):
    assert [bot.mute(HOST, ALICE, WEEK_ON, reason) for _ in range(2)] == ["done", "done"]
    assert forum.muted == {"alice": WEEK_ON}
    assert [bot.unmute(HOST, ALICE, WEEK_ON) for _ in range(2)] == ["done", "done"]
    assert forum.muted == {}


@pytest.mark.parametrize("end", [NOW + DAY, NOW + 1000 * 365 * DAY])
def test_a_moderators_own_silence_is_left_alone(forum, bot, end):
    forum.muted["alice"] = end
    assert bot.mute(HOST, ALICE, WEEK_ON, "Lost") == "already penalised"
    assert bot.unmute(HOST, ALICE, WEEK_ON) == "already penalised"
    assert forum.muted == {"alice": end}


def test_a_silence_that_has_ended_does_not_stop_a_new_one(forum, bot):
    forum.muted["alice"] = NOW
    assert bot.mute(HOST, ALICE, WEEK_ON, "Lost") == "done"
    assert forum.muted == {"alice": WEEK_ON}


@pytest.mark.parametrize(("status", "outcome"), [(409, "already penalised"), (403, "refused")])
def test_the_forum_has_the_last_word_on_a_silence(forum, bot, status, outcome):
    forum.faults += [(200, {}, {"id": 11, "username": "alice"}), (status, {}, {})]
    assert bot.mute(HOST, ALICE, WEEK_ON, "Lost") == outcome


@pytest.mark.parametrize(
    ("person", "until", "outcome"),
    [(MAUDE, WEEK_ON, "refused"), (Person("discourse", "404"), WEEK_ON, "refused"), (ALICE, NOW, "too late")],
)
def test_staff_strangers_and_past_mutes_silence_nobody(forum, bot, person, until, outcome):
    assert bot.mute(HOST, person, until, "Lost") == outcome
    assert forum.muted == {}
