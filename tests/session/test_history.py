from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.grid import Grid
from game.session import timekeeper
from game.session.pace import MAX_GENERATION
from game.session.session import Session
from game.session.storage.document import Document
from game.world.patterns.starts import random_start
from game.world.rules.life import HIGHLIFE, LIFE
from tests import reference

GRID = Grid(16, 12)


def state(session):
    world = session.world
    return world.cells().points(), world.rule, world.grid, world.generation


def stroke(session):
    session.draw([(0, 0)], not session.is_alive((0, 0)))
    session.draw([(1, 0)], not session.is_alive((1, 0)))
    session.end_stroke()


def run(session, generations=7):
    for _ in range(generations):
        session.step()


EDITS = [
    stroke,
    Session.clear,
    Session.randomise,
    lambda session: session.set_rule(LIFE if session.world.rule == HIGHLIFE else HIGHLIFE),
    lambda session: session.set_grid(Grid(8, 8) if session.world.grid == GRID else GRID),
    lambda session: session.load(random_start(LIFE, Grid(9, 9), seed=2)),
]


@pytest.fixture
def session():
    return Session(random_start(LIFE, GRID, 0.4, seed=3))


@pytest.fixture
def snapshot_every_step(monkeypatch):
    monkeypatch.setattr(timekeeper, "_WORK_SECONDS_BETWEEN_SNAPSHOTS", 0)
    monkeypatch.setattr(Session, "snapshot_seconds", property(lambda _: 0, lambda *_: None), raising=False)


@given(st.lists(st.tuples(st.sampled_from(EDITS), st.booleans()), max_size=8))
def test_everything_is_undone_and_redone_in_order(actions):
    session = Session(random_start(LIFE, GRID, 0.4, seed=3))
    states = [state(session)]
    for edit, then_run in actions:
        for action in (edit, run)[: 1 + then_run]:
            action(session)
            states.append(state(session))
    for expected in reversed(states[:-1]):
        session.undo()
        assert state(session) == expected
    assert session.history.undo_label is None
    for expected in states[1:]:
        session.redo()
        assert state(session) == expected


def test_the_timeline_holds_what_really_happened_across_edits(session):
    happened = {}
    for generation in range(200):
        if generation in (5, 160):
            stroke(session)
        happened[generation] = state(session)
        session.step()
    for generation in (199, 160, 159, 0, 5, 4, 180, 100):
        session.rewind(generation)
        assert state(session) == happened[generation]
        assert session.history.span == (0, 200)


def test_playing_on_from_before_an_edit_follows_the_rule_and_undo_finds_the_edit(session):
    start = state(session)[0]
    run(session, 3)
    stroke(session)
    edited = state(session)
    session.rewind(1)
    run(session, 4)
    assert state(session)[0] == reference.run(start, LIFE, 5, GRID)
    session.undo()
    assert state(session) == edited


def test_back_to_the_drawing_skips_what_was_drawn_while_it_ran(session):
    run(session)
    stroke(session)
    drawing = state(session)
    session.toggle_running()
    run(session)
    stroke(session)
    run(session)
    session.back_to_drawing()
    assert state(session) == drawing and not session.running


def test_stepping_does_not_cost_the_redo(session):
    stroke(session)
    drawn = state(session)
    session.undo()
    session.step()
    session.redo()
    assert state(session) == drawn


def test_over_its_budget_history_forgets_the_oldest_first_but_for_the_drawing(session, snapshot_every_step):
    session.history.budget = 20_000
    start = state(session)[0]
    session.clear()
    session.undo()
    run(session, 60)
    start_of_run, oldest, *_, newest = (each.generation for each in session.history.now.run.snapshots)
    assert session.history.size <= 20_000 and start_of_run == 0 and 40 < oldest < newest == 60
    assert session.history.undo_label == "the run"
    for generation in (20, 0):
        session.rewind(generation)
        while session.seek:
            session.tick(0)
        assert state(session)[0] == reference.run(start, LIFE, generation, GRID)


@given(
    st.lists(
        st.sampled_from(
            [
                *EDITS,
                run,
                Session.undo,
                Session.undo,
                Session.redo,
                Session.back_to_drawing,
                lambda s: s.rewind(s.world.generation - 9),
            ]
        ),
        max_size=40,
    )
)
def test_a_tiny_budget_never_leaves_history_pointing_at_what_it_forgot(actions):
    session = Session(random_start(LIFE, GRID, 0.4, seed=3))
    session.history.budget = 7000
    for action in actions:
        action(session)
        first, last = session.history.span
        assert first <= session.world.generation == session.history.now.generation <= last


def test_an_edit_after_an_undo_ends_the_redo(session):
    session.clear()
    session.undo()
    stroke(session)
    edited = state(session)
    assert session.history.redo_label is None
    session.redo()
    assert state(session) == edited


def test_saving_under_a_name_leaves_earlier_worlds_their_own(session):
    session.load(random_start(LIFE, GRID, seed=1), Document(Path("first.rle")))
    session.load(random_start(LIFE, GRID, seed=2), Document(Path("second.rle")))
    session.history.rename(session.document, session.document._replace(path=Path("third.rle")))
    assert session.document.path.name == "third.rle"
    session.undo()
    assert session.document.path.name == "first.rle"


def test_time_has_a_first_and_a_last_generation():
    session = Session(replace(random_start(LIFE, GRID, 0), generation=MAX_GENERATION - 5))
    with pytest.raises(LifeglowError, match="too far back"):
        session.go_to(7)
    session.toggle_turbo()
    with pytest.raises(LifeglowError, match="as far as Lifeglow counts"):
        for frame in range(50):
            session.tick(frame)
    assert session.world.generation == MAX_GENERATION
