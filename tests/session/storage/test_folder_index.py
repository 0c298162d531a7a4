import gzip
import json
import os
import zipfile

import pytest

from game.base.errors import LifeglowError, StoppedError
from game.base.resources import data_folder
from game.session.storage import folder_index, recent_paths
from game.session.storage.folder_index import FileSearch, FolderIndex
from game.session.storage.records import SetAsideError
from game.world.patterns import previews
from game.world.patterns.previews import FileHeader, read_header, read_if_small

BODY = "x = 3, y = 1, rule = B36/S23\n3o!\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root").mkdir()
    return tmp_path / "root"


def put(root, name, text=BODY):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return root / name


def scanned(root, earlier=()):
    index = FolderIndex(root)
    index.scan(lambda _: None, earlier)
    return index


def names(files):
    return [file.name for file in files]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
@pytest.mark.parametrize(
    ("text", "head"),
    [
        (
            f"#N Bar\n#CXRLE Pos=0,0\n#O Zoë\n#C Blinks.\n{BODY}",
            FileHeader("Bar", ("Zoë", "Blinks."), "B36/S23"),
        ),
        ("!Name: Bar\n!Blinks.\nOOO\n", FileHeader("Bar", ("Blinks.",))),
        ("#Life 1.05\n#D Blinks.\n#N\n#P 0 0\n***\n", FileHeader("", ("Blinks.",))),
        ("[M2] (golly)\n#R B3/S23\n#C Blinks.\n***$\n", FileHeader("", ("Blinks.",), "B3/S23")),
        ("#MCell 4\n#RULE 23/3\n#CCOLORS 2\n#D Blinks.\n#L 3A\n", FileHeader("", ("Blinks.",), "23/3")),
    ],
)
def test_a_head_gives_name_comments_and_rule(root, text, head, mark, ending, pack):
    assert read_header(str(put(root, "a.rle", pack((mark + text.replace("\n", ending)).encode())))) == head


def test_subfolders_are_listed_in_order_without_what_is_no_pattern(root):
    for name in [
        "p10.rle",
        "p2.RLE",
        "b/c/deep.mc.gz",
        "a/one.cells",
        ".hidden/x.rle",
        ".x.rle",
        "notes.txt",
        "empty/x.png",
    ]:
        put(root, name)
    index = scanned(root)
    assert names(index.files) == ["p2", "p10", "one", "deep"]
    assert index.subfolders == [("a",), ("b",), ("b", "c")]


def test_search_needs_every_word_and_puts_names_before_comments(root):
    put(root, "a.rle", f"#C It eats a Glider Gun.\n{BODY}")
    put(root, "b.rle", f"#N Big glider gun\n{BODY}")
    put(root, "glider-gun.rle")
    put(root, "z/glider.rle")
    put(root, "late.rle", "#C ...\n" * 1000 + f"#C glider gun\n{BODY}")
    files = scanned(root).files
    assert names(FileSearch(files).find("GLIDER gun")) == ["glider-gun", "Big glider gun", "a"]
    assert names(FileSearch(files).find("gun eats b36")) == ["a"]
    search = FileSearch(files)
    for query in (
        "g",
        "gun",
        "gun e",
        "gun eats",
        "gun",
        "gun b",
        "big",
        "",
        "glider",
        "glider-g",
        "z",
        "zz",
        "z",
    ):
        assert search.find(query) == FileSearch(files).find(query)


@posix
def test_pipes_loops_and_damage_do_not_stop_a_scan(root, tmp_path):
    put(root, "z/good.rle")
    put(root, "cut.rle.gz", gzip.compress(BODY.encode())[:15])
    put(tmp_path, "elsewhere/linked.rle")
    os.mkfifo(root / "pipe.rle")
    links = {"self.rle": "self.rle", "dangling.rle": "no", "z/up": "..", "out": "..", "alias": "z"}
    for name, target in (links | {"far": "../elsewhere", "../elsewhere/again": "."}).items():
        (root / name).symlink_to(target)
    assert [(file.subfolder, file.name) for file in scanned(root).files] == [
        ((), "cut"),
        (("far",), "linked"),
        (("z",), "good"),
    ]
    assert read_header(str(root / "pipe.rle")) == FileHeader()
    for name, cause in (("pipe.rle", "not an ordinary file"), ("cut.rle.gz", "damaged")):
        with pytest.raises(LifeglowError, match=cause):
            read_if_small(root / name)


def test_a_preview_goes_by_the_unpacked_size(root):
    large = BODY + " " * previews.MAX_PREVIEW_BYTES
    for name, text in (("small", BODY), ("large", large)):
        put(root, f"{name}.rle", text)
        put(root, f"{name}.rle.gz", gzip.compress(text.encode()))
        with zipfile.ZipFile(root / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.rle", text)
    assert [read_if_small(path) for path in root.glob("large*")] == [None] * 3
    assert [read_if_small(path).cells.population for path in root.glob("small*")] == [3] * 3


def test_a_second_scan_reads_only_what_changed(root):
    put(root, "same.rle"), put(root, "changed.rle"), put(root, "gone.rle")
    earlier = scanned(root).files
    put(root, "changed.rle", f"#N New\n{BODY}")
    (root / "gone.rle").unlink()
    files = scanned(root, earlier).files
    assert names(files) == ["New", "same"] and files[1] is earlier[2]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_SCANNED_ENTRIES"])
def test_a_limit_is_told_only_when_it_is_passed(root, monkeypatch, limit):
    monkeypatch.setattr(folder_index, limit, 2)
    put(root, "a.rle"), put(root, "b.rle")
    assert scanned(root).warning == ""
    put(root, "c.rle")
    assert len(scanned(root).files) == 2 and "first 2" in scanned(root).warning


def test_a_scan_can_be_stopped(root):
    def stop(_):
        raise StoppedError("Stopped.")

    put(root, "a.rle")
    with pytest.raises(StoppedError):
        FolderIndex(root).scan(stop)


def test_recent_files_are_the_last_twenty_each_once(root):
    for number in [*range(25), 10]:
        recent_paths.add_recent(root / str(number))
    assert [int(path.name) for path in recent_paths.recent_files()] == [
        10,
        *range(24, 10, -1),
        *range(9, 4, -1),
    ]


def test_version_1_opens_and_entries_that_cannot_be_used_are_kept(root):
    put(data_folder(), "folders.json", json.dumps({"version": 1, "folders": [7, "relative", str(root)]}))
    told = []
    assert recent_paths.pattern_folders(told.append) == [root] and "2 items" in told[0]
    recent_paths.remove_pattern_folder(root)
    assert json.loads((data_folder() / "folders.json").read_text())["folders"] == [7, "relative"]
    put(data_folder(), "recent.json", json.dumps({"version": 1, "files": [str(root)]}))
    assert recent_paths.recent_files() == [root]
    put(data_folder(), "recent.json", json.dumps({"version": 2, "files": []}))
    with pytest.raises(SetAsideError, match="newer"):
        recent_paths.recent_files()


@posix
def test_a_kept_folder_that_no_disk_could_name_is_skipped(root):
    put(
        data_folder(),
        "folders.json",
        json.dumps({"version": 1, "folders": [f"{root}\ud800", f"{root}\udce9"]}),
    )
    told = []
    assert (
        list(map(str, recent_paths.pattern_folders(told.append))) == [f"{root}\udce9"] and "1 item" in told[0]
    )
