"""The demo's room: a sandbox, the people in it, and everything that has been said there."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, count, islice, product
from typing import Literal

from msgspec import Struct

from adapters.chat.room import PUBLIC, ROOM, Shown
from engine.commands.draft import DOUBLE_TAP
from engine.game_checks import Checked
from engine.game_files import FileGame
from engine.league.model.duels import FRIENDLY, Duel
from engine.league.model.players import Player, likely_player, player_key
from engine.ports.chat import Attachment
from engine.text.messages import Message, UserText, line, message
from engine.text.refusals import Illegal, Refusal
from engine.text.words import DAY, duration_text, read_duration
from handlers import wiring
from handlers.demo import sample
from handlers.sandbox import HALL, Sandbox

PEOPLE = (*sample.PLAYERS, sample.MOD)
REFEREE, CLOCK = "referee", "clock"
LONGEST_WAIT = 365 * DAY
LONGEST_PAUSE = DOUBLE_TAP + 1
"""The most seconds that pass between commands: enough to tell two presses apart, and too few to forfeit a reader."""

Privacy = Literal["public", "unseen", "direct"]
"""A command is sent in the hall for all to read, or there as a slash command is, or in a private conversation."""

_TRIGGER = re.compile(r"^\s*/duel\b\s*", re.IGNORECASE)


class Entry(Struct, frozen=True):
    number: int
    at: int
    speaker: str
    to: str
    message: Message
    refused: bool = False
    series: str = ""


class DemoRoom:
    """It is not safe for threads. Its clock moves at least a second a command, so that results keep their order."""

    def __init__(self, clock: Callable[[], int], public_url: str, *, has_history: bool = True) -> None:
        self._clock = clock
        self._public_url = public_url
        self._numbers = count(1)
        self.has_history = has_history
        self.offered: list[type[FileGame]] = []
        self.restart()

    def restart(self) -> None:
        began = self._clock() - sample.LENGTH * self.has_history
        sandbox = Sandbox(wiring.open_store(wiring.IN_MEMORY), began, [sample.MOD], public_url=self._public_url)
        sandbox.say(sample.MOD, "/duel mod pages on")
        if self.has_history:
            sample.play(sandbox)
            sandbox.wait(max(self._clock() - sandbox.now, 0))
        for game in self.offered:
            sandbox.add_game(game)
        self.sandbox = sandbox
        self._entries: list[Entry] = []
        self._commanded_at = self._clock()
        self.carried_out: dict[str, int] = {}
        """Each command that was not refused, and the room's `version` when it was last sent."""
        self.version = next(self._numbers)
        """It grows whenever something is said. No entry's number is higher."""

    def offer(self, game: type[FileGame]) -> None:
        """Add a game that stays when the room starts over."""
        self.sandbox.add_game(game)
        self.offered.append(game)

    def say(self, name: str, typed: str, privacy: Privacy = "public", files: Sequence[Attachment] = ()) -> None:
        command = f"/duel {_TRIGGER.sub('', typed)}".strip()
        attached = (line("Attached: {name}", name=UserText(file.name)) for file in files)
        said = message(line("{command}", command=UserText(command)), *attached)
        self._pass_time()
        self._add(name, PUBLIC if privacy == "public" else name, said)
        place = None if privacy == "direct" else HALL
        self._note_answer(
            command, self.sandbox.say(name, command, place, unseen=privacy == "unseen", attachments=files)
        )

    def press(self, name: str, command: str) -> None:
        self._pass_time()
        self._note_answer(command, self.sandbox.say(name, f"/duel {command}", pressed=True))

    def start(self, name: str, game: str, *, against: str) -> str:
        """What players would type for a duel against the `bot`, a `group`, or one other. Returns the challenger.

        Where wounds or limits forbid that duel, it is a friendly, or else between others. Failed tries are not shown.
        """
        if against == "bot":
            self.say(name, f"solo {game}")
            return name
        duels = self.open_duels().values()
        busy = {seat.name for duel in duels if duel.game == game and not duel.is_solo for seat in duel.seats}
        seats = min(self.sandbox.league().game(game).max_fighters, len(sample.PLAYERS)) if against == "group" else 2
        others = sorted((other for other in PEOPLE if other != name), key=busy.__contains__)
        tries = product(combinations([name, *others], seats), (game, f"{game} {FRIENDLY}"))
        shown, refusals = len(self._entries), list[Message]()
        for (challenger, *rivals), terms in islice(tries, 1 if name in busy else None):
            if self._agree_to_duel(challenger, rivals, terms):
                if challenger != name:
                    self._refuse(name, refusals[0])
                return challenger
            refusals += [entry.message for entry in self._entries[shown:] if entry.refused]
            del self._entries[shown:]
        self._refuse(name, refusals[0])
        return name

    def _agree_to_duel(self, name: str, rivals: Sequence[str], terms: str) -> bool:
        """A challenge that cannot be accepted is taken back."""
        before = self.open_duels()
        self.say(name, " ".join(["challenge", *(f"@{rival}" for rival in rivals), terms]))
        for duel in self.open_duels().keys() - before.keys():
            for rival in rivals:
                self.say(rival, f"accept {duel}")
            if all(made.phase != "challenged" for made in self.sandbox.league().duels([duel])):
                return True
            self.press(name, f"cancel {duel}")
        return False

    def try_out(self, name: str, checked: Checked, *, against: str) -> None:
        """Add a file's game and start a duel of it, in place of any that this person is playing by an older file."""
        if checked.game is None:
            self._refuse(name, message(*checked.report()))
            return
        try:
            self.sandbox.add_game(checked.game)
        except Refusal as refusal:
            self._refuse(name, message(refusal.line))
            return
        for duel in self.open_duels().values():
            if duel.game == checked.game.name and any(seat.name == name for seat in duel.seats):
                self.press(sample.MOD, f'mod void {duel.id} "The workshop starts a new duel."')
        self.start(name, checked.game.name, against=against)

    def wait(self, name: str, length: str) -> None:
        """For a typed length of time, or until the next `deadline`. A refusal is shown to whoever asked."""
        try:
            self._jump(self._until_next_deadline() if length == "deadline" else read_duration(length))
        except Refusal as refusal:
            self._refuse(name, message(refusal.line))

    def _until_next_deadline(self) -> int:
        deadline = self.next_deadline()
        if deadline is None:
            raise Illegal("No clock is running. Start a duel first.")
        return max(deadline - self.sandbox.now, 1)

    def _jump(self, seconds: int) -> None:
        if seconds > LONGEST_WAIT:
            raise Illegal("The clock jumps by at most {most} at a time.", most=duration_text(LONGEST_WAIT))
        self._add(CLOCK, PUBLIC, message(line("The clock jumps {time}", time=duration_text(seconds))))
        self._note(self.sandbox.wait(seconds))

    def seen_by(self, name: str) -> list[Entry]:
        return [entry for entry in self._entries if entry.to in (PUBLIC, name)]

    def open_duels(self) -> dict[str, Duel]:
        ids = dict.fromkeys(duel for player in self._players(PEOPLE) for duel in player.duels)
        return {duel.id: duel for duel in self.sandbox.league().duels(ids)}

    def game_of(self, name: str) -> str:
        """That of their newest open duel, or else of their last, or else the league's default."""
        league = self.sandbox.league()
        ids = [duel for player in self._players([name]) for duel in (player.last_duel, *player.duels) if duel]
        return next((duel.game for duel in league.duels(ids[-1:])), league.settings.default_game)

    def _players(self, names: Iterable[str]) -> list[Player]:
        league = self.sandbox.league()
        keys = (player_key(league.id, likely_player(league.id, f"{ROOM}:{name}")) for name in names)
        return league.records.peek_all(Player, keys)

    def next_deadline(self) -> int | None:
        return min((duel.deadline for duel in self.open_duels().values() if duel.paused_with is None), default=None)

    def _pass_time(self) -> None:
        earlier, self._commanded_at = self._commanded_at, self._clock()
        self._note(self.sandbox.wait(min(max(self._commanded_at - earlier, 1), LONGEST_PAUSE)))

    def _note_answer(self, command: str, shown: Sequence[Shown]) -> None:
        if not any(one.refused for one in shown):
            self.carried_out[as_typed(command)] = self.version
        self.version = next(self._numbers)
        self._note(shown)

    def _note(self, shown: Iterable[Shown]) -> None:
        for one in shown:
            self.version = next(self._numbers)
            self._entries.append(Entry(self.version, one.at, REFEREE, one.to, one.message, one.refused, one.series))

    def _refuse(self, name: str, why: Message) -> None:
        self._add(REFEREE, name, why, refused=True)

    def _add(self, speaker: str, to: str, said: Message, *, refused: bool = False) -> None:
        self.version = next(self._numbers)
        self._entries.append(Entry(self.version, self.sandbox.now, speaker, to, said, refused))


def as_typed(command: str) -> str:
    """Without the trigger, or the league that a button names."""
    return " ".join(word for word in _TRIGGER.sub("", command).split() if not word.startswith("league="))
