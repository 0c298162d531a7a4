"""A window's tabs, within one budget of memory. Only the one in front has an engine."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..base.errors import LifeglowError
from ..world.patterns.snapshot import Snapshot
from .events import Edited, Event, Leaving, Replaced
from .history import DEFAULT_BUDGET_BYTES
from .session import Session
from .storage.document import Document
from .storage.windows import MAX_TABS, SavedTab, Viewpoint
from .storage.worlds import SavedWorld, new_world_path

SAVE_SECONDS_AFTER_EDIT, SAVE_SECONDS_AFTER_STEP = 1.0, 2.5  # seconds between saves
_HITCH = 0.004  # seconds; while it runs, a world slower to copy than this is saved from history
_NEW = SavedTab()


class Tab:
    def __init__(self, session: Session, kept: SavedTab = _NEW, worth_keeping: bool = True) -> None:
        """A world that is not yet `worth_keeping`, such as the welcome scene, becomes so when edited."""
        self.session, self.number = session, kept.number
        self.viewpoint: Callable[[], Viewpoint | None] = lambda: kept.view  # until it has a camera
        self.autosave_path = kept.world  # the last autosave that is known to be whole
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
            self.request_save()
            self._holds_edits |= isinstance(event, Edited)
        elif self._worth_keeping:
            self.wait = min(self.wait, SAVE_SECONDS_AFTER_STEP)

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
        self.autosave_path, self.viewpoint = None, lambda: None

    def request_save(self) -> None:
        self._worth_keeping, self.wait = True, SAVE_SECONDS_AFTER_EDIT

    def keep(self) -> None:
        """Have the world stay among the earlier ones when it is replaced, even if it was never edited."""
        if self._path or self.wait < math.inf:
            self.note(Edited("keeping"))

    def capture(self, exact: bool) -> tuple[Path, SavedWorld]:
        """The world for the autosave, and where it goes."""
        session, (run, generation, _) = self.session, self.session.history.now
        recent = run.snapshot_before(generation)
        is_busy = session.running and not session.is_suspended
        if recent and is_busy and session.snapshot_seconds > _HITCH and not exact:
            world, self.wait = recent, SAVE_SECONDS_AFTER_STEP
        else:
            world, self.wait = session.snapshot(), math.inf
        start = session.history.drawing
        drawing = start.run.snapshots[0] if start and start.generation != world.generation else None
        self._path = self._path or new_world_path()
        starts = session.history.earlier_starts
        saved = SavedWorld(world, drawing, session.document, self._holds_edits, self.is_unsaved, starts)
        return self._path, saved

    def discard(self) -> None:
        """Free its cells now: the cycle collector may not come to it for a long time."""
        self.session.watchers.clear()
        self.session.start_new()
        self.session.history.set_budget(0)

    def as_kept(self, is_front: bool) -> SavedTab:
        """All but the world, whose file is known only once it has been written."""
        step_size, speed = self.session.step_size, self.session.own_speed
        return SavedTab(None, self.viewpoint(), step_size, speed, self.number, is_front, self.is_unsaved)


MAX_CLOSED_TABS = 5  # that can be reopened with their undo; Earlier worlds has the others


class TabList:
    def __init__(self, tabs: Sequence[Tab], front: Tab, budget: int = DEFAULT_BUDGET_BYTES) -> None:
        self.open, self.front, self.budget = list(tabs), front, budget
        self.closed: list[tuple[int, Tab]] = []  # each with the place that it had, the latest last
        self.forgotten: list[Tab] = []  # until the autosave has had a last look at them
        for index, tab in enumerate(self.open):
            self._number(tab, self.open[:index])
        self.show(front)

    @property
    def open_and_closed(self) -> list[Tab]:
        return [*(tab for _, tab in self.closed), *self.open]

    def tab_with_file(self, file: Path) -> Tab | None:
        return next((tab for tab in (self.front, *self.open) if tab.holds(file)), None)

    def check_room(self) -> None:
        if len(self.open) >= MAX_TABS:
            raise LifeglowError(f"{MAX_TABS} tabs are open, and that is the most. Close one to make room.")
        if sum(tab.session.snapshot().cells.nbytes for tab in self.open) > self.budget:
            raise LifeglowError("The open worlds fill the memory that tabs may use. Close one to make room.")

    def add(self, tab: Tab, place: int | None = None) -> None:
        """At the end unless told, and in front."""
        self._number(tab, self.open)
        self.open.insert(len(self.open) if place is None else place, tab)
        for each in self.open:
            if each.autosave_path is None:
                each.request_save()
        self.show(tab)

    def show(self, front: Tab) -> None:
        behind = [tab for tab in self.open_and_closed if tab is not front]
        for tab in behind:
            tab.session.suspend()
        front.session.resume()  # if this fails, the one in front stays there
        self.front = front
        self._share_budget(behind)

    def move(self, tab: Tab, place: int) -> None:
        self.open.remove(tab)
        self.open.insert(place, tab)

    def close(self, tab: Tab) -> None:
        """Any but the only one."""
        place = self.open.index(tab)
        if tab is self.front:
            self.show(self.open[place + 1 if tab is not self.open[-1] else place - 1])
        tab.session.pause()
        if tab.is_unsaved:
            tab.note(Edited("closing"))  # so that it is among the earlier worlds that are kept longest
        self.closed.append((place, self.open.pop(place)))
        while len(self.closed) > MAX_CLOSED_TABS:
            self._forget_oldest()

    def reopen(self) -> None:
        """The one that was closed last."""
        self.check_room()
        place, tab = self.closed.pop()
        tab.request_save()  # its autosave may have made way for newer ones
        self.add(tab, place)

    def _forget_oldest(self) -> None:
        self.forgotten.append(self.closed.pop(0)[1])

    def _number(self, tab: Tab, others: Sequence[Tab]) -> None:
        used = {other.number for other in others}
        if tab.number in used:
            tab.number = next(number for number in count(1) if number not in used)

    def _share_budget(self, behind: Sequence[Tab]) -> None:
        """Those behind share half. A small history stays whole, and leaves the more for the large."""
        histories = sorted((tab.session.history for tab in behind), key=lambda history: history.size)
        left = self.budget // 2
        for index, history in enumerate(histories):
            history.set_budget(max(0, left) // (len(histories) - index))
            left -= history.size
        while left < 0 and len(self.closed) > 1:  # the worlds themselves are too large
            left += self.closed[0][1].session.history.size
            self._forget_oldest()
        self.front.session.history.set_budget(max(self.budget // 2 + left, self.budget // 8))
