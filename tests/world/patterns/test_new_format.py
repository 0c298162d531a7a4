"""Adding a file format takes its module and one line in the list of formats."""

import sys
import zipfile

import pytest

from game.base.errors import LifeglowError
from game.cli import main
from game.session.storage.folder_index import FolderIndex
from game.world.patterns import formats
from game.world.patterns.files import parse_pattern, read_pattern
from game.world.patterns.formats import registry

MODULE = """
from ...cells.cell_set import CellSet
from ..pattern import Pattern
from .registry import WritableFormat


def read(text):
    return Pattern(CellSet.from_points(tuple(map(int, pair.split(":"))) for pair in text.split()[1:]))


def write(pattern):
    return " ".join(["PAIRS", *(f"{x}:{y}" for x, y in sorted(pattern.cells.points()))])


FORMATS = [WritableFormat("Pairs", (".pairs", ".prs"), lambda start: start.startswith("PAIRS"), read, write)]
"""
TEXT, CELLS = "PAIRS 0:0 1:0 2:0", {(0, 0), (1, 0), (2, 0)}


@pytest.fixture(autouse=True)
def pairs_format(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    (folder / "pairs.py").write_text(MODULE)
    monkeypatch.setattr(formats, "__path__", [*formats.__path__, str(folder)])
    monkeypatch.setattr(registry, "FORMAT_MODULES", [*registry.FORMAT_MODULES, "pairs"])
    registry.extension_regex.cache_clear()
    yield
    registry.extension_regex.cache_clear()
    sys.modules.pop(f"{formats.__name__}.pairs", None)


def test_it_is_read_and_written(tmp_path):
    source, result = tmp_path / "blinker.pairs", tmp_path / "turned.pairs"
    source.write_text(TEXT)
    assert read_pattern(source).cells.points() == CELLS
    assert main(["run", str(source), "--gens", "1", "--out", str(result)]) == 0
    assert result.read_text() == "PAIRS 1:-1 1:0 1:1"


def test_it_is_found_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "some.zip", "w") as archive:
        archive.writestr("about.txt", "This is no pattern.")
        archive.writestr("blinker.prs", TEXT)
    assert read_pattern(tmp_path / "some.zip").cells.points() == CELLS


def test_it_is_found_in_a_folder(tmp_path):
    for name in ("blinker.prs", "other.unknown"):
        (tmp_path / name).write_text(TEXT)
    index = FolderIndex(tmp_path)
    index.scan(lambda _: None)
    assert [file.name for file in index.files] == ["blinker"]


def test_the_help_and_the_refusal_name_it(capsys):
    assert main(["run", "--help"]) == 0
    assert "write .rle, .cells, .lif, .mc, .pairs, .png or .gif;" in " ".join(capsys.readouterr().out.split())
    with pytest.raises(LifeglowError, match="and Pairs, in UTF-8"):
        parse_pattern(b"Dear all", "The letter")
