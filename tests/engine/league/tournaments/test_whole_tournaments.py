"""Seeded tournaments, played by chat through timeouts, no-shows, voids, withdrawals and races."""

from collections import Counter
from itertools import combinations, product

import pytest

from engine.brackets.formats import FORMATS, KNOCKOUT, ROUND_ROBIN, SWISS
from engine.league.model.duels import Duel
from engine.league.results.standings import Standing
from engine.rules.registry import GAMES
from engine.text.plain import plain_text
from tests.engine.league.tournaments.club import TournamentClub

GRID = list(product(FORMATS, GAMES, range(2, 34)))
SAMPLED_SIZES = {KNOCKOUT: (2, 5, 8, 17, 33), ROUND_ROBIN: (6, 2, 3, 4, 7), SWISS: (9, 12, 2, 3, 7)}
SAMPLE = [(name, game, size) for name, sizes in SAMPLED_SIZES.items() for game, size in zip(GAMES, sizes, strict=False)]


def commands_in(club, duel):
    """What happens next in one duel. Often it is nothing, so that its clock runs."""
    one, other = club.random.sample([seat.name for seat in duel.seats], 2)
    onward = {"running": [(one, "yield")], "readying": [(one, "ready"), (other, "ready")]}
    mishaps = [
        [(one, "tournament leave")],
        [(one, "tournament leave"), (other, "tournament leave")],
        [("maude", f"tournament disqualify @{one}"), (other, "yield")],
        [("maude", f"mod void {duel.id}")],
        [("maude", f"mod end {duel.id} draw")],
        [("maude", f"mod mute @{one} 2d")],
        [(one, "away")],
        [(one, "retire confirm=yes")],
    ]
    rarity = 0.2 if len(club.tournament.entrants) < 10 else 0.05
    choices = [onward.get(duel.phase, [(one, "back")]), [], club.random.choice(mishaps)]
    return club.random.choices(choices, [0.8, 0.15, rarity])[0]


def play(club):
    """Returns all that was said."""
    said = []
    for _ in range(2_000):
        if club.tournament.is_over:
            return "\n".join(said)
        duels = [club.duel(duel) for duel in club.open_duels()]
        assert duels, "the tournament is stuck"
        commands = [command for duel in duels[:8] for command in commands_in(club, duel)]
        said.append((club.at_once(commands) if commands else club.wait(max(duels[0].deadline - club.now, 1))).text)
    pytest.fail("the tournament does not end")


def check_pairings(bracket):
    tournament, size = bracket.tournament, len(bracket.players)
    pairs = [match.pair for matches in bracket.rounds for match in matches]
    assert len(pairs) == len(set(pairs))
    standing = set(range(1, size + 1))
    for matches in bracket.rounds:
        seeds = [seed for match in matches for seed in match.pair]
        assert len(seeds) == len(set(seeds))
        assert all(match.decided_by and match.winner in (*match.pair, None) for match in matches)
        if tournament.format == KNOCKOUT:
            assert set(seeds) == standing
            standing = {match.winner for match in matches}
        if tournament.format == SWISS:
            assert standing - tournament.out <= set(seeds)
    if tournament.format == KNOCKOUT:
        assert standing - tournament.out <= {tournament.winner}
    if tournament.format == ROUND_ROBIN:
        assert set(combinations(sorted(standing - tournament.out), 2)) <= set(pairs)


def check_ending(club, said):
    bracket = club.bracket
    tournament, scores = bracket.tournament, bracket.scores()
    assert said.count("wins tournament t1!") == 1
    assert f"@{bracket.players[tournament.winner].name} wins tournament t1!" in said
    assert tournament.winner not in tournament.out
    assert scores[tournament.winner].points == max(scores[seed].points for seed in scores.keys() - tournament.out)
    check_pairings(bracket)


def check_records(club):
    """Nothing is left open, and the standings equal a recount from the duels."""
    items = list(club.store.scan())
    assert not [item.key for item in items if item.due and item.kind in ("tournament", "match", "duel")]
    duels = [Duel.from_item(item) for item in items if item.kind == Duel.stored_as]
    assert {duel.id for duel in duels} == {
        each for matches in club.bracket.rounds for one in matches for each in one.duels
    }
    recount, kept = Counter(), Counter()
    for duel in (duel for duel in duels if duel.ending.reason != "void"):
        for index, seat in enumerate(duel.seats):
            recount[seat.player, {None: "draws", index: "wins"}.get(duel.ending.winner, "losses")] += 1
    for row in (Standing.from_item(item) for item in items if item.kind == Standing.stored_as):
        kept.update({(row.player, column): getattr(row, column) for column in ("wins", "losses", "draws")})
    assert kept == recount


@pytest.mark.parametrize(
    ("name", "game", "size"), [case if case in SAMPLE else pytest.param(*case, marks=pytest.mark.slow) for case in GRID]
)
def test_a_tournament_ends_with_one_winner_and_valid_pairings(name, game, size):
    club = TournamentClub(seed=f"{name} {game} {size}")
    club.begin(size, f"{game} {name} best_of={3 if size % 4 == 3 and size < 16 else 1}")
    check_ending(club, play(club))
    check_records(club)


@pytest.mark.parametrize(
    ("name", "size"),
    [(KNOCKOUT, 256), *(pytest.param(*case, marks=pytest.mark.slow) for case in [(SWISS, 256), (ROUND_ROBIN, 40)])],
)
def test_the_largest_tournament_keeps_within_the_stores_limits(club, name, size):
    club.open(size, f"wolves {name}")
    assert f"at most {size} entrants" in club.refused("late", "tournament join")
    club.say("maude", "tournament start")
    said = []
    while not club.tournament.is_over:
        assert len(plain_text(club.show(f"p{size}").shown[0].message.blocks)) <= 1800
        said += [club.lose(club.random.choice(club.duel(duel).seats).name).text for duel in club.open_duels()]
    check_ending(club, "\n".join(said))
    check_records(club)
    assert max(len(item.body) for item in club.store.scan()) < 20_000


@pytest.mark.parametrize("game", GAMES)
def test_a_duel_played_to_its_end_advances_the_tournament(club, game):
    club.begin(2, f"{game} clock=1h")
    while not club.tournament.is_over:
        heard = club.play_out(club.duel_of("p1"))
    check_ending(club, heard.text)
