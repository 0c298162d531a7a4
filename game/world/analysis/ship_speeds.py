"""Finds a spaceship's speed from its apgcode."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..patterns.apgcode import parse_apgcode
from ..patterns.snapshot import history_base_rule
from ..rules.rule import Rule
from .identify.identity import format_speed
from .objects.orbits import MAX_PERIOD
from .patch import Patch, evolution


class Speed(NamedTuple):
    notation: str  # Examples are c/4 and (2,1)c/6.
    slope: str  # It is "orthogonal", "diagonal", "knightship" or "oblique", and empty on hexagons.
    period: int

    def __str__(self) -> str:
        return f"{self.notation} {self.slope}".strip()


@lru_cache(4096)
def ship_speed(code: str, rule: Rule) -> Speed | None:
    """Return None unless the code is a spaceship under the rule, with a period that a census can find."""
    if not code.startswith("xq") or (period := int(code[2:].partition("_")[0])) > MAX_PERIOD:
        return None
    start = Patch.of(parse_apgcode(code))
    end = next(islice(evolution(start, history_base_rule(rule) or rule), period, None))
    dx, dy = end.x - start.x, end.y - start.y
    if end.fingerprint != start.fingerprint or not (dx or dy):
        return None
    on_hexagons = rule.neighbourhood.is_hexagonal
    return Speed(format_speed(dx, dy, period, on_hexagons), "" if on_hexagons else _slope(dx, dy), period)


def speed_text(code: str, rule: Rule) -> str | None:
    speed = ship_speed(code, rule)
    return str(speed) if speed else None


def _slope(dx: int, dy: int) -> str:
    near, far = sorted((abs(dx), abs(dy)))
    if near in (0, far):
        return "diagonal" if near else "orthogonal"
    return "knightship" if far == 2 * near else "oblique"
