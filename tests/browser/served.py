"""A club's pages on loopback, while a test plays in its chat."""

from contextlib import contextmanager
from threading import Thread

from werkzeug.serving import make_server

from adapters.chat import room
from engine.text.people import Person
from tests.handlers.pages.spectator import PagesClub

NAMES = {
    "smith": "Christopher Alexander Smith",
    "jones": "Christopher Alexander Jones",
    "abdul": "عبد الرحمن بن محمد الهاشمي",
    "noa": "נועה בת־אברהם 2",
    "fox": "🦊🔥 Foxfire 👩‍👩‍👧‍👦",
    "wide": "W" * 32,
}
"""Those who go by another name than their handle."""


def _person(who):
    handle = next((handle for handle, name in NAMES.items() if name == who), who)
    return Person(room.ROOM, handle, NAMES.get(handle, handle))


@contextmanager
def served_club(monkeypatch):
    """Its `address` is that of the front page."""
    monkeypatch.setattr(room, "person_named", _person)
    club = PagesClub()
    server = make_server("127.0.0.1", 0, club.client.application, threaded=True)
    Thread(target=server.serve_forever, args=[0.01]).start()
    club.address = f"http://127.0.0.1:{server.port}{club.root}"
    try:
        yield club
    finally:
        server.shutdown()
