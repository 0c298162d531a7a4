"""Which tabs each window has, so that they come back. docs/storage.md describes the format."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...base.clock import DEFAULT_SPEED, MAX_SPEED, MIN_SPEED
from ...base.errors import LifeglowError
from ...base.resources import data_folder
from .records import OnWarning, Record, ignore_warning, make_folder
from .worlds import world_path

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_TABS = 12
_RECORD = Record("tabs.json", 1, {"windows": list})
_CLOSEST = 800  # pixels a square; a closer view takes seconds to paint
_FARTHEST = 2**420  # squares, and squares a pixel: past the edge of the deepest tree


class Viewpoint(NamedTuple):
    x: Fraction
    y: Fraction
    zoom: Fraction  # pixels a square


class SavedTab(NamedTuple):
    world: Path | None = None
    view: Viewpoint | None = None  # None shows the whole world
    step_size: int = 1
    speed: int = DEFAULT_SPEED
    number: int = 1  # tells apart those with no name
    is_front: bool = False
    is_unsaved: bool = False


class SavedWindow(NamedTuple):
    number: int
    tabs: list[SavedTab]

    @property
    def holds_work(self) -> bool:
        return len(self.tabs) > 1 or any(tab.is_unsaved for tab in self.tabs)


class WindowClaim:
    """One window's entries in the record. It holds a lock for each, which even a kill lets go of."""

    def __init__(self) -> None:
        self._locks: dict[int, BaseFileLock] = {}
        self._postponed: list[SavedTab] = []
        self.has_other_window = False  # of a window that is still running

    def take_over(self, tell: OnWarning) -> list[SavedTab]:
        """The tabs of the windows that have ended, the latest first. A window that does not fit waits."""
        unlockable = set()  # in a read-only folder; their tabs are shown, and their entries stay
        for window in _windows(ignore_warning):
            try:
                self.has_other_window |= not self._lock(window.number)
            except (OSError, LifeglowError):
                unlockable.add(window.number)
        if unlockable:
            tell(
                f"Lifeglow cannot write in {data_folder()}, so your worlds are as they were when it last could."
            )
        # Read afresh: a window may have written its last just before its lock came free.
        ended = [each for each in reversed(_windows(tell)) if each.number in {*self._locks, *unlockable}]
        tabs: list[SavedTab] = []
        for window in [window for window in ended if window.holds_work] or ended[:1]:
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
                entries.append(_entry_of(next(free), self._postponed))
            fields["windows"] = [*entries, _entry_of(min(self._locks), tabs)]
        self._postponed = []

    def release(self) -> None:
        while self._locks:
            self._locks.popitem()[1].release()

    def _lock(self, number: int) -> bool:
        from filelock import FileLock, Timeout

        lock = FileLock(make_folder(data_folder() / "windows") / f"{number}.lock", 0, thread_local=False)
        with suppress(Timeout):
            if number not in self._locks:
                lock.acquire()
                self._locks[number] = lock
        return number in self._locks


def worlds_in_tabs() -> set[Path]:
    """Of every window, running or not."""
    return {tab.world for window in _windows(ignore_warning) for tab in window.tabs if tab.world}


def _windows(tell: OnWarning) -> list[SavedWindow]:
    def window_of(entry: Any) -> SavedWindow:
        tabs = list(map(_tab_of, entry["tabs"]))
        if not 0 < entry["number"] < 10**6 or not isinstance(entry["number"], int):
            raise ValueError
        if not all(tab.world for tab in tabs):
            tell("A tab is damaged. Its world may be in Earlier worlds.")
        return SavedWindow(entry["number"], [tab for tab in tabs if tab.world][:MAX_TABS])

    return _RECORD.parse_entries(_RECORD.read()["windows"], window_of, tell)


def _number_of(entry: Any) -> Any:
    return entry.get("number") if isinstance(entry, dict) else None


def _entry_of(number: int, tabs: Sequence[SavedTab]) -> dict[str, Any]:
    return {"number": number, "tabs": [_fields_of(tab) for tab in tabs if tab.world]}


def _fields_of(tab: SavedTab) -> dict[str, Any]:
    # In hexadecimal, which has no limit of digits and is exact however far out the view is.
    view = tab.view and [[hex(part.numerator), hex(part.denominator)] for part in tab.view]
    return {
        "world": tab.world and tab.world.name,
        "view": view,
        "step_size": tab.step_size,
        "speed": tab.speed,
        "number": tab.number,
        "front": tab.is_front,
        "unsaved": tab.is_unsaved,
    }


def _can_be_shown(view: Viewpoint) -> bool:
    return Fraction(1, _FARTHEST) <= view.zoom <= _CLOSEST and max(abs(view.x), abs(view.y)) <= _FARTHEST


def _tab_of(entry: Any) -> SavedTab:
    """A field that is damaged costs only itself."""
    fields = entry if isinstance(entry, dict) else {}

    def whole(name: str, usual: int, least: int = 1, most: float = float("inf")) -> int:
        value = fields.get(name)
        return value if type(value) is int and least <= value <= most else usual

    view, name = None, fields.get("world")
    with suppress(ValueError, TypeError, LookupError, ZeroDivisionError):
        view = Viewpoint(*(Fraction(int(above, 16), int(below, 16)) for above, below in fields["view"]))
    return SavedTab(
        world_path(name) if isinstance(name, str) else None,
        view if view and _can_be_shown(view) else None,
        whole("step_size", 1),
        whole("speed", DEFAULT_SPEED, MIN_SPEED, MAX_SPEED),
        whole("number", 1, most=999),
        fields.get("front") is True,
        fields.get("unsaved") is not False,
    )
