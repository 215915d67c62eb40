"""One league, several communities."""

from dataclasses import replace

from engine.commands.core.authority import announce_action, audit
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.link_codes import hand_out, is_redeeming, redeem
from engine.commands.core.old_league import how_to_ask
from engine.league.linking.closure import close
from engine.league.members.membership import enrol
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, open_duels
from engine.league.model.leagues import League, admit, league_key
from engine.text.messages import Line, Message, joined, line, message
from engine.text.refusals import Illegal

MOST_COMMUNITIES = 10
OPEN_DUELS_CHECKED = 500


def link(ctx: CommandContext) -> Message | None:
    return _join(ctx) if is_redeeming(ctx) else _invite(ctx)


def _invite(ctx: CommandContext) -> Message:
    _check_room(ctx.league.settings)
    answer = hand_out(
        ctx,
        "community",
        line("Give it privately to a mod of the community that is to join this league. They send `mod link <code>`."),
        line("Their community must have no running duel. Nothing is merged: their old league becomes read-only."),
        line("*Their admins become mods of this league,* and a link cannot be undone."),
    )
    announce_action(ctx, line("asked for a code that lets another community join this league."))
    return answer


def _join(ctx: CommandContext) -> Message | None:
    old = ctx.league
    code = redeem(ctx, "community")
    new = LeagueContext(old.transaction, old.records.need(League, league_key(code.league)))
    _check_leagues(old.settings, new.settings)
    _check_no_running_duel(ctx)
    community = old.settings.communities[0]
    platform = community.partition(":")[0].capitalize()
    here = ctx.request.postable_place
    newcomer = ctx.sender and enrol(new, ctx.accounts[0], here or ctx.sender.home)
    hosts = replace(ctx, league=new, sender=newcomer)
    invited = line("at {mod}'s invitation", mod=new.player(code.issuer).shown)
    arrival = line("brought a {platform} community into this league, {invited}.", platform=platform, invited=invited)
    new.announce(message(audit(hosts, arrival), line("Its admins are now mods here too."), _WELCOME))
    departure = audit(ctx, line("linked this community to another league, {invited}.", invited=invited))
    told = message(departure, _WELCOME, *_farewell(old.settings))
    old.announce(told, here)
    close(old, joined=new.id)
    admit(old.transaction, new.settings, old.settings, here)
    return told if ctx.request.private else None


def _check_leagues(old: League, new: League) -> None:
    if old is new:
        raise Illegal("That code is for joining this very league. A mod of the other community must send it there.")
    if new.joined:
        raise Illegal("The league that gave that code has since joined another. Ask its mods for a new code.")
    if len(old.communities) > 1:
        raise Illegal(
            "Other communities share this league, so it cannot be left. "
            "Let the other community join this one instead: `mod link` gives a code."
        )
    _check_room(new)


def _check_room(league: League) -> None:
    if len(league.communities) >= MOST_COMMUNITIES:
        raise Illegal("A league can have at most {most} communities.", most=MOST_COMMUNITIES)


def _check_no_running_duel(ctx: CommandContext) -> None:
    """A courtesy, since the list can lag. Closing the league is what makes a duel that it misses safe."""
    league = ctx.league
    keys = (key for _, key in league.records.listed(open_duels(league.id), limit=OPEN_DUELS_CHECKED))
    if running := [duel.id for duel in league.records.peek_all(Duel, keys) if duel.is_running]:
        raise Illegal(
            "A community can join another league only when no duel is running. "
            "Let these finish, or have a mod end them: {duels}{more}.",
            duels=joined(running[:10]),
            more=" and more" if len(running) > 10 else "",
        )


def _farewell(old: League) -> list[Line]:
    games = "Its own games stay behind too. `mod game show <name> league={id}` gives a file to add here."
    return [
        line("Nothing is merged: fighters, records, house rules, penalties and appointed mods start afresh."),
        line("The old league is now read-only, and its open challenges end. {advice}", advice=how_to_ask(old.league)),
        *([line(games, id=old.league)] if old.added_games else []),
    ]


_WELCOME = line("`players` shows how to challenge anyone in the league, and `link` joins up your own accounts.")

COMMANDS = {"link": Command(link, "[code]", "Invite another community into this league, or join theirs with its code")}
