"""Undo and redo for a puzzle that has no session, and whose whole state is one small value."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

State = TypeVar("State")


class Undoable(ABC, Generic[State]):
    def __init__(self) -> None:
        self.past: list[State] = []
        self.future: list[State] = []

    @property
    @abstractmethod
    def _state(self) -> State: ...

    @abstractmethod
    def _set_state(self, state: State, /) -> None: ...

    def change_to(self, state: State, same_stroke: bool = False) -> None:
        """Make a change that can be undone. With `same_stroke`, it joins the previous change."""
        if state != self._state:
            if not same_stroke:
                self.past.append(self._state)
            self.future.clear()
            self._set_state(state)

    def undo(self) -> None:
        if self.past:
            self.future.append(self._state)
            self._set_state(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self._state)
            self._set_state(self.future.pop())
