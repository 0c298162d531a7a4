"""A text that is only an apgcode: xq4_153, or xq4_153/b36s23 with its rule, or its address on Catagolue."""

import re
from collections import Counter

import numpy as np

from ....base.errors import LifeglowError, quoted
from ....base.geometry import Point
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..apgcode import looks_like_apgcode, parse_apgcode, parse_layers
from ..pattern import Pattern
from .registry import Format
from .rule_field import RuleField, parse_rule_field

_SITE = re.compile(r"<?(?:https?://)?(?:www\.)?catagolue\.(?:hatsya|appspot)\.com(?![\w.-])", re.IGNORECASE)
# Catagolue counts these kinds of result too, but their codes draw nothing.
_WITHOUT_CELLS = re.compile(r"(?:yl[0-9]+|ov|zz|methuselah|messless|megasized)_|pathological", re.IGNORECASE)


def starts_like_apgcode(text: str) -> bool:
    return looks_like_apgcode(text) or bool(_SITE.match(text.lstrip()))


def is_apgcode(start: str) -> bool:
    return starts_like_apgcode(start) and len(start.split(maxsplit=1)) == 1


def read_apgcode(text: str) -> Pattern:
    text = text.strip()
    if site := _SITE.match(text):
        text = _object_in_address(text[site.end() :])
    code, _, rule = text.partition("/")
    rule = rule if rule[:1].isdigit() else rule.removesuffix("/")  # The slash of 23/ is part of the rule.
    field = parse_rule_field(rule) if rule else RuleField()
    cells = _fading_cells(code, field.rule) if field.rule and _fades(field.rule) else parse_apgcode(code)
    return Pattern(cells, field.rule, field.grid, name=code.lower(), box_to_centre=cells.bounds)


def _object_in_address(path: str) -> str:
    """Return the apgcode and the rule from the part of an address that follows the site's name."""
    from urllib.parse import unquote

    match = re.match(r"/object/([^?#>]+)", path)
    if match is None or _WITHOUT_CELLS.match(match[1]):
        raise LifeglowError(
            "That Catagolue address does not spell out a pattern, and Lifeglow downloads nothing. "
            "Copy the pattern's RLE from the page instead."
        )
    return unquote(match[1]).rstrip("/.,)")


def _fades(rule: Rule) -> bool:
    return rule.file_text is None and rule.states[-1].name.startswith("dying")


def _fading_cells(code: str, rule: Rule) -> CellSet:
    """Read a Generations code, as Adam P. Goucher's lifelib writes it for Catagolue.

    The first layer has the live cells and the second the dying. The rest count, in binary, how many more
    dying states each will pass through.
    """
    values: Counter[Point] = Counter()
    for bit, layer in enumerate(parse_layers(code)):
        values.update(dict.fromkeys(layer, 1 << bit))
    last = len(rule.states) - 1
    states = {1: 1} | {2 + 4 * (last - state): state for state in range(2, last + 1)}
    if not states.keys() >= set(values.values()):
        raise LifeglowError(f"{quoted(code)} draws a state that {rule} does not have.")
    xs, ys = np.array(list(values), np.int64).reshape(-1, 2).T
    return CellSet.from_coordinates(xs, ys, np.array([states[value] for value in values.values()], np.uint8))


FORMATS = [Format("apgcodes", (), is_apgcode, read_apgcode)]
