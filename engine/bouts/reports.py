"""What came of a bout, for people and for programs."""

from collections.abc import Iterator

from msgspec import to_builtins

from engine.bouts.bout import Bout, Moment, replay, role_play, values_in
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
        yield Line()
        lines = told(game, moment)
        if moment.step:
            yield line("*Step {number}*", number=moment.number)
            lines = lines or [line("{move}.", move=moment.step.move.move.capitalize())]
        yield from lines
    yield Line()
    yield from game.bars(moment.state)
    yield standing(game, moment.state)
    if ruling:
        yield ruling_text(game, ruling)


def told(game: AnyGame, moment: Moment) -> list[Line]:
    """A step as everyone was told it, so that nothing shows here that is still a secret."""
    step = moment.step
    before = role_play(game, step.by, step.say) if step and step.by is not None else []
    after = (said for remark in moment.remarks for said in role_play(game, remark.by, remark.say))
    return [*before, *game.narrate(moment.events), *after]


def heading(game: AnyGame) -> Line:
    return line("{game}: {pair}", game=game.title, pair=joined(map(game.who, game.seats), " vs "))


def standing(game: AnyGame, state: State) -> Line:
    if state.result:
        return game.verdict(state.result)
    return line("Undecided, and waiting for {who}.", who=game.named(game.waiting(state)))


def ruling_text(game: AnyGame, ruling: Ruling) -> Line:
    if ruling.winner is not None:
        ruled = line("Ruling: awarded to {winner}.", winner=game.who(ruling.winner))
    else:
        ruled = line("Ruling: void." if ruling.reason == "void" else "Ruling: a draw.")
    return joined([ruled, UserText(ruling.why)], " ") if ruling.why else ruled
