import pytest

from game.base.geometry import Box
from game.world.analysis.bit_field import BitField
from game.world.analysis.gliders import HEADINGS, NE, SE, SW, Glider, as_glider, heading_of
from game.world.rules.life import LIFE
from tests import reference

FIELD = BitField(Box.centred(30, 30), LIFE)


@pytest.mark.parametrize("name", HEADINGS)
def test_a_glider_flies_as_the_reference_does_and_is_recognised_in_every_phase(name):
    glider = Glider(HEADINGS[name], -3, 2)
    assert reference.run(set(glider.cells), LIFE, 12) == set(glider.advanced(3).cells)
    for generation in range(1, 5):
        cells = FIELD.pack(reference.run(set(glider.cells), LIFE, generation))
        assert heading_of(FIELD, cells) == glider.heading
        assert as_glider(FIELD, cells, generation) == glider.advanced(1)


def test_a_boat_has_five_cells_but_is_no_glider():
    boat = FIELD.pack([(0, 0), (1, 0), (0, 1), (2, 1), (1, 2)])
    assert heading_of(FIELD, boat) is None and as_glider(FIELD, boat) is None


def test_headings_turn_clockwise_and_lanes_count_to_the_left():
    assert (SE.turned(), SE.turned(-1), SE.name) == (SW, NE, "se")
    glider = Glider(SE, 0, 0)
    assert (glider.lanes_to(5, 5), glider.lanes_to(7, 5), glider.periods_to(7, 5)) == (0, 2, 6)
