"""All the checks of a game file, in order."""

from msgspec import Struct

from engine.game_checks.headings import misplaced
from engine.game_checks.names import name_faults
from engine.game_checks.preview import preview
from engine.game_checks.samples import sample_faults
from engine.game_checks.trials import Trials, try_out
from engine.game_files import FileGame, game_from
from engine.game_files.reading.sections import read_rulebook
from engine.game_files.reading.toml_text import FileFaults, TomlText
from engine.rules.game import GameFault
from engine.text.messages import Line, line
from engine.text.words import counted

MOST_FAULTS_SHOWN = 20


class Checked(Struct, frozen=True):
    game: type[FileGame] | None
    """None if the file has faults."""
    faults: list[GameFault] = []
    trials: Trials = Trials()
    notes: list[Line] = []
    """Warnings from a caller that knows the chat's commands."""

    def report(self) -> list[Line]:
        """The faults, or else a preview."""
        if self.game:
            return [*preview(self.game, self.trials), *self.notes]
        more = len(self.faults) - MOST_FAULTS_SHOWN
        return [
            line("The file has {faults}:", faults=counted(len(self.faults), "fault")),
            *(fault.line for fault in self.faults[:MOST_FAULTS_SHOWN]),
            *([line("Mend those, and I will show the rest.")] if more > 0 else []),
        ]


def check(name: str, source: str) -> Checked:
    """A file is played only if it can be read and every name in it is known."""
    faults: list[GameFault] = []
    try:
        text = TomlText(source)
        faults += name_faults(read_rulebook(text, faults), text)
        faults = misplaced(text, faults) or faults  # the rest mostly follow from those
        if not faults:
            game = game_from(name, source)
            faults += sample_faults(game, text)
            trials = try_out(game, text, faults)
    except GameFault as fault:
        faults += fault.faults if isinstance(fault, FileFaults) else [fault]
    return Checked(None, FileFaults(faults).faults) if faults else Checked(game, trials=trials)
