"""Sets the view and the pace as a world's comments ask, when it opens."""

from fractions import Fraction

from ...render.tracking import CameraTracker
from ...session.events import Edited, Event, Replaced
from ...session.session import Session
from ...session.storage.document import Document
from ...world.patterns.pattern import Pattern
from ...world.patterns.viewer_script import read_script

UNNAMED = "The pasted pattern"  # what messages call it, and no name for a world


class ScriptPlayer:
    def __init__(self, session: Session, tracking: CameraTracker) -> None:
        self._session, self._tracking = session, tracking
        self._paced_by: tuple[str, ...] | None = None  # the comments whose pace is in force
        self._pace: tuple[int | None, int | None] = None, None  # their step size and speed
        self._awaited: Pattern | None = None
        session.watchers.append(self._world_changed)

    def begin(self, document: Document, keeps_speed: bool = False) -> None:
        session, script = self._session, read_script(document.comments)
        self._pace = script.step, script.speed
        self._paced_by = document.comments if any(self._pace) else None
        session.step_size = script.step or session.step_size
        session.script_speed = None if keeps_speed else script.speed
        if (script.x, script.y, script.zoom) != (None, None, None):
            x, y = document.middle
            centre = x + Fraction(script.x or 0), y + Fraction(script.y or 0)
            self._tracking.look_at(centre, Fraction(script.zoom) if script.zoom else None)

    def await_pasted(self, pattern: Pattern | None) -> None:
        """If it is put down as it is, on a board that is empty and has no notes, its own come with it."""
        document = self._session.document
        is_blank = not (document.path or document.comments) and self._session.world.bounds() is None
        self._awaited = pattern if is_blank and pattern and pattern.comments else None

    def _world_changed(self, event: Event) -> None:
        if isinstance(event, Edited | Replaced):
            if isinstance(event, Replaced) or event.is_replay:  # a script that is half typed changes nothing
                self._end_stale_pace()
            self._adopt_pasted(event)

    def _end_stale_pace(self) -> None:
        """A script's pace goes when the script does, unless the player has chosen another since."""
        session, comments = self._session, self._session.document.comments
        if self._paced_by is None or comments is self._paced_by:
            return
        script, self._paced_by = read_script(comments), comments
        if (script.step, script.speed) != self._pace:
            self._paced_by = session.script_speed = None
            if session.step_size == self._pace[0]:
                session.step_size = 1

    def _adopt_pasted(self, event: Edited | Replaced) -> None:
        session, pattern = self._session, self._awaited
        if pattern is None:
            return
        if isinstance(event, Edited) and session.world.bounds() is None:
            return  # the rule or the grid is being made ready for it
        self._awaited = None
        if isinstance(event, Replaced) or event.is_replay or session.is_drawing:
            return
        start = session.snapshot()
        if start.cells.occupied.centred_on() == pattern.cells.occupied.centred_on():
            document = Document.of(pattern, start=start)
            name = session.document.name or pattern.name.removeprefix(UNNAMED)
            session.history.attach_notes(document._replace(name=name))
            self.begin(document)
