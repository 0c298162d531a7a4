import json

import numpy as np

from game.render.pixels.palette import NIGHT
from tests.window.desktop import eventually

FIELD = np.s_[100:690, :]  # These rows of the screen lie between the bars.


def test_the_mouse_picks_what_is_gold_and_the_shapes_join_the_collection(desktop, home):
    def fly_to_gold():
        """Point at the first gold pixel on the field, and return whether none is left."""
        gold = np.argwhere((np.asarray(desktop.screenshot())[FIELD] == NIGHT.held).all(axis=2))
        if len(gold):
            desktop.move(gold[0][1], gold[0][0] + FIELD[0].start)
        return not len(gold)

    desktop.start("--play", "harvest", "--seed", "1")
    eventually(fly_to_gold, False)
    eventually(fly_to_gold)
    desktop.keys("ctrl+q")
    assert desktop.game.wait(120) == 0
    assert len(json.loads((home / "collection.json").read_text())["met"]["B3/S23"]) == 4
