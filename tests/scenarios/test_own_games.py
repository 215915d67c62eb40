"""A league's own game on every platform: from the mod's file to the last move."""

import json
import re

import pytest

from tests.adapters.chat.hostile import HOSTILE, LINKS, PINGS, STYLES
from tests.support.deployment import visible
from tests.support.game_files import TAPS, with_moves


def add(venue, name, text):
    news = venue.deliver(venue.stand_in.say("maude", f"mod game add {name}", file=("game.toml", text.encode())))
    confirm = re.search(r"mod game add \w+ confirm=\w+", news.text)
    assert confirm, news.text
    return [*news, *venue.say("maude", confirm[0])]


def test_a_pasted_file_is_previewed_confirmed_played_and_given_back(venue):
    preview = venue.deliver(venue.stand_in.paste("maude", "mod game add taps", TAPS))
    assert "added the game" in venue.say("maude", re.search(r"mod game add taps confirm=\w+", preview.text)[0])
    venue.start("taps")
    assert "hp 6 → 4" in venue.say("alice", "tap")
    (content,) = (content for seen in venue.say("maude", "mod game show taps") for content in seen.files.values())
    assert content.decode().strip() == TAPS.strip()


def test_the_largest_games_fit_every_platform(venue):
    words = json.dumps([f"{'ж' * 30}{number}" for number in range(8)], ensure_ascii=False)
    moves = [f"{'щ' * 30}{number}" for number in range(60)]
    add(venue, "many", with_moves(moves, parts=f"with.aim = {words}"))
    venue.start("many")
    for command in ("status", "help", "odds", "rules many", "help many", "draft"):
        assert venue.say("alice", command, private=True)
    venue.say("alice", moves[59], private=True)
    assert "hp 9 → 8" in venue.say("bobby", moves[0], private=True)


def test_a_secret_pick_is_one_tap(tappable):
    add(tappable, "cuts", with_moves(["cut", "stab"]))
    tappable.say("alice", "challenge @bobby cuts")
    (turn,) = tappable.say("bobby", "accept").public
    first = tappable.press("alice", turn, "Stab")
    assert "You picked Stab" in first.to("alice")
    assert not first.public
    assert "hp 9 → 8" in tappable.press("bobby", turn, "Cut")


def hostile_file(words):
    quoted = json.dumps(f"{words} too", ensure_ascii=False)
    says = json.dumps("say " + words.replace(";", ""))
    return (
        f"format = 1\ntitle = {quoted}\nabout = {quoted}\ndescriptions.power = {quoted}\nstats.power = 1\nbars.hp = 4\n"
        f"kinds.fight.about = {quoted}\neffects.sore = {{ about = {quoted} }}\nmoves.rest.do = 'foe.hp -= 1'\n"
        f"moves.tap.about = {quoted}\nmoves.tap.do = {says}\n"
        f"end.out.lose = 'me.hp <= 0'\n[[fighters]]\nname = {quoted}\n"
    )


QUICK = [PINGS[0], PINGS[3], STYLES[0], LINKS[0], LINKS[3]]
TOUR = [
    *("help nasty", "rules nasty", "rules nasty tap", "create nasty Ash", "sheet", "fighters", "standings nasty"),
    *("challenge @bobby nasty", "bobby: accept", "tap", "status", "duels", "bobby: odds", "bobby: auto", "yield"),
    *("log", "stats", "standings nasty", "solo nasty", "maude: tournament create nasty", "tournament show"),
    *("maude: mod game list", "maude: mod game show nasty", "maude: mod rules nasty", "maude: mod season"),
    *("maude: mod game remove nasty confirm=yes", "maude: mod log"),
]


@pytest.mark.parametrize(
    "words", [pytest.param(one, marks=() if one in QUICK else pytest.mark.slow) for one in HOSTILE]
)
def test_a_files_words_never_ping_format_or_link(venue, words):
    news = add(venue, "nasty", hostile_file(words))
    for step in TOUR:
        user, _, command = step.rpartition(": ")
        news += venue.say(user or "alice", command)
    news += venue.deliver(venue.stand_in.say("maude", "mod game add bad", file=("a.toml", f"{words} = 1".encode())))
    assert {ping for seen in news for ping in seen.pings} <= {"alice", "bobby", "maude"}
    assert sum(visible(seen.text).count(words) for seen in news) >= 20
    styled = {visible(stretch).strip() for seen in news for stretch in seen.styled}
    assert not styled & {"x", "y", "z", "safe", words}
