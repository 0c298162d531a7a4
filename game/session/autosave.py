"""Keeps the tabs' worlds, their order and the settings on disk, from a thread of its own."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from weakref import WeakKeyDictionary

from ..base.errors import LifeglowError
from ..base.resources import data_folder
from .storage.records import has_pending_changes, write_pending_changes
from .storage.settings import Settings, write_settings
from .storage.windows import SavedTab, WindowClaim, worlds_in_tabs
from .storage.worlds import MAX_EDITED_WORLDS, SavedWorld, write_world
from .tabs import SAVE_SECONDS_AFTER_EDIT, SAVE_SECONDS_AFTER_STEP, Tab, TabList

Layout = list[tuple[Tab, SavedTab]]
Capture = tuple[Tab, Path, SavedWorld]


class Autosave:
    def __init__(self, tabs: TabList, claim: WindowClaim, settings: Callable[[], Settings]) -> None:
        self._tabs, self._claim, self._settings = tabs, claim, settings
        self._last = self._layout(), settings()  # as they were when the last save began
        self._saved_at = -math.inf
        self._writer = _Writer(claim, *self._last)
        self._thread: Thread | None = None
        self._reported: set[str] = set()

    @property
    def is_failing(self) -> bool:
        return bool(self._reported)

    def update(self, now: float) -> str | None:
        """Start a save if one is due. Gives what went wrong with an earlier one, once for each outage."""
        tabs, waited = self._tabs.open_and_closed, now - self._saved_at
        if self._tabs.forgotten or any(tab.urgent for tab in tabs):
            self._start(exact=True, only_urgent=True)
        if waited >= SAVE_SECONDS_AFTER_EDIT and not (self._thread and self._thread.is_alive()):
            troubles = self._writer.troubles
            new = [trouble for part, trouble in troubles.items() if part not in self._reported]
            self._reported = set(troubles)
            if new:
                return f"Your work is not being saved. {new[0]}"
            is_due = any(tab.wait < math.inf and waited >= tab.wait for tab in tabs)
            is_due |= waited >= SAVE_SECONDS_AFTER_STEP and bool(troubles or has_pending_changes())
            if is_due or (self._layout(), self._settings()) != self._last:
                self._saved_at = now
                # A save that could have waited goes too, or a moving view would put it off for ever.
                self._start(exact=False)
        return None

    def flush(self) -> str | None:
        """Save all that is unsaved, and wait for it. Gives what went wrong."""
        self._join()
        for tab in self._tabs.open:
            if tab.autosave_path and not os.path.exists(tab.autosave_path):  # noqa: PTH110  # it never raises
                tab.request_save()
        self._start(exact=True)
        self._join()
        return next(iter(self._writer.troubles.values()), None)

    def release(self) -> None:
        """Leave the tabs to the next start."""
        self._join()
        self._claim.release()

    def _layout(self) -> Layout:
        return [(tab, tab.as_kept(tab is self._tabs.front)) for tab in self._tabs.open]

    def _start(self, exact: bool, only_urgent: bool = False) -> None:
        forgotten, self._tabs.forgotten = self._tabs.forgotten, []
        worlds: list[Capture] = []
        for tab in forgotten + self._tabs.open_and_closed:
            if tab.wait < math.inf and (tab in forgotten or not only_urgent):
                tab.urgent.append(tab.capture(exact))
            worlds += [(tab, *each) for each in tab.urgent]
            tab.urgent.clear()
        for tab in forgotten:
            tab.discard()
        self._last = self._layout(), self._settings()
        self._thread = Thread(target=self._write, args=(self._thread, worlds, *self._last), name="autosave")
        self._thread.start()

    def _write(
        self, earlier: Thread | None, worlds: list[Capture], layout: Layout, settings: Settings
    ) -> None:
        if earlier:
            earlier.join()
        self._writer.write(worlds, layout, settings)

    def _join(self) -> None:
        if self._thread:
            self._thread.join()


class _Writer:
    """Does the writing, on one thread at a time. What fails is kept, and tried again with the next save."""

    def __init__(self, claim: WindowClaim, layout: Layout, settings: Settings) -> None:
        self.troubles: dict[str, str] = {}  # of the last save, by the part that failed
        self._claim, self._mark = claim, SaveFailureMarker()
        self._layout: Layout | None = layout  # as it is on disk; None if that is out of date
        self._settings = settings
        self._unwritten: dict[Path, tuple[Tab, SavedWorld]] = {}  # the oldest first
        self._newest: WeakKeyDictionary[Tab, Path] = WeakKeyDictionary()

    def write(self, worlds: Sequence[Capture], layout: Layout, settings: Settings) -> None:
        self.troubles = {}
        for tab, path, world in worlds:
            self._unwritten.pop(path, None)
            self._unwritten[path], self._newest[tab] = (tab, world), path
        for path in list(self._unwritten):
            with self._attempt("worlds"):
                self._write_world(path, layout)
        in_tabs = {self._newest.get(tab) for tab, _ in layout}
        for path in [path for path in self._unwritten if path not in in_tabs][:-MAX_EDITED_WORLDS]:
            del self._unwritten[path]  # it would have made way on the disk too
        # After the worlds, so that a kill never leaves a tab that names a file which is not there.
        if layout != self._layout:
            self._layout = None
            with self._attempt("worlds"):
                if any(tab.autosave_path for tab, _ in layout):
                    self._claim.write([kept._replace(world=tab.autosave_path) for tab, kept in layout])
                self._layout = layout
        self._mark.set(bool(self.troubles))
        with self._attempt("records"):
            write_pending_changes()
        if settings != self._settings:
            with self._attempt("settings"):
                write_settings(self._settings, settings)
                self._settings = settings

    def _write_world(self, path: Path, layout: Layout) -> None:
        tab, world = self._unwritten[path]
        spared = None
        with suppress(LifeglowError):
            spared = worlds_in_tabs() | {each.autosave_path for each, _ in layout if each.autosave_path}
        write_world(path, world, spared)
        del self._unwritten[path]
        if path == self._newest[tab]:
            tab.autosave_path, self._layout = path, None

    @contextmanager
    def _attempt(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # on this thread, any other would pass unseen
            self.troubles.setdefault(part, str(error) if isinstance(error, LifeglowError) else f"{error!r}.")


class SaveFailureMarker:
    """An empty file, which needs no block of a full disk."""

    def __init__(self) -> None:
        self._path = data_folder() / f"{os.urandom(4).hex()}.unsaved"

    def set(self, is_failing: bool) -> None:
        with suppress(OSError):
            if is_failing:
                self._path.touch()
            else:
                self._path.unlink()


def take_failure_markers() -> bool:
    """Remove the marks, and say whether there were any. A window that still fails makes its own again."""
    marks = []
    with suppress(OSError):
        marks = list(data_folder().glob("*.unsaved"))
        for mark in marks:
            mark.unlink()
    return bool(marks)
