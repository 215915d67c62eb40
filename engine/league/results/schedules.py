"""When the standings are posted: each day or week, at a time on some place's own clock."""

from datetime import datetime, time, timedelta
from typing import ClassVar

from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.results.bulletins import INDEX_LAG, Bulletin
from engine.storage.records import Record
from engine.text.people import Place
from engine.text.times import WEEKDAYS, read_zone
from engine.text.words import DAY


class Recurrence(Struct, frozen=True):
    weekday: int | None
    """From Monday as 0, or None for every day."""
    hour: int
    minute: int
    zone: str

    @property
    def text(self) -> str:
        day = "day" if self.weekday is None else WEEKDAYS[self.weekday]
        return f"every {day} at {self.hour:02d}:{self.minute:02d} {self.zone}"

    def first_after(self, now: int) -> int:
        """When the clocks change, a time that they skip comes that much later, and one that they repeat comes once."""
        zone = read_zone(self.zone)
        today, at = datetime.fromtimestamp(now, zone).date(), time(self.hour, self.minute)
        days = (today + timedelta(days=ahead) for ahead in range(len(WEEKDAYS) + 1))
        times = (datetime.combine(day, at, zone) for day in days if self.weekday in (None, day.weekday()))
        return next(int(one.timestamp()) for one in times if one.timestamp() > now)


class Schedule(Record):
    stored_as: ClassVar = "schedule"
    address: ClassVar = ("league#{league}", "schedule")

    league: str
    recurrence: Recurrence
    game: str | None
    """None for every game."""
    place: Place | None
    """None for the league's home."""
    next_at: int
    told_until: int
    """The results up to then have been dealt with."""

    def due(self) -> int:
        return self.next_at

    def games(self, league: LeagueContext) -> list[str]:
        return [self.game] if self.game else list(league.settings.known_games)


def schedule_of(league: LeagueContext) -> Schedule | None:
    return league.records.get(Schedule, Schedule.key_of(league=league.id))


def set_schedule(league: LeagueContext, recurrence: Recurrence, game: str | None, place: Place | None) -> Schedule:
    """A first post tells a whole day's or week's results, and compares the tables with how they are now."""
    old, next_at = schedule_of(league), recurrence.first_after(league.now)
    period = DAY if recurrence.weekday is None else len(WEEKDAYS) * DAY
    since = old.told_until if old else min(next_at - period, league.now) - INDEX_LAG
    schedule = Schedule(
        league=league.id, recurrence=recurrence, game=game, place=place, next_at=next_at, told_until=since
    )
    if old is None or old.game != game:
        games, now = schedule.games(league), league.now
        league.records.add(Bulletin(league=league.id, id=league.token(4), since=now, until=now, games=games))
    return league.records.add(schedule)


def wake_schedule(league: LeagueContext, schedule: Schedule) -> None:
    """However many times were missed, there is one post, which covers them all."""
    since, until = schedule.told_until, league.now - INDEX_LAG
    schedule.told_until, schedule.next_at = until, schedule.recurrence.first_after(league.now)
    games = schedule.games(league)
    bulletin = league.records.add(Bulletin(league=league.id, id=league.token(4), since=since, until=until, games=games))
    bulletin.place, bulletin.next_at, bulletin.before = schedule.place, schedule.next_at, f"{until + 1:012d}"


def rewind_schedule(league: LeagueContext, schedule: Schedule) -> None:
    """After a clock that was ahead has gone back."""
    schedule.next_at = min(schedule.next_at, schedule.recurrence.first_after(league.now))
    schedule.told_until = min(schedule.told_until, league.now)
