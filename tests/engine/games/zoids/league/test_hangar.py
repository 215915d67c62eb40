import pytest

from engine.games.zoids import GAME
from tests.engine.games.zoids.league.pilots import build
from tests.support.club import Club
from tests.support.stakes import gold


@pytest.fixture
def club():
    return Club()


def test_a_newcomer_battles_at_once_in_a_new_or_a_lent_zoid(club):
    number = build(club, "alice", GAME.example)
    club.say("alice", "challenge @bob zoids")
    assert f"No. {number} and No. " in club.say("bob", "accept")


def test_a_zoid_is_entered_by_its_number_or_its_name(club):
    fang, horn = build(club, "alice", "Fang"), build(club, "bob", "Horn")
    build(club, "alice", "Tusk")
    wing = build(club, "bob", "Wing")
    assert "as Fang against Horn" in club.say("alice", f"challenge @bob zoids as={fang} vs=#{horn}")
    second = club.say("alice", "challenge @bob zoids as=tusk").duel
    assert "Horn will fight" in club.say("bob", f"use No. {horn}")
    assert "Tusk against Wing" in club.say("bob", f"accept {second} as={wing}")


def test_another_pilots_number_enters_nothing(club):
    own, other = build(club, "alice", "Fang"), build(club, "bob", "Horn")
    assert f"Choose from: Fang, {own}." in club.refused("alice", f"challenge @bob zoids as={other}")


def test_a_zoid_cannot_be_named_like_its_stablemates_number(club):
    assert "already has" in club.refused("alice", f"create zoids {build(club, 'alice', 'Fang')}")


def test_no_two_zoids_share_a_number_even_when_they_draw_the_same(club):
    numbers = []
    for pilot in ("alice", "bob", "carol"):
        club.say(pilot, "help")
        club.random.randbytes = lambda size, real=club.random.randbytes: bytes(8) if size == 8 else real(size)
        numbers.append(build(club, pilot, "Fang"))
    assert numbers == ["1000", "10000", "100000"]


def test_where_registration_costs_gold_a_built_zoid_needs_it_and_a_lent_one_has_it(club):
    club.say("maude", "mod rule zoids prices.registration=300")
    assert "zoids register Fang" in club.say("alice", "create zoids Fang")
    assert "zoids register Fang" in club.refused("alice", "challenge @bob zoids friendly")
    assert "have 700 left" in club.say("alice", "zoids register Fang")
    assert "already registered" in club.refused("alice", "zoids register")
    club.start("alice", "bob", "zoids")
    assert gold(club, "bob", "zoids") == 1000


def test_air_meets_ground_once_both_pilots_have_bought_the_gear(club):
    build(club, "alice", "Hawk type=air")
    horn = build(club, "bob", "Horn")
    club.say("alice", "challenge @bob zoids")
    assert "Hawk needs anti-ground bombs and Horn needs anti-air missiles" in club.refused("bob", "accept")
    assert "have 0 left" in club.say("alice", "zoids buy anti-ground bombs")
    assert "Horn needs anti-air missiles. Pilots get it with /duel zoids buy" in club.refused("bob", "accept")
    club.say("bob", f"zoids buy missiles for {horn}")
    assert "The duel begins" in club.say("bob", "accept")
    assert "Gear: anti-ground bombs." in club.say("bob", "sheet @alice")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("", "Which gear?"),
        ("shield", "no “shield”"),
        ("bombs Horn", "no use for those"),
        ("missiles Horn", "already carries"),
        ("missiles Tusk", "costs 1,000 gold, and you have 0"),
        ("missiles Tusks", "Did you mean Tusk?"),
    ],
)
def test_a_purchase_that_cannot_be_made_costs_nothing(club, order, cause):
    build(club, "alice", "Horn")
    club.say("alice", "zoids buy missiles")
    build(club, "alice", "Tusk")
    assert cause in club.refused("alice", f"zoids buy {order}")


def test_a_newcomer_who_is_challenged_from_the_air_can_buy_the_gear_and_accept(club):
    build(club, "alice", "Hawk type=air")
    club.say("alice", "zoids buy bombs")
    club.say("alice", "challenge @bob zoids")
    assert "zoids buy" in club.refused("bob", "accept")
    assert "Dune Jackal now carries anti-air missiles" in club.say("bob", "zoids buy missiles")
    assert "The duel begins" in club.say("bob", "accept")


def test_gear_that_a_mod_granted_is_fitted_free(club):
    build(club, "alice", "Horn")
    club.say("maude", 'mod grant @alice zoids item="Anti-Air Missiles"')
    assert "cost nothing" in club.say("alice", "zoids buy missiles")
    assert "Purse: 1,000 gold." in club.say("alice", "zoids hangar")


@pytest.mark.parametrize(
    ("within", "beyond"),
    [("hp=400", "hp=401"), ("speed=180", "speed=181"), ("weapon=gun:31:4", "weapon=gun:32:4")],
)
def test_a_zoid_beyond_the_budget_waits_for_a_mod(club, within, beyond):
    assert "mod approves" not in club.say("alice", f"create zoids Fang {within}")
    assert "mod approves" in club.say("alice", f"create zoids Tusk {beyond}")
    assert "awaiting approval" in club.refused("alice", "challenge @bob zoids")


@pytest.mark.parametrize("zoid", GAME.ready_made)
def test_the_ready_made_zoids_are_within_the_budget(club, zoid):
    weapons = " ".join(f"weapon={each.name}:{each.damage}:{each.rolls}" for each in zoid.weapons)
    assert "mod approves" not in club.say("alice", f"create zoids Copy hp={zoid.hp} speed={zoid.speed} {weapons}")
