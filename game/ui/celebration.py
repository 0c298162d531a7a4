"""Celebrates an object that is new to the player's collection, with a sound, a ring of stars and a notice."""

from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from ..base.geometry import Box
from ..session.events import Edited, Event, Replaced
from ..sound import Cue
from ..world.patterns.snapshot import live_rule
from .board import Board
from .speaker import Speaker
from .widgets.frame import Frame
from .widgets.notices import Notice

_MAX_NAMES = 4  # A notice names this many objects at most.
_STAR_COUNT, _DURATION_SECONDS = 12, 1.6


class Celebration:
    def __init__(self, board: Board, speaker: Speaker, open_collection: Callable[[], None]) -> None:
        self._board, self._speaker, self._open_collection = board, speaker, open_collection
        self._started_at: float | None = None
        self._age = _DURATION_SECONDS
        self._box: Box | None = None
        self._own_notice: Notice | None = None
        self._notice_at_last_edit: Notice | None = None
        self._stroke_is_outdated = False  # Another kind of edit has come since the last stroke.
        board.session.watchers.append(self._on_event)

    def move_to(self, board: Board) -> None:
        self._board.session.watchers.remove(self._on_event)
        self._board, self._age, self._stroke_is_outdated = board, _DURATION_SECONDS, False
        board.session.watchers.append(self._on_event)

    def celebrate(self, box: Box | None) -> None:
        self._started_at, self._age, self._box = None, 0.0, box
        self._speaker.play(Cue.STAR, 5)

    def announce(self, codes: Sequence[str], box: Box | None = None) -> None:
        """Celebrate and name the objects with these apgcodes. `box` is where the player drew one."""
        from ..session.storage.collection import verified_collection
        from ..world.analysis.objects.names import name_or_kind

        rule, notices = live_rule(self._board.session.world.rule), self._board.notices
        if box and self._stroke_is_outdated:
            return
        named = codes if len(codes) <= _MAX_NAMES else codes[: _MAX_NAMES - 1]
        names = [name_or_kind(code, rule) for code in named]
        names += [f"{len(codes) - len(named):,} more"] * (len(codes) > _MAX_NAMES)
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        self.celebrate(box)
        shown = notices.current
        # A notice about something that the player has done since then matters more, and stays.
        is_older = shown and not shown.is_error and shown in (self._notice_at_last_edit, self._own_notice)
        if shown is None or shown.on_close or is_older:
            text = f"New in your collection: {listed}! That makes {len(verified_collection(rule)):,}."
            self._own_notice = Notice(text, "auto_awesome", ("See them", self._open_collection), subject=box)
            notices.show(self._own_notice)

    def update(self, now: float) -> bool:
        if self._age >= _DURATION_SECONDS:
            return False
        self._started_at = now if self._started_at is None else self._started_at
        self._age = now - self._started_at
        return True

    def draw(self, frame: Frame, area: FRect) -> None:
        """Draw a ring of stars. Confetti could be mistaken for live cells."""
        if self._age >= _DURATION_SECONDS:
            return
        middle = area.inflate(-area.width / 2, -area.height / 2)
        rect = self._board.view.visible_rect(frame, self._box) or middle
        progress = 0.3 if frame.theme.reduced_motion else self._age / _DURATION_SECONDS
        with frame.clipped(area):
            for number in range(_STAR_COUNT):
                radius = max(rect.size) / 2 + 22 + (40 + 30 * (number % 2)) * (1 - (1 - progress) ** 3)
                x, y = Vector2(radius, 0).rotate(360 * number / _STAR_COUNT + 40 * progress) + rect.center
                frame.icon("star", (x, y), frame.theme.highlight, 26 - 4 * int(5 * progress))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Edited | Replaced):
            self._notice_at_last_edit = self._board.notices.current
            self._stroke_is_outdated = not (isinstance(event, Edited) and event.cell)
