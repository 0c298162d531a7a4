"""Making patterns from points, taking them apart, and finding where a census's objects lie."""

import numpy as np
import pytest

import lifeglow
from lifeglow import LifeglowError, Pattern, World, library_pattern, parse_pattern

SQUARE = [(0, 0), (1, 0), (0, 1), (1, 1)]
BLOCK, GLIDER = Pattern.from_cells(SQUARE), parse_pattern("bo$2bo$3o!")


def on_grid(pattern, grid):
    return World(pattern, grid=grid).to_pattern()


@pytest.mark.parametrize("wrap", [list, set, iter, np.array, lambda points: points * 2])
def test_points_go_in_and_come_back(wrap):
    points = [(-3, 7), (0, 0), (10**17, -(10**17))]
    pattern = Pattern.from_cells(wrap(points), rule="HighLife")
    assert (pattern.cells, pattern.population, pattern.rule) == (set(points), 3, "B36/S23")


@pytest.mark.parametrize("points", [5, "ab", [1, 2], [(1, 2, 3)], [(0.5, 1)], [(10**18, 0)], None])
def test_bad_points_are_refused(points):
    with pytest.raises(LifeglowError, match="point"):
        Pattern.from_cells(points)


@pytest.mark.parametrize("make", [Pattern, World, lambda points: World(BLOCK).paste(points)])
@pytest.mark.parametrize("points", [[(1, 0), (2, 1)], [[-1, 0]], set(SQUARE), BLOCK.cells, iter(SQUARE)])
def test_points_that_cannot_be_rows_are_sent_to_from_cells(make, points):
    with pytest.raises(LifeglowError, match="from_cells"):
        make(points)


def test_pairs_of_0_and_1_are_still_rows_and_warn():
    rows, lists = Pattern(SQUARE), Pattern([list(row) for row in SQUARE])
    assert rows == lists and rows.cells == {(0, 1), (1, 2), (0, 3), (1, 3)}
    assert "from_cells" in rows.warnings[0]
    assert lists.warnings == Pattern([(1, 1), (1, 1)]).warnings == ()


def test_after_runs_on_the_patterns_own_grid():
    assert GLIDER.after(4 * 10**9) == GLIDER.moved(10**9, 10**9)
    assert (GLIDER.after(3).after(4).generation, GLIDER.generation) == (7, 0)
    torus = on_grid(GLIDER, "8x8")
    assert torus.after(32) == torus
    with pytest.raises(LifeglowError, match="backwards"):
        GLIDER.after(-1)


def test_a_pattern_is_true_while_anything_lives():
    for rule in ("Life", "LifeHistory"):
        lone = Pattern.from_cells([(0, 0)], rule=rule)
        assert lone and not lone.after(1) and not lone.after(1).cells
    assert not Pattern.from_cells([]) and Pattern.from_cells([]).components() == []


def test_components_keep_a_ship_whole_and_in_place():
    ship, block = library_pattern("lightweight spaceship"), BLOCK.moved(-20, 30)
    assert [piece.cells for piece in (ship | block).components()] == [ship.cells, block.cells]
    assert len(ship.components(reach=1)) > 1
    wires = Pattern([[2, 1, 3, 0, 0, 3]], rule="WireWorld")
    assert [piece.to_array().array.tolist() for piece in wires.components()] == [[[2, 1, 3]], [[3]]]


@pytest.mark.parametrize(("grid", "count"), [("8x8", 1), ("8x8:walls", 2)])
def test_pieces_and_copies_go_across_joined_edges(grid, count):
    split = on_grid(Pattern.from_cells([(3, 0), (3, 1), (-4, 0), (-4, 1)]), grid)
    assert len(split.components()) == count
    assert split.find(BLOCK) == [(3, 0)] * (count == 1)


def test_find_agrees_with_comparing_windows():
    board = np.pad(np.random.default_rng(1).random((60, 60)) < 0.15, 2)
    window = np.pad([[1, 1]], 1)
    places = [(x, y) for y in range(62) for x in range(61) if (board[y : y + 3, x : x + 4] == window).all()]
    assert len(places) > 5
    assert Pattern(board).find(Pattern.from_cells([(1, 1), (2, 1)])) == places
    with pytest.raises(LifeglowError, match="no live squares"):
        BLOCK.find(BLOCK - BLOCK)


def test_find_looks_past_trails_and_marks():
    assert parse_pattern("x = 4, y = 2, rule = LifeHistory\nBACD$BAAB!").find(BLOCK) == [(1, 0)]


@pytest.mark.parametrize(
    "text", ["bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!", ".O\n..O\nOOO", "xq4_153", "glider"]
)
def test_a_rule_is_for_text_that_names_none(text):
    assert parse_pattern(text, rule="HighLife").rule == "B36/S23"


def test_the_texts_own_rule_wins_and_states_are_kept():
    assert parse_pattern("x = 1, y = 1, rule = B3/S23\no!", rule="HighLife").rule == "B3/S23"
    assert parse_pattern("2.A$3B!", rule="WireWorld").to_array().array.tolist() == [[0, 0, 1], [2, 2, 2]]


def test_a_census_says_where_each_object_is_and_where_it_goes():
    start = library_pattern("R-pentomino")
    ash = lifeglow.census(start)
    end = start.after(ash.generation)
    assert len(ash.places) == sum(each.count for each in ash.objects) == 25
    for place in ash.places:
        array, x, y = end.to_array((place.x, place.y, place.width, place.height))
        alone = Pattern(array, position=(x, y))
        assert alone.bounds == (x, y, place.width, place.height)
        assert lifeglow.identify(alone).apgcode == place.apgcode
        assert alone.after(place.period) == alone.moved(place.dx, place.dy)
        compass = f"{'south' if place.dy > 0 else 'north'}-{'east' if place.dx > 0 else 'west'}"
        assert place.heading == (compass if place.name == "Glider" else None)


def test_a_place_on_a_torus_starts_on_the_grid():
    [place] = lifeglow.census(on_grid(BLOCK, "8x8").moved(3, 3)).places
    assert (place.x, place.y, place.width, place.height) == (3, 3, 2, 2)


@pytest.mark.parametrize(
    ("name", "speed"),
    [
        ("block", None),
        ("glider", "c/4 diagonal"),
        ("lightweight spaceship", "c/2 orthogonal"),
        ("Sir Robin", "(2,1)c/6 knightship"),
        ("tDryLife knightship", "(12,4)c/42 oblique"),
    ],
)
def test_a_census_gives_a_ships_speed(name, speed):
    assert [each.speed for each in lifeglow.census(library_pattern(name)).objects] == [speed]
