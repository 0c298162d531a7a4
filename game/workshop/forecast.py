"""Draws the collision forecast for the pattern being placed: its lanes, a pale result, and a card."""

import math
from collections.abc import Iterable

import pygame
from pygame import FRect, Vector2

from ..base.geometry import Box, Point
from ..render.camera import Camera
from ..render.pixels.palette import Colour, blend
from ..render.theme import HEADING, SMALL
from ..session.clip_forecast import LOOKING_AHEAD
from ..ui.board import Board
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, command_button
from ..ui.widgets.frame import Frame
from ..world.analysis.collisions.forecast import CollisionKind
from ..world.analysis.collisions.ships import Place

CARD_WIDTH, BUTTON_HEIGHT = 272, 30
_DASH_LENGTH, _ARROW_SPACING = 7, 120
_MAX_LANE_DISTANCE = 10**7  # A lane that starts more cells than this from the view is not drawn.


def draw_lanes(frame: Frame, board: Board) -> None:
    clip_forecast, camera, theme = board.clip_forecast, board.view.camera, frame.theme
    if clip_forecast is None or board.selection.suggestion:
        return
    with frame.clipped(frame.to_points(camera.area)):
        for start, end, is_onward in clip_forecast.lanes:
            colour = blend(theme.accent if is_onward else theme.highlight, theme.palette.background, 0.3)
            _draw_lane(frame, camera, start, end, colour)
        draw_pale_squares(frame, camera, clip_forecast.forecast.cells)


def draw_pale_squares(frame: Frame, camera: Camera, cells: Iterable[Point]) -> None:
    """Draw the cells that a collision will leave."""
    visible, size, theme = camera.visible(), max(2, round(camera.zoom)), frame.theme
    fill = blend(theme.text, theme.palette.background, 0.72)
    for x, y in cells:
        if visible.contains(x, y):
            square = pygame.Rect(camera.pixel_of(x, y), (size, size))
            square.inflate_ip(-(size // 6) * 2, -(size // 6) * 2)
            pygame.draw.rect(frame.surface, fill, square, 0, size // 5)
            pygame.draw.rect(frame.surface, theme.text, square, max(1, size // 12), size // 5)


def _draw_lane(frame: Frame, camera: Camera, start: Place, end: Place, colour: Colour) -> None:
    """Draw the visible part of a lane as a dashed line with arrowheads."""
    if start == end or math.dist(start, camera.middle) > _MAX_LANE_DISTANCE:
        return
    first, last = _pixel(camera, start), _pixel(camera, end)
    if not (length := first.distance_to(last)):
        return
    direction, dash = (last - first) / length, _DASH_LENGTH * frame.scale
    to_centre = (Vector2(camera.area.center) - first).dot(direction)
    view_radius = math.hypot(*camera.area.size) / 2
    width, gap = max(2, round(1.5 * frame.scale)), _ARROW_SPACING // (2 * _DASH_LENGTH)
    first_dash = max(0, int((to_centre - view_radius) / dash / 2))
    last_dash = int(min(length, to_centre + view_radius) / dash / 2)
    for count in range(first_dash, last_dash + 1):
        tail, tip = (first + direction * min(length, (2 * count + each) * dash) for each in (0, 1))
        pygame.draw.line(frame.surface, colour, tail, tip, width)
        if count % gap == 3:
            wings = (tip + direction.rotate(angle) * dash for angle in (140, -140))
            pygame.draw.polygon(frame.surface, colour, [tip + direction * dash / 2, *wings])


def _pixel(camera: Camera, place: Place) -> Vector2:
    square = Box(math.floor(place[0]), math.floor(place[1]), 1, 1)
    across, down = place[0] - square.x, place[1] - square.y
    slant = (down - 0.5) / 2 if camera.is_hexagonal else 0
    inside = Vector2((across - slant) * float(camera.zoom), down * float(camera.row_pitch))
    return Vector2(camera.pixel_of(square.x, square.y)) + inside


def draw_forecast_card(frame: Frame, corner: tuple[float, float], shell: Shell, offers_finder: bool) -> None:
    """Only the card's buttons take the pointer, so the pattern being placed can pass under it."""
    board, theme = shell.board, frame.theme
    if board.selection.suggestion or not (
        board.selection.clip and board.is_forecasting and board.forecaster.has_forecast
    ):
        return
    clip_forecast, width = board.clip_forecast, CARD_WIDTH - 24
    headline = clip_forecast.forecast.summary if clip_forecast else LOOKING_AHEAD
    detail = clip_forecast.forecast.detail if clip_forecast else ""
    names = ["finder"] * offers_finder + ["bare"] * bool(clip_forecast and clip_forecast.without_ships)
    text_height = frame.paragraph_height(headline, width, HEADING)
    text_height += max(2, len(frame.wrap(detail, width, SMALL))) * SMALL.line_height
    card = FRect(*corner, CARD_WIDTH, text_height + 22 + len(names) * (BUTTON_HEIGHT + 4))
    has_result = clip_forecast is not None and clip_forecast.forecast.kind < CollisionKind.MISSES
    frame.panel(card, 12, border=theme.accent if has_result else theme.border)
    y = card.y + 8
    for name in names:  # The buttons are at the top, so that they stay in place as the text changes.
        action = shell.action(name)._replace(icon="")
        if name == "finder":
            action = action._replace(name="ask for a result", label="Ask for a result")
        place = FRect(card.x + 8, y, CARD_WIDTH - 16, BUTTON_HEIGHT)
        command_button(frame, place, action, Look.PLAIN, action.label)
        y += BUTTON_HEIGHT + 4
    colour = theme.accent if has_result else theme.text
    y = frame.paragraph(headline, (card.x + 12, y + 4), width, HEADING, colour)
    frame.paragraph(detail, (card.x + 12, y + 2), width, SMALL, theme.muted)
