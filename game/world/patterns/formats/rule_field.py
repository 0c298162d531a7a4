"""The rule as Golly's files give it, with any grid as a suffix: B3/S23:T64,36, or :K64*+1,36, or :S36."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ....base.errors import LifeglowError, quoted
from ....base.grid import PLANE, Edge, Grid
from ...rules import folders
from ...rules.background import fills_board
from ...rules.life import LIFE
from ...rules.names import rule_named
from ...rules.parse import parse_rule
from ...rules.rule import Rule

MARKS = "its marks"  # This is an entry for `Pattern.left_out`.
MARKS_DROPPED_WARNING = (
    "Lifeglow keeps no marks under this rule, so its odd states are alive and the rest empty."
)
WALLS_NOT_RUN = (
    "The pattern has squares of state F, which kill their live neighbours. Lifeglow cannot run them under "
    "this rule, and it would run differently without them."
)
# Golly adds marks to a rule with these suffixes, which give it so many states. The odd ones are alive.
_MARKED_STATE_COUNTS = {"history": 7, "super": 26}

_RULE_IN_COMMENT = re.compile(r"#?(?:rule\b\s*+[:=]?|[ru]\s(?=\S*/))\s*+(.{1,200})", re.IGNORECASE)

_EDGE_LETTERS = {
    Edge.WRAPS: "T",
    Edge.WALLS: "P",
    Edge.KLEIN: "K",
    Edge.CROSS: "C",
    Edge.SPHERE: "S",
    Edge.SHIFTED: "T",
    Edge.TUBE: "T",
    Edge.CORRIDOR: "P",
}
_SIDE = r"([0-9]{1,18})(\*?)([-+][0-9]{1,18})?"
_GRID_SUFFIX = re.compile(rf"([TPKCS]){_SIDE}(?:,{_SIDE})?")


class RuleField(NamedTuple):
    rule: Rule | None = None
    grid: Grid | None = None
    states: int = 2  # It is more if the file's cells have marks that the rule does not keep.


def parse_rule_field(text: str) -> RuleField:
    name, _, suffix = (part.strip() for part in text.partition(":"))
    rule, states = _parse_rule_name(name) if name else (None, 2)
    return RuleField(rule, parse_grid_suffix(suffix) if suffix else None, states)


def _parse_rule_name(name: str) -> tuple[Rule, int]:
    """Return the rule, and the value for `RuleField.states`."""
    if suffix := next((ending for ending in _MARKED_STATE_COUNTS if name[1:].lower().endswith(ending)), ""):
        try:
            if (whole_rule := parse_rule(name)).file_text:
                return whole_rule, 2
        except LifeglowError:
            folders.find_on_disk(name)  # This refuses a faulty file of that name, giving its line.
        with suppress(LifeglowError):  # After an error, the whole name gives the better message.
            base = parse_rule(name[: -len(suffix)])
            with suppress(LifeglowError):
                return parse_rule(f"{base}{suffix.capitalize()}"), 2
            if len(base.states) == 2:
                return base, _MARKED_STATE_COUNTS[suffix]
    return parse_rule(name), 2


def golly_warnings(rule: Rule | None) -> tuple[str, ...]:
    """Return a warning if Golly refuses the rule because of its B0."""
    if rule and fills_board(rule) and not (rule.is_one_dimensional or rule.file_text):
        return (f"Under {rule} births in empty space (B0) fill the board. Golly does not run such a rule.",)
    return ()


def narrow_grid_warnings(rule: Rule | None, grid: Grid | None) -> tuple[str, ...]:
    """Return a warning if Golly would enlarge the grid, as it does to twice a rule's range."""
    if not (rule and grid and grid.box) or min(grid.box.size) >= (side := 2 * rule.neighbourhood.reach):
        return ()
    return (
        f"The grid is narrower than twice the rule's range. Golly enlarges it to {max(grid.width, side)}x"
        f"{max(grid.height, side)} and Lifeglow does not, so it runs differently there.",
    )


def unused_rule_warnings(comments: Iterable[str]) -> tuple[str, ...]:
    """Return a warning if a source that gives no rule has a comment that seems to give one."""
    if match := next(filter(None, map(_RULE_IN_COMMENT.fullmatch, comments)), None):
        with suppress(LifeglowError):
            if parse_rule_field(match[1]).rule == LIFE:
                return ()
        if "/" in match[1] or " " not in match[1] or rule_named(match[1]):
            return (f"{quoted(match[0])} is only a comment here, so it does not set the rule.",)
    return ()


def format_rule_field(rule: Rule, grid: Grid) -> str:
    return str(rule) if grid == PLANE else f"{rule}:{format_grid_suffix(grid)}"


def format_grid_suffix(grid: Grid) -> str:
    if grid.edge is Edge.SPHERE:
        return f"S{grid.width}"
    marks = "*" * (grid.edge is Edge.KLEIN) + (f"{grid.shift:+}" if grid.shift else "")
    sides = f"{grid.width},{grid.height}{marks}" if grid.at_sides else f"{grid.width}{marks},{grid.height}"
    return _EDGE_LETTERS[grid.edge] + sides


def parse_grid_suffix(suffix: str) -> Grid:
    """Return the grid. Shifts are reduced as Golly reduces them, so that each grid has one suffix."""
    if (match := _GRID_SUFFIX.fullmatch("".join(suffix.upper().split()))) is None:
        raise LifeglowError(
            f"{quoted(suffix)} is not a grid. Write T64,36 to wrap round or P64,36 for walls."
        )
    letter, width, height = match[1], int(match[2]), int(match[5] or match[2])
    stars = bool(match[3]), bool(match[6])
    across, down = _reduce_shift(int(match[4] or 0), width), _reduce_shift(int(match[7] or 0), height)
    if reason := _why_impossible(letter, bool(width and height), stars, (bool(across), bool(down))):
        raise LifeglowError(f"The grid {quoted(suffix)} is not possible: {reason}.")
    if not (width or height):
        return PLANE
    if not (width and height):
        return Grid(width, height, Edge.TUBE if letter == "T" else Edge.CORRIDOR)
    if letter == "K":
        is_shifted = (across or down) and (width if stars[0] else height) % 2 == 0
        return Grid(width, height, Edge.KLEIN, int(is_shifted), at_sides=not stars[0])
    if across or down:
        return Grid(width, height, Edge.SHIFTED, across or down, at_sides=bool(down))
    return Grid(width, height, next(edge for edge in _EDGE_LETTERS if _EDGE_LETTERS[edge] == letter))


def _reduce_shift(shift: int, side: int) -> int:
    return abs(shift) % side * (1 if shift > 0 else -1) if side else shift


def _why_impossible(
    letter: str, is_bounded: bool, stars: tuple[bool, bool], shifts: tuple[bool, bool]
) -> str | None:
    if not is_bounded and letter not in "TP":
        return "a Klein bottle, a cross-surface or a sphere cannot be endless"
    if sum(stars) > (letter == "K"):
        return "a * marks the one twisted pair of edges of a Klein bottle"
    if any(shifts) and not (is_bounded and letter in "TK"):
        return "only a bounded torus or a Klein bottle has a shift"
    if all(shifts):
        return "only one pair of edges can be shifted"
    if letter == "K" and shifts[stars[0]]:
        return "a Klein bottle shifts only along its twisted edges"
    return None
