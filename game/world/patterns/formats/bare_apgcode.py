"""A text that is only an apgcode, such as xq4_153."""

from ..apgcode import looks_like_apgcode, parse_apgcode
from ..pattern import Pattern
from .registry import Format


def is_apgcode(start: str) -> bool:
    return looks_like_apgcode(start) and len(start.split(maxsplit=1)) == 1


def read_apgcode(text: str) -> Pattern:
    cells = parse_apgcode(text)
    return Pattern(cells, name=text.strip().lower(), box_to_centre=cells.bounds)


FORMATS = [Format("apgcodes", (), is_apgcode, read_apgcode)]
