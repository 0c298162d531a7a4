import numpy as np

from game.render.theme import TOP_BAR_HEIGHT, theme_for
from game.session.storage.settings import Settings
from game.session.storage.windows import worlds_in_tabs
from game.session.storage.worlds import read_world
from game.ui.widgets.scene import panel_width
from game.world.analysis.census import take_census
from game.world.engines.factory import make_world
from game.world.patterns.files import read_pattern
from game.world.patterns.snapshot import Snapshot, live_cells
from tests import golly
from tests.window.desktop import eventually

POND_PAIR = "x = 17, y = 12, rule = LifeHistory\n.A$2.A$3A7$15.A$14.2A$14.A.A!\n"
B_HEPTOMINO = "x = 4, y = 3, rule = LifeHistory\nC.2C$3C$.C!\n"
GENERATIONS, THEME = 1000, theme_for(Settings())


def test_an_eater_is_asked_for_and_a_catalyst_is_placed_under_life_history(desktop, home, tmp_path):
    panel_left = desktop.size[0] - int(panel_width(desktop.size[0]))
    first_row = panel_left + 250, TOP_BAR_HEIGHT + 175

    def pixels_in(colour):
        return np.argwhere((np.asarray(desktop.screenshot()) == colour).all(axis=2))

    def has_finished():
        pixel = desktop.screenshot().getpixel
        is_listed = pixel(first_row) == THEME.raised
        return is_listed and pixel((panel_left + 10, TOP_BAR_HEIGHT + 121)) == THEME.border

    def populations():
        return sorted(read_world(path).world.cells.population for path in worlds_in_tabs())

    def start(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        desktop.start(tmp_path / name)

    def pick(name):
        desktop.keys("m", "p")
        desktop.type(name)
        desktop.keys("Return")

    def save(name, population):
        """Save the world, and return it and its future, which Golly must agree with."""
        path = tmp_path / name
        desktop.keys("ctrl+s")
        eventually(lambda: read_pattern(path).cells.population, population)
        saved = read_pattern(path)
        world = make_world(Snapshot(saved.cells, saved.rule))
        world.step(GENERATIONS)
        theirs = golly.run_text(path.read_text(), GENERATIONS, "-a", "RuleLoader", "-s", golly.RULES)
        assert str(saved.rule) == "LifeHistory" and golly.states_in(theirs) == golly.state_shape(
            world.cells()
        )
        return saved, live_cells(world.cells(), saved.rule)

    start("pond-pair.rle", POND_PAIR)
    pick("glider")
    desktop.keys("shift+t")
    desktop.type("eater")
    eventually(has_finished, seconds=600)
    desktop.click(*first_row)
    saved, _ = save("pond-pair.rle", 15)
    census = take_census(Snapshot(saved.cells, saved.rule))
    assert [(tally.apgcode, tally.count) for tally in census.objects] == [("xs7_178c", 1)]
    eventually(populations, [15])
    desktop.kill_game()

    start("b.rle", B_HEPTOMINO)
    pick("eater")
    eventually(lambda: len(pixels_in(THEME.neutral)) > 0, seconds=600)
    y, x = pixels_in(THEME.neutral)[0]
    desktop.click(x + 1, y + 2)
    saved, end = save("b.rle", 14)
    eater = saved.cells.by_state()[1].points()
    assert len(eater) == 7 and eater <= end.points() and saved.cells.by_state()[3].population == 7
    alone = make_world(Snapshot(saved.cells.by_state()[3], saved.rule))
    alone.step(GENERATIONS)
    assert end.points() - eater != live_cells(alone.cells(), saved.rule).points()

    def tool_column():
        return desktop.screenshot().crop((0, 330, 52, 600)).tobytes()

    desktop.move(2, 2)
    eventually(lambda: 14 in populations())
    before = tool_column()
    desktop.kill_game()
    desktop.start()
    eventually(lambda: tool_column() == before)
    assert saved.cells in [read_world(path).world.cells for path in worlds_in_tabs()]
