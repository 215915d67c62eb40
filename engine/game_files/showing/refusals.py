"""Checking a player's pick, and telling them why it cannot be made."""

from msgspec.structs import replace

from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.targets import aimed_at, nameable
from engine.game_files.evaluating.wording import (
    amount_text,
    condition,
    pick_text,
)
from engine.game_files.playing.obstacles import Obstacle, costs, obstacle
from engine.game_files.playing.play import Play
from engine.game_files.reading.rulebook import Pick
from engine.rules.parts import Rules
from engine.text.messages import Line, UserText, line
from engine.text.refusals import Illegal
from engine.text.words import counted, echo, hint

_REACHES = {
    "foe": "it is for a foe",
    "ally": "it is for an ally",
    "self": "it takes no target",
    "foes": "it takes no target",
    "allies": "it takes no target",
}


def checked(play: Play, rules: Rules, seat: int, pick: Pick) -> Pick:
    """The pick with its target given exactly where there is a choice."""
    scope, name = play.scope, echo(pick_text(pick, rules))
    if Pick(pick.move, pick.parts) not in play.book.picks:
        names = [rules.called(each.move) for each in play.legal(seat, play.book.picks)]
        raise Illegal("“{move}” is no move now. {hint}", move=name, hint=hint("", list(dict.fromkeys(names))))
    reach = nameable(scope, seat, pick.move)
    if pick.at is None and len(reach) > 1:
        pick = _only_fitting(play, rules, seat, pick) or replace(pick, at=reach[0])
    if found := "target" if pick.at not in (None, *reach) else obstacle(scope, seat, pick):
        why = _why_not(scope, seat, pick, found)
        raise Illegal("{who} cannot use {move}: {why}.", who=UserText(scope.lineup.name(seat)), move=name, why=why)
    return pick if len(reach) > 1 else replace(pick, at=None)


def _only_fitting(play: Play, rules: Rules, seat: int, pick: Pick) -> Pick | None:
    """The pick aimed at the one fighter whom it fits, if any. Where it fits several, the player must name one."""
    fitting = list(play.legal(seat, [pick]))
    if len(fitting) > 1:
        names = [play.scope.lineup.name(each.at) for each in fitting if each.at is not None]
        template = "On whom? Name {names}, like this: `{move} {first}`."
        raise Illegal(template, names=UserText(" or ".join(names)), move=pick_text(pick, rules), first=names[0])
    return next(iter(fitting), None)


def _why_no_target(scope: Scope, pick: Pick) -> Line:
    if pick.at is not None and pick.at < len(scope.sides) and scope.sides[pick.at].out:
        return line("{name} is out", name=UserText(scope.lineup.name(pick.at)))
    return line(_REACHES.get(scope.book.moves[pick.move].target, "there is no such target for it"))


def _why_not(scope: Scope, seat: int, pick: Pick, found: Obstacle) -> Line:
    """It completes “Ash cannot use bite: ...”."""
    rule, side = scope.book.moves[pick.move], scope.sides[seat]
    match found:
        case "for":
            return line("it is for {options}", options=UserText(" or ".join(rule.only_for)))
        case "uses":
            return line("it can be used {times} in a duel", times=counted(rule.uses or 0, "time"))
        case "cooldown":
            return line("it is ready again in {turns}", turns=counted(side.cooling[pick.move] - side.turns + 1, "turn"))
        case "target":
            return _why_no_target(scope, pick)
        case "cost":
            side.values |= pick.part_values
            price = costs(scope, seat, pick.move, aimed_at(scope, seat, pick)[0])
            amounts = (amount_text(scope.book, key, cost) for key, cost in price.items())
            return line("it costs {price}", price=UserText(", ".join(amounts)))
    assert rule.needs
    return line("it works only if {need}", need=UserText(condition(scope.book, rule.needs)))
