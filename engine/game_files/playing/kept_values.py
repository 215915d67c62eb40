"""What fighters keep once a duel has ended."""

from engine.game_files.evaluating.narration import Narrator
from engine.game_files.evaluating.runner import Runner
from engine.game_files.evaluating.scope import Lineup, Scope
from engine.game_files.evaluating.state import FileState
from engine.game_files.evaluating.targets import own_frame
from engine.game_files.reading.steps import Ask
from engine.rules.dice import Dice
from engine.rules.game import GameFault
from engine.rules.parts import Result, Rules


def conclude(
    lineup: Lineup, state: FileState, result: Result, dice: Dice, rules: Rules
) -> tuple[list[dict[str, int]], list[str]]:
    """Run `on.end` for each fighter. Returns their kept values, and its narration.

    It works on copies, so that a mod's later ruling can be concluded from the same state.
    """
    book, teams = lineup.book, lineup.teams
    if book.kept and not book.kinds[str(lineup.options["kind"])].keeps:
        return [], []
    scope = Scope(lineup, state, dice)
    narrator = Narrator(scope, rules)
    for seat, side in enumerate(scope.sides):
        won = result.winner is not None and teams[seat] == teams[result.winner]
        lost = result.places[seat] > 1 if result.places else result.winner is not None and not won
        side.values |= {"won": int(won), "lost": int(lost), "place": result.places[seat] if result.places else 1 + lost}
    runner = Runner(scope, narrator)
    for seat in range(len(teams)):
        if isinstance(stop := runner.run(book.on["end"], own_frame(scope, seat))[0], Ask):
            raise GameFault(stop.line_number, "Nobody can be asked once the duel has ended.")
    kept = [{name: scope.amount(seat, name) for name in book.kept} for seat in range(len(teams))]
    return kept if book.kept else [], narrator.told
