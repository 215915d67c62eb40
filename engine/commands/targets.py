"""Naming a move's target by its player. The game itself knows only fighters and seats."""

from engine.commands.core.context import CommandContext
from engine.commands.core.mentions import seat_mentioned
from engine.commands.core.tokens import Token
from engine.league.model.live_duels import LiveDuel
from engine.rules.parts import seat_word
from engine.text.refusals import Ambiguous
from engine.text.words import is_among, squash


def read_players_as_seats(ctx: CommandContext, live: LiveDuel, verb: str) -> None:
    args = ctx.args
    if not (live.duel.is_group and live.game.reads_target(live.state, verb)):
        return
    mentions = [token for token in args.tokens if token.kind == "mention"]
    seats = {token: seat_mentioned(ctx, live.duel, person) for token, person in zip(mentions, args.people, strict=True)}
    seats |= {token: _seat_called(live, token) for token in args.tokens if token.kind == "word"}
    named = {token: seat for token, seat in seats.items() if seat is not None}
    if len(set(named.values())) > 1 and not ctx.request.wordy:
        raise Ambiguous("That names {players}. A move has one target.", players=live.duel.named(named.values()))
    for token, seat in named.items():
        args.merge([token], seat_word(seat))


def _seat_called(live: LiveDuel, word: Token) -> int | None:
    """The one player with that name or handle, unless the word is part of a move or of a fighter's name."""
    game, typed = live.game, squash(word.text)
    seats = [
        number
        for number, seat in enumerate(live.duel.seats)
        if typed and typed in map(squash, (seat.name, *(person.handle for person in seat.people)))
    ]
    if len(seats) != 1:
        return None
    moves = (game.spell(seat, move) for seat in game.seats for move in game.legal_moves(live.state, seat))
    spoken_for = {part for text in (*moves, *(fighter.name for fighter in game.fighters)) for part in text.split()}
    return None if is_among(word.text, [*spoken_for, *map(game.called, spoken_for)]) else seats[0]
