"""Having the standings posted each day or week."""

from contextlib import suppress

from engine.commands.core.arguments import finish, take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.league.results.schedules import Recurrence, Schedule, schedule_of, set_schedule
from engine.text.messages import Line, Message, Time, line, message
from engine.text.refusals import Ambiguous, Illegal, Unreadable
from engine.text.times import WEEKDAYS, read_time_of_day, read_zone
from engine.text.words import echo

_AT_FIRST = Recurrence(weekday=WEEKDAYS.index("Sunday"), hour=18, minute=0, zone="UTC")
_EXAMPLE = line("`mod schedule standings weekly sunday 18:00 Europe/London`")
_LINKING_WORDS = ("standings", "every", "each", "on", "at", "in", "for", "time")
_HOW_OFTEN = {"daily": "daily", "day": "daily", "weekly": "weekly", "week": "weekly", "off": "off"}
_DAYS = {word[:length]: day for day in WEEKDAYS for word in [f"{day.lower()}s"] for length in range(3, len(word) + 1)}
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}
_LONGEST_PART = 3
"""In words, as in Port of Spain."""


def schedule(ctx: CommandContext) -> Message | None:
    league, game = ctx.league, take_game(ctx)
    given, old = _take_parts(ctx), schedule_of(league)
    finish(ctx)
    if not (given or game):
        return message(_shown(ctx, old))
    if given.get("choice") == "off":
        if old is None:
            raise Illegal("No standings are scheduled, so nothing has changed.")
        league.records.remove(old.key)
        announce_action(ctx, line("stopped the scheduled standings."))
        return None
    recurrence = _recurrence(given, old.recurrence if old else _AT_FIRST)
    new = set_schedule(league, recurrence, game, ctx.request.place and ctx.place)
    announce_action(ctx, line("scheduled {what}.", what=_what(ctx, new)), (), _next(new))
    return None


def _take_parts(ctx: CommandContext) -> dict[str, str]:
    """They come in any order. On a forum, prose can follow them."""
    args, given = ctx.args, dict[str, str]()
    while args.words:
        if args.take(_LINKING_WORDS):
            continue
        for length in range(min(len(args.words), _LONGEST_PART), 0, -1):
            if part := _part(" ".join(args.words[:length]).strip(".,;!").lower()):
                break
        else:
            word = args.words[0].strip(".,;!")
            if ctx.request.wordy and word.isalpha() and not word[1:].isupper():
                return given
            template = "“{word}” is no day, time or time zone that I know. It goes like this: {example}"
            raise Unreadable(template, word=echo(word), example=_EXAMPLE)
        kind, value = part
        if given.setdefault(kind, value) != value:
            raise Ambiguous(
                "You gave both {one} and {other}. Give one {kind}.", one=given[kind], other=value, kind=kind
            )
        args.take_words(length)
    return given


def _part(text: str) -> tuple[str, str] | None:
    """Its kind, and its proper spelling."""
    if text in _HOW_OFTEN:
        return "choice", _HOW_OFTEN[text]
    if text in _DAYS:
        return "day", _DAYS[text]
    with suppress(Unreadable):
        return "time", f"{read_time_of_day(_NAMED_TIMES.get(text, text).replace('.m', 'm').replace('.', ':')):%H:%M}"
    with suppress(Unreadable):
        return "time zone", str(read_zone(text))
    return None


def _recurrence(given: dict[str, str], old: Recurrence) -> Recurrence:
    """What is left out stays as it was."""
    choice, weekday = given.get("choice"), old.weekday
    if "day" in given:
        if choice == "daily":
            raise Ambiguous("A daily post has no day. Say weekly, or leave out {day}.", day=given["day"])
        weekday = WEEKDAYS.index(given["day"])
    elif choice == "daily":
        weekday = None
    elif choice == "weekly" and weekday is None:
        weekday = _AT_FIRST.weekday
    hour, minute = map(int, given["time"].split(":")) if "time" in given else (old.hour, old.minute)
    return Recurrence(weekday, hour, minute, given.get("time zone", old.zone))


def _shown(ctx: CommandContext, schedule: Schedule | None) -> Line:
    if schedule is None:
        return line("No standings are scheduled. Start them like this: {example}", example=_EXAMPLE)
    template = "I post {what}. {next} `mod schedule standings off` stops that."
    return line(template, what=_what(ctx, schedule), next=_next(schedule))


def _what(ctx: CommandContext, schedule: Schedule) -> Line:
    of_game = line("{game} ", game=ctx.league.title(schedule.game)) if schedule.game else ""
    return line("the {of_game}standings {when}", of_game=of_game, when=schedule.recurrence.text)


def _next(schedule: Schedule) -> Line:
    return line("The next post is due on {at}, unless nothing has happened.", at=Time(schedule.next_at))


COMMANDS = {
    "schedule": Command(
        schedule, "standings [game] [daily|weekly|off] [day] [time] [zone]", "Post the standings each day or week"
    )
}
