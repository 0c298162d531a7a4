"""The rectangle and the fill, by mouse, finger and keyboard."""

import pytest

from game.base.geometry import Box
from game.base.grid import DEFAULT_GRID, PLANE
from game.world.cells.cell_set import NO_CELLS
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule

SOLID = {(x, y) for x in range(-2, 4) for y in range(-1, 3)}
INSIDE = {(x, y) for x in range(-1, 3) for y in range(2)}


def begin(player, rule="Life", grid=DEFAULT_GRID):
    player.shell.start_world(Snapshot(NO_CELLS, parse_rule(rule), grid), in_new_tab=False)
    player.press("Shift+D")
    player.send()


@pytest.mark.parametrize(
    ("rule", "grid", "touch"),
    [("Life", DEFAULT_GRID, False), ("Life", PLANE, True), ("B2/S34H", DEFAULT_GRID, False)],
)
def test_a_rectangle_is_drawn_and_filled_and_each_is_one_undo(player, rule, grid, touch):
    begin(player, rule, grid)
    player.drag((3, 2), (8, 8), (-2, -1), touch=touch)
    assert player.cells == SOLID - INSIDE
    player.click("fill")
    player.click((0, 0), touch=touch)
    assert player.cells == SOLID
    player.press("Ctrl+Z")
    assert player.cells == SOLID - INSIDE
    player.press("Ctrl+Z")
    assert not player.cells


def test_they_draw_the_chosen_state_and_stay_in_hand(player):
    begin(player, "LifeHistory")
    player.press("6")
    player.drag((3, 2), (-2, -1))
    player.press("Shift+B", "2")
    player.click((0, 0))
    player.press("4")
    player.click((3, 2))
    by_state = {state: cells.points() for state, cells in player.world.cells().by_state().items()}
    assert by_state == {2: INSIDE, 4: SOLID - INSIDE}


def test_a_second_fill_changes_nothing_and_offers_to_erase(player):
    begin(player)
    player.drag((3, 2), (-2, -1))
    player.press("Shift+B")
    player.click((0, 0))
    player.click((0, 0))
    assert player.cells == SOLID
    player.board.notices.current.offer[1]()
    assert not player.cells
    player.press("Ctrl+Z")
    player.click((0, 0), button=3)
    assert not player.cells


def test_endless_space_is_refused_and_a_wrapping_grid_fills_across_its_edges(player):
    begin(player, grid=PLANE)
    player.press("Shift+B")
    player.click((0, 0))
    assert "open to the endless world" in player.notice and not player.cells
    begin(player)
    player.drag((0, -18), (0, 17))
    player.press("Shift+B")
    player.click((5, 0))
    assert player.world.population == 64 * 36


def test_in_one_dimension_only_the_newest_row_fills(player):
    begin(player, "W30")
    player.press("Shift+B")
    player.click((5, 0))
    assert player.world.bounds() == Box(-32, 17, 64, 1)


def test_the_keyboard_draws_and_fills(player):
    begin(player)
    player.shell.dialogs.focus.by_keyboard, player.shell.dialogs.focus.focused = True, "cursor"
    player.board.cursor.cell = -2, -1
    player.press("Shift+Enter", "Shift+→", "↓", "↓", "↓", "Enter")
    assert player.cells == SOLID - INSIDE
    player.press("Shift+B", "←", "↑", "Enter")
    assert player.cells == SOLID


def test_a_rectangle_is_drawn_from_far_out(player):
    begin(player, grid=PLANE)
    player.board.view.camera.show(Box.centred(5000, 5000))
    player.send()
    player.drag((-400, -300), (400, 300))
    box = player.world.bounds()
    assert box.width > 700 and player.world.population == 2 * (box.width + box.height) - 4
