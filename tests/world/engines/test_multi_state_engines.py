"""Each family with more states or a wider range, on each of its engines."""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid, parse_grid
from game.world.cells.cell_set import CellSet
from game.world.engines.array import ArrayWorld
from game.world.engines.bounded.layered import LayeredWorld
from game.world.engines.factory import make_world
from game.world.engines.hashlife.world import HashLifeWorld
from game.world.engines.patchwork.world import PatchworkWorld
from game.world.engines.plane import PlaneWorld
from game.world.engines.tiles.layered import LayeredTileWorld
from game.world.patterns.snapshot import Snapshot
from game.world.rules.literal import literal
from game.world.rules.parse import parse_rule
from tests import golly, reference
from tests.strategies import seeds


class Family(NamedTuple):
    spelling: str
    offsets: list
    fate: object


@st.composite
def counting(draw):
    suffix = draw(st.sampled_from(["", "", "H", "V"]))
    offsets = reference.offsets_within(1, {"": "M", "H": "H", "V": "N"}[suffix])
    birth, survival = (draw(st.sets(st.integers(0, len(offsets)), min_size=1)) for _ in "bs")
    spelling = "B{}/S{}".format(*("".join(map(str, sorted(each))) for each in (birth, survival)))
    return spelling, suffix, offsets, birth, survival


@st.composite
def generations(draw):
    spelling, suffix, offsets, birth, survival = draw(counting())
    count = draw(st.integers(3, 11) | st.sampled_from([18, 19, 130, 131, 256]))
    return Family(f"{spelling}/{count}{suffix}", offsets, reference.fading_transition(birth, survival, count))


@st.composite
def histories(draw):
    spelling, suffix, offsets, birth, survival = draw(counting())
    return Family(f"{spelling}{suffix}History", offsets, reference.history_transition(birth, survival))


@st.composite
def larger(draw):
    reach, outline = draw(st.integers(1, 4)), draw(st.sampled_from("MNC"))
    count, itself = draw(st.sampled_from([2, 2, 3, 7])), draw(st.integers(0, 1))
    offsets = reference.offsets_within(reach, outline)
    s1, b1 = (draw(st.integers(0, len(offsets) // 3)) for _ in "sb")
    s2, b2 = draw(st.integers(0, len(offsets) + itself)), draw(st.integers(b1, len(offsets)))
    fate = reference.fading_transition(range(b1, b2 + 1), range(s1, s2 + 1), count, itself)
    return Family(f"R{reach},C{count},M{itself},S{s1}..{s2},B{b1}..{b2},N{outline}", offsets, fate)


colours = st.sampled_from(
    [
        Family(name, reference.offsets_within(1), reference.colours_transition)
        for name in ("Immigration", "QuadLife")
    ]
)
FAMILIES = {"Generations": generations(), "History": histories(), "colours": colours, "Larger": larger()}
sides = st.integers(3, 9), st.integers(3, 20) | st.sampled_from([64, 65, 131])
usual_grids = st.builds(Grid, *sides, st.sampled_from([Edge.WRAPS, Edge.WALLS]))
twisted = st.sampled_from(["8x67:klein", "7x9:cross", "9x9:sphere", "8x66:shift+3"]).map(parse_grid)


def soup(rule, box, seed):
    random, shape = np.random.default_rng(seed), (box.height, box.width)
    states = random.integers(0, len(rule.states), shape, np.uint8) * (random.random(shape) < 0.3)
    states[random.random(shape) < 0.3] = 1
    return states


def listed(states, box):
    return {(box.x + x, box.y + y): int(states[y, x]) for y, x in np.argwhere(states).tolist()}


def check(worlds, family, box, seed):
    rule, grid = worlds[0].rule, worlds[0].grid
    expected = listed(soup(rule, box, seed), box)
    for steps in (1, 3):
        for _ in range(steps):
            expected = reference.step_states(expected, family.offsets, family.fate, grid)
        for world in worlds:
            world.step(steps)
            view = box.grown(20)
            assert listed(world.read(view), view) == listed(world.cells().read(view), view) == expected
            assert (world.population, world.bounds()) == (len(expected), CellSet.from_points(expected).bounds)
            world.write(box.x, box.y, np.array([[len(rule.states) - 1, 1, 1]], np.uint8))
        expected |= {(box.x, box.y): len(rule.states) - 1, (box.x + 1, box.y): 1, (box.x + 2, box.y): 1}


@pytest.mark.parametrize("name", FAMILIES)
@settings(max_examples=15)
@given(data=st.data(), seed=seeds)
def test_on_a_grid_it_runs_as_the_plain_stepper_does(name, data, seed):
    family = data.draw(FAMILIES[name])
    grid = data.draw(usual_grids if name == "Larger" else usual_grids | twisted)
    rule, box = parse_rule(family.spelling), grid.box
    cells = CellSet.from_states(soup(rule, box, seed), box.x, box.y)
    worlds = [ArrayWorld(rule, grid, cells), make_world(Snapshot(cells, literal(rule), grid))]
    assert isinstance(worlds[1], ArrayWorld if name == "Larger" else LayeredWorld)
    check(worlds, family, box, seed)


@pytest.mark.parametrize("name", FAMILIES)
@settings(max_examples=8)
@given(data=st.data(), seed=seeds)
def test_on_the_plane_it_runs_as_the_plain_stepper_does(name, data, seed):
    family = data.draw(FAMILIES[name].filter(lambda each: not parse_rule(each.spelling).fills_empty_space))
    rule, box = parse_rule(family.spelling), Box(-4, -3, 9, 8)
    cells = CellSet.from_states(soup(rule, box, seed), -4, -3)
    kinds = [PatchworkWorld]
    kinds += [HashLifeWorld, PlaneWorld] * (rule.neighbourhood.reach == 1)
    kinds += [LayeredTileWorld] * (name != "Larger")
    check([kind(rule, cells) for kind in kinds], family, box, seed)


def colour_table(name, count):
    """Write a rule table for Golly: every birth, then every survival, and all else dies."""
    lines = [f"@RULE {name}", "@TABLE", f"n_states:{count}", "neighborhood:Moore", "symmetries:none"]
    for kind, first in (("live", 1), ("any", 0)):
        lines += [f"var {kind}{n}={{{','.join(map(str, range(first, count)))}}}" for n in range(9)]
    rows = []
    for places in (*combinations(range(8), 2), *combinations(range(8), 3)):
        rows.append(["live8", *(f"live{n}" if n in places else 0 for n in range(8)), "live8"])
        for parents in product(range(1, count), repeat=3) if len(places) == 3 else ():
            near = [parents[places.index(n)] if n in places else 0 for n in range(8)]
            rows.append([0, *near, reference.colours_transition(0, near)])
    rows.append([*(f"any{n}" for n in range(9)), 0])
    return "\n".join([*lines, *(",".join(map(str, row)) for row in rows), ""])


IN_GOLLY = {
    "/2/3": "Generations",
    "345/2/4": "Generations",
    "23/2/25": "Generations",
    "12/2-a/5": "Generations",
    "245/2/4H": "Generations",
    "LifeHistory": "RuleLoader",
    "Immigration": None,
    "QuadLife": None,
    "R5,C0,M1,S34..58,B34..45,NM": "Larger than Life",
    "R12,C4,M0,S20..120,B10..130,NN": "Larger than Life",
    "R7,C0,M1,S50..95,B50..70,NC": "Larger than Life",
}


@pytest.mark.parametrize("spelling", IN_GOLLY)
@pytest.mark.parametrize("grid", [Grid(70, 90), Grid(70, 90, Edge.WALLS), PLANE], ids=str)
def test_it_runs_as_in_golly(spelling, grid, tmp_path):
    rule, box, name = parse_rule(spelling), Box.centred(70, 90), spelling
    options = "-a", IN_GOLLY[spelling], "-s", golly.RULES
    if IN_GOLLY[spelling] is None:
        name, options = "Colours", ("-a", "RuleLoader", "-s", f"{tmp_path}/")
        (tmp_path / "Colours.rule").write_text(colour_table(name, len(rule.states)))
    states = soup(rule, box, 1)
    states[30:60, 20:50] = 0  # An even soup can die all at once under a wide range.
    suffix = {Edge.WRAPS: ":T70,90", Edge.WALLS: ":P70,90", Edge.ENDLESS: ""}[grid.edge]
    expected, cells = (
        golly.run_states(states, name + suffix, 21, *options),
        CellSet.from_states(states, -35, -45),
    )
    for world in (
        make_world(Snapshot(cells, rule, grid)),
        *([ArrayWorld(rule, grid, cells)] if grid.box else []),
    ):
        world.step(21)
        assert golly.state_shape(world.cells()) == expected != {}


@pytest.mark.parametrize("outline", "MNC")
@pytest.mark.parametrize("reach", [7, 8, 11, 15, 16, 64, 65, 127, 128, 500])
def test_wide_ranges_count_every_square(reach, outline):
    """These are the ranges at which the sums outgrow a type, or the method changes."""
    ys, xs = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    distances = {"M": 0 * xs * ys, "N": (abs(xs) + abs(ys)) * (reach + 1), "C": xs * xs + ys * ys}
    inside = distances[outline] <= reach * (reach + 1)
    padded = (np.random.default_rng(reach).random((2 * reach + 4, 2 * reach + 5)) < 0.999).view(np.uint8)
    padded[0] = 0
    windows = np.lib.stride_tricks.sliding_window_view(padded, inside.shape)
    counts = np.array([[np.count_nonzero(window & inside) for window in row] for row in windows])
    span = "{0}..{0}".format(count := counts[2, 2])
    rule = parse_rule(f"R{reach},C0,M1,S{span},B{span},N{outline}")
    assert rule.next(padded).tolist() == (counts == count).tolist()
    assert (len(rule.neighbourhood.offsets), rule.neighbourhood.reach) == (inside.sum() - 1, reach)


def test_a_wide_neighbourhood_lists_its_squares_when_asked():
    offsets = parse_rule("R4,C0,M0,S1..2,B1..2,NC").neighbourhood.offsets
    assert list(offsets) == reference.offsets_within(4, "C")
    assert [offset for offset in [(0, 0), *reference.offsets_within(6)] if offset in offsets] == list(offsets)


def test_golly_widens_a_grid_that_is_narrower_than_the_range_and_lifeglow_does_not():
    rule = "R5,C0,M1,S34..58,B34..45,NM"
    assert f"{rule}:T10,10" in golly.run_text(
        f"x = 1, y = 1, rule = {rule}:T4,4\no!", 0, "-a", "Larger than Life"
    )
    assert make_world(Snapshot(CellSet.from_points([(0, 0)]), parse_rule(rule), Grid(4, 4))).grid == Grid(
        4, 4
    )
