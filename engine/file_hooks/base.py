"""Which file a hook answers for."""

from functools import cached_property
from typing import cast

from engine.game_files import FileGame
from engine.league.model.hooks import LeagueHooks


class FileHooks(LeagueHooks):
    @cached_property
    def game(self) -> type[FileGame]:
        subject = self.subject
        return cast(
            "type[FileGame]", self.league.game(subject) if isinstance(subject, str) else self.league.game_of(subject)
        )
