"""The room as one person sees it."""

from collections.abc import Sequence
from typing import NamedTuple

import flask

from adapters.chat.room import PUBLIC
from engine.league.model.duels import DUEL_ID, Duel
from engine.league.model.page_links import is_shown
from handlers.demo.room import PEOPLE, DemoRoom, Entry
from handlers.demo.sample import MOD
from handlers.demo.workshop import starting_points
from handlers.pages.site import Site

MOST_SHOWN = 200


class Viewer(NamedTuple):
    """It is kept in the address, so that each tab can be someone else."""

    name: str
    follows: bool
    """Whether they become whoever is next to act."""
    in_workshop: bool = False

    def url(self, action: str = "") -> str:
        return f"/{action}?as={self.name}{'' if self.follows else '&follow=no'}{'&workshop=open' * self.in_workshop}"


def room_page(room: DemoRoom, viewer: Viewer) -> str:
    league, duels = room.sandbox.league(), room.open_duels().values()
    public = [duel for duel in duels if not duel.in_private]
    entries = room.seen_by(viewer.name)[-MOST_SHOWN:]
    return flask.render_template(
        "room.html",
        viewer=viewer,
        people=PEOPLE,
        mod=MOD,
        awaited={name for duel in duels for name in room.awaited(duel)},
        entries=entries,
        spent=_spent(entries),
        games=[league.game(game) for game in league.settings.games],
        duels=[(duel.id, league.game(duel.game).title, _sides(duel)) for duel in public],
        starting_points=starting_points(room) if viewer.in_workshop else [],
        has_history=room.has_history,
        now=league.now,
        deadline=room.next_deadline(),
        site=Site(league) if is_shown(league.settings) else None,
    )


def _sides(duel: Duel) -> list[str]:
    return [" & ".join(map(duel.name_of, side)) for side in duel.sides]


def _spent(entries: Sequence[Entry]) -> set[int]:
    """The entries whose buttons a later message about the same duel has replaced. A private one replaces no public."""
    spent, later = set(), set[tuple[str, str]]()
    for entry in reversed(entries):
        words = [word for button in entry.message.buttons[:1] for word in button.command.split()]
        if duel := next(filter(DUEL_ID.fullmatch, words), None):
            if later & {(duel, PUBLIC), (duel, entry.to)}:
                spent.add(entry.number)
            later.add((duel, entry.to))
    return spent
