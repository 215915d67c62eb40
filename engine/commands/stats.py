"""One player's record, latest duels, and head-to-head with whoever asks."""

from engine.commands.core.arguments import finish, finish_question, take_game, take_player
from engine.commands.core.banned_or_muted import check_may_write
from engine.commands.core.context import Command, CommandContext
from engine.commands.standings import take_season
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import Ranking
from engine.league.model.players import Player, player_key
from engine.league.results.history import Appearance, Rivalry, appearances
from engine.league.results.seasons import appearances_in_season, ranking_of
from engine.league.results.table_layout import legend, record_cells, record_header
from engine.league.results.tables import rows_of
from engine.text.messages import Block, Line, Message, joined, line, message, table
from engine.text.refusals import Forbidden

LATEST_SHOWN = 5
LATEST_SOUGHT = 100
"""How far back to look for the duels of one game or season."""


def stats(ctx: CommandContext) -> Message | None:
    player, game, season = take_player(ctx) or ctx.player, take_game(ctx), take_season(ctx)
    is_shared = ctx.args.take(["share"])
    (finish if is_shared else finish_question)(ctx, "@player", *ctx.league.settings.known_games, "share")
    told, is_own = _told(ctx, player, game, season), ctx.sender_id == player.id
    if is_shared:
        if not is_own:
            raise Forbidden("You can share only your own stats. Leave out the mention.")
        check_may_write(ctx, "share your stats")
        ctx.league.send(ctx.place, message(*told))
        return None
    if not (is_own and ctx.request.private and ctx.request.place):
        return message(*told)
    share = " ".join(filter(None, ["stats share", game, f"season={season}" if season else ""]))
    offer = Line(line("`{share}` shows this to everyone here.", share=share).spans, repeats_buttons=True)
    return message(*told, offer, buttons=[ctx.button("Share", share)])


def _told(ctx: CommandContext, player: Player, game: str | None, season: int | None) -> list[Block]:
    league, asker, number = ctx.league, ctx.sender, season or ctx.league.settings.season
    games = [game] if game else list(league.settings.known_games)
    if season:
        sought = appearances_in_season(league, player.id, season, limit=LATEST_SOUGHT)
    else:
        sought = appearances(league, player.id, limit=LATEST_SOUGHT if game else LATEST_SHOWN)
    latest = [one for one in sought if one.game in games][:LATEST_SHOWN]
    return [
        *_record(league, player, games, number),
        *([_head_to_head(league, asker, player, games)] if asker and asker.id != player.id else []),
        *_latest(league, latest, ranking_of(league, number)),
    ]


def _record(league: LeagueContext, player: Player, games: list[str], season: int) -> list[Block]:
    rows, ranking = rows_of(league, player.id, games, season), ranking_of(league, season)
    if not rows:
        of_game = line(" of {game}", game=league.title(games[0])) if len(games) == 1 else ""
        template = "{name} has finished no {rated} duel{of_game} in season {season}."
        return [line(template, name=player.shown, rated=ranking.word(), of_game=of_game, season=season)]
    cells = ((league.title(row.standing.game), row.rank_text, *record_cells(row)) for row in rows)
    needs = "{name} needs {duels} for a place in {game}."
    return [
        line("*Season {season}* for {name}", season=season, name=player.shown),
        table(("Game", "#", *record_header(ranking)), cells),
        line("{legend} A rank can lag by a moment.", legend=legend(rows)),
        *(
            line(needs, name=player.shown, duels=row.needed_text, game=league.title(row.standing.game))
            for row in rows
            if row.needed_text and season == league.settings.season
        ),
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
    return line(
        "*Head-to-head* between you and {name}, in all seasons: {scores}.",
        name=player.shown,
        scores=joined(scores or [f"no {league.settings.ranking.word()} duel yet"], "; "),
    )


def _latest(league: LeagueContext, latest: list[Appearance], ranking: Ranking) -> list[Line]:
    if not latest:
        return []
    opponents = league.records.peek_all(Player, {player_key(league.id, one.opponent) for one in latest})
    by_id = {opponent.id: opponent for opponent in opponents}
    told = [
        joined([one.duel, league.title(one.game), _result(one, by_id[one.opponent]), *_rating(one, ranking)], " · ")
        for one in latest
    ]
    return [line("*Latest duels*, newest first. `log <id>` tells one."), *told]


def _rating(appearance: Appearance, ranking: Ranking) -> list[str]:
    if appearance.rating is None:
        return [ranking.word(is_rated=False)]
    return [f"{appearance.rating} ({appearance.change:+})"] if ranking.shows_ratings else []


def _result(appearance: Appearance, opponent: Player) -> Line:
    return joined([appearance.told, *([opponent.shown] if appearance.has_one_opponent else [])], " ")


COMMANDS = {
    "stats": Command(
        stats, "[@player] [game] [season=N] [share]", "Show a player's record, latest duels and head-to-head"
    )
}
