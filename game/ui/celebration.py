"""Adds what the player makes to their collection, and makes something of it."""

from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from ..base.geometry import Box
from ..session.events import Edited, Event, Replaced
from ..sound import Cue
from .board import Board
from .speaker import Speaker
from .widgets.frame import Frame
from .widgets.notices import Notice

_NAMED = 4  # at most, in one message
_STARS, _SECONDS = 12, 1.6


class Celebration:
    def __init__(self, board: Board, speaker: Speaker, open_collection: Callable[[], None]) -> None:
        self._board, self._speaker, self._open = board, speaker, open_collection
        self._began: float | None = None
        self._age = _SECONDS
        self._at: Box | None = None
        self._said: Notice | None = None
        self._stale: Notice | None = None  # what was showing at the last edit
        self._has_moved_on = False  # from the last stroke
        board.session.watchers.append(self._hear)

    def move_to(self, board: Board) -> None:
        self._board.session.watchers.remove(self._hear)
        self._board, self._age, self._has_moved_on = board, _SECONDS, False
        board.session.watchers.append(self._hear)

    def cheer(self, at: Box | None) -> None:
        self._began, self._age, self._at = None, 0.0, at
        self._speaker.play(Cue.STAR, 5)

    def announce(self, codes: Sequence[str], at: Box | None = None) -> None:
        """Kinds that have just joined the collection."""
        from ..session.storage.collection import verified_collection
        from ..world.analysis.objects.names import name_or_kind

        rule, notices = self._board.session.world.rule, self._board.notices
        if at and self._has_moved_on:
            return
        named = codes if len(codes) <= _NAMED else codes[: _NAMED - 1]
        names = [name_or_kind(code, rule) for code in named]
        names += [f"{len(codes) - len(named):,} more"] * (len(codes) > _NAMED)
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        self.cheer(at)
        shown = notices.current
        # The answer to something that the player has done since matters more.
        if shown is None or shown.on_close or (not shown.is_error and shown in (self._stale, self._said)):
            text = f"New in your collection: {listed}! That makes {len(verified_collection(rule)):,}."
            self._said = Notice(text, "auto_awesome", ("See them", self._open), subject=at)
            notices.show(self._said)

    def update(self, now: float) -> bool:
        if self._age >= _SECONDS:
            return False
        self._began = now if self._began is None else self._began
        self._age = now - self._began
        return True

    def draw(self, frame: Frame, area: FRect) -> None:
        """A ring of stars. Confetti would pass for live squares."""
        if self._age >= _SECONDS:
            return
        place = self._board.view.visible_rect(frame, self._at) or area.inflate(
            -area.width / 2, -area.height / 2
        )
        share = 0.3 if frame.theme.reduced_motion else self._age / _SECONDS
        with frame.clipped(area):
            for number in range(_STARS):
                reach = max(place.size) / 2 + 22 + (40 + 30 * (number % 2)) * (1 - (1 - share) ** 3)
                position = Vector2(place.center) + Vector2(reach, 0).rotate(
                    360 * number / _STARS + 40 * share
                )
                frame.icon("star", (position.x, position.y), frame.theme.highlight, 26 - 4 * int(5 * share))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Edited | Replaced):
            self._stale = self._board.notices.current
            self._has_moved_on = not (isinstance(event, Edited) and event.cell)
