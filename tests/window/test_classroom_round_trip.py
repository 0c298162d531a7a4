"""Two copies of the game, each with its own saves, and only the system's clipboard between them."""

import subprocess
import sys

import numpy as np

from game.learn.classroom.marking import Marker
from game.learn.classroom.storage import saved_puzzles, stored_results
from game.render.layout import board_area
from game.render.theme import Theme
from game.ui.widgets.scene import panel_width
from tests.window.desktop import MAIN, eventually


def test_a_puzzle_is_made_sent_solved_and_marked(desktop, tmp_path):
    side = board_area(desktop.size).move_to(left=desktop.size[0] - panel_width(desktop.size[0]))
    area = board_area(desktop.size)
    area.width -= panel_width(desktop.size[0])

    def shows_stars(box=(side.left, side.top, desktop.size[0], side.bottom)):
        return bool((np.asarray(desktop.screenshot().crop(box)) == Theme().highlight).all(axis=2).any())

    def solve(*squares):
        zoom = int(min(area.size) / 12)
        for x, y in squares:
            desktop.click(area.centerx + (x + 0.5) * zoom, area.centery + (y + 0.5) * zoom)
        desktop.keys("Return")

    desktop.start("block", "--grid", "12x12:walls")
    desktop.keys("shift+k", "Return", "Return", "Return")
    solve((-1, -1), (0, -1))
    eventually(shows_stars)
    desktop.keys("Return")
    desktop.type("Break it")
    desktop.keys("Return", "ctrl+c")
    eventually(lambda: len(saved_puzzles()), 1)
    (puzzle,) = saved_puzzles().values()

    command = [sys.executable, MAIN, "--grid", "9x9", "--window", "{}x{}".format(*desktop.size)]
    pupil = subprocess.Popen(command, env=desktop.environment | {"LIFEGLOW_HOME": str(tmp_path / "pupil")})
    try:
        desktop.focus(pupil)
        desktop.keys("ctrl+v")
        eventually(shows_stars)  # what each star needs
        solve((-1, -1), (0, -1), (0, 0))
        eventually((tmp_path / "pupil" / "progress.json").exists)
        desktop.keys("Return")
        desktop.type("Ada")
        desktop.keys("Return")
        eventually((tmp_path / "pupil" / "players.json").exists)

        desktop.focus(desktop.game)
        eventually(lambda: shows_stars((0, 0, *desktop.size)), False)
        desktop.keys("ctrl+v")
        eventually(lambda: shows_stars((0, 0, *desktop.size)))
    finally:
        pupil.kill()
        pupil.wait()
    marker = Marker(puzzle)
    assert puzzle.thresholds == (6, 4, 2)
    assert [(row.name, row.stars, row.score) for row in marker.mark(stored_results(marker.key))] == [
        ("Ada", 2, 3)
    ]
