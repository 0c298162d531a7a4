import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.base.geometry import Box
from game.session.storage.collection import add_to_collection, read_collection
from game.session.storage.document import Document, save_world
from game.session.storage.own_patterns import my_pattern_path
from game.session.storage.settings import Settings, read_settings
from game.world.cells.cell_set import CellSet
from game.world.patterns.files import read_pattern, write_pattern
from game.world.patterns.pattern import Pattern
from game.world.rules.life import HIGHLIFE, LIFE


@pytest.mark.parametrize(
    "field", [{"speed": 0}, {"speed": 61}, {"density": 1.5}, {"interface_size": 0}, {"glow": "yes"}]
)
def test_a_setting_out_of_range_is_not_taken(home, field):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "colours": "light", **field}))
    told = []
    assert read_settings(told.append) == Settings(colours="light") and "1 item" in told[0]


def test_writers_at_the_same_time_lose_none_of_each_others_finds():
    codes = [f"xs1_{'0' * gap}1" for gap in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda code: add_to_collection(LIFE, [code]), codes))
    assert sorted(read_collection(LIFE)) == sorted(codes)


def test_an_object_is_collected_once_for_each_rule():
    assert add_to_collection(LIFE, ["xs4_33", "xp2_7", "xs4_33"]) == ["xs4_33", "xp2_7"]
    assert add_to_collection(LIFE, ["xp2_7", "xq4_153"]) == ["xq4_153"]
    assert add_to_collection(HIGHLIFE, ["xp2_7"]) == ["xp2_7"]
    assert read_collection(LIFE) == ["xs4_33", "xp2_7", "xq4_153"]


@pytest.mark.parametrize(
    ("name", "file"), [("con", "_con.rle"), ("LPT1.x", "_LPT1.x.rle"), ("cone", "cone.rle")]
)
def test_a_name_is_never_one_of_windows_devices(name, file):
    assert my_pattern_path(name).name == file


def test_a_world_too_large_for_rle_takes_no_other_files_place(tmp_path):
    (tmp_path / "far.mc").write_text("mine")
    far = Pattern(CellSet.from_points([(0, 0)]).moved(10**30, 0))
    path = save_world(Document(tmp_path / "far.rle"), far.snapshot(), write_pattern)[0].path
    assert (path.name, (tmp_path / "far.mc").read_text()) == ("far 2.mc", "mine")
    assert read_pattern(path).cells.bounds == Box(10**30, 0, 1, 1)
