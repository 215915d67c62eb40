"""What a duel looks like on a phone, on every platform."""

import pytest

from engine.rules.registry import GAMES
from tests.support.club import Club

MOST_LINES = {"warlords": 10}


@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_short_and_lists_commands_only_where_it_must(venue, game):
    duel = venue.start(f"{game} friendly")
    must_list = venue.stand_in.platform in ("discourse", "bridge", "matrix")
    posts = []
    while not venue.deployed.duel(duel).ending:
        posts += venue.move(duel).public
    *moves, ending = posts
    assert moves
    for post in moves:
        assert len(post.text.splitlines()) <= MOST_LINES.get(game, 7), post.text
        assert ("yield" in post.text.splitlines()[-1]) == must_list, post.text
    assert f"{duel} is over" in ending.text.splitlines()[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_solo_duel_is_as_short_and_says_whether_you_won(game):
    club = Club(seed=1)
    duel = club.say("alice", f"solo {game}").duel
    while not club.duel(duel).ending:
        heard = club.move(duel)
        assert club.duel(duel).ending or len(heard.public.splitlines()) <= MOST_LINES.get(game, 7)
    assert heard.public.startswith({0: "You won", 1: "You lost", None: "You drew"}[club.duel(duel).ending.winner])


def test_role_play_with_a_secret_move_reaches_everyone_with_its_paragraphs(venue):
    duel = venue.start("warlords")
    user, pick, _ = venue.next_move(duel)
    (post,) = venue.say(user, f'{pick} "He roars.\n\nBirds scatter."', private=True).public
    assert post.text.splitlines()[:3] == ["Zhang Fei: “He roars.", "│", "│ Birds scatter.”"]
