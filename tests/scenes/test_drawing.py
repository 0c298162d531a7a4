import pygame
import pytest

ROW = {(x, 0) for x in range(-10, 11)}


@pytest.mark.parametrize("touch", [False, True])
def test_a_fast_stroke_has_no_gaps_and_going_back_keeps_it(player, touch):
    player.drag((-10, 0), (10, 0), (-5, 0), touch=touch)
    assert player.cells == ROW


def test_a_drag_from_a_live_square_erases(player):
    player.drag((-10, 0), (10, 0))
    player.drag((0, 0), (15, 0))
    assert player.cells == {(x, 0) for x in range(-10, 0)}


def test_the_right_button_erases(player):
    player.drag((-10, 0), (10, 0))
    player.drag((0, -3), (0, 3), button=3)
    assert player.cells == ROW - {(0, 0)}


@pytest.mark.parametrize("button", [4, 5])
def test_the_wheel_does_not_draw(player, button):
    player.click((0, 0), button)
    assert player.cells == set()


def test_a_slow_stroke_on_a_running_world_lands_whole(player):
    player.press("Space")
    player.down((-1, 0))
    player.wait(0.5)
    player.move((1, 0))
    player.wait(0.5)
    player.up((1, 0))
    assert player.world.generation > 5
    assert player.cells == {(-1, 0), (0, 0), (1, 0)}


def test_a_stroke_that_leaves_the_grid_draws_only_on_it(player):
    player.drag((30, 0), (33, 0))
    assert player.cells == {(30, 0), (31, 0)}


def test_a_stroke_ends_when_the_window_loses_focus(player):
    player.down((0, 0))
    player.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    player.move((5, 0))
    assert player.cells == {(0, 0)}


def test_the_mouse_is_scaled_on_a_dense_screen(player, monkeypatch):
    monkeypatch.setattr("game.ui.display.Display.pixel_density", 2.0)
    player.resize((2560, 1600))
    x, y = player.pixel_of((7, 3))
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x // 2, y // 2), button=1))
    assert player.app.frame.scale == 2
    assert player.cells == {(7, 3)}
