"""Sets the view, step size and speed that a pattern's LifeViewer script asks for, when the pattern opens."""

from fractions import Fraction

from ...render.tracking import CameraTracker
from ...session.events import Edited, Event, Replaced
from ...session.session import Session
from ...session.storage.document import Document
from ...world.patterns.pattern import Pattern
from ...world.patterns.viewer_script import read_script

PASTED_PATTERN_NAME = "The pasted pattern"  # Messages call it this, but it never becomes a world's name.


class ScriptApplier:
    def __init__(self, session: Session, tracking: CameraTracker) -> None:
        self._session, self._tracking = session, tracking
        # These are the document's comments, if their script set the current step size or speed.
        self._script_comments: tuple[str, ...] | None = None
        self._step_and_speed: tuple[int | None, int | None] = None, None
        self._expected_paste: Pattern | None = None
        session.watchers.append(self._on_event)

    def apply(self, document: Document, keeps_speed: bool = False) -> None:
        session, script = self._session, read_script(document.comments)
        self._step_and_speed = script.step, script.speed
        self._script_comments = document.comments if any(self._step_and_speed) else None
        session.step_size = script.step or session.step_size
        session.script_speed = None if keeps_speed else script.speed
        if (script.x, script.y, script.zoom) != (None, None, None):
            # Along an axis that the script leaves out, the view is centred on the grid, or else on the cells.
            (x, y), whole = document.middle, session.world.grid.box or session.world.bounds()
            fitted_x, fitted_y = whole.centre if whole else (x, y)
            centre = (
                Fraction(fitted_x) if script.x is None else x + Fraction(script.x),
                Fraction(fitted_y) if script.y is None else y + Fraction(script.y),
            )
            self._tracking.look_at(centre, Fraction(script.zoom) if script.zoom else None)

    def expect_paste(self, pattern: Pattern | None) -> None:
        """Give the board the pattern's comments, if it is put down unchanged on an empty board with none."""
        document = self._session.document
        is_blank = not (document.path or document.comments) and self._session.world.bounds() is None
        self._expected_paste = pattern if is_blank and pattern and pattern.comments else None

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Edited | Replaced):
            # Ordinary edits are skipped, because the player may be halfway through typing a script.
            if isinstance(event, Replaced) or event.is_replay:
                self._drop_stale_speed()
            self._adopt_pasted_comments(event)

    def _drop_stale_speed(self) -> None:
        """Drop a script's speed and step size once the script is gone, unless the player has changed them."""
        session, comments = self._session, self._session.document.comments
        if self._script_comments is None or comments is self._script_comments:
            return
        script, self._script_comments = read_script(comments), comments
        if (script.step, script.speed) != self._step_and_speed:
            self._script_comments = session.script_speed = None
            if session.step_size == self._step_and_speed[0]:
                session.step_size = 1

    def _adopt_pasted_comments(self, event: Edited | Replaced) -> None:
        session, pattern = self._session, self._expected_paste
        if pattern is None:
            return
        if isinstance(event, Edited) and session.world.bounds() is None:
            return  # This edit only prepares the rule or the grid for the paste.
        self._expected_paste = None
        if isinstance(event, Replaced) or event.is_replay or session.is_mid_stroke:
            return
        start = session.snapshot()
        if start.cells.occupied.centred_on() == pattern.cells.occupied.centred_on():
            document = Document.of(pattern, start=start)
            name = session.document.name or pattern.name.removeprefix(PASTED_PATTERN_NAME)
            session.history.attach_notes(document._replace(name=name))
            self.apply(document)
