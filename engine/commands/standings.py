"""The league's table."""

from engine.commands.call import Call, Command
from engine.commands.paging import PAGE, page_of, page_turner
from engine.games import GAMES, game_named
from engine.league.players import Player, player_key
from engine.league.standings import Standing, standings_list
from engine.messages import Message, line, message, table


def standings(call: Call) -> Message:
    scene = call.scene
    game, number = call.take_game() or scene.league.default_game, call.said.take_page()
    call.finish(*GAMES)
    keys, has_more = page_of(scene, standings_list(scene.id, game, scene.league.season), number)
    title = game_named(game).title
    if not keys:
        empty = (
            "The {game} standings have no page {number}."
            if number > 1
            else "Nobody has finished a rated duel of {game} yet."
        )
        return message(
            line(empty + " Start one with `challenge @player {name}`.", game=title, number=number, name=game)
        )
    shown = scene.books.peek_all(Standing, keys)
    names = {
        player.id: player.name
        for player in scene.books.peek_all(Player, (player_key(scene.id, row.player) for row in shown))
    }
    rows = [
        (rank, names[row.player], row.wins, row.losses, row.draws, row.forfeits)
        for rank, row in enumerate(shown, start=(number - 1) * PAGE + 1)
    ]
    more, buttons = page_turner(call, f"standings {game}", number, has_more)
    return message(
        line("*{game} standings*, page {number}. A new result can take a moment to show.", game=title, number=number),
        table(("#", "Player", "Won", "Lost", "Drawn", "Forfeits"), rows),
        *more,
        buttons=buttons,
    )


COMMANDS = {"standings": Command(standings, "[game] [page]", "Show the league's table")}
