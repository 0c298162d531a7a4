import gzip

import pytest

from game.base.errors import LifeglowError
from game.storage.worlds import read_world
from tests.release import FIRST


def test_a_world_from_a_newer_version_is_set_aside_whole(tmp_path):
    text = gzip.decompress((FIRST / "world-1.lifeglow").read_bytes())
    newer = gzip.compress(text.replace(b'"version": 1', b'"version": 99'))
    (tmp_path / "a.lifeglow").write_bytes(newer)
    with pytest.raises(LifeglowError, match="newer Lifeglow"):
        read_world(tmp_path / "a.lifeglow")
    assert [path.read_bytes() for path in tmp_path.glob("a.lifeglow.kept-*")] == [newer]
