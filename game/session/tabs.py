"""A window's tabs, within one budget of memory. Only the one in front has an engine."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from ..base.errors import LifeglowError
from .events import Edited
from .history import DEFAULT_BUDGET
from .storage.windows import MOST_TABS
from .tab import Tab

MOST_CLOSED = 5  # that can be reopened with their undo; Earlier worlds has the others


class TabList:
    def __init__(self, tabs: Sequence[Tab], front: Tab, budget: int = DEFAULT_BUDGET) -> None:
        self.open, self.front, self.budget = list(tabs), front, budget
        self.closed: list[tuple[int, Tab]] = []  # each with the place that it had, the latest last
        self.forgotten: list[Tab] = []  # until the autosave has had a last look at them
        for index, tab in enumerate(self.open):
            self._number(tab, self.open[:index])
        self.show(front)

    @property
    def with_closed(self) -> list[Tab]:
        return [*(tab for _, tab in self.closed), *self.open]

    def holding(self, file: Path) -> Tab | None:
        return next((tab for tab in (self.front, *self.open) if tab.holds(file)), None)

    def check_room(self) -> None:
        if len(self.open) >= MOST_TABS:
            raise LifeglowError(f"{MOST_TABS} tabs are open, and that is the most. Close one to make room.")
        if sum(tab.session.snapshot().cells.nbytes for tab in self.open) > self.budget:
            raise LifeglowError("The open worlds fill the memory that tabs may use. Close one to make room.")

    def add(self, tab: Tab, place: int | None = None) -> None:
        """At the end unless told, and in front."""
        self._number(tab, self.open)
        self.open.insert(len(self.open) if place is None else place, tab)
        for each in self.open:
            if each.kept_in is None:
                each.want_save()
        self.show(tab)

    def show(self, front: Tab) -> None:
        behind = [tab for tab in self.with_closed if tab is not front]
        for tab in behind:
            tab.session.rest()
        front.session.wake()  # if this fails, the one in front stays there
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
        while len(self.closed) > MOST_CLOSED:
            self._forget_oldest()

    def reopen(self) -> None:
        """The one that was closed last."""
        self.check_room()
        place, tab = self.closed.pop()
        tab.want_save()  # its autosave may have made way for newer ones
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
            history.keep_within(max(0, left) // (len(histories) - index))
            left -= history.size
        while left < 0 and len(self.closed) > 1:  # the worlds themselves are too large
            left += self.closed[0][1].session.history.size
            self._forget_oldest()
        self.front.session.history.keep_within(max(self.budget // 2 + left, self.budget // 8))
