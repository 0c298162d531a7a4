"""Larger than Life with lists of counts and every neighbourhood, held to a plain stepper and to Golly."""

import re
from random import Random

import numpy as np
import pytest

from game.base.geometry import Box
from game.base.grid import PLANE, Edge, Grid
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.engines.sliced_counts import SlicedCounts
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from game.world.rules.rule_range import RuleRange
from game.world.rules.transforms import all_symmetries
from tests import golly, reference

LETTERS = "MNC2+X*#BDHA3@"


def random_rule(letter, reach, state_count, random):
    """Return a rule's text, its offsets, and its transition for the plain stepper."""
    if letter == "@":
        bits = [random.random() < 0.5 for _ in range(4 * reach * (reach + 1))]
        offsets = [at for at, bit in zip(reference.offsets_within(reach), bits, strict=True) if bit]
        letter += f"{int(''.join('01'[bit] for bit in bits), 2):0{len(bits) // 4}x}"
    else:
        offsets = reference.offsets_within(reach, letter)
    survival, birth = ([n for n in range(low, len(offsets) + 1) if random.random() < 0.45] for low in (0, 1))
    lists = (",".join(map(str, counts)) for counts in (survival, birth))
    text = "R{},C{},S{},B{},N{}".format(reach, state_count, *lists, letter)
    return text, offsets, reference.fading_transition(birth, survival, state_count)


def as_dict(cells):
    return {
        (x, y): state for x, y, state in zip(*(each.tolist() for each in cells.coordinates()), strict=True)
    }


@pytest.mark.parametrize("letter", LETTERS)
def test_random_rules_run_as_the_plain_stepper_does_and_survive_a_file(letter, tmp_path):
    random = Random(letter)
    grids = [PLANE, PLANE, Grid(11, 9), Grid(11, 9, Edge.WALLS), Grid(5, 3)]
    for reach, grid in zip((1, 2, 3, 4, 6), grids, strict=True):
        state_count = random.choice((2, 2, 4))
        text, offsets, transition = random_rule(letter, reach, state_count, random)
        rule, box = parse_rule(text), grid.box or Box.centred(6, 6)
        assert list(rule.neighbourhood.offsets) == offsets
        states = np.random.default_rng(reach).integers(0, state_count, (box.height, box.width), np.uint8)
        start = Snapshot(CellSet.from_states(states, box.x, box.y), rule, grid)
        write_pattern(tmp_path / "world.rle", Pattern.of(start))
        pattern = read_pattern(tmp_path / "world.rle")
        assert (pattern.rule, pattern.cells, pattern.grid or PLANE) == (rule, start.cells, grid)
        world, expected = make_world(start), as_dict(start.cells)
        for _ in range(3):
            expected = reference.step_states(expected, offsets, transition, grid)
        world.step(3)
        assert as_dict(world.cells()) == expected, text


@pytest.mark.parametrize("letter", LETTERS[:-1])
@pytest.mark.parametrize("reach", [5, 8, 12, 64, 65])
def test_every_method_of_adding_counts_every_square(letter, reach):
    padded = (np.random.default_rng(reach).random((2 * reach + 4, 2 * reach + 5)) < 0.9).view(np.uint8)
    dxs, dys = np.array(reference.offsets_within(reach, letter)).T + reach
    counts = np.array([[padded[y + dys, x + dxs].sum() for x in range(5)] for y in range(4)])
    chosen = [1, *np.unique(counts)[::2]]
    rule = parse_rule("R{0},C0,S{1},B{1},N{2}".format(reach, ",".join(map(str, chosen)), letter))
    assert rule.next(padded).tolist() == np.isin(counts, chosen).tolist()


@pytest.mark.parametrize("letter", LETTERS)
def test_gates_step_as_bytes_do(letter):
    random = Random(letter)
    texts = [random_rule(letter, reach, 2, random)[0] for reach in (1, 2, 3, 3)]
    for text in [
        *texts,
        "R1,C0,S,B",
        "R1,C0,S0-8,B",
        "R1,C0,S0-8,B0-8",
        "R1,C0,S0,B,N@00",
        "R1,C0,S1,B1,N@80",
    ]:
        rule, height, wraps = parse_rule(text), random.randint(80, 88), random.random() < 0.5
        reach, generations = rule.reach, random.choice((2, 3))
        cells = (np.random.default_rng(height).random((height, 21)) < np.linspace(0, 1, 21)).view(np.uint8)
        padded = np.pad(cells, reach)
        SlicedCounts(rule.counting, 21, height, wraps).step(padded, generations, lambda: False)
        for _ in range(generations):
            cells = rule.next(np.pad(cells, reach, "wrap" if wraps else "constant"))
        assert np.array_equal(padded[reach:-reach, reach:-reach], cells), text


@pytest.mark.parametrize("edge", [Edge.WRAPS, Edge.WALLS])
def test_a_large_busy_grid_goes_between_gates_and_bytes(edge):
    rule, box = parse_rule("R3,C0,S11-15,19,B10,12,15-17"), Box.centred(900, 523)
    cells = (np.random.default_rng(1).random((523, 900)) < 0.3).view(np.uint8)
    world = make_world(Snapshot(CellSet.from_states(cells, box.x, box.y), rule, Grid(900, 523, edge)))
    world.step(20, deadline=0)
    assert world.generation == 1
    world.step(19)
    for _ in range(20):
        cells = rule.next(np.pad(cells, 3, "wrap" if edge is Edge.WRAPS else "constant"))
    assert np.array_equal(world.read(box), cells) and world.population == cells.sum() > 0


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("R2,C2,S4,B4", "R2,C0,M0,S4..4,B4..4,NM"),
        ("r2,c2,s10,5,6-7,b9,8,6,nm", "R2,C0,S5-7,10,B6,8-9"),
        ("R2,C2,S5,6,7,B6,", "R2,C0,M0,S5..7,B6..6,NM"),
        ("R2,C3,S,B,NN", "R2,C3,S,B,NN"),
        ("R2,C2,S,B4", "R2,C0,S,B4"),
        ("R3,C0,M0,S2..4,B3..4,N+", "R3,C0,S2-4,B3-4,N+"),
        ("R3,C0,M1,S2..4,B3..4,N+", "R3,C0,M1,S2..4,B3..4,N+"),
        ("R2,C0,M1,S5,7,B3", "R2,C0,S4,6,B3"),
        ("R2,C2,S2,4,B3,N@BCF13Dh", "R2,C0,S2,4,B3,N@bcf13dH"),
        ("R1,C0,S5-2,B4-1", "R1,C0,M0,S5..2,B4..1,NM"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t9s6t11", "R2,C4,M1,S6..11,B7..9,NM"),
        ("r2b0001a0s000270", "R2,C0,S5-7,10,B6,8-9"),
        ("g3r1b04s06z", "R1,C3,S0,2-3,B3"),
    ],
)
def test_each_spelling_has_one_standard_form(text, spelt):
    assert str(parse_rule(text)) == spelt and parse_rule(spelt) == parse_rule(text)


@pytest.mark.parametrize(("end", "count"), [("H", 12), ("A", 12), ("3", 6), ("#", 8), ("@800000", 2)])
def test_a_pattern_runs_the_same_under_each_symmetry(end, count):
    rule = parse_rule(f"R2,C0,S0,B1,N{end}")
    offsets = set(rule.neighbourhood.offsets)
    assert [set(turn.apply_to_points(offsets)) for turn in all_symmetries(rule)] == [offsets] * count


def test_lists_have_the_fewest_and_the_most_counts_that_fit_a_run():
    watcher = RuleRange(parse_rule("R2,C0,S1,5,B2,7,N+"))
    watcher.watch(np.pad(np.ones((1, 2), np.uint8), 4))
    assert [str(rule) for rule in watcher.rules()] == ["R2,C0,S1,B2,N+", "R2,C0,S0-8,B2-8,N+"]


@pytest.mark.parametrize("side", [4, 5, 10])
def test_a_torus_narrower_than_the_neighbourhood_runs_as_its_tiling_does_in_golly(side):
    text, copies = "R5,C0,M1,S34..75,B20..75,NM", 20 // side if side < 10 else 1
    states = (np.random.default_rng(3).random((side, side)) < 0.44).view(np.uint8)
    box = Box.centred(side, side)
    world = make_world(
        Snapshot(CellSet.from_states(states, box.x, box.y), parse_rule(text), Grid(side, side))
    )
    world.step()
    before, after = (np.tile(each, (copies, copies)) for each in (states, world.read(box)))
    in_golly = golly.run_states(before, f"{text}:T{len(before)},{len(before)}", 1, "-a", "Larger than Life")
    assert golly.state_shape(CellSet.from_states(after, 0, 0)) == in_golly != {}


@pytest.mark.parametrize(
    ("grid", "enlarged"), [(Grid(9, 30), ["10x30"]), (Grid(4, 4, Edge.WALLS), ["10x10"]), (Grid(10, 10), [])]
)
def test_reading_or_writing_a_grid_that_golly_would_enlarge_says_so(grid, enlarged, tmp_path):
    start, path = Snapshot(CellSet.from_points([(0, 0)]), parse_rule("Bosco"), grid), tmp_path / "world.rle"
    for warnings in write_pattern(path, Pattern.of(start)), read_pattern(path).warnings:
        assert re.findall(r"Golly enlarges it to (\w+)", " ".join(warnings)) == enlarged
