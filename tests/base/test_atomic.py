import errno
import os

import pytest

from game.base.atomic import write_atomically
from game.base.errors import LifeglowError


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and links")
def test_it_follows_a_link_and_keeps_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o640, True)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(LifeglowError, match="No space"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


@pytest.mark.parametrize(("name", "cause"), [("no/a", "folder does not exist"), (".", "it is a folder")])
def test_a_path_that_cannot_be_a_file(name, cause, tmp_path):
    with pytest.raises(LifeglowError, match=cause):
        write_atomically(tmp_path / name, b"")
