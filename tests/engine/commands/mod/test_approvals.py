BIG = "create zoids Titan hp=99999"


def test_a_duel_that_needs_approval_waits_in_the_queue_and_starts_on_it(club):
    duel = club.start("alice", "bob", "warlords sparring")
    queue = club.say("maude", "mod queue")
    assert duel in queue
    started = club.press("maude", queue, f"Approve {duel}")
    assert f"maude approved duel {duel}" in started.public
    assert "The duel begins" in started.public
    assert "Nothing is waiting" in club.say("maude", "mod queue")
    assert "nothing to approve" in club.refused("maude", f"mod approve {duel}")


def test_a_late_approval_starts_no_short_clock_on_absent_players(club):
    duel = club.start("alice", "bob", "warlords sparring")
    club.wait("23h")
    assert f"ready {duel}" in club.say("maude", f"mod approve {duel}")
    assert not club.wait("23h").text
    club.say("alice", "ready")
    assert "The duel begins" in club.say("bob", "ready")


def test_the_wait_for_approval_comes_off_no_clock(club):
    duel = club.start("alice", "bob", "warlords sparring clock=2h")
    club.wait("20h")
    club.say("maude", f"mod approve {duel}")
    assert club.duel(duel).deadline == club.now + 7200


def test_a_rejected_duel_is_not_fought(club):
    duel = club.start("alice", "bob", "warlords feud")
    assert "no feuds this week" in club.say("maude", f"mod reject {duel} no feuds this week").public
    assert "No result" in club.say("alice", f"status {duel}")


def test_a_league_can_turn_approvals_off(club):
    club.say("maude", "mod set approvals=off")
    assert club.duel(club.start("alice", "bob", "warlords sparring")).phase == "running"


def test_a_fighter_over_the_budget_duels_once_approved(club):
    request = club.say("alice", BIG)
    assert "awaiting approval" in club.refused("alice", "challenge @bob zoids friendly")
    assert "alice's Zoids fighter Titan" in club.say("maude", "mod queue")
    assert club.press("bob", request, "Approve (mods)").refused
    assert club.press("maude", request, "Approve (mods)").pings == {"alice"}
    club.say("alice", "challenge @bob zoids friendly")


def test_a_rejected_fighter_leaves_the_roster(club):
    club.say("alice", BIG)
    club.say("alice", "create zoids Colossus hp=99999")
    assert "Titan, Colossus" in club.refused("maude", "mod reject @alice")
    assert "Reason: “too big”" in club.say("maude", 'mod reject @alice Titan "too big"')
    assert "Titan" not in club.say("alice", "fighters")
    assert "approved alice's Zoids fighter Colossus" in club.say("maude", "mod approve @alice")
    assert "No fighter of alice's is waiting" in club.refused("maude", "mod approve @alice")


def test_a_long_queue_is_paged_and_its_buttons_fit(club):
    for number in range(7):
        club.say(f"pilot{number}", BIG)
    first = club.say("maude", "mod queue")
    assert all(len(command.encode()) <= 64 for command in first.buttons.values())
    assert (first.text.count("Titan"), club.press("maude", first, "Next page").text.count("Titan")) == (6, 1)
