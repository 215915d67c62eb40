"""A command can come from where the bot cannot post, such as a group conversation on Slack. Its news goes home."""

import pytest
from msgspec.structs import replace

from adapters.chat.room import Room
from engine.referee import Referee
from engine.text.people import Place
from tests.support.club import Club

CLOSED = "closed"


@pytest.fixture
def posted_in(monkeypatch):
    """The channel of each post, in a community where one channel is closed to the bot."""
    channels, handle, send = [], Referee.handle, Room.send

    def handling(referee, request):
        return handle(referee, replace(request, cannot_post=request.place.channel == CLOSED))

    def sending(room, post, memo):
        if isinstance(post.to, Place):
            channels.append(post.to.channel)
        send(room, post, memo)

    monkeypatch.setattr(Referee, "handle", handling)
    monkeypatch.setattr(Room, "send", sending)
    return channels


@pytest.mark.parametrize("command", ["mod ban @bob", "create zoids Titan hp=99999", "zoids found Blitz"])
def test_news_goes_to_the_leagues_home(posted_in, command):
    club = Club()
    club.say("maude", "create zoids Liger")
    club.say("maude", command, channel=CLOSED)
    assert posted_in == ["hall"]


def test_such_a_place_does_not_become_the_home_by_being_the_first(posted_in):
    club = Club()
    club.say("alice", "help", channel=CLOSED)
    club.say("bob", "help")
    club.say("maude", "mod ban @alice", channel=CLOSED)
    assert posted_in == ["hall"]
