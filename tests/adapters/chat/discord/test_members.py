import pytest

from engine.text.people import Person
from engine.text.words import DAY
from tests.adapters.chat.discord.cast import ALICE, MAUDE
from tests.support.adapters import NOW
from tests.support.discord import GUILD

END = NOW + 7 * DAY
STRANGER = Person("discord", "7")


def test_a_bare_id_is_looked_up_and_a_named_person_needs_no_call(bot, discord):
    assert bot.adapter.look_up(GUILD, Person("discord", ALICE.id)) == ALICE
    assert bot.adapter.look_up(GUILD, MAUDE) == MAUDE
    assert len(discord.calls) == 1


@pytest.mark.parametrize("person", [STRANGER, Person("discord", handle="alice")])
def test_someone_who_is_not_a_known_member_is_not_found(bot, person):
    assert bot.adapter.look_up(GUILD, person) is None


@pytest.mark.parametrize(("person", "is_admin"), [(MAUDE, True), (ALICE, False), (STRANGER, False)])
def test_outside_the_server_an_admin_is_known_by_their_roles(bot, person, is_admin):
    assert bot.adapter.is_admin(GUILD, person) is is_admin


def test_a_moderator_role_makes_a_mod_in_the_server_and_by_dm(bot, discord):
    discord.roles |= {"alice": ["55"], "bobby": ["77"]}
    bot.adapter = bot.configured(mod_roles="44, 55")
    assert [bot.read(discord.say(name, "mod help")).is_admin for name in ("alice", "bobby", "maude")] == [
        True,
        False,
        True,
    ]
    assert bot.adapter.is_admin(GUILD, ALICE)


def test_a_moderator_role_is_given_by_its_id(bot):
    with pytest.raises(ValueError, match="DUELBOT_DISCORD_MOD_ROLES"):
        bot.configured(mod_roles="Moderators")


def test_the_owner_is_an_admin_without_a_role(bot, discord):
    discord.faults += [(200, {}, {"roles": []}), (200, {}, {"owner_id": ALICE.id, "roles": []})]
    assert bot.adapter.is_admin(GUILD, ALICE)


def test_a_mute_is_a_timeout_that_a_retry_does_not_extend(bot, discord):
    for _ in range(2):
        assert bot.adapter.mute(GUILD, ALICE, END, "Lost to Zoë\r\n" + "🐉" * 600) == "done"
        bot.now += 60
    assert discord.muted == {"alice": END}


@pytest.mark.parametrize(("theirs", "outcome"), [(END + 1, "already penalised"), (END - 1, "done"), (NOW - 1, "done")])
def test_the_later_of_two_timeouts_stands(bot, discord, theirs, outcome):
    discord.muted["alice"] = theirs
    assert bot.adapter.mute(GUILD, ALICE, END, "") == outcome
    assert discord.muted == {"alice": max(theirs, END)}


@pytest.mark.parametrize(
    ("person", "until", "outcome"),
    [
        (MAUDE, END, "refused"),
        (STRANGER, END, "refused"),
        (ALICE, NOW, "too late"),
        (ALICE, NOW + 29 * DAY, "too long"),
    ],
)
def test_a_mute_that_cannot_be_set_says_why(bot, discord, person, until, outcome):
    assert bot.adapter.mute(GUILD, person, until, "Lost") == outcome
    assert discord.muted == {}


def test_our_own_timeout_is_lifted_and_lifting_it_again_is_harmless(bot, discord):
    discord.muted["alice"] = END
    assert [bot.adapter.unmute(GUILD, ALICE, END) for _ in range(2)] == ["done", "done"]
    assert discord.muted == {}


def test_a_moderators_timeout_is_not_lifted(bot, discord):
    discord.muted["alice"] = END + 1
    assert bot.adapter.unmute(GUILD, ALICE, END) == "already penalised"
    assert discord.muted == {"alice": END + 1}
