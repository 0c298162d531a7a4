"""Turns SOURCE, --rule and --grid into a pattern, a rule and a grid."""

import os
import sys
from argparse import Namespace
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..base.errors import LifeglowError, quoted
from ..base.geometry import Box
from ..base.grid import Grid, parse_grid
from ..world.patterns.marks import prepare_for_rule
from ..world.patterns.pattern import Pattern
from ..world.rules.rule import Rule

# An argument without any of these is a mistyped name, even if it could be read as cells.
_PATTERN_TEXT_LETTERS = frozenset("\n!$[`")


class Request(NamedTuple):
    """The pattern as read, and what the options ask for in place of its own rule and grid."""

    pattern: Pattern | None
    path: Path | None
    rule: Rule | None
    grid: Grid | None


def read_request(arguments: Namespace, soup_grid: Grid) -> Request:
    """Read the source and the options that go with it. A soup lies on `soup_grid` unless --grid is given."""
    source: str | None = arguments.source
    grid = None if arguments.grid is None else parse_grid(arguments.grid)
    rule = None if arguments.rule is None else read_rule(arguments.rule, source)
    if source is not None and source.lower() == "soup":
        return Request(_soup(grid or soup_grid, rule, arguments), None, rule, grid)
    if arguments.density is not None or arguments.seed is not None:
        raise LifeglowError("--density and --seed go only with the source soup.")
    if arguments.symmetry is not None:
        raise LifeglowError("--symmetry goes only with the source soup.")
    if source is None:
        return Request(None, None, rule, grid)
    pattern, path = read_source(source) if rule is None else _read_source_for_rule(rule, source)
    return Request(prepare_for_rule(rule, pattern), path, rule, grid)


def read_rule(text: str, source: str | None = None) -> Rule:
    """Return the rule that --rule gives, by its notation, its name or the path of its rule file."""
    from ..world.rules import folders
    from ..world.rules.parse import parse_rule

    if text.lower().endswith(folders.SUFFIX):
        return folders.rule_from_data(text, folders.read_rule_bytes(Path(text)))
    with folders.searching_beside(Path(source)) if source and os.path.isfile(source) else nullcontext():  # noqa: PTH113
        return parse_rule(text)


def _soup(grid: Grid, rule: Rule | None, arguments: Namespace) -> Pattern:
    from ..world.cells.soup import parse_symmetry
    from ..world.patterns.starts import soup_for
    from ..world.rules.life import LIFE

    make_soup = partial(soup_for, rule or LIFE, density=arguments.density, seed=arguments.seed)
    if arguments.symmetry is not None:
        symmetry = parse_symmetry(arguments.symmetry)
        if rule and rule.is_one_dimensional:
            raise LifeglowError("--symmetry does not go with a one-dimensional rule, whose soup is one row.")
        return Pattern(symmetry.apply_to(make_soup(symmetry.box)), grid=grid)
    side = (grid.width or grid.height) if grid.is_strip else 16
    box = grid.area_around(Box.centred(side, side))
    if rule and rule.is_one_dimensional:
        box = Box(box.x, box.bottom - 1, box.width, 1)  # A random row has no history.
    return Pattern(make_soup(box), grid=grid)


def _read_source_for_rule(rule: Rule, source: str) -> tuple[Pattern, Path | None]:
    """Read a source that is to run under --rule, whose file may be the one that the source names."""
    from ..world.patterns.formats.embedded_rule import without_embedded_rule_warning
    from ..world.rules.folders import offering_rule

    with offering_rule(rule):
        pattern, path = read_source(source)
    return without_embedded_rule_warning(pattern), path


def read_source(source: str) -> tuple[Pattern, Path | None]:
    from ..world.patterns.files import containing_file, parse_pattern, read_pattern, read_stream

    if source == "-":
        if sys.stdin is None:
            raise LifeglowError("There is no standard input to read.")
        from ..world.content.library import pattern_from_text

        return pattern_from_text(read_stream(sys.stdin.buffer), "standard input"), None
    # Unlike Path's methods, these never raise for a name that is too long or out of reach.
    if not os.path.isfile(source):  # noqa: PTH113
        from ..world.content.library import find_entry
        from ..world.patterns.formats.bare_apgcode import read_apgcode, starts_like_apgcode

        if entry := find_entry(source):
            return entry.pattern, None
        if not os.path.lexists(containing_file(Path(source))):
            if starts_like_apgcode(source):
                return read_apgcode(source), None
            if not _PATTERN_TEXT_LETTERS.isdisjoint(source):
                return parse_pattern(os.fsencode(source), f"{quoted(source)} is no file, and the text"), None
            raise LifeglowError(
                f'There is no file or library pattern called "{source}". See lifeglow list patterns.'
            )
    return read_pattern(Path(source)), Path(source)
