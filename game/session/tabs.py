"""A window's tabs, which hold the player's own worlds.

The tabs share one budget of memory for history, and only the one in front has an engine.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..base.errors import LifeglowError
from ..world.patterns.snapshot import Snapshot
from .events import AboutToReplace, Edited, Event, Replaced
from .history import DEFAULT_BUDGET_BYTES
from .session import Session
from .storage.document import Document
from .storage.saved_tools import SavedTools
from .storage.windows import MAX_TABS, SavedTab, Viewpoint
from .storage.worlds import SavedWorld, new_world_path

SAVE_SECONDS_AFTER_EDIT, SAVE_SECONDS_AFTER_STEP = 1.0, 2.5
_MAX_SNAPSHOT_SECONDS = 0.004  # A running world that is slower to copy than this is saved from its history.
_NEW_TAB = SavedTab()


class Tab:
    """One of the player's worlds, and how far the autosave has got with it."""

    def __init__(self, session: Session, saved_tab: SavedTab = _NEW_TAB, worth_keeping: bool = True) -> None:
        """A world that is not `worth_keeping`, such as the welcome scene, is not saved until it is edited."""
        self.session, self.number = session, saved_tab.number
        # The board replaces these once it has a camera and tools.
        self.viewpoint: Callable[[], Viewpoint | None] = lambda: saved_tab.view
        self.tools: Callable[[], SavedTools] = lambda: saved_tab.tools
        self.autosave_path = saved_tab.world  # This is the last autosave that was written in full.
        # A save is due this many seconds after the last. It is infinite if all is saved.
        self.save_delay = math.inf
        # These have left the board, and must be saved at once.
        self.departed_worlds: list[tuple[Path, SavedWorld]] = []
        self._worth_keeping = worth_keeping
        self._path: Path | None = None
        self._resumed_from = saved_tab.world  # It is cleared when that world leaves the board.
        self._is_edited = False
        session.watchers.append(self.on_event)

    @property
    def name(self) -> str:
        """Return the name of its file or its pattern, or "" if it has neither."""
        document = self.session.document
        return document.path.name if document.path else document.name

    @property
    def title(self) -> str:
        return self.name or ("Untitled" if self.number == 1 else f"Untitled {self.number}")

    @property
    def is_unsaved(self) -> bool:
        session = self.session
        if not (session.is_mid_stroke or session.history.now.run.is_unsaved):
            return False
        document = session.document
        if session.populations[-1] or document.path or document.name or document.comments:
            return True
        # A drawing that has died out still counts.
        return session.history.now.run.drawn_snapshot.cells.bounds is not None

    def has_file(self, file: Path) -> bool:
        """Return whether `file` is its file, under this or any other name."""
        own = self.session.document.path
        with suppress(OSError, ValueError):
            return own is not None and (own == file or own.samefile(file))
        return False

    def on_event(self, event: Event) -> None:
        if isinstance(event, AboutToReplace):
            self._on_leaving()
        elif isinstance(event, Edited | Replaced):
            self.request_save()
            self._is_edited |= isinstance(event, Edited)
        elif self._worth_keeping:
            self.save_delay = min(self.save_delay, SAVE_SECONDS_AFTER_STEP)

    def _on_leaving(self) -> None:
        """Queue a last save of the world that is being replaced, to make it the newest in Earlier worlds."""
        if self._is_edited or self.is_unsaved or self.session.history.earlier_starts:
            if self.save_delay == math.inf:
                self._path = self._path or self._resumed_from
            self._is_edited = True
            self.departed_worlds.append(self.capture(exact=True))
            self._path, self._is_edited = None, False
        self._resumed_from = None

    def begin_with(self, start: Snapshot, document: Document) -> None:
        """Load another world before the window opens. Undo leads back to the one that was here."""
        self.session.load(start, document)
        self.autosave_path, self.viewpoint = None, lambda: None
        tools = self.tools()._replace(state=1, selection=None)
        self.tools = lambda: tools

    def request_save(self) -> None:
        self._worth_keeping, self.save_delay = True, SAVE_SECONDS_AFTER_EDIT

    def keep_for_next_start(self) -> None:
        """Save a world that has no autosave yet, even if it was never edited or run."""
        if not (self.autosave_path or self._path):
            self.request_save()

    def keep_in_earlier_worlds(self) -> None:
        """Keep the world in Earlier worlds when it is replaced, even if it was never edited."""
        if self._path or self.save_delay < math.inf:
            self.on_event(Edited("keeping"))

    def capture(self, exact: bool) -> tuple[Path, SavedWorld]:
        """Return the autosave's path and contents. Unless `exact`, a recent snapshot may stand in."""
        session, (run, generation, _) = self.session, self.session.history.now
        recent = run.snapshot_before(generation)
        is_busy = session.running and not session.is_suspended
        if recent and is_busy and session.snapshot_seconds > _MAX_SNAPSHOT_SECONDS and not exact:
            world, self.save_delay = recent, SAVE_SECONDS_AFTER_STEP
        else:
            world, self.save_delay = session.snapshot(), math.inf
        start = session.history.drawing
        drawing = start.run.snapshots[0] if start and start.generation != world.generation else None
        self._path = self._path or new_world_path()
        starts = session.history.earlier_starts
        saved = SavedWorld(world, drawing, session.document, self._is_edited, self.is_unsaved, starts)
        return self._path, saved

    def discard(self) -> None:
        """Free its cells now, because the cycle collector may not reach them for a long time."""
        self.session.watchers.clear()
        self.session.start_new()
        self.session.history.set_budget(0)

    def to_saved_tab(self, is_front: bool) -> SavedTab:
        """Return its entry in the list of tabs. The world's file is left out until it has been written."""
        step_size, speed = self.session.step_size, self.session.own_speed
        view, tools = self.viewpoint(), self.tools()
        return SavedTab(None, view, step_size, speed, self.number, is_front, self.is_unsaved, tools)


MAX_CLOSED_TABS = 5  # These can be reopened with their undo. Older ones are in Earlier worlds.


class TabList:
    def __init__(self, tabs: Sequence[Tab], front: Tab, budget: int = DEFAULT_BUDGET_BYTES) -> None:
        self.open, self.front, self.budget = list(tabs), front, budget
        self.closed: list[tuple[int, Tab]] = []  # Each comes with its former index. The latest is last.
        self.forgotten: list[Tab] = []  # These wait for their last autosave.
        for index, tab in enumerate(self.open):
            self._renumber(tab, self.open[:index])
        self.show(front)

    @property
    def open_and_closed(self) -> list[Tab]:
        return [*(tab for _, tab in self.closed), *self.open]

    def tab_with_file(self, file: Path) -> Tab | None:
        return next((tab for tab in (self.front, *self.open) if tab.has_file(file)), None)

    def check_room(self) -> None:
        if len(self.open) >= MAX_TABS:
            raise LifeglowError(f"{MAX_TABS} tabs are open, and that is the most. Close one to make room.")
        if sum(tab.session.snapshot().cells.nbytes for tab in self.open) > self.budget:
            raise LifeglowError("The open worlds fill the memory that tabs may use. Close one to make room.")

    def add(self, tab: Tab, index: int | None = None) -> None:
        """Insert a tab, at the end by default, and bring it to the front."""
        self._renumber(tab, self.open)
        self.open.insert(len(self.open) if index is None else index, tab)
        for each in self.open:
            if each.autosave_path is None:
                each.request_save()
        self.show(tab)

    def show(self, front: Tab) -> None:
        behind = [tab for tab in self.open_and_closed if tab is not front]
        for tab in behind:
            tab.session.suspend()
        front.session.resume()  # If this fails, the front tab does not change.
        self.front = front
        self._share_budget(behind)

    def move(self, tab: Tab, index: int) -> None:
        self.open.remove(tab)
        self.open.insert(index, tab)

    def close(self, tab: Tab) -> None:
        """Close a tab, which must not be the only one."""
        index = self.open.index(tab)
        if tab is self.front:
            self.show(self.open[index + 1 if tab is not self.open[-1] else index - 1])
        tab.session.pause()
        if tab.is_unsaved:
            tab.on_event(Edited("closing"))  # Edited worlds stay longest in Earlier worlds.
        self.closed.append((index, self.open.pop(index)))
        while len(self.closed) > MAX_CLOSED_TABS:
            self._forget_oldest()

    def reopen(self) -> None:
        """Reopen the tab that was closed last."""
        self.check_room()
        index, tab = self.closed.pop()
        tab.request_save()  # Its autosave may have been deleted to make room for newer ones.
        self.add(tab, index)

    def _forget_oldest(self) -> None:
        self.forgotten.append(self.closed.pop(0)[1])

    def _renumber(self, tab: Tab, others: Sequence[Tab]) -> None:
        """Give the tab a number that none of the others has."""
        used = {other.number for other in others}
        if tab.number in used:
            tab.number = next(number for number in count(1) if number not in used)

    def _share_budget(self, behind: Sequence[Tab]) -> None:
        """Share half the budget among the tabs behind. What a small history leaves goes to larger ones."""
        histories = sorted((tab.session.history for tab in behind), key=lambda history: history.size)
        free_bytes = self.budget // 2
        for index, history in enumerate(histories):
            history.set_budget(max(0, free_bytes) // (len(histories) - index))
            free_bytes -= history.size
        # The worlds alone are too large, even without their history.
        while free_bytes < 0 and len(self.closed) > 1:
            free_bytes += self.closed[0][1].session.history.size
            self._forget_oldest()
        self.front.session.history.set_budget(max(self.budget // 2 + free_bytes, self.budget // 8))
