"""What surrounds the duels of every game from a file: its fighters, what they keep, and its stakes."""

from engine.file_hooks.duels import FileDuels
from engine.file_hooks.fighters import FileFighters
from engine.file_hooks.spreadsheet import FileSpreadsheet

HOOKS = (FileFighters, FileDuels, FileSpreadsheet)
