"""The forecast for what is held: lanes and a ghost of the result on the board, and a card that names it."""

import math

import pygame
from pygame import FRect, Vector2

from ..base.geometry import Box
from ..render.camera import Camera
from ..render.pixels.palette import Colour, blend
from ..render.theme import HEADING, SMALL
from ..session.forecasts import LOOKING_AHEAD
from ..ui.board import Board
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, command_button
from ..ui.widgets.frame import Frame
from ..world.analysis.collisions.forecast import CollisionKind
from ..world.analysis.collisions.ships import Place

_CARD, _BUTTON = 272, 30
_DASH, _ARROW_GAP = 7, 120  # points
_FARTHEST = 10**7  # squares from the view, past which a lane is not drawn


def draw_lanes(frame: Frame, board: Board) -> None:
    prospect, camera, theme = board.prospect, board.view.camera, frame.theme
    if prospect is None:
        return
    with frame.clipped(frame.to_points(camera.area)):
        for start, end, is_onward in prospect.lanes:
            colour = blend(theme.accent if is_onward else theme.highlight, theme.palette.background, 0.3)
            _draw_lane(frame, camera, start, end, colour)
        seen, size = camera.visible(), max(2, round(camera.zoom))
        face = blend(theme.text, theme.palette.background, 0.72)
        for x, y in prospect.forecast.cells:
            if seen.contains(x, y):
                square = pygame.Rect(camera.pixel_of(x, y), (size, size))
                square.inflate_ip(-(size // 6) * 2, -(size // 6) * 2)
                pygame.draw.rect(frame.surface, face, square, 0, size // 5)
                pygame.draw.rect(frame.surface, theme.text, square, max(1, size // 12), size // 5)


def _draw_lane(frame: Frame, camera: Camera, start: Place, end: Place, colour: Colour) -> None:
    """Dashes, with arrowheads that show the way."""
    if start == end or math.dist(start, camera.middle) > _FARTHEST:
        return
    first, last = _pixel(camera, start), _pixel(camera, end)
    if not (length := first.distance_to(last)):
        return
    way, dash = (last - first) / length, _DASH * frame.scale
    level, half = (Vector2(camera.area.center) - first).dot(way), math.hypot(*camera.area.size) / 2
    width, gap = max(2, round(1.5 * frame.scale)), _ARROW_GAP // (2 * _DASH)
    for count in range(max(0, int((level - half) / dash / 2)), int(min(length, level + half) / dash / 2) + 1):
        tail, tip = (first + way * min(length, (2 * count + each) * dash) for each in (0, 1))
        pygame.draw.line(frame.surface, colour, tail, tip, width)
        if count % gap == 3:
            wings = (tip + way.rotate(angle) * dash for angle in (140, -140))
            pygame.draw.polygon(frame.surface, colour, [tip + way * dash / 2, *wings])


def _pixel(camera: Camera, place: Place) -> Vector2:
    square = Box(math.floor(place[0]), math.floor(place[1]), 1, 1)
    across, down = place[0] - square.x, place[1] - square.y
    slant = (down - 0.5) / 2 if camera.is_hexagonal else 0
    inside = Vector2((across - slant) * float(camera.zoom), down * float(camera.pitch))
    return Vector2(camera.pixel_of(square.x, square.y)) + inside


def draw_forecast_card(frame: Frame, area: FRect, shell: Shell) -> None:
    """Only its buttons take the pointer, so what is held can pass under it."""
    board, theme = shell.board, frame.theme
    if not (board.selection.clip and board.is_forecasting and board.forecaster.has_forecast):
        return
    prospect, room = board.prospect, _CARD - 24
    words, detail = (
        prospect.forecast.words if prospect else LOOKING_AHEAD,
        prospect.forecast.detail if prospect else "",
    )
    names = ["try lanes", *["bare"] * bool(prospect and prospect.without_ships)]
    text_height = len(frame.wrap(words, room, HEADING)) * HEADING.line_height
    text_height += max(2, len(frame.wrap(detail, room, SMALL))) * SMALL.line_height
    card = FRect(area.x + 8, area.y + 58, _CARD, text_height + 22 + len(names) * (_BUTTON + 4))
    is_sure = prospect is not None and prospect.forecast.kind < CollisionKind.MISSES
    frame.fill(card, theme.panel, 12)
    frame.outline(card, theme.accent if is_sure else theme.border, 12)
    y = card.y + 8
    for name in names:  # on top, where they stay put as the words change
        action = shell.action(name)._replace(icon="")
        label = "Try every lane and timing" if name == "try lanes" else action.label
        place = FRect(card.x + 8, y, _CARD - 16, _BUTTON)
        command_button(frame, place, action, Look.PLAIN, label)
        y += _BUTTON + 4
    y = frame.paragraph(words, (card.x + 12, y + 4), room, HEADING, theme.accent if is_sure else theme.text)
    frame.paragraph(detail, (card.x + 12, y + 2), room, SMALL, theme.muted)
