"""A duel's page: where it stands while it is open, and a replay once it has ended."""

from collections.abc import Sequence

import flask
from msgspec import Struct

from engine.bouts.bout import Bout, Moment, replay
from engine.bouts.reports import told
from engine.bouts.verification import verify
from engine.league.duels.outcomes import outcome
from engine.league.duels.prompts import to_move
from engine.league.members.hooks import FighterHooks
from engine.league.model.duel_log import log_entries
from engine.league.model.duels import DUEL_ID, Duel, Ending, duel_key
from engine.league.model.players import Fighter
from engine.league.results.duel_records import bout_of, record_of, written_record
from engine.rules.dice import seed_hash
from engine.rules.game import AnyGame
from engine.text.messages import Bars, Line, UserText, joined, line
from engine.text.refusals import Refusal
from engine.text.words import ordinal
from handlers.pages.charts import Chart, chart_of
from handlers.pages.markup import download
from handlers.pages.site import Named, Site, asked_number

STEPS_LISTED = 100
MOST_POINTS = 200
MOST_UNCROWDED = 4
LONGEST_CHECKED = 300
"""The length beyond which checking a record would take too long for a page."""


class Corner(Struct, frozen=True):
    seat: int
    player: Named
    name: str
    """In the title, where each of the bot's seats goes by its fighter."""
    is_awaited: bool
    has_won: bool
    place: str
    """In a group fight that has a result."""


class DuelSummary(Struct, frozen=True):
    """All that a template gets of a duel, which also holds its seed, its hands and its players' accounts."""

    id: str
    href: str
    game: str
    kind: str
    rated: bool
    phase: str
    sides: list[list[Corner]]
    to_move: Line | None
    ended_at: int | None
    outcome: Line | None

    @property
    def corners(self) -> list[Corner]:
        return [corner for side in self.sides for corner in side]

    @property
    def is_crowded(self) -> bool:
        """Whether its fighters alone would fill a phone's screen."""
        return len(self.corners) > MOST_UNCROWDED

    @property
    def title(self) -> str:
        return " vs ".join(" & ".join(corner.name for corner in side) for side in self.sides)


def summaries(site: Site, duels: Sequence[Duel]) -> list[DuelSummary]:
    site.load_players(player for duel in duels for player in duel.players)
    return [_summary(site, duel) for duel in duels]


def duel_page(site: Site, duel_id: str) -> str:
    duel = _duel(site, duel_id)
    (summary,) = summaries(site, [duel])
    if not duel.has_started:
        return site.render("duel.html", duel=summary)
    bout = bout_of(site.league, duel, log_entries(site.records, duel))
    game, moments = bout.game, list(replay(bout))
    last = len(moments) - 1
    shown = moments[asked_number("step", 0, 0, last) if duel.ending else last]
    first = shown.number - shown.number % STEPS_LISTED if duel.ending else max(0, last + 1 - STEPS_LISTED)
    charted = sorted({*range(0, last, 1 + len(moments) // MOST_POINTS), shown.number, last})
    values: dict[str, object] = {
        "duel": summary,
        "number": shown.number,
        "last": last,
        "bars": game.bars(shown.state),
        "changes": _changes(game.bars(moments[max(shown.number - 1, 0)].state), game.bars(shown.state)),
        "out": list(game.out(shown.state)) if duel.is_group else [],
        "situation": [] if shown.state.result else game.situation(shown.state),
        "chart": _health(game, [moments[number] for number in charted]),
        "point": charted.index(shown.number),
        "gauge": game.gauges(shown.state, 0)[0].name,
        "steps": {moment.number: _narration(game, moment) for moment in moments[first : first + STEPS_LISTED]},
        "seed_hash": seed_hash(duel.seed),
    }
    if not duel.ending:
        return site.render("running.html", **values)
    values["is_sound"], values["verdict"] = _verdict(duel, duel.ending, bout, moments)
    return site.render(
        "replay.html", **values, dice=game.dice_shown(shown.rolled), withheld=_has_private_sheet(site, duel)
    )


def record(site: Site, duel_id: str) -> flask.Response:
    duel = _duel(site, duel_id)
    if not (duel.ending and duel.has_started):
        flask.abort(404, f"Duel {duel.id} has no record: only a duel that was played and has ended has one.")
    if _has_private_sheet(site, duel):
        flask.abort(404, f"The record of duel {duel.id} holds a private sheet, so it is given only in the chat.")
    return download(record_of(site.league, duel, log_entries(site.records, duel)))


def _duel(site: Site, duel_id: str) -> Duel:
    duel = site.records.peek(Duel, duel_key(site.league.id, duel_id)) if DUEL_ID.fullmatch(duel_id) else None
    if duel is None or duel.in_private:
        flask.abort(404, "This league has no public duel with that id.")
    return duel


def _summary(site: Site, duel: Duel) -> DuelSummary:
    awaited = site.league.live(duel).awaited if duel.is_running else ()

    def corner(seat: int) -> Corner:
        place = ordinal(duel.places[seat]) if duel.is_group and duel.has_result else ""
        player = site.named(duel.seats[seat].player, duel.seats[seat].name)
        name = duel.name_of(seat) if duel.seats[seat].is_bot else player.name
        return Corner(seat, player, name, is_awaited=seat in awaited, has_won=seat in duel.winners, place=place)

    corners = [corner(seat) for seat in duel.seat_numbers]
    names = joined(dict.fromkeys(UserText(corners[seat].name) for seat in awaited), last=" and ")
    return DuelSummary(
        id=duel.id,
        href=site.href("duels", duel.id),
        game=site.title_of(duel.game),
        kind=duel.kind,
        rated=duel.rated,
        phase=duel.phase_text,
        sides=[[corners[seat] for seat in side] for side in duel.sides],
        to_move=to_move(duel, names) if duel.is_running else None,
        ended_at=duel.ending.at if duel.ending else None,
        outcome=outcome(site.league, duel) if duel.ending else None,
    )


def _narration(game: AnyGame, moment: Moment) -> list[Line]:
    return [*told(game, moment), *([game.verdict(moment.state.result)] if moment.state.result else [])]


def _changes(before: Sequence[Bars], after: Sequence[Bars]) -> list[dict[str, int]]:
    """What one step did to each seat's gauges."""
    earlier = [{gauge.name: gauge.value for gauge in bars.gauges} for bars in before]
    return [
        {gauge.name: gauge.value - earlier[seat].get(gauge.name, gauge.value) for gauge in bars.gauges}
        for seat, bars in enumerate(after)
    ]


def _health(game: AnyGame, moments: Sequence[Moment]) -> Chart:
    def course(seat: int) -> list[tuple[float, float]]:
        return [(moment.number, game.gauges(moment.state, seat)[0].value) for moment in moments]

    return chart_of([(game.fighters[seat].name, course(seat)) for seat in game.seats], including=[0])


def _verdict(duel: Duel, ending: Ending, bout: Bout, moments: Sequence[Moment]) -> tuple[bool | None, list[Line]]:
    """Whether the record verifies, if it was checked, and what the check says."""
    if duel.length > LONGEST_CHECKED:
        return None, [line("This duel is too long to check on every visit.")]
    try:
        return True, verify(written_record(duel, ending, bout, moments).text).report()
    except Refusal as refusal:
        return False, [refusal.line]


def _has_private_sheet(site: Site, duel: Duel) -> bool:
    keys = (Fighter.key_of(league=duel.league, owner=seat.player, id=seat.fighter) for seat in duel.seats)
    fighters = site.records.peek_all(Fighter, keys)
    return any(map(FighterHooks.of(site.league, duel).is_private, fighters))
