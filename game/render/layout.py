"""Divides rectangles of the screen into rows and tiles."""

from collections.abc import Iterator

from pygame import FRect, Rect

from .theme import BOTTOM_BAR_HEIGHT, GAP, TIMELINE_HEIGHT, TOOL_RAIL_WIDTH, TOP_BAR_HEIGHT

_MAX_SHORT_LIST = 60


class RowLayout:
    """Hands out rectangles along a row, from either end. `rest` is what is left between them."""

    def __init__(self, rect: FRect, gap: float = GAP) -> None:
        self.rest, self._gap = FRect(rect), gap

    def left(self, width: float, gap: float | None = None) -> FRect:
        rect = FRect(self.rest.topleft, (width, self.rest.height))
        self.rest.x += self._use(width, gap)
        return rect

    def right(self, width: float, gap: float | None = None) -> FRect:
        rect = FRect(self.rest.right - width, self.rest.y, width, self.rest.height)
        self._use(width, gap)
        return rect

    def _use(self, width: float, gap: float | None) -> float:
        used = width + (self._gap if gap is None else gap)
        self.rest.width -= used
        return used


def rects_around(whole: Rect, hole: Rect) -> list[Rect]:
    """Return the parts of `whole` that are above, below, left and right of `hole`."""
    hole = hole.clip(whole)
    return [
        Rect(whole.x, whole.y, whole.width, hole.top - whole.top),
        Rect(whole.x, hole.bottom, whole.width, whole.bottom - hole.bottom),
        Rect(whole.x, hole.y, hole.left - whole.left, hole.height),
        Rect(hole.right, hole.y, whole.right - hole.right, hole.height),
    ]


def tile_rects(area: FRect, columns: int, height: float, gap: float = 12) -> Iterator[FRect]:
    """Yield equal rectangles without end, in reading order from the area's top left."""
    width = (area.width + gap) / columns - gap
    y = area.y
    while True:
        for column in range(columns):
            yield FRect(area.x + column * (width + gap), y, width, height)
        y += height + gap


def visible_tile_rects(
    area: FRect, view: FRect, count: int, columns: int, height: float, gap: float = 12
) -> Iterator[tuple[int, FRect]]:
    """Return `count` tiles, each with its index.

    Of a long list, only the rows in view are returned, and one more either side for the focus to move to.
    """
    first, stop, pitch = 0, count, height + gap
    if count > _MAX_SHORT_LIST:
        first = max(0, int((view.top - area.y) // pitch) - 1) * columns
        stop = min(count, (int((view.bottom - area.y) // pitch) + 2) * columns)
    rects = tile_rects(area.move(0, first // columns * pitch), columns, height, gap)
    return zip(range(first, stop), rects, strict=False)


def board_area(screen: tuple[float, float]) -> FRect:
    """Return the part of the screen that the bars leave for the board."""
    height = screen[1] - TOP_BAR_HEIGHT - BOTTOM_BAR_HEIGHT - TIMELINE_HEIGHT
    return FRect(TOOL_RAIL_WIDTH, TOP_BAR_HEIGHT, screen[0] - TOOL_RAIL_WIDTH, height)
