from game.base.grid import Grid
from game.world.content.library import find_entry
from tests.window.desktop import eventually

GRID = Grid(64, 36)
MIDDLE = range(-12, 12)


def test_three_squares_blink_and_the_self_copying_pattern_copies_itself(desktop):
    def seen():
        return desktop.live_cells(GRID, MIDDLE)

    desktop.start()
    first = seen()
    assert len(first) > 50
    eventually(lambda: seen() != first)

    across, upright = {(-1, 0), (0, 0), (1, 0)}, {(0, -1), (0, 0), (0, 1)}
    desktop.keys("c")
    for cell in across:
        desktop.click(*desktop.pixel_of(cell, GRID))
    eventually(seen, across)
    desktop.keys("space")
    eventually(seen, upright)
    eventually(seen, across)

    desktop.keys("c", "p")
    desktop.type("self-cop")
    desktop.keys("Return", "Return")
    one = find_entry("Self-Copying Pattern").cells.centred_on()
    eventually(seen, one.points())
    desktop.keys(*["s"] * 12)
    eventually(seen, (one.moved(-2, -2) | one.moved(2, 2)).points())

    desktop.keys("ctrl+q")
    assert desktop.game.wait(120) == 0
