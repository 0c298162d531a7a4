"""Stores each window's tabs for the next start. docs/reference/storage.md describes the format."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...base.clock import DEFAULT_SPEED, MAX_SPEED, MIN_SPEED
from ...base.errors import LifeglowError
from ...base.resources import player_folder
from .records import OnWarning, Record, ignore_warning, make_folder
from .saved_tools import SavedTools, parse_tools, serialise_tools
from .worlds import world_path

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_TABS = 12
_RECORD = Record("tabs.json", 1, {"windows": list})
_MAX_ZOOM = 800  # This is in pixels a cell. A closer view takes seconds to paint.
# This limits both the position and the cells to a pixel. It is beyond the deepest quadtree.
_MAX_DISTANCE = 2**420


class Viewpoint(NamedTuple):
    x: Fraction
    y: Fraction
    zoom: Fraction  # It is in pixels a cell.


class SavedTab(NamedTuple):
    world: Path | None = None
    view: Viewpoint | None = None  # None shows the whole world.
    step_size: int = 1
    speed: int = DEFAULT_SPEED
    number: int = 1  # This tells untitled tabs apart.
    is_front: bool = False
    is_unsaved: bool = False
    tools: SavedTools = SavedTools()


class SavedWindow(NamedTuple):
    number: int
    tabs: list[SavedTab]

    @property
    def holds_work(self) -> bool:
        """Return whether it has several tabs, or unsaved work."""
        return len(self.tabs) > 1 or any(tab.is_unsaved for tab in self.tabs)


class WindowClaim:
    """This window's hold on its entries in tabs.json.

    It has a file lock for each, which the system releases even if the process is killed. So an entry that can
    be locked belongs to a window that has closed.
    """

    def __init__(self) -> None:
        self._locks: dict[int, BaseFileLock] = {}
        self._postponed: list[SavedTab] = []
        self.has_other_window = False  # It is true if another window is running.

    def take_over(self, on_warning: OnWarning) -> list[SavedTab]:
        """Claim and return the tabs of closed windows, the latest first. Windows that do not fit are left."""
        unlockable = set()  # In a read-only folder, their tabs are shown and their entries stay.
        for window in _read_windows(ignore_warning):
            try:
                self.has_other_window |= not self._lock(window.number)
            except (OSError, LifeglowError):
                unlockable.add(window.number)
        if unlockable:
            on_warning(
                f"Lifeglow cannot write in {player_folder()}, "
                "so your worlds are as they were when it last could."
            )
        # Read again, because a window may have written just before its lock came free.
        claimed = {*self._locks, *unlockable}
        closed = [each for each in reversed(_read_windows(on_warning)) if each.number in claimed]
        tabs: list[SavedTab] = []
        for window in [window for window in closed if window.holds_work] or closed[:1]:
            new = [tab for tab in window.tabs if tab.world not in {each.world for each in tabs}]
            if not tabs or len(tabs) + len(new) <= MAX_TABS:
                tabs += new
            elif lock := self._locks.pop(window.number, None):
                lock.release()
        return tabs

    def postpone(self, tab: SavedTab) -> None:
        """Leave a tab that cannot be opened just now to a later start, as a window of its own."""
        self._postponed.append(tab._replace(is_front=False, is_unsaved=True))

    def write(self, tabs: Sequence[SavedTab]) -> None:
        with _RECORD.editing() as fields:
            used = [_number_of(entry) for entry in fields["windows"]]
            free = (number for number in count(1) if number not in used and number not in self._locks)
            if not self._locks:
                next(filter(self._lock, free))
            entries = [entry for entry in fields["windows"] if _number_of(entry) not in list(self._locks)]
            if self._postponed:
                entries.append(_serialise_window(next(free), self._postponed))
            fields["windows"] = [*entries, _serialise_window(min(self._locks), tabs)]
        self._postponed = []

    def release(self) -> None:
        while self._locks:
            self._locks.popitem()[1].release()

    def _lock(self, number: int) -> bool:
        """Try to lock a window's entry, and return whether this window now holds the lock."""
        from filelock import FileLock, Timeout

        lock = FileLock(make_folder(player_folder() / "windows") / f"{number}.lock", 0, thread_local=False)
        with suppress(Timeout):
            if number not in self._locks:
                lock.acquire()
                self._locks[number] = lock
        return number in self._locks


def worlds_in_tabs() -> set[Path]:
    """Return the autosaves in the tabs of every window, whether or not it is running."""
    return {tab.world for window in _read_windows(ignore_warning) for tab in window.tabs if tab.world}


def _read_windows(on_warning: OnWarning) -> list[SavedWindow]:
    def parse_window(entry: Any) -> SavedWindow:
        tabs = list(map(_parse_tab, entry["tabs"]))
        if not 0 < entry["number"] < 10**6 or not isinstance(entry["number"], int):
            raise ValueError
        if not all(tab.world for tab in tabs):
            on_warning("A tab is damaged. Its world may be in Earlier worlds.")
        return SavedWindow(entry["number"], [tab for tab in tabs if tab.world][:MAX_TABS])

    return _RECORD.parse_entries(_RECORD.read()["windows"], parse_window, on_warning)


def _number_of(entry: Any) -> Any:
    return entry.get("number") if isinstance(entry, dict) else None


def _serialise_window(number: int, tabs: Sequence[SavedTab]) -> dict[str, Any]:
    return {"number": number, "tabs": [_serialise_tab(tab) for tab in tabs if tab.world]}


def _serialise_tab(tab: SavedTab) -> dict[str, Any]:
    # Hexadecimal has no limit on digits, and fractions are exact however far out the view is.
    view = tab.view and [[hex(part.numerator), hex(part.denominator)] for part in tab.view]
    return {
        "world": tab.world and tab.world.name,
        "view": view,
        "step_size": tab.step_size,
        "speed": tab.speed,
        "number": tab.number,
        "front": tab.is_front,
        "unsaved": tab.is_unsaved,
        "tools": serialise_tools(tab.tools),
    }


def _can_be_shown(view: Viewpoint) -> bool:
    is_near = max(abs(view.x), abs(view.y)) <= _MAX_DISTANCE
    return is_near and Fraction(1, _MAX_DISTANCE) <= view.zoom <= _MAX_ZOOM


def _parse_tab(entry: Any) -> SavedTab:
    """Parse a tab. A damaged field gets its default, and the other fields are kept."""
    fields = entry if isinstance(entry, dict) else {}

    def integer(name: str, default: int, minimum: int = 1, maximum: float = float("inf")) -> int:
        value = fields.get(name)
        return value if type(value) is int and minimum <= value <= maximum else default

    view, name = None, fields.get("world")
    with suppress(ValueError, TypeError, LookupError, ZeroDivisionError):
        view = Viewpoint(*(Fraction(int(top, 16), int(bottom, 16)) for top, bottom in fields["view"]))
    return SavedTab(
        world_path(name) if isinstance(name, str) else None,
        view if view and _can_be_shown(view) else None,
        integer("step_size", 1),
        integer("speed", DEFAULT_SPEED, MIN_SPEED, MAX_SPEED),
        integer("number", 1, maximum=999),
        fields.get("front") is True,
        fields.get("unsaved") is not False,
        parse_tools(fields.get("tools")),
    )
