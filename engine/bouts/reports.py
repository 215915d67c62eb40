"""What came of a bout, for people and for programs."""

from collections.abc import Iterator

from msgspec import to_builtins

from engine.bouts.bout import AGREED, AGREED_DRAW, Bout, BoutStep, Moment, replay, role_play, values_in
from engine.bouts.bout_file import Ruling
from engine.rules.game import AnyGame
from engine.rules.parts import State
from engine.text.messages import Block, Line, UserText, joined, line


def summary(bout: Bout, ruling: Ruling | None = None) -> dict[str, object]:
    game = bout.game
    states = [moment.state for moment in replay(bout)]
    opening, *steps = ({"fighters": values_in(game, state), "waiting": list(game.waiting(state))} for state in states)
    ruled = {"ruling": to_builtins(ruling)} if ruling else {}
    return {"game": game.name, "opening": opening, "steps": steps, "result": to_builtins(states[-1].result), **ruled}


def story(bout: Bout, ruling: Ruling | None = None) -> Iterator[Block]:
    game = bout.game
    yield heading(game)
    for moment in replay(bout):
        lines = told(game, moment)
        if moment.step:
            lines = [line("*Step {number}*", number=moment.number), *(lines or [_untold(game, moment.step)])]
        yield from [Line(), *lines] if lines else ()
    yield Line()
    yield from game.bars(moment.state)
    yield standing(game, moment.state)
    if ruling:
        yield ruling_text(game, ruling)


def _untold(game: AnyGame, step: BoutStep) -> Line:
    if step.by is not None and game.is_secret(step.move.move):
        return line("{who} picks in secret.", who=game.who(step.by))
    return line("{move}.", move=UserText(step.move.move.capitalize()))


def told(game: AnyGame, moment: Moment) -> list[Line]:
    """A step as everyone was told it, so that nothing shows here that is still a secret."""
    step = moment.step
    before = role_play(game, step.by, step.say) if step and step.by is not None else []
    after = (said for remark in moment.remarks for said in role_play(game, remark.by, remark.say))
    return [*before, *game.narrate(moment.events), *adjustment_lines(game, moment), *after]


def adjustment_lines(game: AnyGame, moment: Moment) -> list[Line]:
    template = "After step {number}, a mod {did}." if moment.number else "Before the first move, a mod {did}."
    return [line(template, number=moment.number, did=made.text(game)) for made in moment.adjusted]


def heading(game: AnyGame) -> Line:
    return line("{game}: {pair}", game=UserText(game.title), pair=joined(map(game.named, _sides(game)), " vs "))


def standing(game: AnyGame, state: State) -> Line:
    if state.result and len(sides := _sides(game)) > 2:
        places = state.result.places
        ranked = sorted(sides, key=lambda side: places[side[0]])
        placed = (line("{place}. {who}", place=places[side[0]], who=game.named(side)) for side in ranked)
        return line("{verdict} Placings: {all}", verdict=game.verdict(state.result), all=joined(placed, " · "))
    if state.result:
        return game.verdict(state.result)
    return line("Undecided, and waiting for {who}.", who=game.named(game.waiting(state)))


def _sides(game: AnyGame) -> list[list[int]]:
    return [[seat for seat in game.seats if game.teams[seat] == team] for team in dict.fromkeys(game.teams)]


def ruling_text(game: AnyGame, ruling: Ruling) -> Line:
    if ruling.winner is not None:
        ruled = line(
            "Ruling: awarded to {winner}.", winner=game.named(sorted([ruling.winner, *game.allies(ruling.winner)]))
        )
    elif ruling.reason == AGREED:
        return line(AGREED_DRAW)
    else:
        ruled = line("Ruling: void." if ruling.reason == "void" else "Ruling: a draw.")
    return joined([ruled, UserText(ruling.why)], " ") if ruling.why else ruled
