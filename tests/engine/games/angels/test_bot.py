import time

from tests.support.club import Club


def test_with_dice_too_large_to_weigh_the_bot_answers_in_time_with_a_dodge_and_its_biggest_bonus():
    club = Club()
    for rule in ("damage_die=100", "multiplier_die=100", "dodge.needs=1"):
        club.say("maude", f"mod rule angels {rule}")
    club.say("alice", "create angels Big str=250 spd=250")
    club.say("alice", "solo angels vs=Thistle")
    started = time.process_time()
    reply = club.say("alice", "attack")
    assert time.process_time() - started < 1
    assert "Thistle tries to dodge" in reply
    assert "Thistle goes for Briar Storm" in reply
