import csv

import pytest

from game.base.grid import Grid
from game.world.analysis import population_counts as counting
from game.world.cells.cell_set import CellSet
from game.world.content.library import find_entry
from game.world.patterns.snapshot import Snapshot
from game.world.patterns.starts import single_cell_start
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import reference

R_PENTOMINO = find_entry("R-pentomino").pattern


def counted(start, generations):
    return list(counting.count_generations(start, generations, lambda: None))


def expected(generations):
    cells = R_PENTOMINO.cells.points()
    rows = [(0, 5, None, None)]
    for generation in range(1, generations + 1):
        before, cells = cells, reference.step(cells, LIFE)
        rows.append((generation, len(cells), len(cells - before), len(before - cells)))
    return rows


def test_a_long_run_is_sampled_exactly(monkeypatch):
    monkeypatch.setattr(counting, "MAX_ROWS", 10)
    assert counted(R_PENTOMINO.snapshot(), 68) == [*expected(68)[::7], expected(68)[-1]]


def test_dying_squares_and_old_rows_are_not_alive():
    pair = Snapshot(CellSet.from_points([(0, 0), (1, 0)]), parse_rule("/2/3"))
    assert counted(pair, 1)[1] == (1, 6, 4, 2)
    assert counted(single_cell_start(parse_rule("W30"), Grid(20, 10)), 2)[1:] == [(1, 3, 2, 0), (2, 3, 2, 2)]


@pytest.fixture
def graph(start):
    player = start(pattern=R_PENTOMINO, grid=R_PENTOMINO.snapshot().grid)
    player.press("S", "S", "S")
    player.click("graph")
    player.wait_for_jobs()
    return player


def test_it_reads_the_present_generation_and_any_other(graph, screen_text):
    assert graph.overlay.counts == expected(200)
    assert graph.overlay.counts[graph.overlay._marked_index].generation == 3
    graph.press("End", "←")
    assert graph.overlay.counts[graph.overlay._marked_index].generation == 199
    peak = max(expected(200), key=lambda row: row[1])
    assert f"Highest: {peak[1]}, at generation {peak[0]}. " in screen_text(graph)
    assert graph.world.generation == 3


def test_it_exports_what_it_shows(graph, tmp_path, screen_text):
    for length in ("many", "0", "30"):
        graph.click("length")
        graph.press("Ctrl+A")
        graph.type(length)
        graph.press("Enter")
        graph.wait_for_jobs()
        assert len(graph.overlay.counts) == (31 if length == "30" else 201)
    graph.click("export csv")
    graph.press("Ctrl+A")
    graph.type(str(tmp_path / "counts"))
    graph.press("Enter")
    with (tmp_path / "counts.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["generation", "population", "births", "deaths"]
    assert [tuple(int(each) if each else None for each in row) for row in rows] == expected(30)


def test_closing_ends_its_work(graph):
    graph.click("length")
    graph.press("Ctrl+A")
    graph.type("1e30")
    graph.press("Enter", "Esc")
    assert graph.overlay is None
    graph.wait_for_jobs()


def test_a_symmetric_search_replays_a_symmetric_soup(player, monkeypatch):
    monkeypatch.setattr("game.workshop.soup_search._SIZES", (4,))
    player.press("Shift+N")
    player.click("symmetry")
    player.click("Four mirrors, on a square")
    player.click("search soups")
    player.wait_for_jobs()
    player.overlay._replay(player.overlay.findings.objects[0])
    assert player.cells == {(y, -x) for x, y in player.cells} != set()


@pytest.mark.parametrize("symmetry", ["No symmetry", "Four mirrors, on a square"])
def test_the_shares_of_plain_soups_are_not_given_for_symmetric_ones(
    player, monkeypatch, screen_text, symmetry
):
    monkeypatch.setattr("game.workshop.soup_search._SIZES", (4,))
    monkeypatch.setattr("game.workshop.soup_search.randrange", lambda _: 1)
    player.press("Shift+N")
    player.click("symmetry")
    player.click(symmetry)
    player.click("search soups")
    player.wait_for_jobs()
    lines = screen_text(player)
    assert "Block" in lines and any("About 1 in" in line for line in lines) == (symmetry == "No symmetry")
