import pytest

from game.base.grid import DEFAULT_GRID
from tests.window.desktop import eventually
from tests.window.drag_source import drag_text

GLIDER = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}


@pytest.mark.parametrize("text", [b"x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n", b".O.\r\n..O\r\nOOO\r\n"])
def test_a_glider_dragged_as_several_lines_stays_a_glider(desktop, text):
    desktop.start("--grid", "64x36")
    drag_text(desktop, text)
    desktop.keys("Return")
    eventually(lambda: desktop.live_cells(DEFAULT_GRID, rows=range(-5, 6)), GLIDER)
