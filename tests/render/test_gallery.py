from game.base.grid import Grid
from game.render.pixels.previews import gallery_shades
from game.world.engines.factory import make_world
from game.world.patterns.starts import single_cell_start
from game.world.rules.families.elementary import ElementaryRule


def test_each_picture_is_what_the_engine_draws():
    grid = Grid(21, 14)
    for number, shades in enumerate(gallery_shades(grid.width, grid.height)):
        world = make_world(single_cell_start(ElementaryRule(number), grid))
        world.step(grid.height - 1)
        assert ((shades > 0) == world.read(grid.box)).all()
