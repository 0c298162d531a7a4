"""Show me why: marks what the next step will do, and explains the square under the pointer."""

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
from ...world.analysis.clusters import flood
from ...world.analysis.next_step import changeable_part, explain, neighbours, next_cells
from ...world.engines.world import World

_SMALLEST_MARKED = 6  # points a square
_WIDTH = 250
_REACH = 12  # squares round the pointer in which the rest of its shape is looked for


def draw_why(frame: Frame, area: FRect, board: Board) -> None:
    world, camera, theme = board.session.world, board.view.camera, frame.theme
    if (box := _marked(frame, board)) is None:
        return
    size = float(camera.zoom) / frame.scale
    now, then, inverted = world.read(box), next_cells(world, box), board.view.shading.inverted
    rows = [frame.to_points(camera.rect_of(Box(box.x, y, 1, 1))) for y in range(box.y, box.bottom)]
    rule = world.rule
    lives = np.array([state.is_alive for state in rule.states])
    with frame.clipped(area):
        # Fading and trails follow from a death that was marked, so they get no mark of their own.
        for y, x in np.argwhere((now != then) & (lives[now] | lives[then])).tolist():
            centre = rows[y].x + (x + 0.48) * size, rows[y].y + 0.48 * rows[y].height
            before, after = now.item(y, x), then.item(y, x)
            if lives[before] and lives[after]:  # a dot in the colour to come
                dot = FRect(0, 0, size * 0.56, size * 0.56).move_to(center=centre)
                frame.fill(dot, theme.palette.background, size)
                frame.fill(dot.inflate(-size * 0.16, -size * 0.16), state_colour(frame, rule, after), size)
            else:
                ink = theme.palette.background if bool(lives[before]) != inverted else theme.highlight
                frame.icon("close" if lives[before] else "add", centre, ink, size * 0.9)
    if cell := _pointed_at(board, box):
        if rule.neighbourhood.half_widths and rule.neighbourhood.reach > 1:
            with frame.clipped(area.clip(frame.to_points(camera.rect_of(box)).inflate(2, 2))):
                _draw_range(frame, board, cell, rule.neighbourhood.half_widths)
        else:
            for neighbour in neighbours(world, cell):
                ink = theme.text if lives[world.read(Box(*neighbour, 1, 1)).item()] else theme.disabled
                board.view.outline(frame, Box(*neighbour, 1, 1), ink)
        board.view.outline(frame, Box(*cell, 1, 1), theme.highlight, 1)


def _draw_range(frame: Frame, board: Board, cell: Point, half_widths: tuple[int, ...]) -> None:
    """One line round all that the square counts, and round the parts that lie across a wrapping edge."""
    grid, camera, reach = board.session.world.grid, board.view.camera, len(half_widths) // 2
    size = float(camera.zoom) / frame.scale
    right = [(half + 0.5, dy + end) for dy, half in enumerate(half_widths, -reach) for end in (-0.5, 0.5)]
    corners = [*right, *((-dx, dy) for dx, dy in reversed(right)), right[0]]
    turns = (-1, 0, 1) if grid.box and grid.edge is Edge.WRAPS else (0,)
    for across, down in product(turns, turns):
        copy = Box(cell[0] + across * grid.width, cell[1] + down * grid.height, 1, 1)
        if copy.grown(reach).overlap(camera.visible()):
            x, y = (at / frame.scale + size / 2 for at in camera.pixel_of(copy.x, copy.y))
            frame.curve([(x + dx * size, y + dy * size) for dx, dy in corners], frame.theme.text)


def draw_why_card(frame: Frame, area: FRect, board: Board) -> None:
    """After all else that floats, so that it can keep clear of that."""
    world, camera = board.session.world, board.view.camera
    if (box := _marked(frame, board)) is None:
        _say(frame, "Zoom in to see which squares will change.", [FRect(area.midtop, (1, 1))], area)
    elif cell := _pointed_at(board, box):
        square = Box(*cell, 1, 1)
        boxes = square.grown(1), _shape_round(world, cell).union(square.grown(world.rule.neighbourhood.reach))
        _say(
            frame, explain(world, cell), [frame.to_points(camera.rect_of(b)).clip(area) for b in boxes], area
        )


def _marked(frame: Frame, board: Board) -> Box | None:
    camera = board.view.camera
    is_legible = float(camera.zoom) / frame.scale >= _SMALLEST_MARKED
    return changeable_part(board.session.world, camera.visible()) if is_legible else None


def _pointed_at(board: Board, marked: Box) -> Point | None:
    cell = board.tools.spot and board.view.camera.cell_at(board.tools.spot)
    return cell if cell and marked.contains(*cell) else None


def _shape_round(world: World, cell: Point) -> Box:
    """With the squares that may be born beside it."""
    near = Box(*cell, 1, 1).grown(_REACH)
    live = {(x, y) for y, x in np.argwhere(world.read(near)).tolist()}
    xs, ys = zip(*flood([(_REACH, _REACH)], live, 2), strict=True)
    return Box.spanning((min(xs), min(ys)), (max(xs), max(ys))).moved(near.x, near.y).grown(1)


def _say(frame: Frame, words: str, subjects: list[FRect], room: FRect) -> None:
    lines = frame.wrap(words, _WIDTH, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 24, len(lines) * SMALL.line_height + 16
    card = place_callout(frame, size, subjects, room)
    frame.fill(card, frame.theme.raised, 10)
    frame.outline(card, frame.theme.highlight, 10)
    frame.paragraph(words, (card.x + 12, card.y + 8), _WIDTH, SMALL)
