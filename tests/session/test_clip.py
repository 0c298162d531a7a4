from game.base.geometry import Box
from game.session import clip
from game.session.clip import Clip
from game.world.cells.cell_set import CellSet
from tests.session.test_session import session_with

CORNERS = CellSet.from_points([(-1, -1), (1, 1)])


def test_a_paste_keeps_what_lies_under_it():
    session = session_with((0, 0), (1, -1), (1, 1), (9, 9))
    clip.put_clip(session, Clip.of(CORNERS, (0, 0)))
    assert session.world.cells().points() == {(0, 0), (1, -1), (1, 1), (9, 9), (-1, -1)}


def test_a_random_fill_replaces_what_was_in_its_box():
    session = session_with((0, 0), (9, 9))
    session.density = 0
    clip.fill_at_random(session, Box(-2, -2, 4, 4))
    assert session.world.cells().points() == {(9, 9)}
