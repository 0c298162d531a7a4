import numpy as np
import pytest

from game.base.grid import Edge, Grid
from game.world.analysis.collisions.placing_batch import PlacingBatch
from game.world.rules.parse import parse_rule
from game.world.rules.rule import WALL


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("notation", ["B3/S23", "B2/S34H"])
def test_each_placing_steps_as_its_history_rule_does(notation, wraps):
    box, history = Grid(11, 8, Edge.WALLS).box, parse_rule(notation + "History")
    worlds = (np.random.default_rng(1).random((70, 8, 11)) < 0.4).astype(np.uint8)
    worlds[:, 0, 0] = worlds[:, 4, 6] = WALL
    batch = PlacingBatch(box, parse_rule(notation), 70, {(box.x, box.y), (box.x + 6, box.y + 4)}, wraps)
    placings, ys, xs = (worlds == 1).nonzero()
    batch.add(placings, xs + box.x, ys + box.y)
    for _ in range(5):
        batch.step()
        worlds = np.array([history.next(np.pad(each, 1, "wrap" if wraps else "constant")) for each in worlds])
        placings, xs, ys = batch.coordinates(np.ones(70, bool))
        assert sorted(zip(placings, ys - box.y, xs - box.x, strict=True)) == list(
            zip(*(worlds == 1).nonzero(), strict=True)
        )
    assert (batch.any_of(batch.cells[2]) == (worlds[:, 2] == 1).any(axis=1)).all()
