"""Adds what the player makes to their collection, and makes something of it."""

from collections.abc import Callable, Sequence

from pygame import FRect

from ..base.geometry import Box
from ..sound.cues import Cue
from ..storage.collection import collected
from .board import Board
from .render.confetti import Confetti
from .speaker import Speaker
from .widgets.frame import Frame
from .widgets.notices import Notice

ICON = "auto_awesome"
_NAMED = 3  # at most, in one message
_BURST = 320  # points across


class Celebration:
    def __init__(self, board: Board, speaker: Speaker, open_collection: Callable[[], None]) -> None:
        self._board, self._speaker, self._open = board, speaker, open_collection
        self._confetti: Confetti | None = None
        self._at: Box | None = None

    def cheer(self, at: Box | None) -> None:
        self._confetti, self._at = Confetti(), at
        self._speaker.play(Cue.STAR, 5)

    def announce(self, codes: Sequence[str], at: Box | None = None) -> None:
        """Kinds that have just joined the collection."""
        from ..analysis.objects.names import name_or_kind

        rule, notices = self._board.session.world.rule, self._board.notices
        names = [name_or_kind(code, rule) for code in codes[:_NAMED]]
        names += [f"{len(codes) - _NAMED:,} more"] * (len(codes) > _NAMED)
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        self.cheer(at)
        if not (notices.current and notices.current.troubled):
            text = f"New in your collection: {listed}! That makes {len(collected(rule)):,}."
            notices.show(Notice(text, ICON, ("See them", self._open), about=at))

    def update(self, now: float) -> bool:
        return bool(self._confetti and self._confetti.update(now))

    def draw(self, frame: Frame, area: FRect) -> None:
        if self._confetti:
            place = self._board.view.place_of(frame, self._at)
            with frame.clipped(area):
                self._confetti.draw(
                    frame, FRect(0, 0, _BURST, _BURST).move_to(center=place.center) if place else area
                )
