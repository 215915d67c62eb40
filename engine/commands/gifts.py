"""Giving gold and items to another player."""

from engine.commands.core.arguments import finish, offered, take_game, take_player
from engine.commands.core.banned_or_muted import check_may_write
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.gold_and_items import GOODS_USAGE, check_goods, take_goods
from engine.commands.core.prose import ask_unless_clear, check_whole_value, retold, take_role_play
from engine.league.duels.challenge_limits import check_member, has_blocked
from engine.league.duels.hooks import DuelHooks
from engine.league.members.purses import Goods, Purse, add_goods, has_purses, purse_of, remove_goods
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player
from engine.text.messages import Line, UserText, joined, line, message
from engine.text.refusals import Ambiguous, Illegal, Unreadable
from engine.text.words import find

_USAGE = f"@player [game] {GOODS_USAGE}"


def give(ctx: CommandContext) -> None:
    league, giver = ctx.league, ctx.league.player(ctx.player.id)
    check_may_write(ctx, "give anything")
    receiver, named = take_player(ctx), take_game(ctx)
    if receiver is None or not ctx.args.options:
        if any(find(word, ["time"]) for word in ctx.args.words):
            raise Unreadable("To give your opponent more time, send `offer time 12h`.")
        raise Unreadable('Say who gets what, as in `give @player gold=20` or `give @player item="Red Hare"`.')
    goods = take_goods(ctx)
    check_whole_value(ctx.args)
    ask_unless_clear(ctx, line("Give that to {receiver}?", receiver=receiver.shown))
    role_play = take_role_play(ctx)
    finish(ctx)
    game = offered(ctx, named or _likeliest_game(ctx))
    check_goods(ctx, game, goods)
    _check_welcome(giver, league.player(receiver.id))
    own, theirs = purse_of(league, giver.id, game), purse_of(league, receiver.id, game)
    goods = _withdraw(league, giver, own, goods)
    add_goods(receiver, theirs, goods)
    own.has_gifts = theirs.has_gifts = True
    told = line(
        "{giver} gives {goods} to {receiver} in {game}. `sheet` shows your purse.",
        giver=giver.shown,
        goods=goods.text,
        receiver=receiver.mention,
        game=league.title(game),
    )
    league.announce(message(*retold(ctx, role_play), told), ctx.request.postable_place)


def _likeliest_game(ctx: CommandContext) -> str | None:
    """The one game with purses in which the giver has a fighter, or has been given something."""
    league, offered_games = ctx.league, ctx.league.settings.games
    keys = (Purse.key_of(league=league.id, player=ctx.player.id, game=game) for game in offered_games)
    played = {fighter.game for fighter in league.fighters_of(ctx.player)}
    played |= {purse.game for purse in league.records.peek_all(Purse, keys)}
    games = [game for game in offered_games if game in played and has_purses(league, game)]
    if len(games) > 1:
        raise Ambiguous("You have a purse in several games. Add one: {games}.", games=joined(games, last=" or "))
    return next(iter(games), None)


def _check_welcome(giver: Player, receiver: Player) -> None:
    if receiver.id == giver.id:
        raise Illegal("That is yours already. Mention another player.")
    check_member(receiver)
    if has_blocked(receiver, giver):
        raise Illegal("{player} is not taking gifts just now.", player=receiver.shown)


def _withdraw(league: LeagueContext, giver: Player, purse: Purse, goods: Goods) -> Goods:
    """Take the goods out, unless a duel could then not have what is staked on it."""
    duels = [duel for duel in league.duels(giver.duels) if duel.game == purse.game]
    holds = [DuelHooks.of(league, duel).hold(duel, purse) for duel in duels]
    holds += DuelHooks.of(league, purse.game).debts(purse)
    free = max(purse.gold - sum(hold.gold for hold in holds), 0)
    goods = remove_goods(giver, purse, goods)
    if goods.gold > free:
        can = f"only {free:,}" if free else "none"
        template = "Your gold is at stake in {duels}, so you can give {can} until that is settled."
        raise Illegal(template, duels=_duels([hold.duel for hold in holds if hold.gold]), can=can)
    for item in goods.item:
        if ids := [hold.duel for hold in holds if item in hold.items]:
            template = "{item} is at stake in {duels}, so you cannot give it until that is settled."
            raise Illegal(template, item=UserText(item), duels=_duels(ids))
    return goods


def _duels(ids: list[str]) -> Line:
    return line("{duels} {ids}", duels="duels" if len(ids) > 1 else "duel", ids=joined(ids, last=" and "))


COMMANDS = {"give": Command(give, _USAGE, "Give another player gold or items")}
