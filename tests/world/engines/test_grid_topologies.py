"""Checks Golly's other grids against a plain stepper and against bgolly."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError, OutOfRoomError
from game.base.geometry import Box
from game.base.grid import Edge, parse_grid
from game.world.analysis.next_step import next_cells
from game.world.cells.cell_set import CellSet
from game.world.engines import strip
from game.world.engines.array import ArrayWorld
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import read_rle, rle_cells
from game.world.patterns.formats.rule_field import format_grid_suffix
from game.world.patterns.snapshot import Snapshot
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly

# Birth and survival depend on where the neighbours are, and no turn or mirror leaves it the same.
LOPSIDED = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA".replace(
        "fugWaH", "fuhWaB"
    )
)
RULES = {
    "B3/S23": (),
    "B2/S34H": (),
    "B2-a/S12": (),
    LOPSIDED: (),
    "345/2/4": ("-a", "Generations"),
    "12/24/3H": ("-a", "Generations"),
    "WireWorld": ("-a", "RuleLoader", "-s", golly.RULES),
    "LifeHistory": ("-a", "RuleLoader", "-s", golly.RULES),
}
SHAPES = [
    "{w}x{h}:klein",
    "{w}x{h}:klein-sides",
    "{even}x{h}:klein+1",
    "{w}x{even}:klein-sides+1",
    "{w}x{h}:cross",
    "{h}x{h}:sphere",
    "{w}x{h}:shift+2",
    "{w}x{h}:shift-sides-1",
    "infx{h}",
    "{w}xinf",
    "infx{h}:walls",
    "{w}xinf:walls",
]
GLIDER = rle_cells("bo$2bo$3o!")


def shaped(shape, w, h):
    return parse_grid(shape.format(w=w, h=h, even=h + h % 2))


def bordered(cells, grid):
    """Add the border, edge by edge, as Golly's Help draws it. An endless side is left empty."""
    if grid.at_sides:
        turned = parse_grid(f"{grid.height}x{grid.width}:" + str(grid).split(":")[1].replace("-sides", ""))
        return bordered(cells.T, turned).T
    padded = np.pad(cells, 1)
    top, bottom, left, right = cells[0], cells[-1], cells[:, 0], cells[:, -1]
    if grid.edge in (Edge.CROSS, Edge.SPHERE):
        beyond = (bottom[::-1], top[::-1], right[::-1], left[::-1])
        beyond = (left, right, top, bottom) if grid.edge is Edge.SPHERE else beyond
        padded[0, 1:-1], padded[-1, 1:-1], padded[1:-1, 0], padded[1:-1, -1] = beyond
        padded[0, 0], padded[0, -1], padded[-1, 0], padded[-1, -1] = top[0], top[-1], bottom[0], bottom[-1]
    elif grid.is_joined:
        if grid.edge is Edge.KLEIN:
            top, bottom = np.roll(top[::-1], -grid.shift), np.roll(bottom[::-1], -grid.shift)
        else:
            top, bottom = np.roll(top, -grid.shift), np.roll(bottom, grid.shift)
        if grid.height:
            padded[0, 1:-1], padded[-1, 1:-1] = bottom, top
        if grid.width:
            padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
    return padded


def reference_run(states, rule, grid, generations):
    endless = [(0, 0) if side else (generations, generations) for side in (grid.height, grid.width)]
    states = np.pad(states, endless)
    for _ in range(generations):
        states = rule.next(bordered(states, grid))
    return centred(states)


def centred(states):
    return CellSet.from_states(states, -(states.shape[1] // 2), -(states.shape[0] // 2))


def soup_on(grid, rule, seed, length=12):
    random, size = np.random.default_rng(seed), (grid.height or length, grid.width or length)
    return (random.integers(1, min(len(rule.states), 4), size) * (random.random(size) < 0.4)).astype(np.uint8)


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=12, derandomize=True, deadline=None)
@given(
    name=st.sampled_from(list(RULES)),
    w=st.sampled_from([3, 4, 9, 65]),
    h=st.sampled_from([3, 8, 63, 64, 65, 128, 131]),
    seed=st.integers(0, 999),
)
def test_every_engine_agrees_with_a_plain_stepper(shape, name, w, h, seed):
    rule, grid = parse_rule(name), shaped(shape, w, h)
    states = soup_on(grid, rule, seed)
    worlds = [make_world(Snapshot(centred(states), rule, grid))]
    worlds += [ArrayWorld(rule, grid, centred(states))] if grid.box else []
    for world in worlds:
        world.step(3)
        box = grid.area_around(Box.centred(40, 40))
        foretold = next_cells(world, box)
        world.step()
        assert np.array_equal(world.read(box), foretold)
        world.step(2)
        assert world.cells() == reference_run(states, rule, grid, 6)
        assert world.population == world.cells().population


@pytest.mark.parametrize("shape", SHAPES)
def test_every_family_agrees_with_golly(shape):
    for seed, (name, options) in enumerate(RULES.items()):
        rule, grid = parse_rule(name), shaped(shape, 11 + seed, 14 - seed)
        states = soup_on(grid, rule, seed)
        world = make_world(Snapshot(centred(states), rule, grid))
        world.step(9)
        theirs = golly.run_states(states, f"{name}:{format_grid_suffix(grid)}", 9, *options)
        assert golly.state_shape(world.cells()) == theirs, name


@pytest.mark.parametrize("suffix", ["P0,7", "P6,0", "T0,7", "K7*+3,6", "K8,6*-1", "T8-11,6", "S7", "C8"])
@pytest.mark.parametrize("size", ["x = 4, y = 3", "x = 0, y = 0"])
def test_a_file_with_no_position_lies_where_golly_puts_it(suffix, size):
    text = f"{size}, rule = B3/S23:{suffix}\nb3o$2o$bo!\n"
    world = make_world(read_rle(text).snapshot())
    world.step(12)
    assert golly.state_shape(world.cells()) == golly.states_in(golly.run_text(text, 12))


@pytest.mark.parametrize("spelling", ["infx9", "9xinf:walls"])
@pytest.mark.parametrize("name", ["B1/S12", "/2/3"])
def test_a_strip_is_seamless_across_leaps_and_stretches(spelling, name, monkeypatch):
    monkeypatch.setattr(strip, "_MAX_SEGMENT_LENGTH", 100)
    rule, grid = parse_rule(name), parse_grid(spelling)
    states = soup_on(grid, rule, 1, length=250)
    world = make_world(Snapshot(centred(states), rule, grid, 100))
    while world.generation < 400:
        world.step(400 - world.generation, deadline=0 if world.generation < 140 else None)
    assert world.cells() == reference_run(states, rule, grid, 300)


def test_a_strip_is_longer_than_any_bounded_grid():
    far = 10**30
    world = make_world(Snapshot(GLIDER.moved(far, 0), LIFE, parse_grid("infx10")))
    world.write(-20_000, 0, GLIDER.read(Box(0, 0, 3, 3)))
    world.write(0, 5, np.ones((2, 2), np.uint8))  # off the grid
    world.step(400)
    assert world.cells() == GLIDER.moved(far + 100, 0) | GLIDER.moved(-19_900, 0)


def test_a_settled_strip_skips_to_any_generation():
    world = make_world(Snapshot(rle_cells("3o!"), LIFE, parse_grid("infx10:walls")))
    world.step(10**15 + 1)
    assert (world.generation, world.bounds()) == (10**15 + 1, Box(1, -1, 1, 3))


def test_a_strip_that_outgrows_its_budget_stops_whole(monkeypatch):
    monkeypatch.setattr(strip, "_MAX_CELLS", 6000)
    world = make_world(Snapshot(GLIDER, parse_rule("B1/S12"), parse_grid("infx10")))
    with pytest.raises(OutOfRoomError, match="This tube has grown past"):
        world.step(1000)
    assert (world.generation, world.bounds().width) == (256, 515)


@pytest.mark.parametrize(
    ("name", "spelling", "words"),
    [
        ("R2,C0,M1,S5..9,B6..7,NM", "20x20:klein", "not on a Klein bottle"),
        ("R2,C0,M1,S5..9,B6..7,NM", "infx20", "not on a tube"),
        ("W110", "20x20:sphere", "cannot be a sphere"),
        ("B03/S23Literal", "20xinf:walls", "whole endless corridor"),
    ],
)
def test_a_rule_that_cannot_run_there_is_refused_by_name(name, spelling, words):
    with pytest.raises(LifeglowError, match=words):
        make_world(Snapshot(GLIDER, parse_rule(name), parse_grid(spelling)))
