from engine.text.words import DAY, HOUR


def forfeits_after_exactly(club, duel, seconds):
    club.wait(seconds - 1)
    assert club.duel(duel).ending is None
    assert "ran out of time" in club.wait(1)


def test_an_extension_moves_the_deadline(club):
    duel = club.start("alice", "bob", "clock=1d")
    assert "added 12 hours" in club.say("maude", f"mod extend {duel} by 12 hours").public
    forfeits_after_exactly(club, duel, DAY + 12 * HOUR)


def test_an_extension_brings_a_new_reminder(club):
    duel = club.start("alice", "bob", "clock=1d")
    assert "Reminder" in club.wait("23h")
    club.say("maude", f"mod extend {duel} 1d")
    assert "Reminder" in club.wait("1d")


def test_an_extension_needs_a_time_within_range(club):
    duel = club.start("alice", "bob")
    assert "by how long" in club.refused("maude", f"mod extend {duel}")
    assert "from 1 second to 30 days" in club.refused("maude", f"mod extend {duel} 31d")


def test_a_paused_clock_keeps_what_was_left(club):
    duel = club.start("alice", "bob", "clock=1d")
    club.wait("20h")
    assert "with 4 hours left" in club.say("maude", f"mod pause {duel}").public
    assert "paused already" in club.refused("maude", f"mod pause {duel}")
    assert not club.wait("60d").text
    club.say("maude", f"mod extend {duel} 1h")
    assert club.say("maude", f"mod resume {duel}").pings == set(club.awaited(duel))
    assert "not paused" in club.refused("maude", f"mod resume {duel}")
    forfeits_after_exactly(club, duel, 5 * HOUR)


def test_a_move_during_a_pause_leaves_the_next_player_a_whole_clock(club):
    duel = club.start("alice", "bob", "clock=1d")
    club.wait("20h")
    club.say("maude", f"mod pause {duel}")
    club.move(duel)
    club.wait("3d")
    club.say("maude", f"mod resume {duel}")
    forfeits_after_exactly(club, duel, DAY)


def test_a_game_can_forbid_pausing(club):
    assert "cannot be paused" in club.refused("maude", f"mod pause {club.start('alice', 'bob', 'warlords')}")


def test_running_duels_are_listed_with_the_overdue_first_and_the_paused_last(club):
    paused, slow, late = (club.start(f"a{clock}", f"b{clock}", f"clock={clock}") for clock in ("1h", "3d", "2h"))
    unanswered = club.say("alice", "challenge @bob").duel
    club.say("maude", f"mod pause {paused}")
    club.sandbox.now += 3 * HOUR
    heading, *rows = club.say("maude", "mod duels").text.splitlines()
    assert "3, of which 1 overdue and 1 paused" in heading
    assert [row.split()[0] for row in rows[:3]] == [late, slow, paused]
    assert "overdue by 1 hour" in rows[0]
    assert not any(unanswered in row for row in rows)
    club.say("maude", f"mod extend {late} 1h")
    forfeits_after_exactly(club, late, HOUR)
