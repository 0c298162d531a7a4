"""Going back, and noticing a repeat, with more than two states."""

import numpy as np
import pytest

from game.base.grid import PLANE, Grid
from game.session.session import Session
from game.world.analysis.settling import Settled, SettlingRun
from game.world.cells.cell_set import CellSet
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule

RULES = ["345/2/6", "LifeHistory", "LifeSuper", "QuadLife", "R2,C5,M0,S3..9,B3..5,NC", "JvN29"]
on_every_engine = pytest.mark.parametrize("grid", [Grid(40, 30), PLANE], ids=str)


def arrived(session):
    while session.seek:
        session.tick(0)
    return session.world.cells()


@on_every_engine
@pytest.mark.parametrize("rule", [*map(parse_rule, RULES)], ids=str)
def test_undo_and_rewind_bring_back_every_state(rule, grid):
    random = np.random.default_rng(1)
    states = random.integers(0, len(rule.states), (20, 20), np.uint8) * (random.random((20, 20)) < 0.6)
    session = Session(Snapshot(CellSet.from_states(states, -10, -10), rule, grid))
    seen = [session.world.cells()]
    for _ in range(12):
        session.step()
        seen.append(session.world.cells())
    session.draw([(15, 12), (-1, 0)], True)
    session.end_stroke()
    drawn = session.world.cells()
    assert drawn == seen[12] | CellSet.from_points([(15, 12), (-1, 0)]) and drawn.highest_state > 1
    session.undo()
    assert arrived(session) == seen[12]
    session.redo()
    assert arrived(session) == drawn
    for generation in (7, 0, 11):
        session.rewind(generation)
        assert arrived(session) == seen[generation]


@on_every_engine
@pytest.mark.parametrize(
    ("rule", "row", "settled"),
    [
        ("/2/50", [1], Settled(49, "died", 1)),
        ("R2,C50,M0,S5..6,B5..6,NM", [1], Settled(49, "died", 1)),
        ("Immigration", [1, 2, 2], Settled(1, "repeats", 2)),
    ],
)
def test_a_world_has_settled_only_when_its_states_have(rule, row, settled, grid):
    start = Snapshot(CellSet.from_states(np.array([row], np.uint8)), parse_rule(rule), grid)
    assert SettlingRun(start).run_until(300) == settled


@on_every_engine
@pytest.mark.parametrize(
    ("row", "settled"),
    [
        ([5], Settled(1, "died", 1)),
        ([5, 1, 1], Settled(0, "repeats", 2)),
        ([5, 1, 1, 0, 6], Settled(0, "repeats", 2)),
        ([5, 0, 6], Settled(1, "died", 1)),
    ],
)
def test_a_history_world_has_settled_when_its_live_squares_have(row, settled, grid):
    start = Snapshot(CellSet.from_states(np.array([row], np.uint8)), parse_rule("LifeHistory"), grid)
    assert SettlingRun(start).run_until(300) == settled


@pytest.mark.parametrize(("reach", "is_replayed"), [(5, True), (100, False)])
def test_going_back_replays_a_small_grid_only_if_its_range_is_small_too(reach, is_replayed):
    rule = parse_rule(f"R{reach},C0,M0,S1..2,B1..2,NM")
    session = Session(Snapshot(CellSet.from_points([(0, 0)]), rule, Grid(40, 30)))
    for _ in range(6):
        session.step()
    session.rewind(5)
    assert (len(session.populations) == 6) is is_replayed
