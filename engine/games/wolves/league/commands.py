"""What players, medicine wolves and mods do to a wolf between fights."""

import re
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from engine.commands.core.arguments import finish, take_player
from engine.commands.core.authority import announce_action, require_role
from engine.commands.core.context import Command, CommandContext
from engine.games.wolves.league.lives import MEDICINE_WOLF, WOLVES, PackWolf
from engine.games.wolves.league.tracker import tracker
from engine.games.wolves.ranks import RANKS, SIZES, STATS, Stature
from engine.league.members.roster import fighter_named
from engine.league.model.players import Player
from engine.rules.opening import chosen
from engine.text.convert import convert
from engine.text.messages import Line, joined, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import counted, did_you_mean, find, nearest

Quantity = Annotated[int, Meta(ge=1, le=1_000_000)]

_NUMBER = re.compile(r"([+-]?\d+)(?:hp)?[.,!]*", re.IGNORECASE)


def heal(ctx: CommandContext) -> None:
    require_role(ctx, MEDICINE_WOLF)
    player = _mentioned(ctx, "wolves heal @player")
    pack = _pack(ctx, player)
    if typed := ctx.args.take_option("hp") or _take_number(ctx):
        while ctx.args.take_word(lambda word: find(word, ("for", "by", "hp"))):
            pass
    wolf = _wolf(ctx, player, pack, lambda wolf: wolf.life.wounds > 0)
    if not wolf.life.wounds:
        raise Illegal("{wolf} has no wound to heal.", wolf=wolf.fighter.shown)
    before = wolf.hp
    wolf.set_hp(before + convert(typed, Quantity, "hp") if typed else wolf.most_hp)
    action = line("healed {whose} with herbs, for {hp} HP.", whose=_whose(player, wolf), hp=wolf.hp - before)
    announce_action(ctx, action, [player.id], wolf.health())


def trade(ctx: CommandContext) -> None:
    player, args = ctx.player, ctx.args
    pack = _pack(ctx, player)
    typed = chosen(args.take_options(), STATS)
    if not typed and (stat := args.take_anywhere(STATS)):
        typed = {stat: _take_number(ctx) or 1}
    if not typed:
        template = "Name what to trade for: `wolves trade strength`, agility or defense.{guess}"
        raise Unreadable(template, guess=did_you_mean(nearest(args.take_text(), STATS)))
    if not ctx.request.wordy and args.take_anywhere(stat for stat in STATS if not find(stat, _names(pack))):
        raise Unreadable("To trade for several at once, write it like `wolves trade agility=2 defense=1`.")
    stats = convert(typed, dict[str, Quantity])
    wolf = _wolf(ctx, player, pack, lambda wolf: wolf.life.points > 0)
    wolf.trade(stats)
    template = "{whose} trades {cost}, and now has {stats}, with {left} left to trade."
    cost, left = counted(sum(stats.values()), "point"), counted(wolf.life.points, "point")
    raised = joined((f"{stat} {wolf.fighter.sheet[stat]}" for stat in stats), last=" and ")
    told = line(template, whose=_whose(player, wolf), cost=cost, stats=raised, left=left)
    ctx.league.announce(message(told), ctx.request.postable_place)


def ceremony(ctx: CommandContext) -> None:
    player = _mentioned(ctx, "mod ceremony @player")
    pack = _pack(ctx, player)
    bare_sizes = (size for size in SIZES if not find(size, _names(pack)))
    take = ctx.args.take if ctx.request.wordy else ctx.args.take_anywhere
    typed = ctx.args.take_option("size") or take(bare_sizes)
    size = convert({"size": typed}, Stature).size if typed else None
    wolf = _wolf(ctx, player, pack, lambda wolf: wolf.life.stature.rank != RANKS[-1])
    hp, points = wolf.move_up(size)
    template = "held a ceremony for {whose}, whose rank is now {rank}."
    action = line(template, whose=_whose(player, wolf), rank=wolf.life.stature.title)
    advice = "It brings {hp} HP and {points}, to place with `wolves trade strength=1 agility=1 defense=1` or the like."
    gains = line(advice, hp=hp, points=counted(points, "point"))
    announce_action(ctx, action, [player.id], gains, wolf.health())


def injure(ctx: CommandContext) -> None:
    player = _mentioned(ctx, "mod injure @player scrape")
    pack = _pack(ctx, player)
    injuries = {"scrape": "scrape", "major": "major", "major injury": "major"}
    injury = injuries.get(ctx.args.take_anywhere(injuries) or "")
    if injury is None:
        raise Unreadable("Name the injury: `mod injure @player scrape` or `mod injure @player major`.")
    wolf = _wolf(ctx, player, pack, lambda _: True)
    before = wolf.hp
    if before <= wolf.rules.spared_at:
        raise Illegal("{health} Injuries go no further than that.", health=wolf.health())
    wolf.set_hp(before - asdict(wolf.rules.injuries)[injury])
    template = "recorded a {injury} to {whose}, which costs {hp} HP."
    called = "major injury" if injury == "major" else injury
    action = line(template, injury=called, whose=_whose(player, wolf), hp=before - wolf.hp)
    announce_action(ctx, action, [player.id], wolf.health())


def _mentioned(ctx: CommandContext, example: str) -> Player:
    player = take_player(ctx)
    if player is None:
        raise Unreadable("Whose wolf? Mention its player: `{example}`.", example=example)
    return player


def _take_number(ctx: CommandContext) -> str | None:
    word = ctx.args.take_word(_NUMBER.fullmatch)
    return word and _NUMBER.sub(r"\1", word)


def _pack(ctx: CommandContext, player: Player) -> list[PackWolf]:
    """The player's wolves, or the one named in several words. `Wolf 7` goes first, before 7 is read as a number."""
    pack = [PackWolf(ctx.league, fighter) for fighter in ctx.league.fighters_of(player, WOLVES)]
    if not pack:
        raise NotFound("{player} has no wolf. `create wolves <name>` makes one.", player=player.shown)
    named = ctx.args.take_anywhere(name for name in _names(pack) if " " in name)
    return [wolf for wolf in pack if named in (None, wolf.fighter.name)]


def _names(pack: list[PackWolf]) -> list[str]:
    return [wolf.fighter.name for wolf in pack]


def _wolf(ctx: CommandContext, player: Player, pack: list[PackWolf], suits: Callable[[PackWolf], bool]) -> PackWolf:
    """The wolf that the rest of the command names, or else the only one that it suits. It is in no duel."""
    league, args = ctx.league, ctx.args
    name = args.take_anywhere(_names(pack))
    args.take([WOLVES])
    if name := name or (None if ctx.request.wordy else args.take_text()):
        pack = [PackWolf(league, fighter_named(league, player, name, WOLVES))]
    finish(ctx)
    wolf, *others = [wolf for wolf in pack if suits(wolf)] or pack[:1]
    if others:
        names = joined((each.fighter.shown for each in (wolf, *others)), last=" or ")
        raise Ambiguous("Which wolf? Add its name: {names}.", names=names)
    if duel := wolf.fighter.duel:
        raise Illegal("{wolf} is in duel {id}. That has to wait until it is over.", wolf=wolf.fighter.shown, id=duel)
    return wolf


def _whose(player: Player, wolf: PackWolf) -> Line:
    return line("{player}'s wolf {wolf}", player=player.shown, wolf=wolf.fighter.shown)


COMMANDS = {
    "heal": Command(heal, "@player [wolf] [hp=N]", "Restore a wolf's HP, if you are a medicine wolf"),
    "trade": Command(trade, "strength|agility|defense [N] [wolf]", "Turn points into stats, one for one"),
    "tracker": Command(tracker, "[page]", "Rank the wolves by skill points earned"),
}

MOD_COMMANDS = {
    "ceremony": Command(ceremony, "@player [wolf] [size=large]", "Move a wolf up a rank"),
    "injure": Command(injure, "@player scrape|major [wolf]", "Record an injury outside a fight"),
}
