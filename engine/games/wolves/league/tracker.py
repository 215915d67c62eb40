"""The fight tracker, which ranks wolves by the skill points that they have earned."""

from typing import ClassVar

from engine.commands.core.context import Call
from engine.commands.core.paging import page_of, page_turner, rows_before
from engine.league.model.context import Scene
from engine.league.model.players import Fighter
from engine.ports.store import Listing
from engine.storage.records import Record
from engine.text.messages import Message, line, message, table

_CEILING = 999_999_999


class Tally(Record):
    stored_as: ClassVar = "wolves.tally"
    address: ClassVar = ("player#{league}#{owner}", "wolves#{fighter}")

    league: str
    owner: str
    fighter: str
    earned: int = 0

    def listing(self) -> Listing | None:
        order = f"{_CEILING - self.earned:09d}#{self.owner}#{self.fighter}"
        return Listing(_tracker_list(self.league), order) if self.earned else None


def credit(scene: Scene, wolf: Fighter, points: int) -> None:
    scene.books.get_or_add(_blank(wolf)).earned += points


def earned_by(scene: Scene, wolf: Fighter) -> int:
    tally = scene.books.peek(Tally, _blank(wolf).key)
    return tally.earned if tally else 0


def tracker(call: Call) -> Message:
    scene, number = call.scene, call.said.take_page()
    call.finish()
    keys, has_more = page_of(scene, _tracker_list(scene.id), number)
    if not keys and number > 1:
        return message(line("The fight tracker has no page {number}. `wolves tracker` shows the first.", number=number))
    if not keys:
        return message(line("No wolf has won a fight yet. Start one with `challenge @player wolves`."))
    tallies = scene.books.peek_all(Tally, keys)
    rows = [(rank, *_row(scene, tally)) for rank, tally in enumerate(tallies, start=rows_before(number) + 1)]
    more, buttons = page_turner(call, "wolves tracker", number, has_more)
    return message(
        line("*The fight tracker*, page {number}. A new win can take a moment to show.", number=number),
        table(("#", "Wolf", "Player", "Skill points"), rows),
        *more,
        buttons=buttons,
    )


def _row(scene: Scene, tally: Tally) -> tuple[str, str, int]:
    wolf = scene.fighter(tally.owner, tally.fighter)
    name = wolf.name if wolf.standing == "active" else f"{wolf.name} ({wolf.standing})"
    return name, scene.player(tally.owner).name, tally.earned


def _blank(wolf: Fighter) -> Tally:
    return Tally(league=wolf.league, owner=wolf.owner, fighter=wolf.id)


def _tracker_list(league: str) -> str:
    return f"wolves-tracker#{league}"
