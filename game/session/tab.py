"""One of the player's own worlds, and how far the autosave has got with it."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..world.patterns.snapshot import Snapshot
from .events import Edited, Event, Leaving, Replaced
from .session import Session
from .storage.document import Document
from .storage.windows import KeptTab, Viewpoint
from .storage.worlds import SavedWorld, new_path

AFTER_EDIT, AFTER_STEP = 1.0, 2.5  # seconds between saves
_HITCH = 0.004  # seconds; while it runs, a world slower to copy than this is saved from history
_NEW = KeptTab()


class Tab:
    def __init__(self, session: Session, kept: KeptTab = _NEW, worth_keeping: bool = True) -> None:
        """A world that is not yet `worth_keeping`, such as the welcome scene, becomes so when edited."""
        self.session, self.number = session, kept.number
        self.viewpoint: Callable[[], Viewpoint | None] = lambda: kept.view  # until it has a camera
        self.kept_in = kept.world  # the last autosave that is known to be whole
        self.wait = math.inf  # since the last save; finite while there is something to save
        self.urgent: list[tuple[Path, SavedWorld]] = []  # worlds that have left the board
        self._worth_keeping = worth_keeping
        self._path: Path | None = None
        self._resumed_from = kept.world  # until that world leaves the board
        self._holds_edits = False
        session.watchers.append(self.note)

    @property
    def name(self) -> str:
        """Empty for a world that has none."""
        document = self.session.document
        return document.path.name if document.path else document.name

    @property
    def title(self) -> str:
        return self.name or ("Untitled" if self.number == 1 else f"Untitled {self.number}")

    @property
    def is_unsaved(self) -> bool:
        session = self.session
        if not (session.is_drawing or session.history.now.run.is_unsaved):
            return False
        document = session.document
        if session.populations[-1] or document.path or document.name or document.comments:
            return True
        return session.history.now.run.placed.cells.bounds is not None  # a drawing that has died out

    def holds(self, file: Path) -> bool:
        """Whether that is its file, by whatever name."""
        own = self.session.document.path
        with suppress(OSError, ValueError):
            return own is not None and (own == file or own.samefile(file))
        return False

    def note(self, event: Event) -> None:
        if isinstance(event, Leaving):
            self._leave()
        elif isinstance(event, Edited | Replaced):
            self.want_save()
            self._holds_edits |= isinstance(event, Edited)
        elif self._worth_keeping:
            self.wait = min(self.wait, AFTER_STEP)

    def _leave(self) -> None:
        """Work keeps its autosave, which is written again so that it is the newest of the earlier worlds."""
        if self._holds_edits or self.is_unsaved or self.session.history.earlier_starts:
            if self.wait == math.inf:
                self._path = self._path or self._resumed_from
            self._holds_edits = True
            self.urgent.append(self.capture(exact=True))
            self._path, self._holds_edits = None, False
        self._resumed_from = None

    def begin_with(self, start: Snapshot, document: Document) -> None:
        """Take another world before the window opens. Undo leads back to the one that was here."""
        self.session.load(start, document)
        self.kept_in, self.viewpoint = None, lambda: None

    def want_save(self) -> None:
        self._worth_keeping, self.wait = True, AFTER_EDIT

    def keep(self) -> None:
        """Have the world stay among the earlier ones when it is replaced, even if it was never edited."""
        if self._path or self.wait < math.inf:
            self.note(Edited("keeping"))

    def capture(self, exact: bool) -> tuple[Path, SavedWorld]:
        """The world for the autosave, and where it goes."""
        session, (run, generation, _) = self.session, self.session.history.now
        recent = run.snapshot_before(generation)
        is_busy = session.running and not session.is_resting
        if recent and is_busy and session.snapshot_seconds > _HITCH and not exact:
            world, self.wait = recent, AFTER_STEP
        else:
            world, self.wait = session.snapshot(), math.inf
        start = session.history.drawing
        drawing = start.run.snapshots[0] if start and start.generation != world.generation else None
        self._path = self._path or new_path()
        starts = session.history.earlier_starts
        saved = SavedWorld(world, drawing, session.document, self._holds_edits, self.is_unsaved, starts)
        return self._path, saved

    def discard(self) -> None:
        """Free its cells now: the cycle collector may not come to it for a long time."""
        self.session.watchers.clear()
        self.session.start_new()
        self.session.history.keep_within(0)

    def as_kept(self, is_front: bool) -> KeptTab:
        """All but the world, whose file is known only once it has been written."""
        step_size, speed = self.session.step_size, self.session.own_speed
        return KeptTab(None, self.viewpoint(), step_size, speed, self.number, is_front, self.is_unsaved)
