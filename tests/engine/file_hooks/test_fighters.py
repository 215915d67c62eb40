import re

from tests.support.game_files import SCARS


def stat(club, name, player="alice"):
    return int(re.search(rf"\b{name} (\d+)", club.say(player, "sheet scars").text)[1])


def lose(club, challenge=""):
    """Bob loses to Alice."""
    duel = club.start("alice", "bob", f"scars {challenge}")
    club.say("bob", "yield")
    return duel


def test_a_stat_with_dice_is_rolled_once_at_creation_and_cannot_be_chosen(club):
    club.refused("alice", "create scars Ash luck=120")
    players = ["alice", "bob", "carol", "dave"]
    for player in players:
        assert "d20" in club.say(player, "create scars Ash")
    lucks = [stat(club, "luck", player) for player in players]
    assert len(set(lucks)) > 1
    duel = club.start("alice", "bob", "scars")
    assert [seat.sheet["luck"] for seat in club.duel(duel).seats] == lucks[:2]


def test_what_a_duel_changes_is_kept_and_starts_the_next(club):
    lose(club)
    assert (stat(club, "xp"), stat(club, "wounds", "bob")) == (1, 3)
    club.wait("1d")
    club.say("alice", "challenge @bob scars")
    assert "(bob): hp 4/4" in club.say("bob", "accept")


def test_time_heals_a_point_each_period_and_a_mod_heals_the_rest(club):
    lose(club)
    club.wait("47h")
    assert stat(club, "wounds", "bob") == 2
    club.wait("9d")
    assert (stat(club, "wounds", "bob"), stat(club, "scars", "bob")) == (0, 1)
    club.say("maude", "mod heal @bob")
    assert stat(club, "scars", "bob") == 0
    club.refused("maude", "mod heal @alice")


def test_a_fighter_who_is_unfit_can_still_play_a_friendly_or_practise_unwounded(club):
    lose(club)
    assert "wounds 3" in club.refused("bob", "challenge @alice scars")
    assert "(bob): hp 6/6" in club.say("bob", "solo scars")
    club.say("bob", "challenge @alice scars friendly")
    heard = club.say("alice", "accept")
    assert "(bob): hp 6/6" in heard
    club.say("bob", f"yield {heard.duel}")
    assert (stat(club, "xp"), stat(club, "wounds", "bob")) == (1, 3)


def test_a_reversal_moves_what_is_kept_to_the_other_side(club):
    duel = lose(club)
    club.say("maude", f'mod reverse {duel} @bob "wrong winner"')
    club.say("maude", f"mod reverse {duel} confirm=yes")
    assert [stat(club, name, player) for player in ("alice", "bob") for name in ("xp", "wounds")] == [0, 3, 1, 0]


def test_a_mod_can_edit_a_kept_value_and_go_over_the_budget(club):
    club.refused("alice", "create scars Ash power=7")
    club.say("alice", "create scars Ash")
    club.say("maude", "mod edit @alice power=7 xp=4")
    lose(club)
    assert (stat(club, "power"), stat(club, "xp")) == (7, 5)


def test_a_new_version_does_to_fighters_what_its_preview_says(club):
    club.say("alice", "create scars Ash arms=sword power=3")
    club.say("bob", "create scars Birch power=6")
    changed = SCARS.replace("sword", "axe").replace("luck", "fate").replace("<= 6", "<= 5")
    preview = club.add_game("scars", changed)
    assert all(words in preview for words in ("lose luck", "gain fate", "chose sword", "me.power <= 5"))

    sheet = club.say("alice", "sheet").text
    assert re.search(r"Arms stick, power 3, fate 1\d\d\.", sheet)
    assert club.say("alice", "sheet").text == sheet
    assert "power ≤ 5" in club.refused("bob", "challenge @alice scars")
    club.say("maude", "mod edit @bob power=5")
    club.play_out(club.start("bob", "alice", "scars"))


def test_a_lent_fighter_follows_the_file(club):
    lose(club, "friendly")
    club.install("scars", SCARS.replace("power = 2", "power = 4"))
    assert stat(club, "power") == 4
