import shutil

import pytest

from game.base.errors import LifeglowError
from game.session.storage.own_rules import favourites, set_favourite
from game.world.rules.life import LIFE
from tests.release import FIRST


def test_version_1_opens(home):
    home.mkdir()
    shutil.copy(FIRST / "favourites-1.json", home / "favourites.json")
    assert [str(rule) for rule in favourites()] == ["B36/S125", "W110"]


@pytest.mark.parametrize(
    "content", [b"", b"\xff{", b"[]", b'{"version": 1, "rules": 7}', b'{"version": 99, "rules": []}']
)
def test_an_unusable_file_is_set_aside_whole(home, content):
    home.mkdir()
    (home / "favourites.json").write_bytes(content)
    with pytest.raises(LifeglowError, match="kept as"):
        favourites()
    assert set_favourite(LIFE, True) == [LIFE]
    assert [path.read_bytes() for path in home.glob("*.kept-*")] == [content]
