"""Making, choosing, showing and retiring fighters."""

import msgspec

from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Call, Command
from engine.commands.core.grammar import Said, unquoted
from engine.commands.core.mentions import check_heeded
from engine.league.members.conditions import holding
from engine.league.members.purses import contents, peek_purse
from engine.league.members.roster import add_fighter, fighter_in_use, fighter_named, remove_fighter
from engine.league.model.context import Scene
from engine.league.model.hooks import customs_named, customs_of
from engine.league.model.players import Fighter, Player
from engine.rules.registry import GAMES, game_named
from engine.text.messages import Block, Line, Message, Time, line, message, table
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import did_you_mean, find, nearest, read_name, take


def create(call: Call) -> Message:
    fighter, welcome = make_fighter(call, call.player, call.verbatim("create"), "create")
    game = game_named(fighter.game)
    start = "Start a duel with `challenge @player {game}`."
    if fighter.standing == "awaiting approval":
        call.scene.announce(approval_request(call, fighter), call.request.place)
        start = "Once a mod has approved it, start a duel with `challenge @player {game}`."
    return message(
        line("{name} is now your {game} fighter.", name=fighter.shown, game=game.title),
        *sheet_of(call.scene, fighter),
        *welcome,
        line(start, game=game.name),
    )


def make_fighter(
    call: Call, player: Player, said: Said, command: str, *, is_approved: bool = False
) -> tuple[Fighter, list[Line]]:
    """`said` is what follows `command`, read verbatim: a game, a name and options."""
    said.take_option("league")
    name = said.take(call.scene.league.games) or said.take(GAMES)
    game = game_named(call.offered(name))
    if name is None or not said.words:
        raise Unreadable(
            "Name a game and a fighter, like this: `{command} {game} {example}`. The games are {games}.{guess}",
            guess=did_you_mean(nearest(said.words[0], call.scene.league.games) if said.words else None),
            command=command,
            game=game.name,
            example=game.example,
            games=", ".join(call.scene.league.games),
        )
    own_keys = customs_named(game.name).create_keys
    for_game = {key: values for key, values in said.options.items() if not find(key, own_keys)}
    sheet = game.create(read_name(unquoted(said.take_text())), for_game, call.scene.rules(game.name))
    return add_fighter(call.scene, player, game.name, sheet, said.options, is_approved=is_approved)


def approval_request(call: Call, fighter: Fighter) -> Message:
    owner = call.scene.player(fighter.owner)
    return message(
        line(
            "{player}'s new fighter {name} is over the league's budget, and waits for a mod: see `mod queue`.",
            player=owner.shown,
            name=fighter.shown,
        ),
        buttons=[call.button("Approve (mods)", f"mod approve {fighter.id} player={owner.id}")],
    )


def fighters(call: Call) -> Message:
    player = call.take_player() or call.player
    game = call.take_game()
    call.finish(*GAMES)
    kept = _kept(call, player, game)
    rows = [(fighter.name, fighter.game, _remarks(call.scene, player, fighter)) for fighter in kept]
    return message(
        line("{player}'s fighters:", player=player.shown),
        table(("Fighter", "Game", ""), rows),
        line("`use <name>` chooses one, `sheet <name>` shows it, and `create <game> <name>` makes another."),
    )


def use(call: Call) -> Message:
    fighter = _named(call, call.player)
    if fighter is None:
        raise Unreadable("Name the fighter: `use <name>`. `fighters` lists yours.")
    call.player.in_use[fighter.game] = fighter.id
    return message(
        line("{name} will fight your next duels of {game}.", name=fighter.shown, game=game_named(fighter.game).title)
    )


def sheet(call: Call) -> Message:
    player = call.take_player() or call.player
    is_muted = player.muted_until > call.scene.now
    if not _is_only_padding(call, player) and (fighter := _named(call, player)):
        shown = [fighter]
    elif is_muted and not player.fighters:
        shown = []
    else:
        games = dict.fromkeys(fighter.game for fighter in _kept(call, player, call.take_game()))
        shown = [fighter for game in games if (fighter := fighter_in_use(call.scene, player, game))]
    blocks: list[Block] = []
    for fighter in shown:
        heading = line(
            "{name} · *{game}* · {player}", name=fighter.shown, game=game_named(fighter.game).title, player=player.shown
        )
        blocks += [heading, *sheet_of(call.scene, fighter, is_own=player is call.sender and call.request.private)]
        if purse := peek_purse(call.scene, player.id, fighter.game):
            blocks.append(contents(purse))
    if is_muted:
        blocks.append(line("{player} is muted until {at}.", player=player.shown, at=Time(player.muted_until)))
    return message(*blocks)


def retire(call: Call) -> Message:
    scene, player = call.scene, call.player
    check_heeded(call)
    confirmed = take_confirmation(call)
    is_bare = not confirmed and _is_only_padding(call, player)
    fighter = (None if is_bare else _named(call, player)) or _only_one_in_use(call)
    for duel in scene.duels(player.duels):
        if any(seat.fighter == fighter.id for seat in duel.seats):
            raise Illegal("{name} cannot retire during duel {id}. See `status {id}`.", name=fighter.shown, id=duel.id)
    if conditions := holding(fighter, scene.now):
        raise Illegal("{condition} Nobody retires out of that.", condition=conditions[0])
    customs_of(scene, fighter.game).check_retire(fighter)
    if not confirmed:
        question = line("Retire {name} for good?", name=fighter.shown)
        return ask_first(call, caution=question, label="Yes, retire", command=f"retire {fighter.id}")
    fighter.standing = "retired"
    remove_fighter(scene, fighter)
    return message(
        line("{name} has retired. `create {game} <name>` makes a new fighter.", name=fighter.shown, game=fighter.game)
    )


def sheet_of(scene: Scene, fighter: Fighter, *, is_own: bool = True) -> list[Block]:
    game, customs = game_named(fighter.game), customs_of(scene, fighter.game)
    numbers = game.describe(msgspec.convert(fighter.sheet, game.sheet_type), scene.rules(fighter.game))
    return [
        *(numbers if is_own or not customs.is_private(fighter) else []),
        *customs.describe(fighter),
        *holding(fighter, scene.now),
    ]


def _named(call: Call, player: Player) -> Fighter | None:
    """The fighter that the rest of the command names, with or without its game. A game alone is left in place."""
    said = call.said
    if not said.quotes and (not said.words or find(" ".join(said.words), GAMES)):
        return None
    names = [fighter.name for fighter in call.scene.fighters_of(player)]
    game = None if find(" ".join(said.words), names) else call.take_game()
    if call.request.wordy and (name := said.take(names)):
        return fighter_named(call.scene, player, name, game)
    return fighter_named(call.scene, player, said.take_text(), game)


def _is_only_padding(call: Call, player: Player) -> bool:
    """Whether the words that are left name no fighter, in a post that had to be made longer."""
    if not call.request.wordy or call.said.quotes:
        return False
    known = [name for fighter in call.scene.fighters_of(player) for name in (fighter.name, fighter.number) if name]
    words = call.said.words
    return not any(take(words[start:], known)[0] for start in (0, 1))


def _kept(call: Call, player: Player, game: str | None) -> list[Fighter]:
    kept = call.scene.fighters_of(player, game)
    if not kept:
        example = game_named(game or call.scene.league.default_game)
        raise NotFound(
            "{player} has no {what} yet. A first duel lends a ready-made one, "
            "or make your own: `create {game} {example}`.",
            player=player.shown,
            what=f"{example.title} fighter" if game else "fighter",
            game=example.name,
            example=example.example,
        )
    return kept


def _only_one_in_use(call: Call) -> Fighter:
    kept = _kept(call, call.player, call.take_game())
    if len(kept) > 1:
        raise Ambiguous("You have {count} fighters. Name one: `retire <name>`. `fighters` lists them.", count=len(kept))
    return kept[0]


def _remarks(scene: Scene, player: Player, fighter: Fighter) -> str:
    remarks = {
        "in use": fighter is fighter_in_use(scene, player, fighter.game),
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
