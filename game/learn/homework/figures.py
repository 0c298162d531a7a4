"""Draws a board for the worksheet, as SVG in black on white with a grey grid. One unit is one square."""

from collections.abc import Iterable
from html import escape

import numpy as np

from ...base.geometry import Box, Point
from ...world.cells.cell_set import CellSet

_MAX_INSET_CELLS = 3000  # With more than this, each run of live cells is one bar, to keep the page small.
_LABEL_MM = 2.4
_MARGIN_MM = 5


class Figure:
    """A grid with numbered rows and columns, on which each method draws a layer."""

    def __init__(self, box: Box, cell_mm: float, numbered_from: Point | None = None) -> None:
        self.box, self.cell_mm = box, cell_mm
        self._origin = numbered_from or box.top_left
        self._layers: list[str] = []
        across = "".join(f"M0 {y}h{box.width}" for y in range(1, box.height))
        down = "".join(f"M{x} 0v{box.height}" for x in range(1, box.width))
        grey = "#999" if cell_mm >= 2.5 else "#ccc"  # Black lines would hide the frame and small cells.
        self._stroke("grid", across + down, min(0.15, cell_mm / 15), ink=grey)
        self._stroke("edge", self._rectangle(box), 0.25)
        self._number_edges()

    def cells(self, cells: CellSet, numbers_states: bool = False) -> None:
        """Draw the cells as black squares, or as the numbers of their states."""
        states = cells.read(self.box)
        ys, xs = np.nonzero(states)
        if len(xs) > _MAX_INSET_CELLS:
            rows, ends = np.nonzero(np.diff(states > 0, axis=1, prepend=False, append=False))
            runs = zip(rows[::2], ends[::2], ends[1::2], strict=True)
            self._fill("live", "".join(f"M{left} {y}H{right}v1H{left}z" for y, left, right in runs))
            return
        inset = 0.17 if self.cell_mm >= 2.5 else 0.05
        points = [(self.box.x + int(x), self.box.y + int(y)) for x, y in zip(xs, ys, strict=True)]
        self._fill("live", self._squares(points, 0.05 if numbers_states else inset))
        if numbers_states:
            for x, y in zip(xs, ys, strict=True):
                size = 0.85 if states[y, x] < 10 else 0.5
                self._text(str(states[y, x]), x + 0.5, y + 0.5, size, 'fill="#fff" font-weight="bold"')

    def target(self, cells: CellSet) -> None:
        self._stroke("target", self._squares(cells.points(), 0.07), self.cell_mm * 0.08)

    def dots(self, points: Iterable[Point]) -> None:
        """Draw small dots. Each has a white ring, so that it shows on a live cell too."""
        path = "".join(f"M{x + 0.5:g} {y + 0.5:g}h0" for x, y in self._local(points))
        self._stroke("dot-rings", path, self.cell_mm * 0.5, 'stroke-linecap="round"', ink="#fff")
        self._stroke("dots", path, self.cell_mm * 0.28, 'stroke-linecap="round"')

    def frame(self, box: Box) -> None:
        dashes = 'stroke-dasharray=".4 .2" stroke-dashoffset=".2"' if box.area > 1 else ""
        self._stroke("frame", self._rectangle(box), min(0.7, max(0.3, self.cell_mm / 5)), dashes)

    def changes(self, before: CellSet, after: CellSet) -> None:
        """Draw a disc on each cell that is added, and a cross on each that is rubbed out."""
        old, new = before.inside(self.box).points(), after.inside(self.box).points()
        self.cells(CellSet.from_points(old & new))
        discs = (f"M{x + 0.15:g} {y + 0.5:g}a.35 .35 0 1 0 0-.01z" for x, y in self._local(new - old))
        self._fill("added", "".join(discs))
        crosses = (f"M{x + 0.2:g} {y + 0.2:g}l.6 .6m0-.6l-.6 .6" for x, y in self._local(old - new))
        self._stroke("removed", "".join(crosses), self.cell_mm * 0.12)

    def labelled_box(self, box: Box, label: str, is_bold: bool = False) -> None:
        self._stroke("part", self._rectangle(box), 0.7 if is_bold else 0.2)
        size = self._units(3.2)
        x, y = box.x - self.box.x + box.width / 2, box.y - self.box.y - size * 0.7
        y = y if y > 0 else box.bottom - self.box.y + size * 0.7
        self._text(label, x, y, size, f'stroke="#fff" stroke-width="{self._units(1)}" paint-order="stroke"')

    def arrow(self, start: Point, direction: Point, length: int) -> None:
        """Draw a diagonal line from the middle of a cell, with an arrowhead halfway along it."""
        (dx, dy), head = direction, self._units(2)
        x, y = start[0] - self.box.x + 0.5, start[1] - self.box.y + 0.5
        tip = f"M{x + dx * length / 2 - dx * head:g} {y + dy * length / 2:g}h{dx * head:g}v{-dy * head:g}"
        self._stroke("route", f"M{x:g} {y:g}l{dx * length} {dy * length}{tip}", 0.35)

    def svg(self, description: str) -> str:
        margin, end = self._units(_MARGIN_MM), self._units(1)
        width, height = self.box.width + margin + end, self.box.height + margin + end
        return (
            f'<svg role="img" aria-label="{escape(description)}" width="{width * self.cell_mm:.1f}mm" '
            f'viewBox="{-margin:g} {-margin:g} {width:g} {height:g}">{"".join(self._layers)}</svg>'
        )

    def _number_edges(self) -> None:
        every = next((step for step in (1, 5, 10) if step * self.cell_mm >= 4), 20)
        size, offset = self._units(_LABEL_MM), -self._units(2.5)
        for x in range(self.box.width):
            if (number := self.box.x + x - self._origin[0] + 1) % every == 0:
                self._text(str(number), x + 0.5, offset, size)
        for y in range(self.box.height):
            if (number := self.box.y + y - self._origin[1] + 1) % every == 0:
                self._text(str(number), offset, y + 0.5, size)

    def _units(self, millimetres: float) -> float:
        return round(millimetres / self.cell_mm, 3)

    def _local(self, points: Iterable[Point]) -> list[Point]:
        return sorted((x - self.box.x, y - self.box.y) for x, y in points if self.box.contains(x, y))

    def _squares(self, points: Iterable[Point], inset: float) -> str:
        side = f"{1 - 2 * inset:g}"
        return "".join(f"M{x + inset:g} {y + inset:g}h{side}v{side}h-{side}z" for x, y in self._local(points))

    def _rectangle(self, box: Box) -> str:
        return f"M{box.x - self.box.x} {box.y - self.box.y}h{box.width}v{box.height}h-{box.width}z"

    def _fill(self, name: str, path: str) -> None:
        if path:
            self._layers.append(f'<path class="{name}" d="{path}"/>')

    def _stroke(self, name: str, path: str, millimetres: float, extra: str = "", ink: str = "#000") -> None:
        if path:
            style = f'fill="none" stroke="{ink}" stroke-width="{self._units(millimetres)}" {extra}'
            self._layers.append(f'<path class="{name}" d="{path}" {style}/>')

    def _text(self, text: str, x: float, y: float, size: float, extra: str = "") -> None:
        self._layers.append(f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" {extra}>{escape(text)}</text>')


def cell_size(box: Box, width_mm: float, height_mm: float, largest_mm: float) -> float:
    """Return the side of a square, in millimetres, at which the box and its numbers fit that space."""
    margins = _MARGIN_MM + 1
    return min(largest_mm, (width_mm - margins) / box.width, (height_mm - margins) / box.height)
