import subprocess

from game.base.grid import Grid
from game.session.storage.windows import worlds_in_tabs
from game.session.storage.worlds import read_world
from game.world.patterns.files import read_pattern
from tests import golly, reference
from tests.programs import require
from tests.window.desktop import eventually

GRID = Grid(64, 36)


def test_paste_turn_run_undo_save_and_survive_a_kill(desktop, home):
    def seen():
        return desktop.live_cells(GRID, range(-12, 12))

    desktop.start()
    command = [require("xclip"), "-quiet", "-selection", "clipboard"]
    with subprocess.Popen(
        command, env=desktop.environment, stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as owner:
        owner.stdin.write(b"x = 3, y = 3\r\nbo$2bo$3o!")
        owner.stdin.close()
        owner.stderr.readline()
        desktop.keys("c", "ctrl+v", "t", "Return")
        turned = {(1, 0), (0, 1), (-1, -1), (-1, 0), (-1, 1)}
        eventually(seen, turned)
        owner.terminate()
    desktop.keys("s", "s", "s", "Left", "c", "ctrl+z")
    path = home / "My patterns" / "ship.rle"
    saved = read_pattern_after_saving(desktop, path)
    assert saved.cells.points() == reference.run(turned, saved.rule, 2, GRID)
    desktop.keys(*["s"] * 8)
    eventually(seen, reference.run(turned, saved.rule, 10, GRID))
    assert golly.shape(seen()) == golly.shape_in(golly.run_text(path.read_text(), 10))

    desktop.keys("c")
    desktop.move(*desktop.pixel_of((0, 0), GRID))
    desktop.xdotool("mousedown", 1)
    desktop.move(*desktop.pixel_of((5, 0), GRID))
    drawing = {(x, 0) for x in range(6)}
    eventually(lambda: [read_world(path).world.cells.points() for path in worlds_in_tabs()], [drawing])
    desktop.kill_game()
    desktop.xdotool("mouseup", 1)
    desktop.start()
    eventually(seen, drawing)


def read_pattern_after_saving(desktop, path):
    desktop.keys("ctrl+s")
    desktop.type(path.stem)
    desktop.keys("Return")
    eventually(path.exists)
    return read_pattern(path)
