"""The room as one person sees it."""

from typing import NamedTuple

import flask

from engine.league.duels.prompts import versus
from engine.league.model.page_links import is_shown
from handlers.demo.buttons import is_for_a_turn, live_buttons
from handlers.demo.room import PEOPLE, DemoRoom
from handlers.demo.sample import MOD
from handlers.demo.turns import awaited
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
    buttons = live_buttons(room, entries)
    return flask.render_template(
        "room.html",
        viewer=viewer,
        people=PEOPLE,
        mod=MOD,
        awaited={name for duel in duels for name in awaited(room, duel)},
        entries=entries,
        buttons=buttons,
        moves_entry=next((number for number, row in buttons.items() if any(map(is_for_a_turn, row))), None),
        version=room.version,
        games=[league.game(game) for game in league.settings.games],
        own_game=room.game_of(viewer.name),
        duels=[(duel.id, league.game(duel.game).title, versus(duel)) for duel in public],
        starting_points=starting_points(room) if viewer.in_workshop else [],
        has_history=room.has_history,
        now=league.now,
        deadline=room.next_deadline(),
        site=Site(league) if is_shown(league.settings) else None,
    )
