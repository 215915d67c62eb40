"""Entering what happened away from the referee: a duel that was refereed by hand, and a player's opening record."""

from msgspec.structs import replace

from engine.commands.core.arguments import offered, take_game
from engine.commands.core.authority import announce_action, audit, signed
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_options import read_rated
from engine.commands.mod.arguments import because, finish_after_game, named_player, named_players, take_reason
from engine.commands.mod.rulings import ending_of, verdict_text
from engine.league.duels import challenges, endings
from engine.league.duels.challenge_limits import check_member
from engine.league.model.duels import FRIENDLY
from engine.league.model.players import Player
from engine.league.moderation.previews import Verdict
from engine.league.results import recounts
from engine.league.results.standings import OpeningRecord, row_to_change
from engine.rules.opening import chosen
from engine.spreadsheets.entries import Count, Rating
from engine.text.convert import convert
from engine.text.messages import line
from engine.text.refusals import Illegal, Unreadable

_RECORD = '@winner beats @loser | @player draws @player [game] [rated=no] ["note"]'
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("beats", "beat"), 0),
    **dict.fromkeys(("draws with", "drew with", "draws", "drew", "draw"), "draw"),
}


def record(ctx: CommandContext) -> None:
    league, args = ctx.league, ctx.args
    players, verdict = _take_result(ctx)
    game, note = offered(ctx, take_game(ctx)), take_reason(ctx)
    typed = chosen(args.take_options(), ["rated"])
    finish_after_game(ctx)
    for player in players:
        check_member(player)
    place = ctx.request.postable_place or league.settings.home
    if place is None:
        raise Illegal("Send that in a channel, so that the result can be announced there.")
    seats = [challenges.seat_for(league, player, place, None) for player in players]
    duel = challenges.new_duel(league, game, FRIENDLY, seats, league.rules(game).clock)
    duel.rated, duel.is_by_hand = read_rated(True, seats, typed), True
    challenges.register(league, duel)
    action = line(
        "recorded {id}, a duel of {game} between {players} that was refereed by hand: {verdict}.",
        id=duel.id,
        game=league.title(game),
        players=duel.named(duel.seat_numbers),
        verdict=verdict_text(duel, verdict),
    )
    audit(ctx, because(action, note), duel=duel)
    told = line(
        "{mod} It has no stakes, and `mod reverse {id}` changes it.",
        mod=signed(ctx.sender, line("recorded this {game} duel, refereed by hand.", game=league.title(game))),
        id=duel.id,
    )
    endings.end(league, duel, ending_of(ctx, duel, verdict, note, league.now, "entry"), told)


def _take_result(ctx: CommandContext) -> tuple[list[Player], Verdict]:
    """The verb must stand between the two mentions, so that it is plain who won."""
    kinds = [token.kind for token in ctx.args.tokens]
    is_in_order = kinds[:2] == ["mention", "word"] and kinds.count("mention") == 2
    if kinds.count("mention") < 2 and kinds:
        raise Unreadable("Mention both players: `mod record @winner beats @loser`.")
    if not is_in_order or (verb := ctx.args.take(_VERDICTS)) is None:
        raise Unreadable("Say who won: `mod record @winner beats @loser`, or `mod record @player draws @player`.")
    players = named_players(ctx, most=2)
    if len(players) == 1:
        raise Illegal("Both of those are {name}. Mention two players.", name=players[0].shown)
    return players, _VERDICTS[verb]


def opening(ctx: CommandContext) -> None:
    league, player = ctx.league, named_player(ctx)
    game, reason = take_game(ctx) or league.settings.default_game, take_reason(ctx)
    typed = chosen(ctx.args.take_options(), OpeningRecord.__struct_fields__)
    finish_after_game(ctx)
    row = row_to_change(league, player.id, game)
    old = row.opening
    new = replace(old, **{key: _value(key, value) for key, value in typed.items()})
    names = {"player": player.shown, "game": league.title(game)}
    if new == old:
        template = "{player}'s opening record in {game} is {record}. To change it: `{usage}`."
        raise Illegal(template, record=old.shown(row.ranking), usage=ctx.usage, **names)
    row.opening = new
    if not row.last_played_at:
        row.last_played_at = row.opened_at = league.now
    recounts.ask_for(league, game, [player.id], ctx.request.postable_place)
    template = "changed {player}'s opening record in {game} from {old} to {new}."
    action = line(template, old=old.shown(row.ranking), new=new.shown(row.ranking), **names)
    announce_action(ctx, because(action, reason), [player.id])


def _value(key: str, typed: object) -> int | None:
    if key != "rating":
        return int(convert(typed, Count, key))
    return None if typed == "none" else int(convert(typed, Rating, key))


COMMANDS = {
    "record": Command(record, _RECORD, "Enter the result of a duel that was refereed by hand"),
    "opening": Command(
        opening,
        "@player [game] [wins=N] [losses=N] [draws=N] [rating=N]",
        "Correct the record that a player moved in with",
    ),
}
