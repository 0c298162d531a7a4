"""Golly's other grids in spellings and files, and cells laid over their edges."""

import re

import pytest

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import grid_with_room, next_grid_size, parse_grid
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.formats.rule_field import format_grid_suffix, parse_grid_suffix
from game.world.patterns.pattern import Pattern
from game.world.patterns.placing import wrap_onto_grid
from game.world.rules.life import LIFE
from tests import golly

SUFFIXES = {
    "30x20:klein": "K30*,20",
    "30x20:klein-sides": "K30,20*",
    "30x20:klein+1": "K30*+1,20",
    "30x20:klein-sides+1": "K30,20*+1",
    "30x20:cross": "C30,20",
    "30x30:sphere": "S30",
    "30x20:shift+25": "T30+25,20",
    "30x20:shift-sides-2": "T30,20-2",
    "infx20": "T0,20",
    "30xinf:walls": "P30,0",
}


@pytest.mark.parametrize(("spelling", "suffix"), SUFFIXES.items())
@pytest.mark.parametrize("ending", ["rle", "mc"])
def test_a_grid_survives_its_spellings_and_a_file(spelling, suffix, ending, tmp_path):
    grid, path = parse_grid(spelling.upper()), tmp_path / f"world.{ending}"
    assert (str(grid), format_grid_suffix(grid), parse_grid_suffix(suffix.lower())) == (
        spelling,
        suffix,
        grid,
    )
    pattern = Pattern(rle_cells("bo$2bo$3o!").moved(-15, 7), LIFE, grid)
    write_pattern(path, pattern)
    assert read_pattern(path).snapshot() == pattern.snapshot()


@pytest.mark.parametrize(
    "suffix",
    [
        "K10,8",
        "K10*+3,8",
        "K9*+1,8",
        "K10",
        "K10*",
        "K10*+10,8",
        "T10-12,8",
        "T10+10,8",
        "T10+2",
        "T10+0,8+1",
        "C10",
        "S10",
    ],
)
def test_a_suffix_is_tidied_as_golly_tidies_it(suffix):
    theirs = re.search(r"S23:(\S+)", golly.run_text(f"x = 3, y = 1, rule = B3/S23:{suffix}\n3o!\n", 1))
    assert format_grid_suffix(parse_grid_suffix(suffix)) == theirs[1]


@pytest.mark.parametrize(
    "suffix",
    [
        "K10*,8*",
        "K10+1,8*",
        "K10*,8+1",
        "T10+1,8+1",
        "T0,8+1",
        "S10,8",
        "C10+1,8",
        "P10+1,8",
        "T10*,8",
        "K0,8",
        "S0",
        "T0,2",
    ],
)
def test_an_impossible_suffix_is_refused(suffix):
    with pytest.raises(LifeglowError, match="is not possible: "):
        parse_grid_suffix(suffix)


@pytest.mark.parametrize(
    "text",
    [
        "9x8:sphere",
        "9x8:klein+1",
        "8x8:shift",
        "8x8:shift+8",
        "8x8:walls+1",
        "infxinf",
        "infx2",
        "infx8:cross",
        "0xinf",
    ],
)
def test_an_impossible_spelling_is_refused(text):
    with pytest.raises(LifeglowError, match="is not possible: "):
        parse_grid(text)


@pytest.mark.parametrize("spelling", SUFFIXES)
def test_resizing_keeps_the_shape(spelling):
    start = parse_grid(spelling)
    for direction in (-1, 1):
        grid, seen = start, []
        while grid := next_grid_size(grid, direction):
            assert grid not in seen
            seen.append(grid)
        seen.append(grid_with_room(start, Box(0, 0, 201, 201)))
        kinds = {(g.edge, g.at_sides, bool(g.shift), bool(g.width), bool(g.height)) for g in [start, *seen]}
        assert len(seen) > 1 and len(kinds) == 1


@pytest.mark.parametrize(
    ("spelling", "lands"),
    [
        ("10x10:klein", {(3, 4), (2, 3)}),
        ("10x10:klein+1", {(2, 4), (1, 3)}),
        ("10x10:shift+3", {(3, 4), (4, 3)}),
        ("10x10:sphere", {(-5, -4), (-4, -3)}),
        ("infx10", {(-4, 4), (-3, 3)}),
        ("infx10:walls", set()),
    ],
)
def test_what_hangs_over_the_top_comes_in_where_that_is_joined(spelling, lands):
    folded = wrap_onto_grid(
        parse_grid(spelling), CellSet.from_points([(0, 0), (-4, -6), (-3, -7)]).in_state(3)
    )
    assert folded == CellSet.from_points({(0, 0), *lands}).in_state(3)
