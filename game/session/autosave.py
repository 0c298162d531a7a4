"""Keeps the world and the settings on disk, from a thread of its own."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

from ..base.errors import LifeglowError
from ..storage.settings import Settings, write_settings
from ..storage.worlds import SavedWorld, new_path, write_world
from .events import Edited, Event, Leaving, Replaced
from .session import Session

_AFTER_EDIT, _AFTER_STEP = 1.0, 2.5  # seconds between saves
_HITCH = 0.004  # seconds; while it runs, a world slower to copy than this is saved from history


class Autosave:
    def __init__(self, session: Session, settings: Callable[[], Settings], worth_keeping: bool) -> None:
        """A world that is not yet `worth_keeping`, such as the welcome scene, becomes so when edited."""
        self._session, self._settings, self._saved_settings = session, settings, settings()
        self._worth_keeping = worth_keeping
        self._path: Path | None = None
        self._holds_edits = False
        self._wait = math.inf  # since the last save; finite while there is something to save
        self._saved_at = -math.inf
        self._writer: Thread | None = None
        self._troubles: list[str] = []
        self._reported = ""
        session.watchers.append(self.note)

    def note(self, event: Event) -> None:
        if isinstance(event, Leaving):
            # Somebody's work keeps its file, so that Clear followed by Quit cannot cost it.
            if self._holds_edits:
                self._start(self._wait == _AFTER_EDIT, exact=True)
                self._path, self._holds_edits = None, False
        elif isinstance(event, Edited | Replaced):
            self._worth_keeping, self._wait = True, _AFTER_EDIT
            self._holds_edits |= isinstance(event, Edited)
        elif self._worth_keeping:
            self._wait = min(self._wait, _AFTER_STEP)

    def keep(self) -> None:
        """Have the world stay among the earlier ones when it is replaced, even if it was never edited."""
        if self._path or self._wait < math.inf:
            self.note(Edited("keeping"))

    def update(self, now: float) -> str | None:
        """Start a save if one is due. Gives what went wrong with an earlier one, once."""
        if now - self._saved_at >= _AFTER_EDIT and not (self._writer and self._writer.is_alive()):
            if self._troubles:
                trouble, self._wait = self._troubles.pop(), min(self._wait, _AFTER_STEP)
                if trouble != self._reported:
                    self._reported = trouble
                    return f"Your work is not being saved. {trouble}"
            world_is_due = self._wait < math.inf and now - self._saved_at >= self._wait
            if world_is_due or self._settings() != self._saved_settings:
                self._saved_at = now
                self._start(world_is_due, exact=False)
        return None

    def flush(self) -> str | None:
        """Save all that is unsaved, and wait for it. Gives what went wrong."""
        self._join()
        has_vanished = self._path is not None and not self._path.exists()
        has_failed = bool(self._troubles) and self._worth_keeping
        self._troubles.clear()
        self._start(self._wait < math.inf or has_vanished or has_failed, exact=True)
        self._join()
        return self._troubles[-1] if self._troubles else None

    def _start(self, with_world: bool, exact: bool) -> None:
        writes: list[Callable[[], None]] = []
        if with_world:
            self._path = self._path or new_path()
            writes.append(partial(write_world, self._path, self._capture(exact)))
        if (settings := self._settings()) != self._saved_settings:
            writes.append(partial(write_settings, self._saved_settings, settings))
            self._saved_settings = settings
        self._writer = Thread(target=self._write, args=(self._writer, writes), name="autosave")
        self._writer.start()

    def _capture(self, exact: bool) -> SavedWorld:
        session, (run, generation, _) = self._session, self._session.history.now
        recent = run.snapshot_before(generation)
        if recent and session.running and session.snapshot_seconds > _HITCH and not exact:
            world, self._wait = recent, _AFTER_STEP
        else:
            world, self._wait = session.snapshot(), math.inf
        start = session.history.drawing
        drawing = start.run.snapshots[0] if start and start.generation != world.generation else None
        return SavedWorld(world, drawing, session.document, self._holds_edits)

    def _write(self, earlier: Thread | None, writes: list[Callable[[], None]]) -> None:
        if earlier:
            earlier.join()
        for write in writes:
            try:
                write()
            except LifeglowError as error:
                self._troubles.append(str(error))

    def _join(self) -> None:
        if self._writer:
            self._writer.join()
