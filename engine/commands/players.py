"""The league's players, and how to name each of them from any platform."""

from engine.commands.core.context import Call, Command
from engine.commands.core.league_lookup import community_of
from engine.commands.core.old_league import how_to_ask
from engine.commands.core.paging import page_of, page_turner
from engine.commands.core.player_names import BY_ID, spelling_of
from engine.league.model.leagues import Community, community_key
from engine.league.model.players import Player, handle_key, players_list
from engine.text.messages import Button, Code, Line, Message, line, message
from engine.text.words import shortened


def players(call: Call) -> Message:
    scene, number = call.scene, call.said.take_page()
    call.finish()
    keys, has_more = page_of(scene, players_list(scene.id), number)
    listed = [player for player in scene.books.peek_all(Player, keys) if player.people]
    if not listed:
        return message(
            line("Nobody is listed on page {number}. A new player can take a moment to show.", number=number)
        )
    scene.books.load(handle_key(scene.id, person) for player in listed for person in player.people if person.handle)
    rivals = [] if scene.league.joined else [one for one in listed if one is not call.sender and not one.banned]
    can_press = call.request.place is not None and not call.request.toast
    challenges = [_challenge_button(call, rival, listed) for rival in rivals if can_press]
    more, turning = page_turner(call, "players", number, has_more)
    return message(
        line("*Players*, page {number}. These spellings work wherever a mention does.", number=number),
        *(_entry(call, player) for player in listed),
        *(line("For example: `challenge {who}`", who=spelling_of(scene, rival)) for rival in rivals[:1]),
        *more,
        *_former_league(call),
        buttons=[*challenges, *turning],
    )


def _entry(call: Call, player: Player) -> Line:
    platforms = dict.fromkeys(person.platform.capitalize() for person in player.people)
    return line(
        "{spelling} — {name}, on {platforms}",
        spelling=Code(spelling_of(call.scene, player)),
        name=player.shown,
        platforms=" and ".join(platforms),
    )


def _challenge_button(call: Call, rival: Player, listed: list[Player]) -> Button:
    has_namesake = any(other.name == rival.name and other is not rival for other in listed)
    name = spelling_of(call.scene, rival) if has_namesake else rival.name
    return call.button(f"Challenge {shortened(name, 30)}", f"challenge {BY_ID}:{rival.id}")


def _former_league(call: Call) -> list[Line]:
    name = community_of(call.request)
    community = call.scene.books.peek(Community, community_key(name)) if name else None
    if not community or community.former_league in ("", call.scene.id):
        return []
    return [line("This community's old league is kept. {advice}", advice=how_to_ask(community.former_league))]


COMMANDS = {"players": Command(players, "[page]", "List the league's players, and how to name each from any platform")}
