"""How far a tournament and its matches have come, in the words that both the chat and the pages use."""

from collections.abc import Callable, Sequence

from engine.league.duels.tournament_wording import EXITS, round_name
from engine.league.model.tournaments import Match, Tournament
from engine.league.tournaments.announcements import early_end
from engine.text.messages import Line, UserText, joined, line
from engine.text.words import counted

Namer = Callable[[int], UserText]
"""The name of each seed."""

MOST_EXITS_TOLD = 4

_MATCH_ENDS = {"forfeit": "forfeit", "bye": "bye", "cancellation": "cancelled"}


def brief_state(tournament: Tournament, name: Namer) -> Line:
    """For a list of tournaments."""
    state = line("open for entries" if tournament.phase == "open" else tournament.phase)
    if tournament.winner:
        state = line("won by {name}", name=name(tournament.winner))
    elif tournament.phase == "running" and tournament.round:
        state = line("in {name}", name=round_name(tournament, tournament.round))
    return joined([counted(len(tournament.entrants), "entrant"), state], " · ")


def full_state(tournament: Tournament, rounds: Sequence[Sequence[Match]], name: Namer) -> list[Line]:
    size = counted(len(tournament.entrants), "entrant")
    if tournament.phase == "open":
        return [line("It has {size} so far. Enter with `tournament join {id}`.", size=size, id=tournament.id)]
    if tournament.winner:
        won = line("{name} won it, from {size}.", name=name(tournament.winner), size=size)
        return [won, *([early_end(tournament), *_exits(tournament, name)] if tournament.has_ended_early else [])]
    if tournament.is_over:
        return [line("It was cancelled." if tournament.phase == "cancelled" else "Nobody was left to win it.")]
    if not tournament.round or tournament.undealt:
        return [line("A round is being drawn. Look again in a moment.")]
    left = counted(sum(not match.decided_by for match in rounds[-1]), "match", "matches")
    template = "It has {size}, and is in {name}, with {left} to finish."
    return [line(template, size=size, name=round_name(tournament, tournament.round), left=left)]


def match_end(match: Match) -> str:
    """How it ended, where a score would not say."""
    is_drawn = match.decided_by == "play" and match.winner is None
    return "drawn" if is_drawn else _MATCH_ENDS.get(match.decided_by or "", "")


def unpaired(seeds: Sequence[int], name: Namer) -> list[Line]:
    return [line("{name} has a bye, which scores nothing.", name=name(seed)) for seed in seeds]


def _exits(tournament: Tournament, name: Namer) -> list[Line]:
    told = [
        line("{name} {how}.", name=name(seed), how=EXITS[entrant.out])
        for seed, entrant in enumerate(tournament.entrants, start=1)
        if entrant.out
    ]
    return [joined(told, " ")] if 0 < len(told) <= MOST_EXITS_TOLD else []
