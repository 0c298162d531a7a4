"""Life on the endless plane: soups beside Golly's QuickLife, and two gliders beside a plain numpy stepper."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.api import patterns
from game.api.world import World
from game.base.geometry import Bitmap, Box
from game.base.grid import PLANE
from game.world.cells.soup import soup
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.pattern import Pattern
from game.world.rules.life import LIFE
from tools.benchmarks.harness import beside_golly, best_of, golly_seconds, seconds_of
from tools.benchmarks.report import Figure

# Each row has the soup's side, the generations, and the target and the aim as multiples of QuickLife's time.
RUNS = ((4096, 500, 1, 0.5), (1024, 2000, 2, 1), (512, 1000, 2.5, 1))

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
# They fly apart at right angles, so they never settle.
GLIDERS = patterns.Pattern.from_cells(GLIDER | {(-8 - x, y) for x, y in GLIDER})
BOARD = Box(-40, -4, 72, 36)  # It holds them for 100 generations.
# Each row has the number of steps, and the target and the aim as multiples of plain numpy's time.
GLIDER_RUNS = ((1, 0.66, 0.2), (100, 2.1, 0.65))
REPEATS = 20


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        yield from (_soup_figure(Path(folder), *run) for run in RUNS)
    yield from (_gliders_figure(*run) for run in GLIDER_RUNS)


def _soup_figure(folder: Path, side: int, generations: int, max_ratio: float, aim: float) -> Figure:
    path, result = folder / "soup.rle", folder / "result.rle"
    write_pattern(path, Pattern(soup(Box.centred(side, side), 0.25, seed=1), LIFE, PLANE))
    start = patterns.read_pattern(path)
    world = World(start)

    def timer() -> float:
        nonlocal world
        world = World(start)
        return seconds_of(partial(world.step, generations))

    ours, theirs = beside_golly(timer, path, generations)
    golly_seconds(path, generations, "QuickLife", "-o", str(result))
    expected = read_pattern(result).cells
    assert expected.bounds
    is_equal = np.array_equal(world.to_array().array, expected.read(expected.bounds))
    return Figure(
        f"{side}² soup at 25% on the plane, {generations:,} generations, time against QuickLife",
        f"{ours / theirs:.2f}×",
        f"at most {max_ratio}×; aim {aim}×",
        is_equal and ours / theirs <= max_ratio,
        f"{ours:.3f} s against {theirs:.3f}; the cells {'agree' if is_equal else 'DIFFER'}",
    )


def _gliders_figure(steps: int, max_ratio: float, aim: float) -> Figure:
    def with_api() -> tuple[int, patterns.Pattern]:
        world = World(GLIDERS)
        for _ in range(steps):
            world.step(100 // steps)
        return world.population, world.to_pattern()

    with_numpy = partial(_plain_life, GLIDERS.to_array(BOARD).array, 100)
    ours, theirs = best_of(partial(_best_seconds, with_api), partial(_best_seconds, with_numpy))
    is_equal = np.array_equal(with_api()[1].to_array(BOARD).array, with_numpy())
    return Figure(
        f"Two gliders in the API, 100 generations {'at once' if steps == 1 else 'one by one'}, "
        "time against plain numpy",
        f"{ours / theirs:.2f}×",
        f"at most {max_ratio}×; aim {aim}×",
        is_equal and ours / theirs <= max_ratio,
        f"{ours * 1e3:.2f} ms against {theirs * 1e3:.2f}, with making the world and reading its pattern; "
        f"the cells {'agree' if is_equal else 'DIFFER'}",
    )


def _best_seconds(work: Callable[[], object]) -> float:
    return min(seconds_of(work) for _ in range(REPEATS))


def _plain_life(start: Bitmap, generations: int) -> Bitmap:
    """Step a walled board, with a byte to a cell."""
    board = start.copy()
    for _ in range(generations):
        columns = board[:-2] + board[1:-1] + board[2:]
        totals = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
        board[1:-1, 1:-1] = (totals == 3) | (totals == 4) & board[1:-1, 1:-1]
    return board
