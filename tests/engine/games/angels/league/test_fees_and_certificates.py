import random

import pytest

from engine.games.angels import GAME
from tests.support.club import Club
from tests.support.stakes import changed_by_a_tournament_duel, gold

SECRET = "create angels Stella str=13 def=9 spd=11 life=277 special=comet:15:4 private=yes"


@pytest.fixture
def club():
    return Club()


def purses(club):
    return [gold(club, deus, "angels") for deus in ("alice", "bob")]


def test_practice_is_the_default_and_takes_50_of_each_deuses_500_when_it_starts(club):
    assert "each Deus pays 50 gold when it starts" in club.say("alice", "challenge @bob angels").public
    assert gold(club, "alice", "angels") == 500
    started = club.say("bob", "accept")
    assert "alice has 450 and bob has 450" in started.public
    club.play_out(started.duel)
    assert purses(club) == [450, 450]


def test_a_void_refunds_the_fee_that_was_stated_and_paid(club):
    duel = club.say("alice", "challenge @bob angels").duel
    club.say("maude", "mod rule angels practice_fee=200")
    club.say("bob", "accept")
    assert "gets 50 gold back" in club.say("maude", f"mod void {duel}").public
    assert purses(club) == [500, 500]


def test_a_deus_needs_the_whole_fee_and_a_new_angel_brings_no_gold(club):
    club.say("alice", "challenge @bob angels")
    club.say("maude", "mod take @bob angels gold=451")
    club.say("bob", "create angels Nova")
    assert "Practice costs 50 gold, and bob has 49" in club.refused("bob", "accept")
    club.say("maude", "mod grant @bob angels gold=1")
    club.say("bob", "accept")
    assert purses(club) == [450, 0]


def test_a_friendly_is_free_and_never_rated(club):
    assert "cannot be rated" in club.refused("alice", "challenge @bob angels friendly rated=yes")
    duel = club.start("alice", "bob", "angels friendly")
    club.say("bob", "yield")
    assert (purses(club), club.duel(duel).rated) == ([500, 500], False)


@pytest.mark.parametrize("seed", range(3))
def test_gold_goes_only_on_the_fees_of_duels_that_were_not_voided(seed):
    club, luck, paid = Club(seed=seed), random.Random(seed), 0
    club.say("bob", "create angels Nova")
    for _ in range(10):
        kind = luck.choice(["practice", "practice", "friendly"])
        duel = club.say("alice", f"challenge @bob angels {kind}").duel
        if luck.random() < 0.2:
            club.say(*luck.choice([("bob", "decline"), ("maude", f"mod void {duel}")]))
            club.wait("1d")
            continue
        club.say("bob", "accept")
        ending = luck.choice(["@alice", "draw", "void"])
        club.say("maude", f"mod end {duel} {ending}")
        paid += 50 * (kind == "practice" and ending != "void")
    assert purses(club) == [500 - paid] * 2 != [500, 500]


def test_both_angels_are_announced_with_their_battle_cries(club):
    club.say("alice", "create angels Stella cry=Shine on, *little* star! str=12")
    club.say("alice", "challenge @bob angels")
    started = club.say("bob", "accept").public
    assert "alice sends in Stella: “Shine on, *little* star!”" in started
    assert "bob sends in Lumen: “Rise and shine!”" in started


def test_a_cry_can_be_changed_for_any_angel_within_its_length(club):
    assert "no Angels fighter yet" in club.refused("alice", "angels cry Go!")
    assert "Angel, fall in!" in club.say("alice", "create angels Stella")
    club.say("alice", "create angels Nova")
    club.say("alice", 'angels cry "To the stars!" as=stella')
    assert "To the stars!" in club.say("bob", "sheet @alice Stella")
    assert "from 1 to 120" in club.refused("alice", "angels cry " + "a" * 121)
    assert "Give the words" in club.refused("alice", "angels cry")


def test_a_cry_can_follow_its_angels_name_and_never_loses_words_unnoticed(club):
    club.say("alice", "create angels Stella")
    club.say("alice", "create angels Nova")
    assert "Stella's battle cry: “Shine!”" in club.say("alice", 'angels cry Stella "Shine!"')
    assert "Nova's battle cry: “Stella is next”" in club.say("alice", "angels cry Stella is next")
    for cry in ("Down with @bob", 'Go "Nova" go'):
        assert "one pair of quotes" in club.refused("alice", f"angels cry {cry}")


def test_a_private_certificate_is_shown_only_to_its_deus_in_private(club):
    club.say("alice", SECRET)
    assert "STR 13" in club.say("alice", "sheet", private=True)
    for asker, private in [("alice", False), ("bob", False), ("bob", True), ("maude", False)]:
        heard = club.say(asker, "sheet @alice", private=private)
        assert "The certificate is private" in heard
        assert [secret for secret in ("STR", "277", "comet") if secret in heard] == []


def test_a_private_certificates_specials_are_shown_when_a_duel_starts(club):
    club.say("alice", SECRET)
    assert "comet" not in club.say("alice", "challenge @bob angels")
    started = club.say("bob", "accept")
    assert "comet (+15, repeats on 4+)" in started.public
    assert "STR" not in started


def test_a_certificate_can_be_hidden_and_shown_again(club):
    club.say("alice", "create angels Stella")
    club.say("alice", "angels private")
    assert "STR 10" not in club.say("bob", "sheet @alice")
    club.say("alice", "angels public stella")
    assert "STR 10" in club.say("bob", "sheet @alice")


def test_no_refusal_gives_a_private_stat_away():
    def refusals(strength):
        club = Club()
        heard = [club.say("alice", f"create angels Stella str={strength} private=yes").public]
        heard.append(club.refused("alice", "challenge @bob angels").text)
        club.say("maude", "mod approve @alice")
        club.say("maude", "mod rule angels points_per_die=1")
        club.say("alice", "challenge @bob angels")
        return [*heard, club.refused("bob", "accept").text]

    assert refusals(120) == refusals(130)


@pytest.mark.parametrize(
    ("within", "beyond"), [("str=15", "str=16"), ("life=300", "life=301"), ("special=x:30:6", "special=x:31:6")]
)
def test_an_angel_beyond_the_budget_waits_for_a_mod(club, within, beyond):
    assert "mod approves" not in club.say("alice", f"create angels Stella {within}")
    assert "mod approves" in club.say("alice", f"create angels Nova {beyond}")


@pytest.mark.parametrize("angel", GAME.ready_made)
def test_the_ready_made_angels_are_within_the_budget(club, angel):
    specials = " ".join(f"special={each.name}:{each.bonus}:{each.repeat}" for each in angel.specials)
    stats = f"str={angel.strength} def={angel.defense} spd={angel.speed} life={angel.life}"
    assert "mod approves" not in club.say("alice", f"create angels Copy {stats} {specials}")


def test_a_tournament_duel_is_free(club):
    duel = club.start("alice", "bob", "angels")
    club.say("bob", "yield")
    club.say("maude", "mod take @bob angels gold=450")
    assert changed_by_a_tournament_duel(club, duel) == []


def test_redacting_an_angel_takes_its_cry_too(club):
    club.say("alice", "create angels Stella cry=Something rude")
    club.say("maude", "mod redact @alice Stella")
    assert "Angel, fall in!" in club.say("bob", "sheet @alice")
