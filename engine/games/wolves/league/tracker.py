"""The fight tracker, which ranks wolves by the skill points that they have earned."""

from typing import ClassVar

from engine.commands.core.arguments import finish_question
from engine.commands.core.context import CommandContext
from engine.commands.core.paging import page_of, page_turner, rows_before
from engine.league.model.context import LeagueContext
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


def credit(league: LeagueContext, wolf: Fighter, points: int) -> None:
    league.records.get_or_add(_blank(wolf)).earned += points


def earned_by(league: LeagueContext, wolf: Fighter) -> int:
    tally = league.records.peek(Tally, _blank(wolf).key)
    return tally.earned if tally else 0


def tracker(ctx: CommandContext) -> Message:
    league, number = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    keys, has_more = page_of(league, _tracker_list(league.id), number)
    if not keys and number > 1:
        return message(line("The fight tracker has no page {number}. `wolves tracker` shows the first.", number=number))
    if not keys:
        return message(line("No wolf has won a fight yet. Start one with `challenge @player wolves`."))
    tallies = league.records.peek_all(Tally, keys)
    rows = [(rank, *_row(league, tally)) for rank, tally in enumerate(tallies, start=rows_before(number) + 1)]
    more, buttons = page_turner(ctx, "wolves tracker", number, has_more)
    heading = line("*The fight tracker*, page {number}. A new win can take a moment to show.", number=number)
    return message(heading, table(("#", "Wolf", "Player", "Skill points"), rows), *more, buttons=buttons)


def _row(league: LeagueContext, tally: Tally) -> tuple[str, str, int]:
    wolf = league.fighter(tally.owner, tally.fighter)
    name = wolf.name if wolf.standing == "active" else f"{wolf.name} ({wolf.standing})"
    return name, league.player(tally.owner).name, tally.earned


def _blank(wolf: Fighter) -> Tally:
    return Tally(league=wolf.league, owner=wolf.owner, fighter=wolf.id)


def _tracker_list(league: str) -> str:
    return f"wolves-tracker#{league}"
