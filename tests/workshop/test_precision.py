from itertools import combinations

import pygame
import pytest

from game.base.geometry import Box, cells_on_line
from game.base.grid import PLANE, parse_grid
from game.ui.widgets.scene import Panel
from game.workshop.bar import readings_of
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule

FAR = 12345678901234567890, -98765432109876543210
RULES = ["B3/S23", "B2/S34H"]


def begin(player, points=(), grid=PLANE, rule="B3/S23"):
    player.shell.start_world(Snapshot(CellSet.from_points(points), parse_rule(rule), grid))
    player.press("M", "D")


def go(player, x, y):
    player.press("J")
    player.type(f"{x},{y}")
    player.press("Enter")


def read(player):
    return {reading.name: (reading.upper, reading.lower) for reading in readings_of(player.board)}


def zoom_out(player, side):
    player.board.view.camera.show(Box.centred(side, side))
    player.app.refresh()
    assert player.board.view.camera.level


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("at", [(10, -20), FAR])
def test_the_position_shown_is_the_square_that_is_drawn(player, rule, at):
    begin(player, rule=rule)
    go(player, *at)
    assert player.board.beacon.cell == player.board.view.camera.middle == at
    x, y = at[0] + 3, at[1] - 2
    player.click((x, y))
    assert player.world.bounds() == Box(x, y, 1, 1)
    assert read(player)["position"] == (f"x  {x:,}", f"y  −{-y:,}")
    player.wait(3.2, 0.8)
    assert player.board.beacon.cell is None


def test_the_keyboards_cursor_has_a_position_too(player):
    go(player, 5, 6)
    player.shell.dialogs.focus_on("cursor")
    player.shell.dialogs.focus.by_keyboard = True
    player.press("→", "↑")
    assert read(player)["position"] == ("x  6", "y  5")


def test_a_position_off_the_grid_wraps_or_is_refused(player, screen_text):
    begin(player, grid=parse_grid("20x20"))
    go(player, 12, -11)
    assert player.board.beacon.cell == (-8, 9)
    player.move((-12, 0))
    assert read(player)["position"] == ("x  –", "y  –")
    player.shell.run("walls")
    go(player, 12, 0)
    assert "x runs from -10 to 9" in " ".join(screen_text(player))


def test_a_selection_is_measured_as_it_moves_and_runs(player):
    begin(player, [(0, 0), (1, 0), (2, 0)], parse_grid("20x20"))
    player.press("M")
    player.drag((-1, 0), (3, 1))
    assert read(player)["size"] == ("5 × 2", "3 alive")
    player.press("S")
    assert read(player)["size"] == ("5 × 2", "2 alive")
    player.down((1, 1))
    player.move((4, -1))
    assert (read(player)["offset"][1], read(player)["corner"][1]) == ("+3, −2", "2, −2")
    player.up((4, -1))
    player.press("Enter", *["←"] * 23)
    assert (read(player)["offset"][1], read(player)["corner"][1]) == ("−3, 0", "−1, −2")


def test_a_huge_selection_is_counted_aside_and_never_wrongly(player):
    blocks = [
        (x + dx, y + dy)
        for x in range(0, 400, 10)
        for y in range(0, 400, 10)
        for dx in (0, 1)
        for dy in (0, 1)
    ]
    begin(player, blocks)
    player.board.selection.select(Box(-(10**9), -(10**9), 10**9 + 200, 2 * 10**9))
    player.wait_for_jobs()
    assert read(player)["size"][1] == "3,200 alive"
    player.press("Space")
    player.wait(0.2)
    assert read(player)["size"][1] == "Pause to count"
    player.press("Space")
    player.wait_for_jobs()
    assert read(player)["size"][1] == "3,200 alive"


class EmptyPanel(Panel):
    def draw(self, frame, rect):
        pass


def test_all_fits_the_smallest_window_beside_a_panel(start, screen_text):
    player = start(window=(800, 600))
    begin(player)
    player.board.panel, player.session.step_size = EmptyPanel(), 2**40
    go(player, *FAR)
    x, y = FAR
    for dx, dy in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)):
        player.click((x + dx, y + dy))
    player.press("M")
    player.drag((x - 10, y), (x + 10, y + 10))
    player.down((x, y))
    player.move((x + 3, y + 2))
    assert {f"x  {x + 3:,}", "21 × 11", "5 alive", "+3, +2", "2^40"} <= set(screen_text(player))
    bar = player.app.frame.find("workshop bar").rect
    places = [c.rect for c in player.app.frame.controls if bar.contains(c.rect) and c.rect != bar]
    assert len(places) == 6 and not any(a.colliderect(b) for a, b in combinations(places, 2))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("grid", ["plane", "64x64"])
def test_the_bar_comes_and_goes_without_moving_a_square(start, rule, grid):
    player = start(grid=parse_grid(grid), rule=parse_rule(rule))
    player.press("C")
    places = [player.pixel_of(cell) for cell in ((0, 0), (9, 20))]
    player.down((0, 0))
    player.move((2, 0))
    player.press("L")
    assert player.app.frame.find("workshop bar")
    assert [player.pixel_of(cell) for cell in ((0, 0), (9, 20))] == places
    player.up((5, 0))
    assert player.cells == set(cells_on_line((0, 0), (5, 0)))
    player.click("more tools")
    assert not player.app.frame.find("workshop bar")
    assert [player.pixel_of(cell) for cell in ((0, 0), (9, 20))] == places


def test_fit_brings_back_the_rows_under_the_bar(player):
    player.press("M", "F")
    camera = player.board.view.camera
    assert camera.area.contains(camera.rect_of(player.world.grid.box))


@pytest.mark.parametrize("at", [(-13, 7), (FAR[0] + 3, FAR[1] + 4)])
def test_bold_lines_lie_on_multiples_of_ten(player, at):
    begin(player)
    go(player, *at)
    player.wait(3.2, 0.8)
    camera, xs = player.board.view.camera, range(at[0] - 20, at[0] + 20)

    def bold():
        surface, faint = player.app.window.get_surface(), sum(player.app.frame.theme.palette.dead)
        corners = {x: camera.pixel_of(x, at[1]) for x in xs}
        return [
            x for x, (left, top) in corners.items() if sum(surface.get_at((left - 1, top + 3))[:3]) > faint
        ]

    assert bold() == [x for x in xs if x % 10 == 0]
    player.click("more tools")
    assert bold() == []


@pytest.mark.parametrize(("rule", "grid"), [*((rule, "plane") for rule in RULES), ("B2/S/C3", "2000x2000")])
def test_a_stroke_from_afar_is_unbroken_and_undoes(player, rule, grid):
    begin(player, grid=parse_grid(grid), rule=rule)
    zoom_out(player, 4000)
    path = [(-1400, -300), (500, 200), (0, 900)]
    a, b, c = (player.board.view.camera.cell_at(player.pixel_of(cell)) for cell in path)
    player.drag(*path)
    assert player.cells == set(filter(player.world.grid.contains, cells_on_line(a, b) + cells_on_line(b, c)))
    player.press("Ctrl+Z")
    assert not player.cells


def test_the_eraser_from_afar_clears_what_it_passes(player):
    passed, spared = [(x, x % 7) for x in range(-900, 900)], [(0, 200), (1500, 0)]
    begin(player, passed + spared)
    zoom_out(player, 4000)
    player.drag((-1000, 0), (1000, 0), button=pygame.BUTTON_RIGHT)
    assert player.cells == set(spared)
    player.drag((-1000, 0), (1000, 0), button=pygame.BUTTON_RIGHT)
    player.press("Ctrl+Z")  # erasing nothing left nothing to undo
    assert player.cells == set(passed + spared)


def test_too_long_a_stroke_is_refused_and_without_the_extra_tools_a_drag_pans(player):
    begin(player)
    zoom_out(player, 10**7)
    player.drag((-(10**6), 0), (10**6, 0))
    assert "Zoom in" in player.notice and not player.cells
    player.click("more tools")
    player.drag((0, 0), (10**5, 0))
    assert player.board.view.camera.middle[0] < 0 and not player.cells
