"""Show me why: marks what the next step will do, and explains the square under the pointer."""

import numpy as np
from pygame import FRect

from ...analysis.next_step import changeable, explain, neighbours, next_cells
from ...base.geometry import Box
from ..board import Board
from ..widgets.frame import Frame
from ..widgets.theme import SMALL

_SMALLEST_MARKED = 6  # points a square
_WIDTH = 250
_KEPT_CLEAR = 3  # squares round the pointer, so that the words do not hide a small pattern


def draw_why(frame: Frame, area: FRect, board: Board) -> None:
    world, camera, theme = board.session.world, board.view.camera, frame.theme
    size = float(camera.zoom) / frame.scale
    box = changeable(world, camera.visible())
    if size < _SMALLEST_MARKED or box is None:
        _say(frame, area, "Zoom in to see which squares will change.", (area.centerx, area.centery))
        return
    now, then, inverted = world.read(box), next_cells(world, box), board.view.shading.inverted
    corner = frame.points(camera.rect_of(box)).topleft
    with frame.clipped(area):
        for y, x in np.argwhere(now != then).tolist():
            centre = corner[0] + (x + 0.48) * size, corner[1] + (y + 0.48) * size
            ink = theme.palette.background if bool(now[y, x]) != inverted else theme.marker
            frame.icon("close" if now[y, x] else "add", centre, ink, size * 0.9)
    cell = board.tools.spot and camera.cell_at(board.tools.spot)
    if not cell or not box.holds(*cell):
        return
    for neighbour in neighbours(world, cell):
        board.view.outline(
            frame, Box(*neighbour, 1, 1), theme.text if board.session.is_alive(neighbour) else theme.disabled
        )
    board.view.outline(frame, Box(*cell, 1, 1), theme.marker, 1)
    around = frame.points(camera.rect_of(Box(*cell, 1, 1).grown(_KEPT_CLEAR)))
    below = around.centery > area.centery
    _say(
        frame, area, explain(world, cell), (around.centerx, around.top - 44 if below else around.bottom + 44)
    )


def _say(frame: Frame, area: FRect, words: str, centre: tuple[float, float]) -> None:
    lines = frame.lines(words, _WIDTH, SMALL)
    card = FRect(0, 0, max(frame.measure(line, SMALL) for line in lines) + 24, len(lines) * SMALL.line + 16)
    card = card.move_to(center=centre).clamp(area)
    frame.fill(card, frame.theme.raised, 10)
    frame.outline(card, frame.theme.marker, 10)
    frame.paragraph(words, (card.x + 12, card.y + 8), _WIDTH, SMALL)
