"""Where a paste lands."""

from dataclasses import replace

import pygame
import pytest


def row_at(x, y):
    return {(x - 1, y), (x, y), (x + 1, y)}


@pytest.fixture(autouse=True)
def copied_row(player):
    pygame.scrap.put_text("x = 3, y = 1\n3o!")


@pytest.mark.parametrize("edge", ["Ctrl+1", "Ctrl+3"])
@pytest.mark.parametrize("by_click", [True, False])
def test_at_a_pointer_that_has_not_moved(player, edge, by_click):
    player.press(edge)
    player.move((20, -9))
    player.press("Ctrl+V")
    player.click((20, -9)) if by_click else player.press("Enter")
    assert player.cells == row_at(20, -9)


def test_at_a_pointer_that_has_just_clicked(player):
    player.click((20, -9))
    player.press("Ctrl+V", "Enter")
    assert player.cells == row_at(20, -9)


def test_at_the_pointer_when_the_grid_grows_for_it(player):
    pygame.scrap.put_text("x = 100, y = 1\n100o!")
    pixel = player.pixel_of((0, -9))
    player.move((0, -9))
    player.press("Ctrl+V", "Enter")
    rows = {y for _, y in player.cells}
    assert rows == {player.board.view.camera.cell_at(pixel)[1]} != {-9}


def test_in_the_middle_when_the_pointer_is_off_the_board(player):
    player.move("play")
    player.press("Ctrl+V", "Enter")
    assert player.cells == row_at(0, 0)


def test_under_a_finger(player):
    player.press("Ctrl+V")
    player.click((20, -9), touch=True)
    assert player.cells == row_at(20, -9)


def test_where_the_arrows_left_it_until_the_pointer_moves_on(player):
    player.move((20, -9))
    player.press("Ctrl+V", "↓", "↓")
    player.click((20, -9))
    assert player.cells == row_at(20, -7)
    player.press("C", "Ctrl+V", "↓")
    player.move((19, -9))
    player.click((5, 5))
    assert player.cells == row_at(5, 5)


def test_a_whole_world_goes_back_where_it_was(player):
    player.drag((4, 5), (6, 5))
    player.press("Ctrl+A", "Ctrl+C", "C", "Ctrl+V", "Enter")
    assert player.cells == row_at(5, 5)


def test_the_overhang_is_worked_out_again_only_when_it_could_change(player, tmp_path):
    def overhang():
        return player.board.selection.layers()[-1].cells

    (path := tmp_path / "klein.rle").write_text("x = 1, y = 1, rule = B3/S23:K20*,20\no!")
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.press("Ctrl+V")
    player.board.selection.carry_to((9, 3))
    first = overhang()
    assert first.points() == {(-10, 3)} and overhang() is first
    player.board.selection.carry_to((10, 3))
    assert overhang().points() == {(-10, 3), (-9, 3)}
    player.session.set_grid(replace(player.world.grid, width=22))
    assert overhang().points() == {(-11, 3)}
