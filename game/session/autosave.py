"""Saves the tabs' worlds, their order and the settings, on a background thread so that no frame waits."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from weakref import WeakKeyDictionary

from ..base.errors import LifeglowError
from ..base.resources import player_folder
from .storage.records import has_pending_changes, write_pending_changes
from .storage.settings import Settings, write_settings
from .storage.windows import SavedTab, WindowClaim, worlds_in_tabs
from .storage.worlds import MAX_EDITED_WORLDS, SavedWorld, write_world
from .tabs import SAVE_SECONDS_AFTER_EDIT, SAVE_SECONDS_AFTER_STEP, Tab, TabList

Layout = list[tuple[Tab, SavedTab]]
Capture = tuple[Tab, Path, SavedWorld]


class Autosave:
    """Decides when to save, and captures the worlds on the main thread for `_Writer` to write."""

    def __init__(self, tabs: TabList, claim: WindowClaim, settings: Callable[[], Settings]) -> None:
        self._tabs, self._claim, self._settings = tabs, claim, settings
        # These are the layout and the settings as of the last save.
        self._last_saved = self._layout(), settings()
        self._saved_at = self._compared_at = -math.inf
        self._writer = _Writer(claim, *self._last_saved)
        self._thread: Thread | None = None
        self._reported_parts: set[str] = set()

    @property
    def is_failing(self) -> bool:
        return bool(self._reported_parts)

    def update(self, now: float) -> str | None:
        """Start a save if one is due. Return an earlier save's error, but only when it first occurs."""
        tabs, elapsed = self._tabs.open_and_closed, now - self._saved_at
        if self._tabs.forgotten or any(tab.departed_worlds for tab in tabs):
            self._start_save(exact=True, only_urgent=True)
        if elapsed >= SAVE_SECONDS_AFTER_EDIT and not (self._thread and self._thread.is_alive()):
            errors = self._writer.errors
            new = [error for part, error in errors.items() if part not in self._reported_parts]
            self._reported_parts = set(errors)
            if new:
                return f"Your work is not being saved. {new[0]}"
            is_due = any(tab.save_delay < math.inf and elapsed >= tab.save_delay for tab in tabs)
            is_due |= elapsed >= SAVE_SECONDS_AFTER_STEP and bool(errors or has_pending_changes())
            if is_due or self._has_layout_or_settings_changed(now):
                self._saved_at = now
                # Worlds that are not yet due are saved too, or a moving view would delay them for ever.
                self._start_save(exact=False)
        return None

    def flush(self) -> str | None:
        """Save everything that is unsaved, and wait for it. Return the first error, if there is one."""
        self._wait_for_writer()
        for tab in self._tabs.open:
            # Unlike Path.exists, this never raises.
            if tab.autosave_path and not os.path.exists(tab.autosave_path):  # noqa: PTH110
                tab.request_save()
        self._start_save(exact=True)
        self._wait_for_writer()
        return next(iter(self._writer.errors.values()), None)

    def release(self) -> None:
        """Finish writing and unlock this window's tabs, so that the next start can take them over."""
        self._wait_for_writer()
        self._claim.release()

    def _has_layout_or_settings_changed(self, now: float) -> bool:
        """Compare them with the last save, but no more often than they could be saved."""
        if now - self._compared_at < SAVE_SECONDS_AFTER_EDIT:
            return False
        self._compared_at = now
        return (self._layout(), self._settings()) != self._last_saved

    def _layout(self) -> Layout:
        return [(tab, tab.to_saved_tab(tab is self._tabs.front)) for tab in self._tabs.open]

    def _start_save(self, exact: bool, only_urgent: bool = False) -> None:
        """Begin a save. With `only_urgent`, skip the worlds that are still on a board."""
        forgotten, self._tabs.forgotten = self._tabs.forgotten, []
        worlds: list[Capture] = []
        for tab in forgotten + self._tabs.open_and_closed:
            if tab.save_delay < math.inf and (tab in forgotten or not only_urgent):
                tab.departed_worlds.append(tab.capture(exact))
            worlds += [(tab, *each) for each in tab.departed_worlds]
            tab.departed_worlds.clear()
        for tab in forgotten:
            tab.discard()
        self._last_saved = self._layout(), self._settings()
        earlier, (layout, settings) = self._thread, self._last_saved

        def write() -> None:
            if earlier:
                earlier.join()
            self._writer.write(worlds, layout, settings)

        self._thread = Thread(target=write, name="autosave")
        self._thread.start()

    def _wait_for_writer(self) -> None:
        if self._thread:
            self._thread.join()


class _Writer:
    """Does the writing, on one thread at a time. Whatever fails is tried again with the next save."""

    def __init__(self, claim: WindowClaim, layout: Layout, settings: Settings) -> None:
        self.errors: dict[str, str] = {}  # These are the last save's errors, by the part that failed.
        self._claim, self._marker = claim, SaveFailureMarker()
        # This is the layout on disk, or None if that is out of date.
        self._layout: Layout | None = layout
        self._settings = settings
        self._unwritten: dict[Path, tuple[Tab, SavedWorld]] = {}  # The oldest comes first.
        self._newest_path: WeakKeyDictionary[Tab, Path] = WeakKeyDictionary()

    def write(self, worlds: Sequence[Capture], layout: Layout, settings: Settings) -> None:
        self.errors = {}
        for tab, path, world in worlds:
            self._unwritten.pop(path, None)
            self._unwritten[path], self._newest_path[tab] = (tab, world), path
        for path in list(self._unwritten):
            with self._catching_errors("worlds"):
                self._write_world(path, layout)
        in_tabs = {self._newest_path.get(tab) for tab, _ in layout}
        for path in [path for path in self._unwritten if path not in in_tabs][:-MAX_EDITED_WORLDS]:
            del self._unwritten[path]  # It would have been deleted from the disk by now.
        # The layout goes after the worlds, so that a kill never leaves a tab whose file is missing.
        if layout != self._layout:
            self._layout = None
            with self._catching_errors("worlds"):
                if any(tab.autosave_path for tab, _ in layout):
                    self._claim.write([saved._replace(world=tab.autosave_path) for tab, saved in layout])
                self._layout = layout
        self._marker.set(bool(self.errors))
        with self._catching_errors("records"):
            write_pending_changes()
        if settings != self._settings:
            with self._catching_errors("settings"):
                write_settings(self._settings, settings)
                self._settings = settings

    def _write_world(self, path: Path, layout: Layout) -> None:
        tab, world = self._unwritten[path]
        protected = None
        with suppress(LifeglowError):
            protected = worlds_in_tabs() | {each.autosave_path for each, _ in layout if each.autosave_path}
        write_world(path, world, protected)
        del self._unwritten[path]
        if path == self._newest_path[tab]:
            tab.autosave_path, self._layout = path, None

    @contextmanager
    def _catching_errors(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Nothing else would report an exception on this thread.
            self.errors.setdefault(part, str(error) if isinstance(error, LifeglowError) else f"{error!r}.")


class SaveFailureMarker:
    """Tells the next start that a window ended with work that it could not save.

    The marker is an empty file, because that can be made even on a full disk.
    """

    def __init__(self) -> None:
        self._path = player_folder() / f"{os.urandom(4).hex()}.unsaved"

    def set(self, is_failing: bool) -> None:
        with suppress(OSError):
            if is_failing:
                self._path.touch()
            else:
                self._path.unlink()


def take_failure_markers() -> bool:
    """Remove the markers, and return whether there were any. A window that still fails makes a new one."""
    markers = []
    with suppress(OSError):
        markers = list(player_folder().glob("*.unsaved"))
        for marker in markers:
            marker.unlink()
    return bool(markers)
