"""A board whose squares cannot be changed: for marking out a puzzle, and for replaying an answer."""

from ...base.geometry import Point
from ...session.mode import Mode
from ...session.permissions import LOOKING, TIME, WINDOW
from ...session.session import Session
from ...world.patterns.snapshot import Snapshot


class Viewing(Mode):
    allowed = WINDOW | {"pan", "zoom in", "zoom out", "fit"}

    def __init__(self, start: Snapshot) -> None:
        super().__init__(Session(start))
        self._start = start

    def may_draw(self, cell: Point) -> bool:
        return False

    def vet(self, result: Snapshot) -> Snapshot:
        return self._start


class AnswerReplay(Viewing):
    """It shows the answer, runs it, and stops where the verdict was reached."""

    allowed = WINDOW | LOOKING | TIME

    _FIRST_LOOK, _LONGEST = 0.8, 6  # seconds

    def __init__(self, attempt: Snapshot, last: int, speed: int) -> None:
        super().__init__(attempt)
        self.session.speed = speed
        self._last = last
        self._opened: float | None = None
        self._is_showing = True

    def again(self) -> None:
        self.session.rewind(0)
        self._opened, self._is_showing = None, True

    def update(self, now: float) -> bool:
        session = self.session
        self._opened = now if self._opened is None else self._opened
        if not self._is_showing:
            return False
        if session.world.generation >= self._last or now - self._opened > self._LONGEST:
            session.go_to(self._last) if session.world.generation != self._last else session.pause()
            self._is_showing = False
        elif session.world.generation:
            self._is_showing = session.running  # unless the teacher has taken over
        elif now - self._opened > self._FIRST_LOOK and not session.running:
            session.toggle_running()
        return not self._is_showing
