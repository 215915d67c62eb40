"""A whole tournament, loaded for drawing its next round or for showing."""

from msgspec import Struct

from engine.brackets import round_robin
from engine.brackets.formats import ROUND_ROBIN
from engine.brackets.scores import Pair, Rounds, Score, Scores, add_up
from engine.league.model.players import Player, player_key
from engine.league.model.tournaments import Match, Tournament, every_round
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import UserText


class Bracket(Struct, frozen=True):
    tournament: Tournament
    players: dict[int, Player]
    """By seed or, before the start, by order of joining."""
    rounds: list[list[Match]]
    """Those that have been drawn so far."""

    @property
    def results(self) -> Rounds:
        unplayed = (None, "cancellation")
        return [[match.result for match in matches if match.decided_by not in unplayed] for matches in self.rounds]

    def scores(self) -> Scores:
        return add_up(len(self.players), self.results)

    def table(self) -> list[Score]:
        """From first place to last. In a knockout, the points are the rounds that an entrant came through."""
        return self.tournament.system.ranking(self.scores(), self.tournament.out)

    def name_of(self, seed: int) -> UserText:
        return self.players[seed].shown

    def coming_rounds(self) -> list[list[Pair]]:
        """What is known of the rounds still to be drawn. In a knockout, each pair is the seeds that have reached it."""
        tournament, drawn = self.tournament, len(self.rounds)
        if tournament.format == ROUND_ROBIN:
            size, out = len(self.players), tournament.out
            return [round_robin.pair(size, [[]] * before, out) for before in range(drawn, tournament.rounds)]
        if not (tournament.is_knockout and drawn):
            return []
        coming, through = [], [(match.number, match.winner) for match in self.rounds[-1] if match.winner]
        for left in reversed(range(tournament.rounds - drawn)):
            coming.append([tuple(seed for fed, seed in through if fed // 2 == number) for number in range(2**left)])
            through = []
        return coming

    def resting(self, number: int) -> list[int]:
        """Whoever has no opponent in that round of a round robin with an odd field."""
        if self.tournament.format != ROUND_ROBIN:
            return []
        pairs = round_robin.pair(len(self.players), [[]] * (number - 1), out=())
        return sorted(self.players.keys() - self.tournament.out - {seed for pair in pairs for seed in pair})

    def latest_match(self, seed: int) -> Match | None:
        return next((match for matches in reversed(self.rounds) for match in matches if seed in match.pair), None)

    def is_knocked_out(self, seed: int) -> bool:
        match = self.latest_match(seed)
        return self.tournament.is_knockout and match is not None and match.winner not in (None, seed)


def load_bracket(records: UnitOfWork, tournament: Tournament) -> Bracket:
    """One query and one batch of reads, all peeks."""
    keys = (player_key(tournament.league, entrant.player) for entrant in tournament.entrants)
    players = dict(enumerate(records.peek_all(Player, keys), start=1))
    return Bracket(tournament, players, every_round(records, tournament))
