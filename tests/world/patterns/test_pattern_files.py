import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.grid import PLANE, Grid
from game.world.cells.cell_set import CellSet
from game.world.patterns import files
from game.world.patterns.files import (
    can_write_back,
    parse_pattern,
    read_pattern,
    serialise_losslessly,
    write_back,
    write_pattern,
)
from game.world.patterns.formats import runs
from game.world.patterns.formats.registry import writable_extensions
from game.world.patterns.pattern import Pattern
from tests.strategies import point_sets, rules

DOMINO = b"x = 2, y = 1\n2o!\n"


@pytest.mark.parametrize(
    "data", [b"\xef\xbb\xbf" + DOMINO, b"#C caf\xe9\n" + DOMINO, gzip.compress(DOMINO, mtime=0)]
)
def test_content_decides_not_the_name(data, tmp_path):
    (tmp_path / "a.txt").write_bytes(data)
    assert read_pattern(tmp_path / "a.txt").cells.points() == {(0, 0), (1, 0)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"Milk, eggs", "not a pattern"),
        (bytes(range(256)), "not a pattern"),
        (gzip.compress(DOMINO, mtime=0)[:-9], "damaged"),
        (b"x = 1, y = 1\nk!", "Line 2"),
        (b"o" * 1001, "too large"),
        (gzip.compress(b"o" * 1001, mtime=0), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_source(data, cause, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    with pytest.raises(LifeglowError, match=f"^notes.*{cause}"):
        parse_pattern(data, "notes")


def test_the_extension_decides_what_is_written(tmp_path):
    pattern = parse_pattern(DOMINO, "domino")
    write_pattern(tmp_path / "a.RLE", pattern)
    assert read_pattern(tmp_path / "a.RLE").cells == pattern.cells
    with pytest.raises(LifeglowError, match=r"\.rle"):
        write_pattern(tmp_path / "a.doc", pattern)


@pytest.mark.parametrize("packing", ["", ".gz"])
@pytest.mark.parametrize("extension", writable_extensions())
def test_what_is_written_is_read(extension, packing, tmp_path):
    path, pattern = tmp_path / f"a{extension}{packing}", parse_pattern(DOMINO, "domino")
    assert write_pattern(path, pattern) == ()
    assert read_pattern(path).cells.points() == {(0, 0), (1, 0)}
    assert path.read_bytes().startswith(b"\x1f\x8b") == bool(packing)
    assert can_write_back(path) == (extension in (".rle", ".mc"))


def test_writing_back_keeps_format_packing_and_comments(tmp_path):
    notes = f"#N Domino\n#O Somebody\n#C https://example.org/{'long' * 30}\n"
    path = tmp_path / "a.cells"
    path.write_bytes(gzip.compress(f"{notes}x = 2, y = 1\n#C Among\n2o!".encode()))
    write_back(path, read_pattern(path))
    assert f"{notes}#C Among\nx = 2" in gzip.decompress(path.read_bytes()).decode()


def test_a_file_that_has_gone_is_written_back_by_its_name(tmp_path):
    assert not can_write_back(tmp_path / "a.mc")
    write_back(tmp_path / "a.mc", parse_pattern(DOMINO, "domino"))
    assert (tmp_path / "a.mc").read_text().startswith("[M2]")


@given(point_sets, rules, st.sampled_from([PLANE, Grid(50, 45)]), st.integers(0, 10**30))
def test_world_data_holds_everything(points, rule, grid, generation):
    pattern = Pattern(CellSet.from_points(points), rule, grid, generation, "Zoë", ("word " * 30 + "end",))
    assert parse_pattern(serialise_losslessly(pattern)[1], "it").snapshot(grid=grid) == pattern.snapshot(
        grid=grid
    )


@pytest.mark.parametrize("limit", ["MAX_CELLS", "MAX_BLOCKS", "MAX_RUN_LENGTH", "MAX_COORDINATE"])
def test_a_world_too_large_for_rle_is_macrocell(limit, monkeypatch):
    pattern = Pattern(CellSet.from_points([(7, 0), (8, 0)]))
    assert serialise_losslessly(pattern)[0] == ".rle"
    with monkeypatch.context() as patch:
        patch.setattr(runs, limit, 1)
        extension, data = serialise_losslessly(pattern)
    assert (extension, parse_pattern(data, "it").cells) == (".mc", pattern.cells)
