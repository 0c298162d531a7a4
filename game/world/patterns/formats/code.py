"""An apgcode alone, such as xq4_153."""

from ..apgcode import cells_of, looks_like_code
from ..pattern import Pattern


def is_code(start: str) -> bool:
    return looks_like_code(start) and len(start.split(maxsplit=1)) == 1


def read_code(text: str) -> Pattern:
    cells = cells_of(text)
    return Pattern(cells, name=text.strip().lower(), loose_box=cells.bounds)
