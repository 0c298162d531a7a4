"""Pasting in each mode, and stepping a part, on every kind of grid."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, parse_grid
from game.session.clip import Clip, Region
from game.session.part_steps import step_clip, step_inside_region, step_outside_region
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.patterns.files import parse_pattern
from game.world.patterns.placing import PasteMode, wrap_onto_grid, wrapped_boxes
from game.world.patterns.snapshot import Snapshot
from game.world.patterns.starts import soup_for
from game.world.rules.life import LIFE
from game.world.rules.literal import literal
from tests import reference

GLIDER = CellSet.from_points({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
BLOCK = CellSet.from_points({(0, 0), (1, 0), (0, 1), (1, 1)})
JOINED = ["12x10", "12x10:klein", "12x10:klein-sides+1", "12x10:shift+5", "12x10:shift-sides-3", "infx10"]
GRIDS = [*JOINED, "12x10:cross", "10x10:sphere", "12x10:walls", "plane"]


def rule_of(name):
    return parse_pattern(f"x = 1, y = 1, rule = {name}\no!".encode(), "text").rule


def squares(box):
    return {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(GRIDS), st.builds(Box, *[st.integers(-25, 25)] * 2, *[st.integers(1, 30)] * 2))
def test_a_box_covers_just_the_squares_that_it_is_carried_to(spelling, box):
    grid = parse_grid(spelling)
    expected = set(filter(grid.contains, map(grid.wrapped, squares(box))))
    assert set().union(*map(squares, wrapped_boxes(grid, box))) == expected


@pytest.mark.parametrize(
    ("mode", "fate"),
    [
        (PasteMode.OR, lambda old, new: new or old),
        (PasteMode.COPY, lambda old, new: new),
        (PasteMode.XOR, lambda old, new: 0 if old == new else new or old),
        (PasteMode.AND, lambda old, new: old if old == new else 0),
    ],
)
@pytest.mark.parametrize("name", ["B3/S23", "345/2/6"])
def test_each_mode_square_by_square_across_a_corner(mode, fate, name):
    rule, grid, chance = rule_of(name), parse_grid("20x16"), np.random.default_rng(1)
    old, new = (chance.integers(0, len(rule.states), size, np.uint8) for size in ((16, 20), (10, 12)))
    world = Snapshot(CellSet.from_states(old, -10, -8), rule, grid)
    clip = Clip.of(CellSet.from_states(new), (9, 7), rule, Box(-1, -1, 14, 12))._replace(mode=mode)
    for (y, x), state in np.ndenumerate(np.pad(new, 1)):
        at = (clip.box.y + y + 8) % 16, (clip.box.x + x + 10) % 20
        old[at] = fate(old[at], state)
    assert clip.pasted_into(world) == CellSet.from_states(old, -10, -8)


def test_margins_turn_with_the_cells():
    clip = Clip.of(BLOCK, (0, 0), frame=Box(-1, -2, 6, 8)).turned()
    assert clip.cells.bounds.moved(-clip.frame.x, -clip.frame.y) == Box(4, 1, 2, 2)
    assert clip.frame[2:] == (8, 6)


def test_a_margin_among_hexagons_does_not_grow_with_each_turn():
    clip = Clip.of(BLOCK, (0, 0), frame=BLOCK.bounds.grown(2))._replace(is_hexagonal=True)
    for _ in range(6):
        clip = clip.turned()
        assert clip.frame == clip.cells.bounds.grown(2)


@pytest.mark.parametrize("frame", [None, Box(-1, -3, 5, 9)])
def test_a_held_glider_keeps_its_true_place(frame):
    clip = Clip.of(GLIDER, (40, -9), frame=frame).turned()
    expected = clip.placed(LIFE).points()
    for _ in range(20):
        clip, expected = step_clip(clip, LIFE, False), reference.step(expected, LIFE)
        assert clip.placed(LIFE).points() == expected and clip.frame.covers(clip.cells.bounds)
    assert clip.frame[2:] == ((9, 5) if frame else (3, 3))
    clip = clip.mirrored()
    now = clip.placed(LIFE)
    for _ in range(4):
        clip = step_clip(clip, LIFE, True)
    assert clip.placed(LIFE) == now.moved(-1, -1)


def test_anything_held_can_take_back_its_own_steps():
    start = Clip.of(CellSet.from_points({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}), (3, 3))
    assert step_clip(step_clip(start, LIFE, False), LIFE, True) == start
    with pytest.raises(LifeglowError, match="cannot step back"):
        step_clip(start, LIFE, True)


@pytest.mark.parametrize("spelling", GRIDS)
@pytest.mark.parametrize("whole", [False, True])
def test_a_selected_glider_goes_where_the_grid_would_take_it(spelling, whole):
    grid = parse_grid(spelling)
    start = Snapshot(GLIDER.moved(0, -3), LIFE, grid)
    cells, world = start.cells, make_world(start)
    region = Region((whole and grid.box) or cells.bounds)
    for _ in range(36):
        cells, region = step_inside_region(region, Snapshot(cells, LIFE, grid), False)
        world.step()
        assert cells == world.cells()
        assert cells.points() <= set().union(*map(squares, wrapped_boxes(grid, region.frame)))


@pytest.mark.parametrize("whole", [False, True])
def test_a_selected_glider_backs_across_the_wrap(whole):
    grid = parse_grid("12x10")
    cells, region = GLIDER, Region(grid.box if whole else GLIDER.bounds)
    for _ in range(40):
        cells, region = step_inside_region(region, Snapshot(cells, LIFE, grid), True)
    assert cells == wrap_onto_grid(grid, GLIDER.moved(-10, -10))


def test_a_glider_cannot_back_through_a_wall():
    grid = parse_grid("12x10:walls")
    cells, region = GLIDER, Region(GLIDER.bounds)
    with pytest.raises(LifeglowError, match="edge is in its way"):
        for _ in range(40):
            cells, region = step_inside_region(region, Snapshot(cells, LIFE, grid), True)


def test_a_selection_steps_through_a_neighbour_and_leaves_it_whole():
    cells, region = GLIDER | BLOCK.moved(5, 5), Region(GLIDER.bounds)
    for _ in range(40):
        cells, region = step_inside_region(region, Snapshot(cells), False)
    assert cells == GLIDER.moved(10, 10) | BLOCK.moved(5, 5)


@pytest.mark.parametrize("name", ["B3/S23", "B013/S23"])
def test_the_outside_steps_as_if_the_rectangle_were_empty(name):
    rule, grid, box = rule_of(name), parse_grid("16x12"), Box(-8, -2, 6, 5)
    cells = soup_for(rule, grid.box, 0.4, 1)
    after, _ = step_outside_region(Region(box), Snapshot(cells, literal(rule), grid))
    outside = reference.step(cells.points() - squares(box), rule, grid) - squares(box)
    assert after.points() == outside | cells.points() & squares(box)


def test_under_literal_b0_a_selection_keeps_to_its_rectangle():
    rule, grid, box = rule_of("B013/S23"), parse_grid("16x12"), Box(-1, -1, 6, 5)
    after, _ = step_inside_region(Region(box), Snapshot(GLIDER, literal(rule), grid), False)
    assert after.points() == reference.step(GLIDER.points(), rule, grid) & squares(box)
    with pytest.raises(LifeglowError, match="B0"):
        step_clip(Clip.of(GLIDER, (0, 0), rule), rule, False)


def test_a_selection_steps_however_far_out_it_lies():
    far = GLIDER.moved(10**30, -(10**30))
    cells, region = far | BLOCK, Region(far.bounds)
    for backwards in [True] * 8 + [False] * 4:
        cells, region = step_inside_region(region, Snapshot(cells, LIFE, PLANE), backwards)
    assert cells == far.moved(-1, -1) | BLOCK
