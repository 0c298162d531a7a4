import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.base import atomic
from game.base.atomic import write_atomically
from game.base.errors import LifeglowError
from tests import ROOT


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


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_replace_that_is_refused_is_tried_again_for_a_while(tmp_path, monkeypatch, refusals):
    left, replace = iter(range(refusals, 0, -1)), Path.replace

    def held_open(draft, target):
        if next(left, 0):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    (path := tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if refusals == 3:
        write_atomically(path, b"new")
    else:
        with pytest.raises(LifeglowError, match="Access is denied"):
            write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"new" if refusals == 3 else b"old")


@pytest.mark.skipif(os.name == "nt", reason="there a draft must also be a minute old")
def test_a_draft_is_removed_once_its_writer_has_been_killed(tmp_path):
    program = (
        "import pathlib, sys; from game.base.atomic import atomic_writer\n"
        "with atomic_writer(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(b'half'); file.flush(); print(flush=True); input()"
    )
    (mine := tmp_path / ".lifeglow-notes.tmp").write_text("mine")
    command, root = [sys.executable, "-c", program, tmp_path / "a"], ROOT
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        atomic.remove_abandoned_drafts(tmp_path)
        assert len(list(tmp_path.iterdir())) == 2
        writer.kill()
    write_atomically(tmp_path / "b", b"")
    assert set(tmp_path.iterdir()) == {mine, tmp_path / "b"}
