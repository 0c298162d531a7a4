"""Output that cannot be written, and the warnings beside it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import main
from tests import ROOT

MAIN = ROOT / "main.py"
FULL = Path("/dev/full")
COMMANDS = [
    "run glider",
    "run glider --out -",
    "identify block",
    "census block",
    "search --soups 1 --jobs 1",
    "list patterns",
    "--help",
]
needs_full_disk = pytest.mark.skipif(not FULL.exists(), reason="needs /dev/full")


def run(line, stdout, stderr=subprocess.PIPE):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, MAIN, *line.split()]
    return subprocess.run(command, stdout=stdout, stderr=stderr, env=environment, text=True, check=False)


@needs_full_disk
@pytest.mark.parametrize("line", COMMANDS)
def test_a_full_disk_gets_one_message(line):
    with FULL.open("w") as full:
        result = run(line, full)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "No space left" in result.stderr


@needs_full_disk
@pytest.mark.parametrize("line", ["run glider", "run no-such-thing"])
def test_the_status_is_right_though_no_message_can_be_written(line):
    with FULL.open("w") as full:
        assert run(line, full, full).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
@pytest.mark.parametrize("line", COMMANDS)
def test_a_closed_pipe_gets_none(line):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        result = run(line, pipe)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("run b0.rle", 1),
        ("run b0.rle --out again.mc", 1),
        ("identify b0.rle", 1),
        ("run glider --rule B03/S23Literal --grid 8x8 --out -", 1),
        ("run glider --rule B03/S23Literal --grid 8x8 --out new.rle", 1),
        ("run glider --rule B03/S23Literal --grid 8x8", 0),
        ("run glider --rule B03/S23 --grid 8x8 --out new.rle", 0),
    ],
)
def test_a_literal_b0_file_is_warned_of_once(line, count, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("b0.rle").write_text("x = 1, y = 1, rule = B0/S8Literal:T8,8\no!")
    assert main(line.split()) == 0
    out, err = capsys.readouterr()
    assert (err.count("Golly"), out.count("Golly")) == (count, 0)
