"""Show me why: marks what the next step will do, and explains the square under the pointer."""

from functools import lru_cache
from itertools import product

import numpy as np
from pygame import FRect

from ...base.geometry import Box, Point
from ...base.grid import Edge
from ...render.rule_pictures import state_colour
from ...render.theme import SMALL
from ...ui.board import Board
from ...ui.widgets.callouts import place_callout
from ...ui.widgets.frame import Frame
from ...world.analysis.clusters import pop_connected
from ...world.analysis.next_step import changeable_part, explain, neighbours, next_cells
from ...world.engines.world import World
from ...world.rules.background import background_at
from ...world.rules.neighbourhood import Neighbourhood, runs_in

_MIN_CELL_POINTS = 6  # Smaller cells have no room for a mark.
_CARD_WIDTH = 250
_MAX_OUTLINED_RUNS = 1500  # A neighbourhood in more pieces is outlined as a whole.
_SHAPE_RADIUS = 12  # The shape under the pointer is looked for within this many cells.


def draw_why_marks(frame: Frame, area: FRect, board: Board) -> None:
    world, camera, theme = board.session.world, board.view.camera, frame.theme
    if (box := _box_to_mark(frame, board)) is None:
        return
    size = float(camera.zoom) / frame.scale
    current, following, inverted = world.read(box), next_cells(world, box), board.view.shading.inverted
    rows = [frame.to_points(camera.rect_of(Box(box.x, y, 1, 1))) for y in range(box.y, box.bottom)]
    rule = world.rule
    is_alive = np.array([state.is_alive for state in rule.states])
    with frame.clipped(area):
        # Fading and trails follow from a death that was marked, so they get no mark of their own.
        for y, x in np.argwhere((current != following) & (is_alive[current] | is_alive[following])).tolist():
            centre = rows[y].x + (x + 0.48) * size, rows[y].y + 0.48 * rows[y].height
            before, after = current.item(y, x), following.item(y, x)
            if is_alive[before] and is_alive[after]:  # A dot shows the cell's next colour.
                dot = FRect(0, 0, size * 0.56, size * 0.56).move_to(center=centre)
                frame.fill(dot, theme.palette.background, size)
                frame.fill(dot.inflate(-size * 0.16, -size * 0.16), state_colour(frame, rule, after), size)
            else:
                colour = theme.palette.background if bool(is_alive[before]) != inverted else theme.highlight
                frame.icon("close" if is_alive[before] else "add", centre, colour, size * 0.9)
    if cell := _cell_at_pointer(board, box):
        if rule.neighbourhood.mask is not None and rule.neighbourhood.reach > 1:
            with frame.clipped(area.clip(frame.to_points(camera.rect_of(box)).inflate(2, 2))):
                _draw_range(frame, board, cell, rule.neighbourhood)
        else:
            for neighbour in neighbours(world, cell):
                counts = is_alive[world.read(Box(*neighbour, 1, 1)).item()] != background_at(
                    rule, world.generation
                )
                colour = theme.text if counts else theme.disabled
                board.view.outline(frame, Box(*neighbour, 1, 1), colour)
        board.view.outline(frame, Box(*cell, 1, 1), theme.highlight, 1)


def _draw_range(frame: Frame, board: Board, cell: Point, neighbourhood: Neighbourhood) -> None:
    """Outline the cell's wide neighbourhood, including the parts that lie across a wrapping edge."""
    grid, camera = board.session.world.grid, board.view.camera
    size, slant = float(camera.zoom) / frame.scale, camera.is_hexagonal / 2
    wraps = (-1, 0, 1) if grid.box and grid.edge is Edge.WRAPS else (0,)
    for across, down in product(wraps, wraps):
        copy = Box(cell[0] + across * grid.width, cell[1] + down * grid.height, 1, 1)
        if copy.grown(neighbourhood.reach).overlap(camera.visible()):
            x, y = (at / frame.scale for at in camera.pixel_of(copy.x, copy.y))
            height = float(camera.row_pitch) / frame.scale
            for corners in _outlines(neighbourhood):
                points = [(x + (dx - row * slant) * size, y + dy * height) for dx, dy, row in corners]
                frame.curve(points, frame.theme.text)


@lru_cache(maxsize=2)
def _outlines(neighbourhood: Neighbourhood) -> list[list[tuple[int, int, int]]]:
    """Return closed paths round the cells. Each corner has its x and y, and the row that it belongs to."""
    assert neighbourhood.mask is not None
    reach, runs = neighbourhood.reach, runs_in(neighbourhood.mask)
    if len(runs) > _MAX_OUTLINED_RUNS:
        runs = runs_in(np.ones_like(neighbourhood.mask))
    stacks: list[list[tuple[int, int, int]]] = []  # In each, every run touches the one above it.
    for x, y, length in runs.tolist():
        left, right, row = x - reach, x - reach + length, y - reach
        above = (s for s in stacks if s[-1][2] == row - 1 and s[-1][0] < right and left < s[-1][1])
        if stack := next(above, None):
            stack.append((left, right, row))
        else:
            stacks.append([(left, right, row)])
    paths = []
    for stack in stacks:
        down = [(right, row + end, row) for _, right, row in stack for end in (0, 1)]
        up = [(left, row + end, row) for left, _, row in reversed(stack) for end in (1, 0)]
        paths.append([*down, *up, down[0]])
    return paths


def draw_why_card(frame: Frame, area: FRect, board: Board) -> None:
    """Explain the cell at the pointer. Call this last, so that the card can avoid the other controls."""
    world, camera = board.session.world, board.view.camera
    if (box := _box_to_mark(frame, board)) is None:
        _draw_card(frame, "Zoom in to see which squares will change.", [FRect(area.midtop, (1, 1))], area)
    elif cell := _cell_at_pointer(board, box):
        square = Box(*cell, 1, 1)
        shape = _box_of_shape_at(world, cell).union(square.grown(world.rule.neighbourhood.reach))
        avoid = [frame.to_points(camera.rect_of(each)).clip(area) for each in (square.grown(1), shape)]
        _draw_card(frame, explain(world, cell), avoid, area)


def _box_to_mark(frame: Frame, board: Board) -> Box | None:
    camera = board.view.camera
    is_legible = float(camera.zoom) / frame.scale >= _MIN_CELL_POINTS
    return changeable_part(board.session.world, camera.visible()) if is_legible else None


def _cell_at_pointer(board: Board, marked: Box) -> Point | None:
    cell = board.tools.position and board.view.camera.cell_at(board.tools.position)
    return cell if cell and marked.contains(*cell) else None


def _box_of_shape_at(world: World, cell: Point) -> Box:
    """Return the box of the shape at a cell, with a margin for the cells that may be born beside it."""
    near = Box(*cell, 1, 1).grown(_SHAPE_RADIUS)
    live = {(x, y) for y, x in np.argwhere(world.read(near)).tolist()}
    xs, ys = zip(*pop_connected([(_SHAPE_RADIUS, _SHAPE_RADIUS)], live, 2), strict=True)
    return Box.spanning((min(xs), min(ys)), (max(xs), max(ys))).moved(near.x, near.y).grown(1)


def _draw_card(frame: Frame, text: str, avoid: list[FRect], area: FRect) -> None:
    lines = frame.wrap(text, _CARD_WIDTH, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 24, len(lines) * SMALL.line_height + 16
    card = place_callout(frame, size, avoid, area)
    frame.panel(card, 10, frame.theme.raised, frame.theme.highlight)
    frame.paragraph(text, (card.x + 12, card.y + 8), _CARD_WIDTH, SMALL)
