"""Listing the thrones, giving one up, and a mod's say over who sits on them."""

from engine.commands.core.arguments import finish, finish_question, take_player
from engine.commands.core.authority import announce_action
from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Command, CommandContext
from engine.games.dragons.fighters import TRIBES, Tribe
from engine.games.dragons.game import Dragons
from engine.games.dragons.league.forced_duels import own_dragons
from engine.games.dragons.league.kinds import THRONE
from engine.games.dragons.league.thrones import (
    Throne,
    all_thrones,
    check_has_no_other,
    hand_over,
    leader_on,
    open_challenges,
    throne_held_by,
    throne_of,
    tribe_of,
)
from engine.games.dragons.wording import tribe_name, tribe_names
from engine.league.members.roster import fighter_named
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter, Player
from engine.text.messages import Line, Message, Time, joined, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import choose, find


def thrones(ctx: CommandContext) -> Message:
    finish_question(ctx)
    league = ctx.league
    told, empty = [], []
    for throne in all_thrones(league):
        if leader := leader_on(league, throne):
            tribe, player = tribe_name(throne.tribe), league.player(leader.owner).shown
            heading = line("*{tribe}* · {dragon} ({player})", tribe=tribe, dragon=leader.shown, player=player)
            told.append(joined([heading, prospects(league, throne)], " · "))
        else:
            empty.append(throne.tribe)
    if told and not league.settings.is_off(Dragons.name, THRONE):
        told.append(line("Fight the leader of your own tribe with `challenge @leader dragons throne`."))
    if empty:
        told.append(line("Empty: {tribes}. A mod fills a throne with `mod crown @player`.", tribes=tribe_names(empty)))
    return message(*told)


def prospects(league: LeagueContext, throne: Throne) -> Line:
    """Where a held throne stands for anyone who wants it."""
    duels = open_challenges(league, throne)
    running = [duel.id for duel in duels if duel.is_running]
    remarks = [line("at stake in {id}", id=duel) for duel in running]
    if waiting := len(duels) - len(running):
        remarks.append(line("{count} waiting", count=waiting))
    if throne.safe_until > league.now:
        remarks.append(line("safe until {at}", at=Time(throne.safe_until)))
    if league.player(throne.player).away_since is not None:
        remarks.append(line("leader away"))
    if league.settings.is_off(Dragons.name, THRONE):
        remarks.append(line("throne duels are off"))
    return joined(remarks or ["open to challenge"])


def abdicate(ctx: CommandContext) -> Message | None:
    league, confirmed = ctx.league, take_confirmation(ctx)
    throne, leader = _held_throne(ctx, ctx.player)
    if duels := open_challenges(league, throne):
        raise Illegal("{dragon} must first answer the challenge in {id}.", dragon=leader.shown, id=duels[0].id)
    if not confirmed:
        question = line("Give up {throne}?", throne=throne.title)
        return ask_first(ctx, caution=question, label="Yes, abdicate", command=f"dragons abdicate {throne.tribe}")
    hand_over(league, throne, None)
    template = "{dragon} has given up {throne}. It is empty until a mod sends `mod crown @player`."
    league.announce(message(line(template, dragon=leader.shown, throne=throne.title)), ctx.request.postable_place)
    return None


def crown(ctx: CommandContext) -> None:
    league, player = ctx.league, take_player(ctx)
    if player is None:
        raise Unreadable("Whom do you crown? Mention them: `mod crown @player [dragon or tribe]`.")
    heir = _heir(ctx, player)
    throne = throne_of(league, tribe_of(heir))
    deposed = leader_on(league, throne)
    if deposed is heir:
        raise Illegal("{dragon} already holds {throne}.", dragon=heir.shown, throne=throne.title)
    check_has_no_other(league, player, throne)
    _check_not_at_stake(league, throne)
    hand_over(league, throne, heir)
    template = "gave {throne} to {player}'s {dragon}{instead}."
    instead = line(", in place of {deposed}", deposed=deposed.shown) if deposed else ""
    action = line(template, throne=throne.title, player=player.shown, dragon=heir.shown, instead=instead)
    how = line("Any {tribe} can fight for it: `challenge @leader dragons throne`.", tribe=tribe_name(throne.tribe))
    advice = [] if league.settings.is_off(Dragons.name, THRONE) else [how]
    announce_action(ctx, action, [player.id, *([deposed.owner] if deposed else [])], *advice)


def dethrone(ctx: CommandContext) -> None:
    league = ctx.league
    throne, leader = _held_throne(ctx, take_player(ctx))
    _check_not_at_stake(league, throne)
    hand_over(league, throne, None)
    owner = league.player(leader.owner)
    template = "took {throne} from {player}'s {dragon}."
    action = line(template, throne=throne.title, player=owner.shown, dragon=leader.shown)
    announce_action(ctx, action, [owner.id], line("It is empty until a mod sends `mod crown @player`."))


def _take_tribe(ctx: CommandContext) -> Tribe | None:
    typed = ctx.args.take_option("tribe")
    name = choose(typed, TRIBES, "tribe") if typed else ctx.args.take_anywhere(TRIBES)
    return next((tribe for tribe in TRIBES if tribe == name), None)


def _heir(ctx: CommandContext, player: Player) -> Fighter:
    """The dragon that is named, or else the player's dragon of the named tribe, or else the one in use."""
    league, args = ctx.league, ctx.args
    dragons = own_dragons(league, player, Dragons.name)
    tribe = None
    if not find(" ".join(args.words), [dragon.name for dragon in dragons]):
        args.take([Dragons.name])
        tribe = _take_tribe(ctx)
    name = args.take(dragon.name for dragon in dragons) or ("" if ctx.request.wordy else args.take_text())
    named = fighter_named(league, player, name, Dragons.name) if name else None
    finish(ctx)
    if player.banned:
        raise Illegal("{player} is banned from duelling, and could not defend a throne.", player=player.shown)
    for dragon in dragons:
        if named in (None, dragon) and tribe in (None, tribe_of(dragon)):
            return dragon
    template = "A leader must answer forced duels, so it must be a {what} that {player} has made with `create dragons`."
    raise Illegal(template, what=tribe_name(tribe) if tribe else "dragon", player=player.shown)


def _held_throne(ctx: CommandContext, player: Player | None) -> tuple[Throne, Fighter]:
    """The one throne that a tribe, a player or both point to, and its leader."""
    league, tribe = ctx.league, _take_tribe(ctx)
    ctx.args.take([Dragons.name])
    finish(ctx, *TRIBES)
    if player:
        dragons = [one for one in league.fighters_of(player, Dragons.name) if tribe in (None, tribe_of(one))]
        held = [(throne, dragon) for dragon in dragons if (throne := throne_held_by(league, dragon))]
        if len(held) > 1:
            tribes = tribe_names(throne.tribe for throne, _ in held)
            template = "{player} holds several thrones. Add the tribe: {tribes}."
            raise Ambiguous(template, player=player.shown, tribes=tribes)
        if not held:
            what = f"the {tribe_name(tribe)} throne" if tribe else "a throne"
            raise NotFound("{player} does not hold {what}. See `dragons thrones`.", player=player.shown, what=what)
        return held[0]
    if tribe is None:
        raise Unreadable("Name the tribe or its leader: `mod dethrone seawing`, or `mod dethrone @player`.")
    throne = throne_of(league, tribe)
    if leader := leader_on(league, throne):
        return throne, leader
    raise NotFound("Nobody holds {throne}. See `dragons thrones`.", throne=throne.title)


def _check_not_at_stake(league: LeagueContext, throne: Throne) -> None:
    for duel in open_challenges(league, throne):
        if duel.is_running:
            template = "Duel {id} is being fought for {throne}. Wait for its result, or `mod void {id}` first."
            raise Illegal(template, id=duel.id, throne=throne.title)


COMMANDS = {
    "thrones": Command(thrones, "", "List the tribes' leaders"),
    "abdicate": Command(abdicate, "[tribe]", "Give up your throne"),
}
MOD_COMMANDS = {
    "crown": Command(crown, "@player [dragon or tribe]", "Make a dragon the leader of its tribe"),
    "dethrone": Command(dethrone, "<tribe or @player>", "Leave a throne empty"),
}
