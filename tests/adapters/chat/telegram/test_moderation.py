import pytest

from engine.ports.chat import TryLater
from engine.text.words import DAY
from tests.adapters.chat.telegram.vocabulary import COMMUNITY, NOW, handle, person
from tests.support.telegram import FOR_EVER, error

NEXT_WEEK = NOW + 7 * DAY


def mute(bot, name="bobby", until=NEXT_WEEK):
    return bot.mute(COMMUNITY, person(name), until, "lost a mute duel")


def unmute(bot):
    return bot.unmute(COMMUNITY, person("bobby"), NEXT_WEEK)


@pytest.mark.parametrize("faults", [[], [error(400, "Bad Request: CHAT_ADMIN_REQUIRED")]])
@pytest.mark.parametrize(("name", "is_admin"), [("maude", True), ("alice", False)])
def test_the_groups_admins_are_known_whether_or_not_the_bot_is_one(telegram, bot, faults, name, is_admin):
    telegram.faults += faults
    assert bot.is_admin(COMMUNITY, person(name)) is is_admin


def test_an_outage_is_not_taken_for_an_answer(telegram, bot):
    telegram.faults += [error(500, "Internal Server Error")] * 2
    with pytest.raises(TryLater):
        bot.is_admin(COMMUNITY, person("maude"))
    with pytest.raises(TryLater):
        mute(bot)


def test_a_username_alone_is_no_admin_and_cannot_be_muted(bot):
    assert not bot.is_admin(COMMUNITY, handle("maude"))
    assert bot.mute(COMMUNITY, handle("bobby"), NEXT_WEEK, "") == "refused"
    assert bot.unmute(COMMUNITY, handle("bobby"), NEXT_WEEK) == "refused"


def test_muting_and_unmuting_can_each_be_repeated(telegram, bot):
    assert (mute(bot), mute(bot), dict(telegram.muted)) == ("done", "done", {"bobby": NEXT_WEEK})
    assert (unmute(bot), unmute(bot), telegram.muted) == ("done", "done", {})


@pytest.mark.parametrize("until", [NOW + 60, NOW + 365 * DAY])
def test_the_shortest_and_the_longest_mute_end_on_time(telegram, bot, until):
    assert (mute(bot, until=until), telegram.muted) == ("done", {"bobby": until})


@pytest.mark.parametrize(
    ("until", "outcome"),
    [(NOW - 1, "too late"), (NOW + 59, "too late"), (NOW + 365 * DAY + 1, "too long"), (NEXT_WEEK * 1000, "too long")],
)
def test_a_mute_that_telegram_might_make_permanent_is_not_set(telegram, bot, until, outcome):
    assert (mute(bot, until=until), telegram.muted) == (outcome, {})


@pytest.mark.parametrize("ends", [NOW + DAY, NOW + 30 * DAY, FOR_EVER])
def test_a_moderators_own_mute_is_neither_replaced_nor_lifted(telegram, bot, ends):
    telegram.muted["bobby"] = ends
    assert (mute(bot), unmute(bot), telegram.muted) == ("already penalised", "already penalised", {"bobby": ends})


def test_a_ban_is_neither_replaced_nor_lifted(telegram, bot):
    telegram.banned.add("bobby")
    assert (mute(bot), unmute(bot), telegram.banned) == ("already penalised", "already penalised", {"bobby"})


def test_an_admin_cannot_be_muted(bot):
    assert mute(bot, "maude") == "refused"


def test_a_bot_without_the_right_can_neither_mute_nor_unmute(telegram, bot):
    mute(bot)
    telegram.bot_is_admin = False
    assert (mute(bot, "carol"), unmute(bot)) == ("refused", "refused")


def test_a_basic_group_has_no_mutes_until_it_is_upgraded(telegram, bot):
    telegram.group["type"] = "group"
    assert mute(bot) == "unsupported"
    telegram.upgrade()
    assert (mute(bot), telegram.muted) == ("done", {"bobby": NEXT_WEEK})
