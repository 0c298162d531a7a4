from game.base.grid import Grid
from game.world.content.library import find_entry
from game.world.rules.life import LIFE
from tests import reference
from tests.window.desktop import eventually


def test_the_replicator_settles_under_life_and_rule_90_draws_its_triangle(desktop):
    desktop.start("replicator")
    desktop.keys("u")
    desktop.type("life")
    desktop.keys("Return", *["s"] * 23)
    settled = reference.run(find_entry("replicator").cells.centred_on().points(), LIFE, 23)
    assert len(settled) == 24
    eventually(lambda: desktop.live_cells(Grid(64, 36)), settled)

    desktop.kill_game()
    desktop.start("--rule", "W90", "--grid", "64x36")
    desktop.keys("Escape", *["s"] * 3)
    triangle = {(0, 14), (-1, 15), (1, 15), (-2, 16), (2, 16), (-3, 17), (-1, 17), (1, 17), (3, 17)}
    eventually(lambda: desktop.live_cells(Grid(64, 36)), triangle)
