from tests.engine.games.dragons.duels import ASH, BLOCKED, HIT, REEF, dragon, duel, losses


def blow(damage, penetration, target, rolls):
    figures = {"moves.punch.damage": damage, "moves.punch.penetration": penetration}
    return duel(reef=target, house_rules=figures).play(ASH, "punch", **rolls)


def test_what_armor_cannot_take_goes_to_health():
    assert blow(40, 25, dragon(armor=20), HIT).values(REEF) == {"health": 80, "armor": 0, "shield": 100, "stamina": 100}


def test_damage_the_shield_cannot_hold_is_split_by_penetration():
    assert losses(blow(50, 60, dragon(shield=20), BLOCKED), REEF) == {"shield": 100, "armor": 12, "health": 18}


def test_half_penetration_splits_an_unblocked_blow_evenly():
    assert losses(blow(50, 50, dragon(), HIT), REEF) == {"armor": 25, "health": 25}


def test_a_shield_that_holds_lets_nothing_through():
    assert losses(blow(50, 100, dragon(), BLOCKED), REEF) == {"shield": 50}


def test_the_share_that_pierces_is_rounded_down_and_armor_takes_the_rest():
    assert losses(blow(19, 50, dragon(), HIT), REEF) == {"armor": 10, "health": 9}


def test_a_blow_is_told_with_each_die_and_where_its_damage_went():
    assert duel(reef=dragon(shield=20, armor=4)).play(ASH, "tail_club", hit=4, block=2).told == (
        "Ash whips round with tail club for 20 stamina and rolls 4 (hits on 3-6): a hit.\n"
        "Reef braces and rolls 2 (blocks on 1-3): blocked.\n"
        "50 damage at 20% penetration: 20 to the shield, 4 to armor, 6 straight to health, "
        "20 past the broken armor to health."
    )
