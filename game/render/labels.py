"""The labels that a world's comments put on the board."""

from pygame import FRect

from ..session.session import Session
from ..world.patterns.viewer_script import BoardLabel, read_script
from .camera import Camera
from .canvas import Canvas
from .theme import STRONG, Style

_SIZES = (11, 13, 15, 18, 22, 28, 36)  # few, because each is a font to load
_MOST_TRIED = 300  # in one frame
_MOST_LINES = 12
_REACH = 300  # points; a label whose square is further out of sight than this is not drawn


class BoardLabels:
    def __init__(self, session: Session, camera: Camera) -> None:
        self._session, self._camera = session, camera
        self.are_shown = True
        self._comments: tuple[str, ...] = ()
        self._labels: list[BoardLabel] = []

    @property
    def all(self) -> list[BoardLabel]:
        if (comments := self._session.document.comments) is not self._comments:
            self._comments, self._labels = comments, read_script(comments).labels
        return self._labels

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """One that would cover an earlier one is left out."""
        if not (self.are_shown and self.all):
            return
        camera, generation = self._camera, self._session.world.generation
        zoom, pitch = float(camera.zoom) / canvas.scale, float(camera.pitch) / canvas.scale
        # From the square in the middle of the view, so that floats will do however far out that is.
        (middle_x, middle_y), (origin_x, origin_y) = camera.middle, self._session.document.origin
        left, top = (pixel / canvas.scale for pixel in camera.pixel_of(middle_x, middle_y))
        dx, dy, slant = origin_x - middle_x, origin_y - middle_y, camera.is_hexagonal / 2
        if max(abs(dx), abs(dy)).bit_length() > 64:
            return
        near, tried = area.inflate(2 * _REACH, 2 * _REACH), 0
        taken: list[FRect] = []
        with canvas.clipped(area):
            for label in (label for label in self.all if label.shows(zoom, generation)):
                x, y = label.place(generation)
                spot = left + (x + dx + 0.5 - (y + dy) * slant) * zoom, top + (y + dy + 0.5) * pitch
                if near.left < spot[0] < near.right and near.top < spot[1] < near.bottom:
                    size = label.size if label.keeps_size else label.size * zoom / label.zoom
                    tried += _draw_label(canvas, label, spot, size, taken)
                    if tried == _MOST_TRIED:
                        break


def _draw_label(
    canvas: Canvas, label: BoardLabel, spot: tuple[float, float], size: float, taken: list[FRect]
) -> bool:
    """False if it was passed over at little cost."""
    if FRect(spot, (1, 1)).collidelist(taken) >= 0 or not any(label.lines):
        return False
    style = Style(STRONG, min(_SIZES, key=lambda each: abs(each - size)))
    lines = label.lines[:_MOST_LINES]
    width, height = max(canvas.measure(line, style) for line in lines), len(lines) * style.line
    plate = FRect(spot[0] - width * label.align, spot[1] - height / 2, width, height).inflate(10, 2)
    if not canvas.sees(plate):
        return False
    if plate.collidelist(taken) < 0:
        taken.append(plate)
        canvas.fill(plate, canvas.theme.panel, 6)
        for row, line in enumerate(lines):
            at = spot[0], plate.y + 1 + (row + 0.5) * style.line
            canvas.text(line, at, style, canvas.theme.marker, label.align)
    return True
