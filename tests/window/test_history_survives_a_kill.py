from game.base.grid import Grid
from game.session.storage.windows import worlds_in_tabs
from game.session.storage.worlds import read_world
from tests.window.desktop import eventually

GRID = Grid(64, 36)


def test_home_and_undo_reach_a_drawing_that_was_run_and_touched_before_a_kill(desktop, home):
    def seen():
        return desktop.live_cells(GRID, range(-12, 12))

    def saved():
        return [read_world(path).world.cells.points() for path in worlds_in_tabs()]

    glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    desktop.start()
    desktop.keys("c", "Escape")
    eventually(seen, set())
    for cell in glider:
        desktop.click(*desktop.pixel_of(cell, GRID))
    eventually(seen, glider)
    desktop.keys(*["s"] * 8)
    flown = {(x + 2, y + 2) for x, y in glider}
    eventually(seen, flown)
    desktop.click(*desktop.pixel_of((-9, 0), GRID))
    touched = flown | {(-9, 0)}
    eventually(saved, [touched])
    for key in ("Home", "ctrl+z"):
        desktop.kill_game()
        desktop.start()
        eventually(seen, touched)
        desktop.keys(key)
        eventually(seen, glider)
        desktop.keys("ctrl+z" if key == "Home" else "ctrl+y")
        eventually(seen, touched)
        eventually(saved, [touched])
