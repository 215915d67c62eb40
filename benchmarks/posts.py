"""How long the post of a move is, in each game."""

from statistics import median

from benchmarks.figures import Figure
from engine.rules.registry import GAMES, game_named
from engine.text.plain import plain_text
from tests.support.club import Club

DUELS = 20


def measure():
    for name in GAMES:
        game, posts = game_named(name), [post for seed in range(DUELS) for post in _posts_of_moves(name, seed)]
        tapped = [plain_text(post.beside_buttons) for post in posts]
        typed = [plain_text(post.blocks) for post in posts]
        longest = max(map(_lines, typed))
        shown = f"{_medians(tapped)} with buttons; {_medians(typed)} without; longest {longest} lines"
        yield Figure(f"median post of a move, {game.title}", shown, longest, game.lines_a_move)


def _posts_of_moves(game, seed):
    """All but the last, which also tells the result."""
    club = Club(seed=seed)
    duel = club.start("alice", "bob", f"{game} friendly")
    while True:
        heard = club.move(duel)
        if club.duel(duel).ending:
            return
        yield from (one.message for one in heard.shown if one.to == "public")


def _medians(texts):
    return f"{median(map(_lines, texts)):.0f} lines, {median(map(len, texts)):.0f} characters"


def _lines(text):
    return len(text.splitlines())
