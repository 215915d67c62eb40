"""A club with more communities than one. `maude` is an admin of each."""

import re

from msgspec.structs import replace

from adapters.chat.room import ROOM
from engine.league.model.leagues import likely_league
from engine.text.people import Place
from tests.support.club import Club, Heard

NORTH = {"community": "north"}
SOUTH = {"community": "south"}
OLD = likely_league(f"{ROOM}:north")
"""The league that the north has before it links."""


def code_in(heard):
    return re.search(r"Your code: (\S+)", heard.text)[1]


class Clubs(Club):
    """A public message is heard as going to `community/channel`."""

    def __init__(self, **how):
        super().__init__(**how)
        room = self.sandbox.room
        send = room.send

        def send_noting_the_place(post, memo):
            send(post, memo)
            if isinstance(post.to, Place):
                room.shown[-1] = replace(room.shown[-1], to=f"{post.to.community}/{post.to.channel}")

        room.send = send_noting_the_place

    def invitation(self, **where):
        return code_in(self.say("maude", "mod link", **where))

    def join(self, **where):
        return self.say("maude", f"mod link {self.invitation()}", **(where or NORTH))

    def link(self, name, other, **where):
        """Whatever comes of `other` sending `name`'s code, where nobody else sees it."""
        return self.send(other, f"link {code_in(self.say(name, 'link'))}", pressed=True, **where)

    def records_of(self, league):
        return {key: body for key, body in self.records().items() if league in key.partition.split("#")}


def pinged_in(heard, place):
    return Heard([shown for shown in heard.shown if shown.to == place]).pings
