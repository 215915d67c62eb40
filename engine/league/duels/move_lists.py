"""Legal moves as commands to type, for platforms without buttons and for more moves than buttons can show."""

import re

from engine.league.duels.menus import ROOM, Picks, starting, words_at
from engine.league.model.live_duels import LiveDuel
from engine.text.messages import CommandText, Line, UserText, joined, line
from engine.text.words import squash


def typed_moves(live: LiveDuel, picks: Picks) -> list[Line]:
    return [
        told for verb in words_at(picks, 0) for told in _of_one_verb(live, verb, starting(picks, [verb]), len(picks))
    ]


def target_list(live: LiveDuel, picks: Picks) -> list[Line]:
    """The targets are listed once, and not with each move. If one side is to move, its own are set apart."""
    targets = sorted({seat for words in picks if (seat := live.target_in(words[-1])) is not None})
    teams = live.duel.teams
    moving = {teams[seat] for seat, _ in picks.values()}
    own = [seat for seat in targets if moving == {teams[seat]}]
    lists = {"Targets": [seat for seat in targets if seat not in own], "On your side": own}
    return [
        line("{label}: {names}", label=label, names=joined(map(live.game.who, seats)))
        for label, seats in lists.items()
        if seats
    ]


def _of_one_verb(live: LiveDuel, verb: str, picks: Picks, total: int) -> list[Line]:
    """Each with its label, or where labels would add nothing or take too long, the choices for each word."""
    game, name = live.game, live.game.called(verb)
    unaimed = {words if live.target_in(words[-1]) is None else words[:-1]: pick for words, pick in picks.items()}
    if unaimed.keys() != picks.keys():
        return [joined([_with_choices(live, name, unaimed), "<target>"], " ")]
    if total <= ROOM and list(picks) != [(verb,)]:
        labels = {words: game.label_parts(live.state, *pick).noted for words, pick in picks.items()}
        if any(squash(label) != squash("".join(map(game.called, words))) for words, label in labels.items()):
            return [_labelled(name, " ".join(words[1:]), label) for words, label in labels.items()]
    return [_with_choices(live, name, picks)]


def _with_choices(live: LiveDuel, name: str, picks: Picks) -> Line:
    parts = ("/".join(map(live.called, words_at(picks, place))) for place in range(1, max(map(len, picks))))
    return joined([CommandText(name), *map(UserText, parts)], " ")


def _labelled(verb: str, rest: str, label: str) -> Line:
    if not rest:
        return Line((CommandText(verb),))
    label = re.sub(rf"(?i)^{re.escape(f'{verb} {rest}'.replace('_', ' '))} (?=\()", "", label)
    return line("`{verb} {rest}` {label}", verb=verb, rest=rest, label=UserText(label))
