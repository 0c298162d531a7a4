import os
from unittest import mock

import pytest

from game.base.shared_libraries import packaged_libraries, restore_system_libraries


@pytest.mark.parametrize("players", [{}, {"LD_LIBRARY_PATH_ORIG": "/opt/theirs"}])
def test_only_workers_get_the_packaged_libraries(players):
    with mock.patch.dict(os.environ, {"LD_LIBRARY_PATH": "/game/_internal", **players}, clear=True):
        theirs = players.get("LD_LIBRARY_PATH_ORIG", "")
        restore_system_libraries()
        assert os.environ["LD_LIBRARY_PATH"] == theirs
        with packaged_libraries():
            assert os.environ["LD_LIBRARY_PATH"] == "/game/_internal"
        assert os.environ["LD_LIBRARY_PATH"] == theirs


def test_a_game_that_is_not_packaged_leaves_the_path_alone():
    with mock.patch.dict(os.environ, {"LD_LIBRARY_PATH": "/opt/theirs"}, clear=True):
        with packaged_libraries():
            assert os.environ == {"LD_LIBRARY_PATH": "/opt/theirs"}
        assert os.environ == {"LD_LIBRARY_PATH": "/opt/theirs"}
