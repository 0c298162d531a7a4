"""The finder with still lifes and oscillators, against brute force and against Golly."""

from itertools import product

import numpy as np
import pytest

from game.base.errors import LifeglowError
from game.base.grid import PLANE, Edge, parse_grid
from game.world.analysis.collisions import catalyst_search
from game.world.analysis.collisions.finder import find_collisions
from game.world.cells.cell_set import CellSet
from game.world.patterns.formats.rle import write_rle
from game.world.patterns.pattern import Pattern
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tests import golly


def drawn(*rows, x=0, y=0):
    return {(x + i, y + j) for j, row in enumerate(rows) for i, letter in enumerate(row) if letter == "o"}


BLOCK, BLINKER, EATER = drawn("oo", "oo"), drawn("ooo"), drawn("oo", "o.o", "..o", "..oo")
BEACON = drawn("oo", "o", "...o", "..oo")
GLIDER = drawn(".o", "..o", "ooo")
T_TETROMINO = drawn("ooo", ".o", x=-1)


def search(points, piece, grid=PLANE, walls=()):
    cells = CellSet.from_points(points) | CellSet.from_points(walls).recoded([0, 6])
    updates = list(find_collisions(Snapshot(cells, parse_rule("LifeHistory"), grid), piece))
    shares = [update.share for update in updates]
    assert shares == sorted(shares) and shares.index(1) == len(shares) - 1
    return [result for update in updates for result in update.found], updates[-1].coverage


class BruteForce:
    """Runs Life on a stack of whole grids, with none of the game's code."""

    def __init__(self, grid, walls=()):
        self.box, self.wraps = grid.box, grid.edge is Edge.WRAPS
        self.walls = self.board(walls)
        self.by_walls = self.around(self.walls) > 0

    def board(self, points):
        cells = np.zeros((1, self.box.height, self.box.width), bool)
        for x, y in points:
            cells[0, (y - self.box.y) % self.box.height, (x - self.box.x) % self.box.width] = True
        return cells

    def points(self, cells):
        return frozenset((x + self.box.x, y + self.box.y) for y, x in np.argwhere(cells).tolist())

    def around(self, cells):
        padded = np.pad(cells.view(np.uint8), ((0, 0), (1, 1), (1, 1)), "wrap" if self.wraps else "constant")
        rows = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        return rows[:, :, :-2] + rows[:, :, 1:-1] + rows[:, :, 2:]

    def step(self, cells):
        count = self.around(cells)
        return ((count == 3) | (cells & (count == 4))) & ~self.walls & ~(cells & self.by_walls)

    def try_all(self, source, phases, generations):
        """Return each place that takes part with its first changed generation, and those that survive."""
        starts = {}
        for a, b, is_swapped, x, y in product((1, -1), (1, -1), (0, 1), *map(range, self.box.size)):
            turned = [
                {(a * p[is_swapped] + x + self.box.x, b * p[1 - is_swapped] + y + self.box.y) for p in phase}
                for phase in phases
            ]
            fits = self.wraps or all(self.box.contains(*p) for phase in turned for p in phase)
            boards = [self.board(phase) for phase in turned]
            if fits and not any((board & self.by_walls).any() for board in boards):
                starts.update((board.tobytes(), board) for board in boards)
        alone, pieces = self.board(source), np.concatenate(list(starts.values()))
        pieces = pieces[~(pieces & (self.around(alone) > 0)).any(axis=(1, 2))]
        places, both = list(map(self.points, pieces)), pieces | alone
        contact, is_whole = np.zeros(len(pieces), int), np.ones(len(pieces), bool)
        for generation in range(1, generations):
            alone, pieces, both = self.step(alone), self.step(pieces), self.step(both)
            contact[(contact == 0) & (both != alone | pieces).any(axis=(1, 2))] = generation
            if generation > generations - 5:
                is_whole &= (both & (self.around(pieces) > 0) == pieces).all(axis=(1, 2))
        taking_part = {place: first for place, first in zip(places, contact.tolist(), strict=True) if first}
        return taking_part, {place for place, whole in zip(places, is_whole, strict=True) if whole} & {
            *taking_part
        }


BLINKER_PHASES = [BLINKER, {(1, -1), (1, 0), (1, 1)}]


@pytest.mark.parametrize(
    ("source", "phases", "grid", "walls"),
    [
        (T_TETROMINO, [BLOCK], "15x15:walls", ()),
        (T_TETROMINO, BLINKER_PHASES, "14x13:walls", ()),
        (drawn(".o", "..o", "ooo", x=-6, y=-6), [BEACON, BEACON | {(1, 1), (2, 2)}], "14x14:walls", ()),
        (T_TETROMINO, [BLOCK], "15x15:walls", ((3, -3), (-4, 2))),
        (drawn("ooo", ".o", x=-6, y=-6), [BLOCK], "13x13", ()),
        (drawn(".o", "..o", "ooo", x=-6, y=-6), [EATER], "13x13:walls", ()),
    ],
)
def test_every_place_agrees_with_brute_force(source, phases, grid, walls):
    grid = parse_grid(grid)
    contacts, survivors = BruteForce(grid, walls).try_all(source, phases, 500)
    results, coverage = search(source, phases[0], grid, walls)
    assert coverage.tried == len(contacts)
    assert survivors and sorted(map(sorted, survivors)) == sorted(
        sorted(r.cells) for r in results if r.survives
    )
    assert all(contacts[result.cells] == result.contact_generation for result in results)
    others = [result.objects for result in results if not result.survives]
    assert len(others) == len(set(others)) > 3


def test_results_on_the_plane_agree_with_golly():
    far = {(x + 10**6, y - 10**6) for x, y in T_TETROMINO}
    results, coverage = search(far, BLOCK)
    assert not coverage.gaps and "by step" not in coverage.scope
    results = [result for result in results if not any(code[:2] == "xq" for code, _ in result.objects)]
    anchor = drawn("oo", "oo", x=10**6 - 500, y=-(10**6) - 500)  # Golly's output has no position of its own.
    sizes = {"xp2_7": 3, "xp2_7e": 6}
    for result in [r for r in results if r.survives] + [r for r in results if not r.survives][:12]:
        start = Pattern(CellSet.from_points(far | result.cells | anchor), parse_rule("Life"))
        shape = golly.shape_in(golly.run_text(write_rle(start), result.settled_generation))
        end = {(x + min(anchor)[0], y + min(anchor)[1]) for x, y in shape} - anchor
        near = {(x + i, y + j) for x, y in result.cells for i in (-1, 0, 1) for j in (-1, 0, 1)}
        assert result.survives == (end & near == result.cells)
        assert len(end) == sum(
            n * (sizes.get(code) or int(code[2:].split("_")[0])) for code, n in result.objects
        )
    assert any(result.survives for result in results)


def test_an_eater_survives_at_every_step_along_a_gliders_lane_and_the_rest_is_said():
    results, coverage = search(GLIDER, EATER)
    eaten = [result for result in results if result.survives and result.objects == (("xs7_178c", 1),)]
    places = {result.cells for result in eaten}
    moved = [frozenset((x + 1, y + 1) for x, y in r.cells) for r in eaten if 8 < r.contact_generation < 50]
    assert len(moved) >= 20 and places >= set(moved)
    assert "by step" in coverage.scope and "further along their lanes" in coverage.gaps[0]


def test_a_search_that_reaches_its_limit_says_how_far_it_is_complete(monkeypatch):
    grid = parse_grid("15x15:walls")
    monkeypatch.setattr(catalyst_search, "MAX_PLACES", 50)
    _, coverage = search(T_TETROMINO, BLOCK, grid)
    contacts = sorted(BruteForce(grid).try_all(T_TETROMINO, [BLOCK], 30)[0].values())
    assert coverage.tried == 50
    assert coverage.gaps[0].endswith(f"complete only up to step {contacts[50] - 1}.")


def test_a_piece_that_would_meet_itself_round_the_grid_is_refused():
    with pytest.raises(LifeglowError, match="too large"):
        search(BLOCK, EATER, parse_grid("20x5"))


def test_a_block_that_is_used_for_ever_survives():
    """The block completes a queen bee shuttle, so it is whole for only part of each period."""
    bee = drawn("...o", ".o.o", "o.o", "o..o", "o.o", ".o.o", "...o", x=-5, y=-3)
    left, right = drawn("oo", "oo", x=-11, y=0), drawn("oo", "oo", x=9, y=0)
    results, _ = search(bee | left, BLOCK, parse_grid("26x13:walls"))
    [shuttle] = [result for result in results if result.cells == right]
    assert shuttle.survives and [code[:5] for code, _ in shuttle.objects] == ["xp30_"]
