"""Getting a command from a member's keyboard to the webhook handler: late, twice, out of order or never."""

import json
from dataclasses import replace
from functools import partial

from engine.text.words import DAY, HOUR, MINUTE
from tests.faults.ledger import Broken

RETRIES = (1, MINUTE, 5 * MINUTE, HOUR)
SIGNATURES_LAST = 5 * MINUTE


class Webhooks:
    def __init__(self, simulation):
        self.commands = []
        self._timeline, self._weather, self._ledger = simulation.timeline, simulation.weather, simulation.ledger
        self._platforms, self._cloud = simulation.platforms, simulation.cloud
        self._newest = {}
        """The latest command that has arrived from each platform."""

    def type(self, command):
        site = self._platforms.stand_ins[command.sender.platform]
        words = command.sender.name, command.text
        if command.is_pasted:
            self._send(command, partial(site.paste, *words, command.file, private=command.private))
        else:
            file = ("game.toml", command.file.encode()) if command.file else None
            self._send(command, partial(site.say, *words, private=command.private, file=file))

    def press(self, command, seen, label):
        """A button that has been taken away is still there on a screen that has not caught up."""
        site, buttons = self._platforms.stand_ins[command.sender.platform], seen.buttons

        def pressed():
            seen.buttons = {label: command.text}
            delivery = site.press(command.sender.name, seen, label)
            seen.buttons = buttons
            return delivery

        self._send(command, pressed)

    def _send(self, command, make_delivery):
        platforms, weather = self._platforms, self._weather
        if platforms.is_down(command.sender.platform) or platforms.is_silenced(command.sender):
            return
        self.commands.append(command)
        command.number, command.sent_at = len(self.commands), self._timeline.now
        delivery = make_delivery()
        if delivery.platform == "discourse":
            self._cloud.commands[json.loads(delivery.body)["post"]["id"]] = command
        self._ledger.tell("sent", command)
        deliver = partial(self._deliver, command, delivery)
        if weather.strikes("duplicate webhook"):
            self._timeline.after(weather.random.choice((0, weather.span(1, 3 * DAY))), deliver)
        if wait := platforms.deaf_for(delivery.platform):
            self._timeline.after(wait, deliver)
        elif weather.strikes("late webhook"):
            self._timeline.after(weather.span(1, DAY), deliver)
        elif not weather.strikes("lost webhook"):
            deliver()

    def _deliver(self, command, delivery, retries=RETRIES):
        platform = delivery.platform
        self._weather.fired["reordered webhook"] += not command.commit and command.number < self._newest.get(
            platform, 0
        )
        self._newest[platform] = max(self._newest.get(platform, 0), command.number)
        status, body = self._cloud.post(command, self._signed_afresh(delivery))
        if status == 200:
            if not command.acknowledged:
                command.acknowledged = True
                self._platforms.answer(command, delivery, status, body)
            self._ledger.tell("acknowledged", command)
        elif status >= 500:
            if retries:
                self._timeline.after(retries[0], partial(self._deliver, command, delivery, retries[1:]))
        elif status != 401 or self._timeline.now - command.sent_at <= SIGNATURES_LAST:
            raise Broken(f"{command} got {status}: {body}")

    def _signed_afresh(self, delivery):
        """A bridge signs each attempt. The other platforms send the same bytes again."""
        if delivery.platform != "bridge":
            return delivery
        bridge = self._platforms.stand_ins["bridge"].bridge
        return replace(delivery, headers=bridge.headers(delivery.headers["webhook-id"], delivery.body))
