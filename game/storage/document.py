"""What a world is called, and the file that it belongs to."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..patterns.pattern import Pattern
from ..patterns.snapshot import Snapshot


class OnDisk(NamedTuple):
    """A file as it was when it was last read or written."""

    digest: str = ""  # empty if that is not known
    generation: int = 0
    left_out: tuple[str, ...] = ()


class Document(NamedTuple):
    """It is part of history, so undoing Open cannot misdirect Save."""

    path: Path | None = None
    name: str = ""
    comments: tuple[str, ...] = ()
    on_disk: OnDisk = OnDisk()

    @classmethod
    def of(cls, pattern: Pattern, path: Path | None = None) -> Document:
        on_disk = OnDisk(pattern.digest, pattern.generation, pattern.left_out) if path else OnDisk()
        return cls(path, pattern.name, pattern.comments, on_disk)

    @property
    def is_players_own(self) -> bool:
        """Whether the world was made here, and not taken from a file or the library."""
        return not (self.name or self.path)

    def pattern(self, snapshot: Snapshot) -> Pattern:
        return Pattern.of(snapshot, self.name, self.comments)
