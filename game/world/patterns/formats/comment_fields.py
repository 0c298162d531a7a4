"""Comments such as "Rule: B36/S23", which hold what plaintext and Life 1.06 have no other place for.

The first comment that gives a field sets it. A writer therefore puts the field above any comment that
looks like one, even with its default value, so that the comment stays a comment.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ....base.errors import LifeglowError
from ....base.grid import PLANE
from ...rules.life import LIFE
from ..pattern import Pattern
from ..snapshot import Snapshot
from .rule_field import format_rule_field, parse_rule_field
from .text import MAX_PREAMBLE_LENGTH, check_comment_letters, comment_lines

_NAME = re.compile(r"name\s*:\s*(.*)", re.IGNORECASE)
_RULE = re.compile(r"rule\s*[:=]\s*(.{1,500})", re.IGNORECASE)
_GENERATION = re.compile(r"generation\s*:\s*([0-9]{1,1000})", re.IGNORECASE)
_POSITION = re.compile(r"position\s*:\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})", re.IGNORECASE)
_RULE_NOTATION = re.compile(r"[BbSs]?[0-9]\S*/\S*")


def with_stated_rule(pattern: Pattern) -> Pattern:
    """Give a pattern that has no rule the one in its comments. Text that is no rule stays a comment."""
    match, rest = _pop_field(_RULE, pattern)
    if pattern.rule or match is None:
        return pattern
    try:
        stated = parse_rule_field(match[1])
    except LifeglowError:
        if _RULE_NOTATION.fullmatch(match[1]):
            raise
        return pattern
    return replace(rest, rule=stated.rule, grid=stated.grid or pattern.grid)


def with_name_and_generation(pattern: Pattern) -> Pattern:
    name, pattern = _pop_field(_NAME, pattern)
    generation, pattern = _pop_field(_GENERATION, pattern)
    return replace(pattern, name=name[1] if name else "", generation=int(generation[1]) if generation else 0)


def with_position(pattern: Pattern) -> Pattern:
    match, pattern = _pop_field(_POSITION, pattern)
    if match is None:
        return pattern
    return replace(pattern, cells=pattern.cells.moved(int(match[1]), int(match[2])), box_to_centre=None)


def field_and_comment_lines(mark: str, pattern: Pattern) -> list[str]:
    """Return the lines that give the name, the generation and the comments."""
    check_comment_letters([pattern.name, *pattern.comments])
    comments = [line for each in pattern.comments for line in comment_lines(mark, each) or [mark.strip()]]
    lines = comment_lines(f"{mark}Name: ", " ".join(pattern.name.split()), MAX_PREAMBLE_LENGTH)
    if not lines and _any_looks_like(_NAME, mark, comments):
        lines.append(f"{mark}Name:")
    if pattern.generation or _any_looks_like(_GENERATION, mark, comments):
        lines.append(f"{mark}Generation: {pattern.generation}")
    return lines + comments


def rule_if_needed(world: Snapshot, comments: Sequence[str]) -> str | None:
    """Return the rule with its grid, or None if a reader would assume them."""
    if world.rule == LIFE and world.grid == PLANE and not any("rule" in note.lower() for note in comments):
        return None
    return format_rule_field(world.rule, world.grid)


def position_lines(world: Snapshot, mark: str, comments: Sequence[str]) -> list[str]:
    x, y = world.cells.bounds.top_left if world.cells.bounds else (0, 0)
    if (x, y) == (0, 0) and world.grid == PLANE and not _any_looks_like(_POSITION, mark, comments):
        return []
    return [f"{mark}Position: {x},{y}"]


def _any_looks_like(field: re.Pattern[str], mark: str, lines: Sequence[str]) -> bool:
    return any(field.fullmatch(line.removeprefix(mark).strip()) for line in lines)


def _pop_field(field: re.Pattern[str], pattern: Pattern) -> tuple[re.Match[str] | None, Pattern]:
    """Return the first comment that gives the field, and the pattern without that comment."""
    for index, comment in enumerate(pattern.comments):
        if match := field.fullmatch(comment):
            return match, replace(pattern, comments=pattern.comments[:index] + pattern.comments[index + 1 :])
    return None, pattern
