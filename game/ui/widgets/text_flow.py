"""Lays headings, paragraphs and lists out down a page."""

from pygame import FRect

from ...render.canvas import Canvas
from ...render.pixels.palette import Colour
from ...render.theme import BODY, HEADING, LABEL, TextStyle

_TERM_WIDTH = 110


class TextFlow:
    def __init__(self, canvas: Canvas, area: FRect) -> None:
        self._canvas, self._area = canvas, area
        self.y = area.y

    @property
    def rest(self) -> FRect:
        return self._area.move_to(y=self.y)

    def heading(self, text: str) -> None:
        self._canvas.text(text, (self._area.x, self.y + 28), HEADING, max_width=self._area.width)
        self.y += 46

    def paragraph(
        self, text: str, style: TextStyle = BODY, colour: Colour | None = None, indent: float = 0
    ) -> None:
        corner = self._area.x + indent, self.y
        self.y = self._canvas.paragraph(text, corner, self._area.width - indent, style, colour) + 8

    def bullet(self, text: str) -> None:
        self._canvas.fill(FRect(self._area.x + 4, self.y + 7, 7, 7), self._canvas.theme.accent, 2)
        self.paragraph(text, indent=22)

    def definition(self, term: str, text: str) -> None:
        at = self._area.x, self.y + BODY.line_height / 2
        self._canvas.text(term, at, LABEL, self._canvas.theme.muted)
        self.paragraph(text, indent=_TERM_WIDTH)
