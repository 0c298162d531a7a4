import pytest

from tests.sdl_queue import TouchScreen, scroll


@pytest.fixture
def screen(player):
    return TouchScreen(player)


def test_a_touchpad_scrolls_as_far_as_a_wheel(player):
    def top():
        return player.app.frame.find("card: Glider").rect.top

    player.resize((800, 600))
    player.press("P")
    start = top()
    scroll(player, "cards", -4, steps=32)
    assert start - top() == 4 * 64
    scroll(player, "cards", 4, steps=4)
    assert top() == start


def test_a_touchpad_zooms_as_far_as_a_wheel(player):
    camera = player.board.view.camera
    before = camera.zoom
    scroll(player, (0, 0), 4, steps=32)
    assert float(camera.zoom / before) == pytest.approx(1.3**4, rel=0.05)


def test_one_finger_taps_and_draws(player, screen):
    screen.down(0, player.pixel_of((5, 5)))
    screen.up(0)
    screen.down(1, player.pixel_of((0, 0)))
    screen.move(1, player.pixel_of((2, 0)))
    screen.up(1)
    assert player.cells == {(5, 5), (0, 0), (1, 0), (2, 0)}


def test_a_pinch_keeps_the_squares_under_the_fingers(player, screen):
    (left, y), (right, _) = player.pixel_of((4, 3)), player.pixel_of((10, 3))
    screen.down(0, (left, y))
    screen.down(1, (right, y))
    for step in range(1, 61):
        screen.move(0, (left - 3 * step, y + step))
        screen.move(1, (right - step, y + step))
    screen.up(0, 1)
    assert player.pixel_of((4, 3)) == pytest.approx((left - 180, y + 60), abs=6)
    assert player.pixel_of((10, 3)) == pytest.approx((right - 60, y + 60), abs=6)
    assert player.cells == set()


@pytest.mark.parametrize("tool", "DELM")
def test_a_second_finger_takes_back_what_the_first_began(player, screen, tool):
    player.drag((0, 0), (5, 0))
    player.click((9, 9))
    player.press("Ctrl+Z", tool)
    before = player.cells
    screen.down(0, player.pixel_of((-2, 0)))
    screen.move(0, player.pixel_of((3, 0)))
    screen.down(1, player.pixel_of((3, 8)))
    screen.up(1)
    screen.move(0, player.pixel_of((3, -8)))
    screen.up(0)
    assert (player.cells, player.board.selection.box, player.board.tools.layers()) == (before, None, [])
    player.press("Ctrl+Y", "D")
    screen.down(0, player.pixel_of((7, 7)))
    screen.up(0)
    assert player.cells == before | {(9, 9), (7, 7)}


def test_a_pinch_keeps_what_is_held_and_a_tap_lands_it(player, screen):
    player.press("P")
    player.click("add: Blinker")
    screen.down(0, player.pixel_of((0, 0)))
    screen.move(0, player.pixel_of((-2, 0)))
    screen.down(1, player.pixel_of((3, 0)))
    screen.up(0)
    screen.down(2, player.pixel_of((-3, 0)))
    screen.up(1, 2)
    assert player.cells == set()
    screen.down(0, player.pixel_of((8, 4)))
    screen.up(0)
    assert player.cells == {(7, 4), (8, 4), (9, 4)}
