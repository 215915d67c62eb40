"""Making, choosing, showing and retiring fighters."""

import msgspec

from engine.commands.core.arguments import finish_question, offered, take_game, take_player, verbatim
from engine.commands.core.command_line import Arguments
from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import check_mentions
from engine.commands.fighter_names import Details, read_fighter_name
from engine.league.members.conditions import holding
from engine.league.members.hooks import FighterHooks
from engine.league.members.purses import contents, peek_purse
from engine.league.members.roster import add_fighter, fighter_in_use, fighter_named, open_duel_of, remove_fighter
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter, Player
from engine.text.messages import Block, Line, Message, Time, UserText, line, message, table
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import did_you_mean, find, nearest, take


def create(ctx: CommandContext) -> Message:
    fighter, welcome = make_fighter(ctx, ctx.player, verbatim(ctx, "create"), "create")
    game = ctx.league.game(fighter.game)
    start = "Start a duel with `challenge @player {game}`."
    fighter.is_held_back = ctx.is_sender_restrained
    if fighter.standing == "awaiting approval":
        if not fighter.is_held_back:
            ctx.league.announce(approval_request(ctx, fighter), ctx.request.postable_place)
        start = "Once a mod has approved it, start a duel with `challenge @player {game}`."
    return message(
        line("{name} is now your {game} fighter.", name=fighter.shown, game=ctx.league.title(game.name)),
        *sheet_of(ctx.league, fighter),
        *welcome,
        line(start, game=game.name),
    )


def make_fighter(
    ctx: CommandContext, player: Player, args: Arguments, command: str, *, is_approved: bool = False
) -> tuple[Fighter, list[Line]]:
    """`args` is what follows `command`, read verbatim: a game, a name and options."""
    args.take_option("league")
    name = args.take(ctx.league.settings.games) or args.take(ctx.league.settings.known_games)
    guess = _game_guessed(ctx, args.words[0]) if args.words and not name else None
    game = ctx.league.game(offered(ctx, name or guess))
    if name is None or not args.words:
        raise Unreadable(
            "Name a game and a fighter, like this: `{command} {game} {example}`. The games are {games}.{guess}",
            guess=did_you_mean(guess),
            command=command,
            game=game.name,
            example=game.example,
            games=", ".join(ctx.league.settings.games),
        )
    own_keys = FighterHooks.of(ctx.league, game.name).create_keys
    for_game = {key: values for key, values in args.options.items() if not find(key, own_keys)}
    rules = ctx.league.rules(game.name)
    called = read_fighter_name(
        args.take_words(),
        f"{command} {game.name}",
        args.options,
        may_be_padded=ctx.request.wordy and not args.options,
        details=Details(game, rules, for_game),
    )
    sheet = game.create(called, for_game, rules)
    return add_fighter(ctx.league, player, game.name, sheet, args.options, is_approved=is_approved)


def _game_guessed(ctx: CommandContext, word: str) -> str | None:
    """By its name, or by what it calls a fighter, such as “wolf” or “officer”."""
    built_in = (game for game in ctx.league.settings.games if game not in ctx.league.settings.own_games)
    games = {ctx.league.game(game).sheet_type.__name__: game for game in built_in}
    return games.get(find(word, games) or "") or nearest(word, ctx.league.settings.games)


def approval_request(ctx: CommandContext, fighter: Fighter) -> Message:
    owner = ctx.league.player(fighter.owner)
    is_over_budget = FighterHooks.of(ctx.league, fighter.game).over_budget(fighter)
    return message(
        line(
            "{player}'s new fighter {name} {why}waits for a mod: see `mod queue`.",
            why="is over the league's budget, and " if is_over_budget else "",
            player=owner.shown,
            name=fighter.shown,
        ),
        buttons=[ctx.button("Approve (mods)", f"mod approve {fighter.id} player={owner.id}")],
    )


def fighters(ctx: CommandContext) -> Message:
    player = take_player(ctx) or ctx.player
    game = take_game(ctx)
    finish_question(ctx, *ctx.league.settings.known_games)
    kept = _kept(ctx, player, game)
    rows = [(fighter.name, fighter.game, _remarks(ctx.league, player, fighter)) for fighter in kept]
    return message(
        line("{player}'s fighters:", player=player.shown),
        table(("Fighter", "Game", ""), rows),
        line("`use <name>` chooses one, `sheet <name>` shows it, and `create <game> <name>` makes another."),
    )


def use(ctx: CommandContext) -> Message:
    fighter = _named(ctx, ctx.player)
    check_mentions(ctx)
    if fighter is None:
        raise Unreadable("Name the fighter: `use <name>`. `fighters` lists yours.")
    ctx.player.in_use[fighter.game] = fighter.id
    return message(
        line("{name} will fight your next duels of {game}.", name=fighter.shown, game=ctx.league.title(fighter.game))
    )


def sheet(ctx: CommandContext) -> Message:
    player = take_player(ctx) or ctx.player
    is_muted = player.muted_until > ctx.league.now
    if not _is_only_padding(ctx, player) and (fighter := _named(ctx, player)):
        shown = [fighter]
    elif is_muted and not player.fighters:
        shown = []
    else:
        games = dict.fromkeys(fighter.game for fighter in _kept(ctx, player, take_game(ctx)))
        shown = [fighter for game in games if (fighter := fighter_in_use(ctx.league, player, game))]
    blocks: list[Block] = []
    for fighter in shown:
        heading = line(
            "{name} · *{game}* · {player}",
            name=fighter.shown,
            game=ctx.league.title(fighter.game),
            player=player.shown,
        )
        blocks += [heading, *sheet_of(ctx.league, fighter, is_own=player is ctx.sender and ctx.request.private)]
        if purse := peek_purse(ctx.league, player.id, fighter.game):
            blocks.append(contents(purse))
    if is_muted:
        blocks.append(line("{player} is muted until {at}.", player=player.shown, at=Time(player.muted_until)))
    return message(*blocks)


def retire(ctx: CommandContext) -> Message:
    league, player = ctx.league, ctx.player
    check_mentions(ctx)
    confirmed = take_confirmation(ctx)
    is_bare = not confirmed and _is_only_padding(ctx, player)
    fighter = (None if is_bare else _named(ctx, player)) or _only_one_in_use(ctx)
    if duel := open_duel_of(league, fighter):
        raise Illegal("{name} cannot retire during duel {id}. See `status {id}`.", name=fighter.shown, id=duel.id)
    if conditions := holding(fighter, league.now):
        raise Illegal("{condition} Nobody retires out of that.", condition=conditions[0])
    FighterHooks.of(league, fighter.game).check_retire(fighter)
    if not confirmed:
        question = line("Retire {name} for good?", name=fighter.shown)
        return ask_first(ctx, caution=question, label="Yes, retire", command=f"retire {fighter.id}")
    fighter.standing = "retired"
    remove_fighter(league, fighter)
    return message(
        line("{name} has retired. `create {game} <name>` makes a new fighter.", name=fighter.shown, game=fighter.game)
    )


def sheet_of(league: LeagueContext, fighter: Fighter, *, is_own: bool = True) -> list[Block]:
    game, hooks = league.game(fighter.game), FighterHooks.of(league, fighter.game)
    numbers = game.describe(msgspec.convert(hooks.sheet(fighter), game.sheet_type), league.rules(fighter.game))
    return [
        *([line("“{text}”", text=UserText(fighter.description))] if fighter.description else []),
        *(numbers if is_own or not hooks.is_private(fighter) else []),
        *hooks.describe(fighter),
        *holding(fighter, league.now),
    ]


def _named(ctx: CommandContext, player: Player) -> Fighter | None:
    """The fighter that the rest of the command names, with or without its game. A game alone is left in place."""
    args = ctx.args
    if not args.quotes and (not args.words or find(" ".join(args.words), ctx.league.settings.known_games)):
        return None
    names = [fighter.name for fighter in ctx.league.fighters_of(player)]
    game = None if find(" ".join(args.words), names) else take_game(ctx)
    if ctx.request.wordy and (name := args.take(names)):
        return fighter_named(ctx.league, player, name, game)
    return fighter_named(ctx.league, player, args.take_text(), game)


def _is_only_padding(ctx: CommandContext, player: Player) -> bool:
    """Whether the words that are left name no fighter, in a post that had to be made longer."""
    if not ctx.request.wordy or ctx.args.quotes:
        return False
    known = [name for fighter in ctx.league.fighters_of(player) for name in (fighter.name, fighter.number) if name]
    words = ctx.args.words
    return not any(take(words[start:], known)[0] for start in (0, 1))


def _kept(ctx: CommandContext, player: Player, game: str | None) -> list[Fighter]:
    kept = ctx.league.fighters_of(player, game)
    if not kept:
        example = ctx.league.game(game or ctx.league.settings.default_game)
        raise NotFound(
            "{player} has no {what} yet. A first duel lends a ready-made one, "
            "or make your own: `create {game} {example}`.",
            player=player.shown,
            what=line("{game} fighter", game=ctx.league.title(game)) if game else "fighter",
            game=example.name,
            example=example.example,
        )
    return kept


def _only_one_in_use(ctx: CommandContext) -> Fighter:
    kept = _kept(ctx, ctx.player, take_game(ctx))
    if len(kept) > 1:
        raise Ambiguous("You have {count} fighters. Name one: `retire <name>`. `fighters` lists them.", count=len(kept))
    return kept[0]


def _remarks(league: LeagueContext, player: Player, fighter: Fighter) -> str:
    remarks = {
        "in use": fighter is fighter_in_use(league, player, fighter.game),
        "ready-made": fighter.is_ready_made,
        f"in duel {fighter.duel}": bool(fighter.duel),
        fighter.standing: fighter.standing != "active",
    }
    return ", ".join(remark for remark, holds in remarks.items() if holds)


COMMANDS = {
    "create": Command(create, "<game> <name> [key=value ...]", "Make a fighter"),
    "fighters": Command(fighters, "[@player]", "List fighters"),
    "use": Command(use, "<name>", "Choose the fighter for your next duels"),
    "sheet": Command(sheet, "[@player] [name]", "Show a fighter's numbers"),
    "retire": Command(retire, "[name]", "Give up a fighter for good"),
}
