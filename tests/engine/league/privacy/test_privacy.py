import re
from functools import partial

import pytest
from msgspec.structs import replace

from adapters.chat.room import ROOM
from adapters.store.sqlite import SqliteStore
from engine.bouts.verification import verify
from engine.league.privacy import partitions, redactions
from engine.ports.chat import Undeliverable
from engine.ports.store import Put, Unavailable
from engine.rules.registry import GAMES, game_named
from engine.text.people import Person
from tests.support.club import Club

JANE = Person(ROOM, "acct7731", "Jane Döe", "janey_d")


class Neighbourhood(Club):
    """As on a real platform, `jane` has an id, a name and a handle that all differ."""

    def __init__(self, store=None):
        super().__init__(store)
        self.jane = JANE
        room, make = self.sandbox.room, self.sandbox.room.request

        def known(part):
            return self.jane if isinstance(part, Person) and part.id == "jane" else part

        def request(name, *args, **how):
            made = make(name, *args, **how)
            reply = replace(made.reply, route={"to": known(made.sender).id})
            return replace(made, sender=known(made.sender), parts=tuple(map(known, made.parts)), reply=reply)

        room.request = request

    def holding(self, *texts):
        """The kind of each stored item in which any of the texts appears."""
        pattern = re.compile("|".join(map(re.escape, texts)), re.IGNORECASE)
        return sorted({item.kind for item in self.store.scan() if pattern.search(repr(item))})

    def erase(self, name="jane"):
        heard = self.press("maude", self.say("maude", f"mod erase @{name}"), "Yes, erase")
        assert not heard.refused, heard
        return heard

    def record(self, duel):
        return self.say("bob", f"log {duel}").files[0].text

    def with_the_channel_closed(self, act):
        room = self.sandbox.room
        room.send = refuse
        act()
        self.sandbox.incidents.clear()
        del room.send


def refuse(post, memo):
    raise Undeliverable("closed")


@pytest.fixture
def club():
    club = Neighbourhood()
    club.say("jane", "create wolves Moonpelt")
    return club


def fight(club, *says, terms="nothing"):
    """Jane and bob take turns to speak, and then bob yields."""
    duel = club.start("jane", "bob", f'wolves friendly terms="{terms}"')
    for number, say in enumerate(says):
        club.say(("jane", "bob")[number % 2], f'attack "{say}"')
    club.say("bob", "yield")
    return duel


def a_full_history(club):
    """Returns a duel that was played."""
    duel = club.start("jane", "bob", 'wolves terms="my home is Elm Street"')
    club.say("jane", 'attack "I go to Hillside School"')
    club.say("bob", 'attack "JANE DÖE and moonpelt, beware"')
    club.say("maude", f'mod end {duel} @jane "Jane Döe was ahead with Moonpelt"')
    club.say("maude", "mod injure @jane scrape")
    club.say("bob", "challenge @jane wolves friendly")
    club.say("jane", "decline")
    club.start("carol", "dave", 'wolves terms="in honour of Jane Döe"')
    club.say("carol", 'attack "For Moonpelt!"')
    club.say("bob", "report @jane and Moonpelt are rude")
    club.with_the_channel_closed(lambda: club.sandbox.say("jane", "/duel challenge @dave wolves friendly"))
    return duel


def test_redacting_a_players_name_takes_it_from_the_whole_store(club):
    duel = a_full_history(club)
    assert club.holding("Jane Döe") == ["audit", "duel", "log", "player", "report", "set-aside"]
    heard = club.say("maude", "mod redact @jane")
    assert club.holding("Jane Döe") == []
    assert "gone from every record" in heard.public
    assert "Döe" not in heard
    assert "[redacted] and moonpelt, beware" in club.say("bob", f"log {duel}")
    assert verify(club.record(duel)).record.duel == duel


def test_a_redacted_name_does_not_come_back_until_a_mod_allows_it(club):
    club.say("maude", "mod redact @jane")
    club.jane = replace(JANE, name="Jane Döe 🐺")
    assert re.search(r"Player \w{5} challenges bob", club.say("jane", "challenge @bob wolves").public)
    assert club.holding("Döe") == []
    club.say("maude", "mod redact @jane undo")
    assert "Jane Döe 🐺" in club.say("jane", "sheet")


def test_redacting_a_fighters_name_takes_it_from_the_whole_store_even_after_it_retires(club):
    duel = a_full_history(club)
    club.say("jane", "cancel")
    club.say("maude", "wolves heal @jane")
    club.say("jane", "retire Moonpelt confirm=yes")
    assert club.holding("Moonpelt") == ["audit", "duel", "fighter", "log", "report", "set-aside"]
    assert "Moonpelt" not in club.say("maude", "mod redact @jane moonpelt")
    assert club.holding("Moonpelt") == []
    assert "player" in club.holding("Jane Döe")
    assert verify(club.record(duel)).record.duel == duel


def test_a_former_name_goes_from_later_duels_too(club):
    fight(club)
    club.wait("1h")
    club.start("carol", "dave", 'wolves terms="in honour of Jane Döe"')
    club.jane = replace(JANE, name="Newname")
    club.say("jane", "help")
    club.say("maude", "mod redact @jane")
    assert club.holding("Döe", "Newname") == []


def test_a_running_duel_goes_on_under_the_new_name(club):
    club.start("jane", "bob", "wolves")
    club.say("maude", "mod redact @jane Moonpelt")
    assert re.search(r"Fighter \w{5} .* rolls", club.say("jane", "attack").public)


def test_a_namesake_and_a_longer_word_are_left_alone(club):
    club.say("carol", "create wolves Moonpelt")
    club.say("maude", "mod injure @carol scrape")
    duel = fight(club, "Moonpelts everywhere")
    club.say("maude", "mod redact @jane Moonpelt")
    assert "Moonpelt" in club.say("carol", "sheet")
    assert "carol's wolf Moonpelt" in club.say("maude", "mod log")
    assert "Moonpelts everywhere" in club.say("bob", f"log {duel}")


@pytest.mark.parametrize("name", ["attack", "running", "a(.*)", "a\\1", "狼王"])
def test_any_name_can_be_redacted_without_harm_to_the_record(club, name):
    club.say("jane", f"create wolves {name}")
    duel = fight(club, "hello", f"to {name}")
    club.say("maude", f'mod redact @jane "{name}"')
    told = club.say("bob", f"log {duel}")
    assert "“hello”" in told
    assert "“to [redacted]”" in told
    assert verify(club.record(duel)).record.duel == duel


def test_a_saved_settlement_is_redacted_as_its_fighter_is(club):
    club.start("jane", "bob", "wolves")
    club.say("bob", "yield")
    (settlement,) = (item for item in club.store.scan() if item.kind == "settlement")
    sheet = '"after":{"sheet":{"name":"Moonpelt"},"life"'
    body = settlement.body.replace('"after":{"life"', sheet, 1)
    club.store.commit([Put(replace(settlement, body=body), settlement.version)])
    assert "settlement" in club.holding("Moonpelt")
    club.say("maude", "mod redact @jane Moonpelt")
    assert club.holding("Moonpelt") == []


def test_a_result_can_still_be_reversed_after_a_redaction(club):
    duel = club.start("jane", "bob", "wolves")
    club.say("bob", "yield")
    club.say("maude", "mod redact @jane Moonpelt")
    preview = club.say("maude", f'mod reverse {duel} @bob "a misread post"')
    assert "Bracken earns 1 skill point" in club.press("maude", preview, "Yes, reverse it")


@pytest.mark.parametrize(
    ("what", "left"),
    [("", []), ("step=2", ["apple", "cherry"]), ("step 1", ["banana", "cherry"]), ("terms", ["apple", "banana"])],
)
def test_role_play_is_redacted_by_duel_by_step_or_in_the_terms(club, what, left):
    duel, other = fight(club, "apple", "banana", terms="cherry"), fight(club, "damson")
    assert "Step 2, bob: “banana”" in club.say("maude", f"mod redact {duel} list", private=True)
    club.say("maude", f"mod redact {duel} {what}")
    assert [word for word in ("apple", "banana", "cherry") if club.holding(word)] == left
    assert "damson" in club.say("bob", f"log {other}")
    assert verify(club.record(duel)).record.duel == duel


def test_role_play_that_was_never_delivered_is_redacted_too(club):
    duel = club.start("jane", "bob", "wolves")
    club.with_the_channel_closed(lambda: club.sandbox.say("jane", '/duel attack "apple"'))
    assert club.holding("apple") == ["log", "set-aside"]
    club.say("maude", f"mod redact {duel} step=1")
    assert club.holding("apple") == []


@pytest.mark.parametrize("what", ["step=9", "step=0", "step=x", "step", "bogus"])
def test_a_slip_redacts_nothing(club, what):
    club.refused("maude", f"mod redact {fight(club, 'apple')} {what}")


@pytest.mark.parametrize("what", ["Moonplet", "wolves", "undo"])
def test_a_slip_in_a_fighters_name_does_not_redact_its_player(club, what):
    club.refused("maude", f"mod redact @jane {what}")


@pytest.mark.parametrize("command", ["mod redact @jane", "mod erase @jane confirm=yes", "mod reports"])
def test_only_a_mod_redacts_erases_or_reads_reports(club, command):
    assert "Only this league's mods" in club.refused("bob", command)


def test_erasing_asks_first(club):
    club.say("maude", "mod help")
    before = club.records()
    assert "cannot be undone" in club.say("maude", "mod erase @jane")
    assert club.records() == before


def test_erasing_leaves_nothing_of_a_player_in_the_whole_store(club):
    duel = a_full_history(club)
    club.say("maude", 'mod mute @jane 1h "she is only eleven"')
    club.say("jane", "report my teacher is Mr Quill")
    club.say("jane", 'create angels Starling cry="Born in Oakham"')
    club.say("jane", "block @carol")
    club.wait("2h")
    club.jane = replace(JANE, name="J. Newname")
    running = club.start("jane", "carol", "angels")
    personal = ["acct7731", "Jane Döe", "Newname", "janey_d", "Moonpelt", "Starling"]
    personal += ["Elm Street", "Hillside", "eleven", "Quill", "Oakham"]
    assert all(club.holding(text) for text in personal)
    heard = club.erase()
    assert {text: club.holding(text) for text in personal} == {text: [] for text in personal}
    assert not any(text in heard for text in personal)
    assert "is complete" in heard.public
    assert club.duel(running).ending.reason == "void"
    assert "You have no open duel" not in club.say("dave", "status")
    assert re.search(r"bob +\S* *0\D+1", club.say("bob", "standings wolves").text)
    assert "[redacted] and [redacted], beware" in club.say("bob", f"log {duel}")
    assert verify(club.record(duel)).record.duel == duel
    assert "has left this league" in club.refused("bob", f"rematch {duel}")
    assert "has not played" in club.refused("maude", "mod erase @jane")


@pytest.mark.parametrize("game", GAMES)
def test_every_games_records_verify_and_hold_no_name_after_an_erasure(game):
    club = Neighbourhood()
    club.say("jane", f"create {game} " + re.sub(r"^[^=]*? (?=\w+=)|^[^=]*$", "Moonpelt ", game_named(game).example))
    club.say("maude", "mod set approvals=off")
    duel = club.start("jane", "bob", game)
    club.say("bob", "yield")
    club.erase()
    assert club.holding("acct7731", "Jane Döe", "janey_d", "Moonpelt") == []
    assert verify(club.record(duel)).record.duel == duel


def test_a_challenge_to_a_bare_handle_is_erased_too():
    club = Neighbourhood()
    club.jane = Person(ROOM, handle="Janey_D")
    duel = club.say("bob", "challenge @jane wolves").duel
    club.say("bob", "cancel")
    club.jane = JANE
    club.say("jane", "help")
    club.erase()
    assert club.holding("janey_d") == []
    assert "has left" in club.refused("bob", f"rematch {duel}")


def test_a_rematch_of_a_challenge_to_a_bare_handle_goes_to_the_player_who_has_spoken_since():
    club = Neighbourhood()
    club.jane = Person(ROOM, handle="Janey_D")
    duel = club.say("bob", "challenge @jane wolves").duel
    club.say("bob", "cancel")
    club.jane = JANE
    club.say("jane", "block @bob")
    club.refused("bob", f"rematch {duel}")
    club.say("jane", "unblock @bob")
    again = club.say("bob", f"rematch {duel}").duel
    club.say("jane", "accept")
    assert club.duel(again).is_running


def test_erasing_sheds_no_ban(club):
    club.say("maude", "mod ban @jane")
    club.erase()
    assert club.holding("acct7731") == []
    club.wait("400d")
    assert "is banned" in club.refused("jane", "challenge @bob wolves")
    assert "is banned" in club.refused("bob", "challenge @jane wolves")
    club.say("maude", "mod unban @jane")
    assert "as Bracken" in club.say("jane", "challenge @bob wolves")


def test_erasing_sheds_no_mute_and_no_block(club):
    club.say("maude", "mod mute @jane 1d")
    club.say("bob", "block @jane")
    club.erase()
    club.wait(86_399)
    assert "is muted" in club.refused("jane", "challenge @carol wolves")
    club.wait(1)
    club.say("jane", "challenge @carol wolves")
    assert "not taking challenges" in club.refused("jane", "challenge @bob wolves")
    club.say("bob", "unblock @jane")
    club.say("jane", "challenge @bob wolves")


class Flaky(SqliteStore):
    """Fails every third step of a redaction, and notes the largest commit."""

    steps = largest = 0

    def commit(self, writes):
        if any(write.key.partition.startswith("redaction#") and write.expected for write in writes):
            self.steps += 1
            self.largest = max(self.largest, len(writes))
            if self.steps % 3 == 0:
                raise Unavailable("throttled")
        super().commit(writes)


def test_a_long_history_is_erased_in_bounded_steps_that_resume(monkeypatch):
    for size, value in {"BATCH": 4, "PARTITIONS_A_STEP": 3}.items():
        monkeypatch.setattr(redactions, size, value)
    monkeypatch.setattr(partitions, "PAGE", 7)
    club = Neighbourhood(Flaky(":memory:"))
    club.say("maude", "mod rule wolves hp.medium=1000 die=2")
    club.say("jane", "create wolves Moonpelt")
    fight(club, *["Moonpelt howls"] * 30)
    for _ in range(9):
        fight(club, "Moonpelt howls")
        club.say("maude", "mod injure @jane scrape")
    for number in range(5):
        club.say(f"rival{number}", "challenge @jane wolves")
    interruptions, go_on = 0, club.erase
    while not club.store.steps or club.holding("redaction#"):
        try:
            go_on()
        except Unavailable:
            interruptions += 1
        go_on = partial(club.wait, 1)
    assert interruptions > 3
    assert club.store.largest <= 2 * 3 + 4 + 2  # duels with their settlements, log entries, the job and its alarm
    assert club.holding("acct7731", "Jane Döe", "janey_d", "Moonpelt") == []
