"""Show me why: marks what the next step will do, and explains the square under the pointer."""

import numpy as np
from pygame import FRect

from ...analysis.clusters import flood
from ...analysis.next_step import changeable, explain, neighbours, next_cells
from ...base.geometry import Box, Point
from ...engines.world import World
from ..board import Board
from ..widgets.cards import place_card
from ..widgets.frame import Frame
from ..widgets.theme import SMALL

_SMALLEST_MARKED = 6  # points a square
_WIDTH = 250
_REACH = 12  # squares round the pointer in which the rest of its shape is looked for


def draw_why(frame: Frame, area: FRect, board: Board) -> None:
    world, camera, theme = board.session.world, board.view.camera, frame.theme
    if (box := _marked(frame, board)) is None:
        return
    size = float(camera.zoom) / frame.scale
    now, then, inverted = world.read(box), next_cells(world, box), board.view.shading.inverted
    corner = frame.points(camera.rect_of(box)).topleft
    with frame.clipped(area):
        for y, x in np.argwhere(now != then).tolist():
            centre = corner[0] + (x + 0.48) * size, corner[1] + (y + 0.48) * size
            ink = theme.palette.background if bool(now[y, x]) != inverted else theme.marker
            frame.icon("close" if now[y, x] else "add", centre, ink, size * 0.9)
    if cell := _pointed_at(board, box):
        for neighbour in neighbours(world, cell):
            ink = theme.text if board.session.is_alive(neighbour) else theme.disabled
            board.view.outline(frame, Box(*neighbour, 1, 1), ink)
        board.view.outline(frame, Box(*cell, 1, 1), theme.marker, 1)


def draw_why_card(frame: Frame, area: FRect, board: Board) -> None:
    """After all else that floats, so that it can keep clear of that."""
    world, camera = board.session.world, board.view.camera
    if (box := _marked(frame, board)) is None:
        _say(frame, "Zoom in to see which squares will change.", [FRect(area.midtop, (1, 1))], area)
    elif cell := _pointed_at(board, box):
        boxes = Box(*cell, 1, 1).grown(1), _shape_round(world, cell)
        _say(frame, explain(world, cell), [frame.points(camera.rect_of(b)).clip(area) for b in boxes], area)


def _marked(frame: Frame, board: Board) -> Box | None:
    camera = board.view.camera
    is_legible = float(camera.zoom) / frame.scale >= _SMALLEST_MARKED
    return changeable(board.session.world, camera.visible()) if is_legible else None


def _pointed_at(board: Board, marked: Box) -> Point | None:
    cell = board.tools.spot and board.view.camera.cell_at(board.tools.spot)
    return cell if cell and marked.holds(*cell) else None


def _shape_round(world: World, cell: Point) -> Box:
    """With the squares that may be born beside it."""
    near = Box(*cell, 1, 1).grown(_REACH)
    live = {(x, y) for y, x in np.argwhere(world.read(near)).tolist()}
    xs, ys = zip(*flood([(_REACH, _REACH)], live, 2), strict=True)
    return Box.spanning((min(xs), min(ys)), (max(xs), max(ys))).moved(near.x, near.y).grown(1)


def _say(frame: Frame, words: str, subjects: list[FRect], room: FRect) -> None:
    lines = frame.lines(words, _WIDTH, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 24, len(lines) * SMALL.line + 16
    card = place_card(frame, size, subjects, room)
    frame.fill(card, frame.theme.raised, 10)
    frame.outline(card, frame.theme.marker, 10)
    frame.paragraph(words, (card.x + 12, card.y + 8), _WIDTH, SMALL)
