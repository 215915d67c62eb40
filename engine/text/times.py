"""Times of day, days and time zones, as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from engine.text.refusals import Unreadable
from engine.text.words import echo, read_duration, squash

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_TIME_OF_DAY = re.compile(r"(?i)(?<![0-9:+-])([0-9]{1,2})(?=:| ?[ap]m\b)(?::([0-9]{2}))? ?([ap]m\b)?(?![0-9])")
_OFFSET = re.compile(r"(?i)(?:utc|gmt)? ?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
_SHORT_ZONES = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("uk", "bst"),
    "Europe/Paris": ("cet", "cest"),
}
"""People write EST in summer too, and mean what their clocks show."""
_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_FILLER = re.compile(r"(?i),|\b(?:at|on)\b|(?<=[0-9])(?:st\b|nd\b|rd\b|th\b|t$)")


def read_zone(text: str) -> tzinfo:
    """`UTC+2`, `Europe/London`, `new york` or `EST`. `str` of the result reads back as the same zone."""
    wanted = squash(text)
    if offset := _OFFSET.fullmatch(text.strip()):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    if wanted in ("utc", "etcutc", "gmt", "z"):
        return UTC
    if short := next((zone for zone, spellings in _SHORT_ZONES.items() if wanted in spellings), None):
        return ZoneInfo(short)
    if name := _zone_names().get(wanted):
        return ZoneInfo(name)
    raise Unreadable(
        "I do not know the time zone “{text}”. Write it like UTC, UTC-5 or Europe/London.", text=echo(text)
    )


def read_time_of_day(text: str) -> time:
    """`18:00`, `6pm` or `6:30 pm`."""
    if found := _TIME_OF_DAY.fullmatch(text.strip()):
        hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise Unreadable("“{text}” is not a time of day. Write it like 18:00 or 6pm.", text=echo(text))


def read_moment(text: str, now: int) -> int:
    """A delay such as `2d`, or a day, a time and a zone. A day without a year, or no day, means the next that fits."""
    clock = _TIME_OF_DAY.search(text)
    with suppress(Unreadable):
        return now + read_duration(text.lower().removeprefix("in "))
    if clock is None or not text[clock.end() :].strip():
        raise Unreadable(
            "I cannot tell when “{text}” is. Give a delay such as 2d, or a day, a time and a time zone, in that order: "
            "“Friday 6pm New York” or “20 March 18:00 UTC”.",
            text=echo(text),
        )
    zone, at = read_zone(text[clock.end() :]), read_time_of_day(clock[0])
    days = _days(" ".join(_FILLER.sub(" ", text[: clock.start()]).split()), datetime.fromtimestamp(now, zone).date())
    moments = [int(datetime.combine(day, at, zone).timestamp()) for day in days]
    return next((moment for moment in moments if moment > now), moments[-1])


@cache
def _zone_names() -> dict[str, str]:
    """By name and by city. They come with the `tzdata` package, so a host needs no zones of its own."""
    listed = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    places = sorted((zone for zone in listed if "/" in zone and not zone.startswith("Etc/")), reverse=True)
    return {squash(spelling): zone for zone in places for spelling in (zone, zone.rpartition("/")[2])}


def _days(text: str, today: date) -> list[date]:
    """Those that the text can mean, the earliest first."""
    week = [today + timedelta(days) for days in range(8)]
    named = {"": week, "today": week[:1], "tomorrow": week[1:2]}
    for number, weekday in enumerate(map(str.lower, WEEKDAYS)):
        named[weekday] = named[weekday[:3]] = [day for day in week if day.weekday() == number]
    days = named.get(text.lower(), [])
    for written in (text, f"{text} {today.year}", f"{text} {today.year + 1}"):
        for pattern in _DATES:
            with suppress(ValueError):
                days.append(datetime.strptime(written, pattern).replace(tzinfo=UTC).date())
    if not days:
        raise Unreadable("“{text}” is not a day. Write it like Friday, 20 March or 2027-03-20.", text=echo(text))
    return days
