from game.base.grid import Grid
from game.session import timekeeper
from game.session.session import Session
from game.world.cells.cell_set import NO_CELLS
from game.world.patterns.snapshot import Snapshot


def test_only_a_large_world_gives_freed_memory_back_and_only_now_and_then(monkeypatch):
    released, now = [], 0
    monkeypatch.setattr(timekeeper, "perf_counter", lambda: now)
    monkeypatch.setattr(timekeeper, "release_freed_memory", lambda: released.append(now))
    small, large = (Session(Snapshot(NO_CELLS, grid=Grid(side, side))) for side in (64, 4096))
    released.clear()
    for now in range(10, 18):  # noqa: B007
        assert [each.run_world_task(None, lambda: 7) for each in (small, large)] == [7, 7]
    assert released == [10, 13, 16]
