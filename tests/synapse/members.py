"""People on the homeserver, each with a matrix-nio client."""

import io
from collections import defaultdict
from itertools import count

import nio

from tests.support.deployment import eventually, visible

PASSWORD = "a password"

_serial = count(1)
_speakers = set()
"""Those who have sent anything through a client here, which the bot never does."""


class Member:
    def __init__(self, runner, homeserver, name):
        self.name, self._runner, self._homeserver = name, runner, homeserver
        self.client = nio.AsyncClient(homeserver.url)
        self.id = self.do(self.client.register(f"{name}{next(_serial)}", PASSWORD)).user_id
        self.do(self.client.set_displayname(name))
        self.messages = defaultdict(list)
        """All that has come to each room."""
        self._read = defaultdict(int)

    def do(self, call):
        response = self._runner.run(call)
        assert not isinstance(response, nio.ErrorResponse), response
        return response

    def make_room(self, *invited, **options):
        return self.do(self.client.room_create(invite=invited, **options)).room_id

    def join(self, room):
        self.do(self.client.join(room))

    def send(self, room, content):
        _speakers.add(self.id)
        return self.do(self.client.room_send(room, "m.room.message", content)).event_id

    def say(self, room, text, *pilled, **content):
        """Each `{}` in the text is a pill for one of those members."""
        if pilled:
            pills = (f'<a href="https://matrix.to/#/{each.id}">{each.name}</a>' for each in pilled)
            content |= {"format": "org.matrix.custom.html", "formatted_body": text.format(*pills)}
            text = text.format(*(each.name for each in pilled))
        return self.send(room, {"msgtype": "m.text", "body": text, **content})

    def can_post(self, room):
        sent = self._runner.run(self.client.room_send(room, "m.room.message", {"msgtype": "m.text", "body": "Hm."}))
        return isinstance(sent, nio.RoomSendResponse)

    def share(self, room, name, data, caption=None):
        stored, _ = self.do(self.client.upload(io.BytesIO(data), filename=name, filesize=len(data)))
        return self.say(room, caption or name, msgtype="m.file", filename=name, url=stored.content_uri)

    def download(self, message):
        return self.do(self.client.download(message.url)).body

    def hears(self, room, words):
        """The bot's next message with those words. It passes over any that came before it."""

        def found():
            for message in self.messages[room][self._read[room] :]:
                self._read[room] += 1
                if message.sender not in _speakers and words in visible(message.body):
                    return message
            return self.sync()

        try:
            return eventually(found, 30)
        except AssertionError:
            raise AssertionError(f"“{words}” is not in {self.texts(room)}") from None

    def texts(self, room):
        return [visible(message.body) for message in self.messages[room]]

    def accepts_invitation(self):
        (room,) = eventually(lambda: self.sync() or list(self.client.invited_rooms))
        self.join(room)
        return room

    def notifications(self):
        """The ids of the events that the homeserver's push rules have highlighted for them."""
        found = self._homeserver.call(self.client.access_token, "GET", "v3/notifications?only=highlight").json()
        return {each["event"]["event_id"] for each in found["notifications"]}

    def sync(self, milliseconds=500):
        for room, news in self.do(
            self.client.sync(milliseconds, {"room": {"timeline": {"limit": 500}}})
        ).rooms.join.items():
            self.messages[room] += [event for event in news.timeline.events if isinstance(event, nio.RoomMessage)]
