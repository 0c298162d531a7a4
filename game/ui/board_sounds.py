"""What a board sounds like."""

from ..base.geometry import Bitmap, Box
from ..session.events import Edited, Event
from ..sound.cues import Cue
from .board import Board
from .speaker import Speaker

_HEARD = Box.centred(96, 64)  # round the middle of the view
_NOTES = 11


def sound_strokes(board: Board, speaker: Speaker) -> None:
    """A soft note for each square drawn: up or to the right is along the scale, and back down it."""

    def hear(event: Event) -> None:
        if isinstance(event, Edited) and event.cell:
            x, y = event.cell
            climb = (x - y) % (2 * _NOTES - 2)
            speaker.play(
                Cue.DRAW if event.label == "drawing" else Cue.ERASE, min(climb, 2 * _NOTES - 2 - climb)
            )

    board.session.watchers.append(hear)


def running_squares(board: Board) -> Bitmap | None:
    """For the music to follow."""
    world, heard = board.session.world, _HEARD.moved(*board.view.camera.middle)
    box = heard.overlap(world.grid.box or heard)
    return world.read(box) if box and board.session.running else None
