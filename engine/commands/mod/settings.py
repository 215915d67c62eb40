"""The league's own settings."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.commands.core.arguments import take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.mod.arguments import finish_after_game
from engine.commands.mod.house_rules import KEEP_THEIR_RULES, set_rules
from engine.commands.mod.kinds import KINDS_OFF, kinds_off_rows, switch_kinds
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, Ranking
from engine.league.results.reordering import set_ranking
from engine.rules.house_rules import rule_values
from engine.rules.opening import chosen
from engine.text.convert import convert
from engine.text.messages import Line, Message, joined, line, message, table
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import choose, duration_text, find, squash

_CLOCKS = ("clock", "reminder")


class Settings(Struct, frozen=True):
    """What `mod set` was given. None leaves a setting as it is."""

    default_game: str | None = None
    games: str | None = None
    fighter_cap: Annotated[int, Meta(ge=1, le=20)] | None = None
    holiday_days: Annotated[int, Meta(ge=0, le=365)] | None = None
    mutes: Literal["duels", "platform"] | None = None
    approvals: bool | None = None
    ranking: Literal["rating", "wins"] | None = None
    min_duels: Annotated[int, Meta(ge=0, le=100)] | None = None
    rated_friendlies: bool | None = None
    approve_fighters: bool | None = None
    home: Literal["here"] | None = None


_KEYS = (*Settings.__struct_fields__, KINDS_OFF, *_CLOCKS)


def set_(ctx: CommandContext) -> Message | None:
    game = take_game(ctx)
    _check_no_house_rule(ctx, game)
    typed = chosen(ctx.args.take_options(), _KEYS)
    finish_after_game(ctx)
    if not typed:
        return _show(ctx)
    clocks = {key: str(typed.pop(key)) for key in _CLOCKS if key in typed}
    kinds_off = typed.pop(KINDS_OFF, None)
    changes = _apply(ctx, convert(typed, Settings))
    if kinds_off is not None:
        changes += switch_kinds(ctx.league, game or ctx.league.settings.default_game, str(kinds_off))
    for name in [game] if game else ctx.league.settings.games:
        changes += [line("{game} {change}", game=name, change=one) for one in set_rules(ctx.league, name, clocks)]
    if not changes:
        raise Illegal("That is how it is already, so nothing has changed. `mod set` shows the settings.")
    action = line("changed the league's settings: {changes}.", changes=joined(changes, "; "))
    announce_action(ctx, action, (), *([KEEP_THEIR_RULES] if clocks else []))
    return None


def _check_no_house_rule(ctx: CommandContext, game: str | None) -> None:
    for key in (key for key in ctx.args.options if not find(key, _KEYS)):
        for name in [game] if game else ctx.league.settings.games:
            if rule := find(key, rule_values(ctx.league.rules(name))):
                raise Unreadable(
                    "That is a house rule. Set it with `mod rule {game} {rule}=<value>`.", game=name, rule=rule
                )


def _apply(ctx: CommandContext, wanted: Settings) -> list[Line]:
    settings = ctx.league.settings
    before, old_home = _values(settings), settings.home
    _choose_games(settings, wanted)
    settings.fighter_cap = wanted.fighter_cap or settings.fighter_cap
    settings.holiday_days = settings.holiday_days if wanted.holiday_days is None else wanted.holiday_days
    settings.mutes = wanted.mutes or settings.mutes
    settings.approvals = settings.approvals if wanted.approvals is None else wanted.approvals
    _choose_ranking(ctx.league, wanted)
    if wanted.approve_fighters is not None:
        settings.approve_fighters = wanted.approve_fighters
    if wanted.home:
        settings.make_home(ctx.place)
    changes = [
        line("{key} from {old} to {new}", key=key, old=before[key], new=value)
        for key, value in _values(settings).items()
        if value != before[key]
    ]
    if settings.home != old_home:
        changes.append(line("home to this place"))
    return changes


def _choose_games(league: League, wanted: Settings) -> None:
    known = [game for game in league.known_games if game in (*league.games, *league.games_off)]
    if wanted.games is not None:
        names = known if squash(wanted.games) == "all" else wanted.games.replace(",", " ").split()
        offered = {choose(name, known, "game") for name in names}
        if not offered:
            raise Unreadable(
                "A league needs a game. List them like games={some}, or say games=all.", some=_some(league)
            )
        league.games_off = [game for game in known if game not in offered]
    if wanted.default_game is not None:
        league.default_game = choose(wanted.default_game, known, "game")
        if league.default_game not in league.games:
            raise Illegal(
                "The default game must be on offer, and {game} is not. Add it to games= too.", game=league.default_game
            )
    elif league.default_game not in league.games:
        league.default_game = league.games[0]


def _choose_ranking(league: LeagueContext, wanted: Settings) -> None:
    settings = league.settings
    least = settings.ranking.min_duels if wanted.min_duels is None else wanted.min_duels
    set_ranking(league, Ranking(wanted.ranking or settings.ranking.by, least))
    if wanted.rated_friendlies is not None:
        settings.rated_friendlies = wanted.rated_friendlies


def _some(league: League) -> str:
    return ",".join(league.known_games[:2])


def _values(league: League) -> Mapping[str, str]:
    return {
        "default_game": league.default_game,
        "games": ",".join(league.games) if league.games_off else "all",
        "fighter_cap": str(league.fighter_cap),
        "holiday_days": str(league.holiday_days),
        "mutes": league.mutes,
        "approvals": "on" if league.approvals else "off",
        "ranking": league.ranking.by,
        "min_duels": str(league.ranking.min_duels),
        "rated_friendlies": "on" if league.rated_friendlies else "off",
        "approve_fighters": "on" if league.approve_fighters else "off",
    }


def _clock(league: LeagueContext, game: str) -> int:
    """It reads no file."""
    if own := league.settings.own_games.get(game):
        return int(league.settings.house_rules.get(game, {}).get("clock", own.clock))
    return league.rules(game).clock


def _show(ctx: CommandContext) -> Message:
    settings = ctx.league.settings
    home = "this place" if settings.home and settings.home == ctx.request.place else "another place"
    clocks = [(f"{game} clock", duration_text(_clock(ctx.league, game))) for game in settings.games]
    return message(
        table(
            ("Setting", "Value"),
            [
                *_values(settings).items(),
                ("home", home if settings.home else "none"),
                *clocks,
                *kinds_off_rows(ctx.league),
            ],
        ),
        line(
            "Change them like this: `mod set games={some}`, `mod set mutes=platform`, "
            "`mod set {game} clock=12h`, or `mod set home=here` where league news belongs.",
            some=_some(settings),
            game=settings.default_game,
        ),
    )


COMMANDS = {"set": Command(set_, "[game] [key=value ...]", "Show or change the league's settings and clocks")}
