"""One player's record, latest duels, and head-to-head with whoever asks."""

from engine.commands.core.arguments import finish_question, take_game, take_player
from engine.commands.core.context import Command, CommandContext
from engine.commands.standings import RECORD_HEADER, legend, record_cells, take_season
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player, player_key
from engine.league.results.history import Appearance, PlayerResult, Rivalry, appearances
from engine.league.results.tables import rows_of
from engine.text.messages import Block, Line, Message, joined, line, message, table

LATEST_SHOWN = 5
LATEST_SOUGHT = 100
"""How far back to look for the duels of one game or season."""

_TOLD: dict[PlayerResult, str] = {"won": "beat", "lost": "lost to", "forfeited": "forfeited to", "drew": "drew with"}


def stats(ctx: CommandContext) -> Message:
    league, player = ctx.league, take_player(ctx) or ctx.player
    game, season = take_game(ctx), take_season(ctx)
    finish_question(ctx, "@player", *league.settings.known_games)
    games = [game] if game else list(league.settings.known_games)
    sought = appearances(league, player.id, limit=LATEST_SOUGHT if game or season else LATEST_SHOWN)
    latest = [one for one in sought if one.game in games and season in (None, one.season)][:LATEST_SHOWN]
    asker = ctx.sender
    return message(
        *_record(league, player, games, season or league.settings.season),
        *([_head_to_head(league, asker, player, games)] if asker and asker.id != player.id else []),
        *_latest(league, latest),
    )


def _record(league: LeagueContext, player: Player, games: list[str], season: int) -> list[Block]:
    rows = rows_of(league, player.id, games, season)
    if not rows:
        of_game = line(" of {game}", game=league.title(games[0])) if len(games) == 1 else ""
        template = "{name} has finished no rated duel{of_game} in season {season}."
        return [line(template, name=player.shown, of_game=of_game, season=season)]
    cells = ((league.title(row.standing.game), row.rank_text, *record_cells(row)) for row in rows)
    return [
        line("*Season {season}* for {name}", season=season, name=player.shown),
        table(("Game", "#", *RECORD_HEADER), cells),
        line("{legend} A rank can lag by a moment.", legend=legend(rows)),
    ]


def _head_to_head(league: LeagueContext, asker: Player, player: Player, games: list[str]) -> Line:
    keys = (Rivalry.between(league.id, game, asker.id, player.id).key for game in games)
    scores = [
        line(
            "in {game} you have won {won}, lost {lost} and drawn {drawn}",
            game=league.title(rivalry.game),
            won=rivalry.wins.get(asker.id, 0),
            lost=rivalry.wins.get(player.id, 0),
            drawn=rivalry.draws,
        )
        for rivalry in league.records.peek_all(Rivalry, keys)
    ]
    return line("*Head-to-head*, in all seasons: {scores}.", scores=joined(scores or ["no rated duel yet"], "; "))


def _latest(league: LeagueContext, latest: list[Appearance]) -> list[Line]:
    if not latest:
        return []
    opponents = league.records.peek_all(Player, {player_key(league.id, one.opponent) for one in latest})
    by_id = {opponent.id: opponent for opponent in opponents}
    told = [
        line(
            "{id} · {game} · {result} · {rating}",
            id=one.duel,
            game=league.title(one.game),
            result=_result(one, by_id[one.opponent]),
            rating="unrated" if one.rating is None else f"{one.rating} ({one.change:+})",
        )
        for one in latest
    ]
    return [line("*Latest duels*, newest first. `log <id>` tells one."), *told]


def _result(appearance: Appearance, opponent: Player) -> Line:
    if appearance.opponent == appearance.player:
        return line("played both sides")
    if appearance.placing:
        return line("{did} a group fight, {placing}", did=appearance.outcome, placing=appearance.placing)
    return line("{did} {opponent}", did=_TOLD[appearance.outcome], opponent=opponent.shown)


COMMANDS = {
    "stats": Command(stats, "[@player] [game] [season=N]", "Show a player's record, latest duels and head-to-head")
}
