"""How tournaments, their rounds and their terms are put into words."""

from engine.league.members.purses import Goods
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter
from engine.league.model.tournaments import Exit, Tournament
from engine.text.messages import Button, Line, Time, UserText, joined, line
from engine.text.words import counted, duration_text

EXITS: dict[Exit, str] = {
    "withdrew": "has withdrawn",
    "disqualified": "is disqualified",
    "banned": "is banned",
    "erased": "has left the league",
}
"""Each completes “alice ...”."""

_LAST_ROUNDS = ("the final", "the semi-finals", "the quarter-finals")


def title(tournament: Tournament) -> Line:
    if tournament.name:
        return line("{name} (*{id}*)", name=UserText(tournament.name), id=tournament.id)
    return line("Tournament *{id}*", id=tournament.id)


def called(tournament: Tournament) -> Line:
    """Its name within a sentence."""
    return title(tournament) if tournament.name else line("tournament *{id}*", id=tournament.id)


def kind(league: LeagueContext, tournament: Tournament) -> Line:
    return line("{game} {format}", game=league.title(tournament.game), format=tournament.format)


def terms(league: LeagueContext, tournament: Tournament) -> Line:
    particulars: list[Line | str] = [
        kind(league, tournament),
        *([counted(tournament.rounds, "round")] if tournament.rounds else []),
        *([f"best of {tournament.best_of}"] if tournament.best_of > 1 else []),
        f"{duration_text(tournament.clock)} a move",
        league.settings.ranking.word(tournament.rated),
        *([line("prize: {prize}", prize=prize)] if (prize := prize_of(tournament).text).spans else []),
        *([line("starts {at}", at=Time(tournament.starts_at))] if tournament.starts_at else []),
    ]
    return joined(particulars, " · ")


def prize_of(tournament: Tournament) -> Goods:
    return Goods(tournament.prize_gold, tuple(tournament.prize_items))


def entry(league: LeagueContext, tournament: Tournament, fighter: Fighter | None) -> Line:
    """What an entrant is told of their fighter, until the start."""
    if fighter:
        template = "Your fighter is {name}, and `tournament join {id} as=<fighter>` changes that."
        return line(template, name=fighter.shown, id=tournament.id)
    return line(
        "You have no {title} fighter yet. Make one before your first duel, or be lent a ready-made one: "
        "`create {game} {example}`.",
        title=league.title(tournament.game),
        game=tournament.game,
        example=league.game(tournament.game).example,
    )


def round_name(tournament: Tournament, number: int) -> str:
    from_end = tournament.rounds - number
    if tournament.is_knockout and from_end < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[from_end]
    return f"round {number} of {tournament.rounds}"


def tie_breaks(tournament: Tournament) -> Line:
    return line("Ties are broken by {order}.", order=joined([*tournament.system.tie_breaks, "seed"], ", then "))


def tie_break_initials(tournament: Tournament) -> list[str]:
    """To head their columns."""
    return ["".join(filter(str.isupper, name[0].upper() + name[1:])) for name in tournament.system.tie_breaks]


def points_text(points: float) -> str:
    return f"{points:g}"


def button(tournament: Tournament, label: str, verb: str, *more: str) -> Button:
    return Button(label, " ".join(["tournament", verb, tournament.id, *more, f"league={tournament.league}"]))
