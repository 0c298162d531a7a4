"""Reads the giants' displays, and holds their files to their generators."""

from itertools import islice

import numpy as np
import pytest

from game.base.geometry import Box
from game.base.grid import PLANE
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry, library
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import read_rle
from game.world.patterns.snapshot import Snapshot
from game.world.patterns.viewer_script import read_script
from game.world.rules.life import LIFE
from tests import golly, reference
from tools.giants import counter, life_computer, ticker
from tools.giants.recipes import RECIPES

HEAD = 1
GIANTS = [entry for entry in library() if entry.kind == "giant"]
each_giant = pytest.mark.parametrize("entry", GIANTS, ids=lambda entry: entry.name)

SEGMENTS = {
    "a": (0, -88),
    "b": (44, -44),
    "c": (44, 44),
    "d": (0, 88),
    "e": (-44, 44),
    "f": (-44, -44),
    "g": (0, 0),
}
NUMERALS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def worlds_at(cells, rule, generations):
    world = make_world(Snapshot(cells, rule, PLANE))
    for generation in generations:
        world.step(generation - world.generation)
        yield world


def is_lit(world, x, y):
    heads = (world.read(Box(x - 6, y - 6, 12, 12)) == HEAD).sum()
    assert not 0 < heads < 20, "neither dark nor fully lit"
    return heads > 0


def number_on(world):
    digits = (
        "".join(name for name, (x, y) in SEGMENTS.items() if is_lit(world, x - 144 * place, y))
        for place in range(5)
    )
    return sum(NUMERALS.index(lit) * 10**place for place, lit in enumerate(digits))


def lamps_on(world):
    return {(x, y) for x in range(27) for y in range(15) if is_lit(world, 48 * x + 16, 48 * (y - 14) - 21)}


def test_every_giant_has_a_recipe():
    assert sorted(entry.file for entry in GIANTS) == sorted(RECIPES)


@each_giant
def test_its_files_are_what_its_generator_makes(entry):
    recipe = RECIPES[entry.file]
    assert entry.cells == recipe.cells(entry.rule)
    with np.load(entry.film_path) as film:
        frames = film["frames"]
    assert len(frames) == len(recipe.frames) and not np.array_equal(frames[0], frames[1])
    assert np.array_equal(frames[:2], list(islice(recipe.film(entry.cells, entry.rule), 2)))


@each_giant
def test_golly_agrees(entry):
    generations = 2 * entry.facts.get("period", 256) + 1
    engine = ("-a", "RuleLoader", "-s", golly.RULES) if entry.has_states else ("-a", "HashLife")
    theirs = read_rle(golly.run_text(entry.cells_path.read_text("utf-8"), generations, *engine)).cells
    [ours] = worlds_at(entry.cells, entry.rule, [generations])
    assert ours.cells().centred_on() == theirs.centred_on()


def test_the_counter_counts():
    entry, counts = find_entry("Digital counter"), [*range(12), 99, 100, 123]
    worlds = worlds_at(entry.cells, entry.rule, [count * entry.facts["period"] for count in counts])
    assert [number_on(world) for world in worlds] == counts


@pytest.mark.parametrize("nines", [3, 4, 5])
def test_the_counter_carries_up_to_its_most_and_then_starts_again(nines):
    entry, start = find_entry("Digital counter"), 10**nines - 1
    times = [counter.FIRST_PICTURE + count * entry.facts["period"] for count in (0, 2)]
    worlds = worlds_at(counter.counter(nines), entry.rule, times)
    assert [number_on(world) for world in worlds] == [start, (start + 2) % (entry.facts["most"] + 1)]


def test_each_step_of_the_computer_shows_the_next_generation_of_life():
    entry, board = find_entry("Life in WireWorld"), life_computer.oscillators().points()
    step = read_script(entry.pattern.comments).step
    assert (
        step == entry.facts["period"] and entry.facts["lamps"] == life_computer.COLUMNS * life_computer.ROWS
    )
    for world in worlds_at(entry.cells, entry.rule, range(0, 9 * step, step)):
        assert lamps_on(world) == board
        board = reference.step(board, LIFE)


def test_the_computer_plays_a_soup_too():
    # The density rises across the soup, so that every count up to 8 occurs.
    soup = np.random.default_rng(1).random((9, 21)) < np.linspace(0.2, 0.95, 21)
    board, rule = CellSet.from_bitmap(soup, 3, 3), find_entry("Life in WireWorld").rule
    times = [life_computer.FIRST_PICTURE + laps * life_computer.LAP for laps in range(3)]
    expected = board.points()
    for world in worlds_at(life_computer.life_computer(board), rule, times):
        assert lamps_on(world) == expected
        expected = reference.step(expected, LIFE)


def test_the_ticker_writes_its_word_in_spaceships_again_and_again():
    entry = find_entry("Spaceship ticker")
    period, ship = entry.facts["period"], find_entry("LWSS").cells.points()
    phases = []
    for _ in range(4):
        phases.append(golly.shape(ship := reference.step(ship, LIFE)))
    [world] = worlds_at(entry.cells, entry.rule, [5 * period])
    cells = world.cells()
    for word in (0, 1, 5):
        left = entry.box.x - 5 - word * period // 2
        for row, line in enumerate(ticker.WORD):
            boxes = (Box(left + 15 * dot, 17 * (row - 6) - 9, 15, 17) for dot in range(len(line)))
            dots = [golly.shape(cells.inside(box).points()) for box in boxes]
            assert "".join("#" if dot in phases else "?" if dot else "." for dot in dots) == line


def test_the_line_unfolds_into_nested_triangles():
    entry = find_entry("Fractal line")
    half = entry.box.width // 2
    assert entry.box.height == 1 and entry.box.width == entry.cells.population
    [world] = worlds_at(entry.cells, entry.rule, [half // 2])
    tips = [world.cells().inside(Box(-half, -side, side, 2 * side)).population for side in (1024, 2048, 4096)]
    assert np.divide(tips[1:], tips[:-1]) == pytest.approx(3, rel=0.1)  # A solid triangle would give 4.
