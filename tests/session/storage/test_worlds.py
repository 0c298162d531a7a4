import gzip
import shutil

import pytest

from game.base.errors import LifeglowError, OutOfRoomError, StoppedError
from game.base.geometry import Box
from game.base.grid import PLANE
from game.session.startup import LaunchOptions, start_up
from game.session.storage.document import Document
from game.session.storage.worlds import SavedWorld, read_world, write_world
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tests.release import FIRST


def test_a_world_from_a_newer_version_is_set_aside_whole(tmp_path):
    text = gzip.decompress((FIRST / "world-1.lifeglow").read_bytes())
    newer = gzip.compress(text.replace(b'"version": 1', b'"version": 99'))
    (tmp_path / "a.lifeglow").write_bytes(newer)
    with pytest.raises(LifeglowError, match="newer Lifeglow"):
        read_world(tmp_path / "a.lifeglow")
    assert [path.read_bytes() for path in tmp_path.glob("a.lifeglow.kept-*")] == [newer]


@pytest.mark.parametrize(("rule", "state"), [("Life", 1), ("WireWorld", 3)])
def test_a_giant_that_repeats_itself_comes_back_as_a_tree(tmp_path, rule, state):
    cells = CellSet(soup(Box(-3, 5, 16, 16), 0.5, 1).as_tree())
    for side in (32 << doubling for doubling in range(7)):
        cells |= cells.moved(side, 0)
        cells |= cells.moved(0, side)
    world = Snapshot(cells.in_state(state), parse_rule(rule), PLANE, 77)
    write_world(tmp_path / "a.lifeglow", SavedWorld(world, world, Document()))
    saved = read_world(tmp_path / "a.lifeglow")
    assert saved.world.cells.is_tree and saved.drawing.cells.is_tree
    assert saved.world == saved.drawing == world


def test_a_tree_of_chaos_is_kept_as_rle(tmp_path):
    world = Snapshot(CellSet(soup(Box(0, 0, 300, 300), 0.3, 1).as_tree()), parse_rule("Life"), PLANE)
    write_world(tmp_path / "a.lifeglow", SavedWorld(world, None, Document()))
    assert b"[M2]" not in gzip.decompress((tmp_path / "a.lifeglow").read_bytes())


def test_version_3_opens_with_its_starts(home):
    (home / "worlds").mkdir(parents=True)
    shutil.copy(FIRST.with_name("0.3.0") / "world-3.lifeglow", home / "worlds")
    session = start_up(LaunchOptions()).tabs.front.session
    row, block = {(-9, 0), (-8, 0), (-7, 0)}, {(20, 0), (21, 0), (20, 1), (21, 1)}
    for generation, others in ((12, row | block), (8, row | block), (4, row), (0, set())):
        shift = generation // 4
        glider = {(x + shift, y + shift) for x, y in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]}
        assert (session.world.generation, session.world.cells().points()) == (generation, glider | others)
        session.undo()


@pytest.mark.parametrize("name", ["world-1", "world-2", "other-world-2"])
def test_an_older_version_is_the_same_when_written_again(tmp_path, name):
    old = read_world(shutil.copy2(next(FIRST.parent.glob(f"*/{name}.lifeglow")), tmp_path / "old"))
    write_world(tmp_path / "new", old)
    assert read_world(tmp_path / "new") == old and old.world.population and old.starts == ()
    assert (old.drawing is None) == (name == "other-world-2")


@pytest.mark.parametrize("error", [OutOfRoomError("No room."), StoppedError("Stopped."), OSError(24, "Busy")])
def test_a_world_is_not_set_aside_for_the_machines_trouble(tmp_path, monkeypatch, error):
    def fail(*_):
        try:
            raise error
        except OSError:
            raise LifeglowError("Its rule could not be read.") from None

    path = shutil.copy(FIRST / "world-1.lifeglow", tmp_path / "a.lifeglow")
    monkeypatch.setattr("game.world.patterns.files.parse_pattern", fail)
    with pytest.raises(LifeglowError, match=r"No room|Stopped|Busy"):
        read_world(path)
    assert list(tmp_path.iterdir()) == [path]
