"""What a world is called, and the file that it belongs to."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..patterns.pattern import Pattern
from ..patterns.snapshot import Snapshot


class Document(NamedTuple):
    """It is part of history, so undoing Open cannot misdirect Save."""

    path: Path | None = None
    name: str = ""
    comments: tuple[str, ...] = ()

    @classmethod
    def of(cls, pattern: Pattern, path: Path | None = None) -> Document:
        return cls(path, pattern.name, pattern.comments)

    @property
    def is_players_own(self) -> bool:
        """Whether the world was made here, and not taken from a file or the library."""
        return not (self.name or self.path)

    def pattern(self, snapshot: Snapshot) -> Pattern:
        return Pattern.of(snapshot, self.name, self.comments)
