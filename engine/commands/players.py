"""The league's players, and how to name each of them from any platform."""

from engine.commands.core.arguments import finish_question
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.league_lookup import community_of
from engine.commands.core.old_league import how_to_ask
from engine.commands.core.paging import page_of, page_turner
from engine.commands.core.player_names import BY_ID, spelling_of
from engine.league.members.namesakes import unnumbered
from engine.league.model.leagues import Community, community_key
from engine.league.model.players import Player, handle_key, players_list
from engine.text.messages import Button, Code, Line, Message, line, message
from engine.text.words import shortened


def players(ctx: CommandContext) -> Message:
    league, number = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    keys, has_more = page_of(league, players_list(league.id), number)
    listed = [player for player in league.records.peek_all(Player, keys) if player.people]
    if not listed:
        return message(
            line("Nobody is listed on page {number}. A new player can take a moment to show.", number=number)
        )
    league.records.load(handle_key(league.id, person) for player in listed for person in player.people if person.handle)
    rivals = [] if league.settings.joined else [one for one in listed if one is not ctx.sender and not one.banned]
    can_press = ctx.request.place is not None and not ctx.request.toast
    challenges = [_challenge_button(ctx, rival, listed) for rival in rivals if can_press]
    more, turning = page_turner(ctx, "players", number, has_more)
    return message(
        line("*Players*, page {number}. These spellings work wherever a mention does.", number=number),
        *(_entry(ctx, player) for player in listed),
        *(line("For example: `challenge {who}`", who=spelling_of(league, rival)) for rival in rivals[:1]),
        *more,
        *_former_league(ctx),
        buttons=[*challenges, *turning],
    )


def _entry(ctx: CommandContext, player: Player) -> Line:
    platforms = dict.fromkeys(person.platform.capitalize() for person in player.people)
    return line(
        "{spelling} — {name}, on {platforms}",
        spelling=Code(spelling_of(ctx.league, player)),
        name=player.shown,
        platforms=" and ".join(platforms),
    )


def _challenge_button(ctx: CommandContext, rival: Player, listed: list[Player]) -> Button:
    has_namesake = any(unnumbered(other.name) == unnumbered(rival.name) and other is not rival for other in listed)
    name = spelling_of(ctx.league, rival) if has_namesake else rival.name
    return ctx.button(f"Challenge {shortened(name, 30)}", f"challenge {BY_ID}:{rival.id}")


def _former_league(ctx: CommandContext) -> list[Line]:
    name = community_of(ctx.request)
    community = ctx.league.records.peek(Community, community_key(name)) if name else None
    if not community or community.former_league in ("", ctx.league.id):
        return []
    return [line("This community's old league is kept. {advice}", advice=how_to_ask(community.former_league))]


COMMANDS = {"players": Command(players, "[page]", "List the league's players, and how to name each from any platform")}
