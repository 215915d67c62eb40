"""Reading a duel's options from a command: its clock, and how it is played."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.commands.core.context import CommandContext
from engine.league.duels.hooks import DuelHooks
from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, Seat
from engine.rules.parts import LONGEST_CLOCK, SHORTEST_CLOCK
from engine.text.convert import convert
from engine.text.messages import Line, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import duration_text, read_duration


def open_options(league: LeagueContext, name: str) -> list[str]:
    """Those of a game's options that the league's rules leave to the challenger."""
    game = league.game(name)
    return [key for key in game.challenge_options if key not in game.settled_options(league.rules(name))]


def read_options(league: LeagueContext, name: str, typed: Mapping[str, object]) -> dict[str, Any]:
    """The game's own options, as a duel stores them."""
    game = league.game(name)
    given = {key: value for key, value in typed.items() if key in game.challenge_options}
    read = convert(given, game.options_type)
    for key, value in game.settled_options(league.rules(name)).items():
        if key in given and getattr(read, key) != value:
            raise Illegal("This league's rule is {key}={value}. Leave out {key}=.", key=key, value=value)
    options: dict[str, Any] = msgspec.to_builtins(read)
    return options


def take_flags(ctx: CommandContext, game: str) -> dict[str, bool]:
    """What the sender sets on their own fighter for this duel."""
    typed = {key: ctx.args.take_option(key) for key in FighterHooks.of(ctx.league, game).duel_flags}
    return {key: convert(value, bool, key) for key, value in typed.items() if value is not None}


def flags_told(seat: Seat) -> list[Line]:
    template = "{player}'s fighter is {state} for this duel."
    return [
        line(template, player=seat.shown, state=key if is_on else f"not {key}") for key, is_on in seat.flags.items()
    ]


def may_be_rated(league: LeagueContext, game: str, kind: str) -> bool:
    return DuelHooks.of(league, game).kinds[kind].rated and (kind != FRIENDLY or league.settings.rated_friendlies)


def read_rated(is_allowed: bool, seats: list[Seat], typed: Mapping[str, object]) -> bool:
    can_be = is_allowed and sum(seat.player == seats[0].player for seat in seats) == 1
    wanted = convert(typed.get("rated", can_be), bool, "rated")
    if wanted and not can_be:
        raise Illegal("This duel cannot be rated. Leave out rated=.")
    return wanted


def read_clock(typed: Mapping[str, object]) -> int | None:
    if "clock" not in typed:
        return None
    seconds = read_duration(str(typed["clock"]))
    if not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        least, most = duration_text(SHORTEST_CLOCK), duration_text(LONGEST_CLOCK)
        raise Unreadable("A clock must be from {least} to {most}.", least=least, most=most)
    return seconds
