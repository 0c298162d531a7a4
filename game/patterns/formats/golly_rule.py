"""The rule as Golly's files give it, with the grid as a suffix: B3/S23:T64,36."""

import re
from typing import NamedTuple

from ...base.errors import LifeglowError, quoted
from ...base.grid import PLANE, Edge, Grid
from ...rules.parse import parse_rule
from ...rules.rule import Rule

BLOCKED_BIRTHS = (
    "This pattern has LifeHistory squares of state F, which block births. "
    "They are read as empty, so it may run differently here."
)

_EDGES = {"T": Edge.WRAPS, "P": Edge.WALLS}
_OTHER_SHAPES = (
    (r"K[0-9].*", "a Klein bottle"),
    (r"C[0-9].*", "a cross-surface"),
    (r"S[0-9].*", "a sphere"),
    (r"T[0-9,]+[-+][0-9].*", "a torus with shifted edges"),
    (r"[TP](0+,[0-9]+|[0-9]+,0+)", "a grid that is endless one way only"),
)


class RuleField(NamedTuple):
    rule: Rule | None = None
    grid: Grid | None = None
    has_history: bool = False  # the cells have LifeHistory's seven states


def read_rule_field(text: str) -> RuleField:
    name, _, suffix = (part.strip() for part in text.partition(":"))
    if re.fullmatch("[Bb][0-8]+", name):  # Golly takes this to mean that nothing survives
        name += "/S"
    has_history = name.lower().endswith("history")
    rule = parse_rule(name[: -len("history")] if has_history else name) if name else None
    return RuleField(rule, _read_suffix(suffix) if suffix else None, has_history)


def write_rule_field(rule: Rule, grid: Grid) -> str:
    letter = next((letter for letter, edge in _EDGES.items() if edge is grid.edge), None)
    return f"{rule}:{letter}{grid.width},{grid.height}" if letter else str(rule)


def _read_suffix(suffix: str) -> Grid:
    spelling = "".join(suffix.upper().split())
    if match := re.fullmatch(r"([TP])([0-9]{1,18})(?:,([0-9]{1,18}))?", spelling):
        width, height = int(match[2]), int(match[3] or match[2])
        if width == height == 0:
            return PLANE
        if width and height:
            return Grid(width, height, _EDGES[match[1]])
    for expression, shape in _OTHER_SHAPES:
        if re.fullmatch(expression, spelling):
            raise LifeglowError(f"The grid {quoted(suffix)} is {shape}, which Lifeglow does not run.")
    raise LifeglowError(f"{quoted(suffix)} is not a grid. Write T64,36 to wrap round or P64,36 for walls.")
