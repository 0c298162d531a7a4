"""Finding a pattern's rule file, in folders and zips, and carrying it in what is saved."""

import io
import json
import pickle
import zipfile
from random import Random

import pytest

import lifeglow
from game.base.errors import LifeglowError
from game.cli import main
from game.session.storage.document import Document
from game.session.storage.own_rules import (
    RuleFileStatus,
    add_rule,
    rule_file_status,
    search_added_rules,
    set_favourite,
)
from game.session.storage.worlds import SavedWorld, new_world_path, read_world, write_world
from game.world.content.library import LibraryEntry
from game.world.patterns import zips
from game.world.patterns.files import (
    can_write_back,
    parse_pattern,
    read_pattern,
    serialise_for_storage,
    write_back,
    write_pattern,
)
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.pattern import Pattern
from game.world.rules import folders
from game.world.rules.families.rule_file import rule_from_text
from game.world.rules.life import LIFE
from game.world.rules.names import rule_name
from game.world.rules.parse import parse_rule
from tests import golly

PATTERN = "#C Mine\nx = 3, y = 1, rule = Spark\nA.B!\n"


def rule_text(mark="spark", name="Spark"):
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n100002\n"
    return f"@RULE {name}\n@TABLE\n{table}@NAMES\n1 {mark}\n"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def zipped(members, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", packing) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.fixture(autouse=True)
def gollys(monkeypatch, tmp_path):
    monkeypatch.setenv("LIFEGLOW_GOLLY", str(tmp_path / "golly"))
    (tmp_path / "golly" / "Rules").mkdir(parents=True)
    return tmp_path / "golly" / "Rules"


def test_the_nearest_file_is_used_and_a_missing_one_says_where_it_was_sought(tmp_path, home, gollys):
    places = {"beside": tmp_path, "asked": tmp_path / "more", "own": home / "Rules", "golly": gollys}
    files = {mark: put(folder / "sPARK.Rule", rule_text(mark)) for mark, folder in places.items()}
    path = put(tmp_path / "a.zip", zipped({"a.rle": PATTERN, "rules/Spark.rule": rule_text("zip")}))
    with folders.searching_in(places["asked"]):
        assert read_pattern(path).rule.states[1].name == "zip"
        put(path, zipped({"a.rle": PATTERN}))
        for mark, file in files.items():
            assert read_pattern(path).rule.states[1].name == mark
            file.unlink()
        with pytest.raises(LifeglowError) as refusal:
            read_pattern(path)
    for part in ("Spark.rule", "in its zip", "beside the pattern", *map(str, list(places.values())[1:])):
        assert part in str(refusal.value)


def test_only_a_near_file_changes_a_name_and_none_changes_a_notation(tmp_path, gollys):
    for name in ("Maze", "WireWorld", "B3S23", "MapMaker", "MazeHistory"):
        put(gollys / f"{name}.rule", rule_text(name=name))
    assert [bool(parse_rule(name).file_text) for name in ("Maze", "WireWorld", "MapMaker")] == [0, 0, 1]
    with folders.searching_in(gollys):
        assert not parse_rule("Maze").file_text and parse_rule("WireWorld").file_text
        assert parse_pattern(PATTERN.replace("Spark", "MazeHistory").encode(), "it").rule.file_text
        assert parse_rule("B3S23") == LIFE
        assert LibraryEntry("Wire", "", "", "C!", "WireWorld").rule.file_text is None


def test_a_header_cannot_lead_to_another_folder(tmp_path):
    put(tmp_path / "Spark.rule", rule_text())
    with pytest.raises(LifeglowError, match="is not a rule"):
        read_pattern(put(tmp_path / "below" / "a.rle", PATTERN.replace("Spark", "../Spark")))


def test_a_bad_rule_file_is_named_with_its_line(tmp_path):
    path = put(tmp_path / "a.rle", PATTERN)
    put(tmp_path / "Spark.rule", rule_text().replace("010001", "01001"))
    with pytest.raises(LifeglowError, match=r"Spark\.rule: Line 6: a transition needs 6"):
        read_pattern(path)
    put(tmp_path / "Spark.rule", rule_text(name="Other"))
    with pytest.raises(LifeglowError, match=r'Spark\.rule: Line 1: .*own name, and not "Other"'):
        read_pattern(path)


@pytest.mark.parametrize("name", ["out.rle", "out.mc", "out.rle.gz"])
def test_a_saved_world_opens_after_its_rule_file_has_gone(name, tmp_path):
    file = put(tmp_path / "in" / "Spark.rule", rule_text())
    pattern = read_pattern(put(tmp_path / "in" / "a.rle", PATTERN))
    write_pattern(path := tmp_path / name, pattern)
    write_back(path, pattern, path.read_bytes())
    if not name.endswith(".gz"):
        assert path.read_text().count("@RULE Spark" if name.endswith(".rle") else "Lifeglow rule file") == 1
        theirs = golly.run_text(path.read_text(), 0, "-a", "RuleLoader", "-s", f"{file.parent}/")
        assert golly.states_in(theirs) == {(0, 0): 1, (2, 0): 2}
        put(path, "\ufeff" + path.read_text().replace("\n", "\r\n").replace("#C ", "#C\xa0"))
    file.unlink()
    again = read_pattern(path)
    assert (again.rule, again.cells, again.comments, again.warnings) == (
        pattern.rule,
        pattern.cells,
        ("Mine",),
        (),
    )
    put(tmp_path / "Spark.rule", rule_text("edited"))
    assert read_pattern(path).rule == pattern.rule and "not the same as" in read_pattern(path).warnings[0]


def test_a_carried_rule_that_cannot_be_read_is_refused(tmp_path):
    put(tmp_path / "Spark.rule", rule_text())
    text = serialise_for_storage(read_pattern(put(tmp_path / "a.rle", PATTERN))).decode()
    for old, new, cause in (("file 1:", "file 2:", "from a newer"), ("#C |e", "#C |f", "damaged")):
        with pytest.raises(LifeglowError, match=f"Line 2: The rule that it carries is {cause}"):
            parse_pattern(text.replace(old, new).encode(), "it")


@pytest.mark.parametrize("suffix", [".rle", ".mc"])
@pytest.mark.parametrize("comment", ["| in | out |", "| a → b", "|"])
def test_a_comment_that_starts_with_a_bar_is_no_part_of_a_carried_rule(tmp_path, suffix, comment):
    put(tmp_path / "Spark.rule", rule_text())
    pattern = read_pattern(put(tmp_path / "a.rle", PATTERN.replace("Mine", comment)))
    path = tmp_path / f"saved{suffix}"
    for write in (write_pattern, write_back, write_back):
        write(path, pattern)
        again = parse_pattern(path.read_bytes(), "it")
        assert (again.rule, again.comments) == (pattern.rule, (comment,))


def test_an_autosave_keeps_its_rule_whatever_the_folders_hold(gollys, home):
    with folders.searching_in(put(home / "once" / "Spark.rule", rule_text()).parent):
        worlds = [
            parse_pattern(PATTERN.replace("Spark", name).encode(), "it").snapshot()
            for name in ("Spark", "WireWorld")
        ]
    for world in worlds:
        write_world(path := new_world_path(), SavedWorld(world, world, Document()))
        assert read_world(path).world == world
        put(gollys / f"{world.rule}.rule", rule_text("other", str(world.rule)))
        with folders.searching_in(gollys):
            assert read_world(path)[:2] == (world, world)


@pytest.mark.parametrize("command", ["run", "identify"])
def test_commands_take_a_folder_of_rules(command, tmp_path, capsys):
    file, path = put(tmp_path / "more" / "Spark.rule", rule_text()), put(tmp_path / "a.rle", PATTERN)
    put(path, PATTERN.replace("A.B", "B.B"))
    assert main([command, str(path)]) == 2 and "beside the pattern" in capsys.readouterr().err
    assert main([command, str(path), "--rules", str(tmp_path / "none")]) == 2
    assert "not a folder" in capsys.readouterr().err
    for arguments in ([str(path), "--rules", str(file.parent)], ["x = 1, y = 1\nb!", "--rule", str(file)]):
        assert main([command, *arguments, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["rule"] == "Spark"


def test_the_api_takes_a_folder_of_rules(tmp_path):
    file = put(tmp_path / "more" / "Spark.rule", rule_text())
    assert lifeglow.parse_rule("spark", rules=file.parent) == "Spark"
    assert lifeglow.World([[1]], rule="Spark", rules=file.parent).rule == "Spark"
    assert lifeglow.read_pattern(put(tmp_path / "a.rle", PATTERN), rules=file.parent).rule == "Spark"
    pattern = lifeglow.parse_pattern("x = 1, y = 1, rule = Spark\nA!", rules=file.parent)
    file.unlink()
    world = pickle.loads(pickle.dumps(lifeglow.World(pattern, rule=pattern.rule)))
    world.step()
    assert world.to_array()[0].tolist() == [[0, 1, 0], [1, 2, 1], [0, 1, 0]]


def test_a_zip_gives_its_patterns_and_nothing_is_written_or_run(tmp_path):
    members = {"../../b.rle": "x = 2, y = 1\n2o!", "a.rle": "x = 1, y = 1\no!", "__MACOSX/._a.rle": "?"}
    members["go.py"] = f"open({str(tmp_path / 'ran')!r}, 'w')"
    path = put(tmp_path / "x" / "y" / "all.zip", zipped(members, zipfile.ZIP_STORED))
    before = set(tmp_path.rglob("*"))
    first = read_pattern(path)
    assert first.cells.population == 1 and read_pattern(path / "b.rle").cells.population == 2
    assert "does not run" in first.warnings[0] and "all.zip/b.rle" in first.warnings[1]
    assert set(tmp_path.rglob("*")) == before and not can_write_back(path)
    with pytest.raises(LifeglowError, match=r'There is no "c\.rle" in'):
        read_pattern(path / "c.rle")


def test_zip_limits(monkeypatch):
    for limit, value in (("MAX_ZIP_BYTES", 2000), ("MAX_MEMBER_BYTES", 5000), ("MAX_MEMBERS", 3)):
        monkeypatch.setattr(zips, limit, value)
    for data, cause in (
        (zipped({"a.rle": "o" * 3000}, zipfile.ZIP_STORED), "the limit for a zip"),
        (zipped({"a.rle": "o" * 6000}), "may unpack to"),
        (zipped(dict.fromkeys("abcd", "")), "too many files"),
        (zipped({"a.rle": "o!"}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"a.rle": zipped({"b.rle": "o!"})}), "not a pattern"),
        (zipped({"README": "Hello"}), "holds no pattern"),
    ):
        with pytest.raises(LifeglowError, match=cause):
            parse_pattern(data, "it")


def test_a_mangled_zip_is_read_or_refused():
    chance, whole, refused = Random(1), zipped({"a.rle": PATTERN, "Spark.rule": rule_text()}), 0
    for _ in range(800):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(4, len(data))] = chance.choice([0, 255, chance.randrange(256)])
        try:
            assert parse_pattern(bytes(data), "it").cells.population == 2
        except LifeglowError:
            refused += 1
    assert 100 < refused < 790


def test_adding_a_rule_writes_only_in_the_players_folder(tmp_path, home):
    rule, outside = rule_from_text(rule_text()), put(tmp_path / "outside.rule", rule_text("theirs"))
    assert rule_file_status(rule) is RuleFileStatus.NEW
    (home / "Rules").mkdir(parents=True)
    (home / "Rules" / "spark.rule").symlink_to(outside)
    assert rule_file_status(rule) is RuleFileStatus.DIFFERENT
    add_rule(rule, rule_text().encode())
    assert rule_file_status(rule) is RuleFileStatus.ALREADY_ADDED and parse_rule("Spark") == rule
    assert outside.read_text() == rule_text("theirs")
    assert rule_file_status(rule_from_text(rule_text(name="WireWorld"))) is RuleFileStatus.BUILT_IN


def test_a_starred_rule_that_came_with_a_pattern_is_kept_and_can_be_searched_for():
    rule = rule_from_text(rule_text())
    assert set_favourite(rule, True) == [rule] == search_added_rules(["spa"]) and not search_added_rules(
        ["x"]
    )
    with pytest.raises(LifeglowError, match="another rule of that name"):
        set_favourite(rule_from_text(rule_text("other")), True)


def test_a_broken_file_beside_a_pattern_cannot_take_a_released_name_away(tmp_path):
    (tmp_path / "HighLife.rule").write_text("@RULE HighLife\n@TABLE\nnonsense")
    with folders.searching_beside(tmp_path / "old.rle"):
        assert str(parse_rule("HighLife")) == "B36/S23"


BUILT_IN_NAMES = [
    *(
        "B36",
        "b3",
        "B0",
        "B36History",
        "B36Super",
        "B3S23",
        "B3_S23",
        "23",
        "g3b2s",
        "W90",
        "W300",
        "Rule110",
    ),
    *("Life", "HighLife", "LifeHistory", "LifeSuper", "WireWorld", "Immigration", "JvN29", "Langtons-Ant"),
    *("mapMakers", "MAPb56eaA", "MAPS", "x=3", "h=1", "Growth=2", "n" * 250),
]


def named_world(name, states):
    rule = rule_from_text(rule_text(name=name) if states == 3 else two_state_text(name))
    return Pattern(rle_cells("A.B!" if states == 3 else "obo!", states), rule).snapshot()


def two_state_text(name):
    return f"@RULE {name}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n"


@pytest.mark.parametrize("states", [2, 3])
@pytest.mark.parametrize("name", BUILT_IN_NAMES)
def test_a_world_keeps_a_rule_file_whose_name_reads_as_a_built_in_rule(name, states, tmp_path):
    world = named_world(name, states)
    write_world(path := new_world_path(), SavedWorld(world, world, Document()))
    assert read_world(path)[:2] == (world, world)
    for suffix in (".rle", ".mc"):
        write_pattern(path := tmp_path / f"a{suffix}", Pattern.of(world))
        assert read_pattern(path).snapshot() == world
    assert rule_name(world.rule) == name


@pytest.mark.parametrize("name", ["W90", "MAPS"])
def test_golly_reads_a_macrocell_whose_rule_file_is_named_like_a_notation(name, tmp_path):
    write_pattern(path := tmp_path / "a.mc", Pattern.of(named_world(name, 2)))
    put(tmp_path / f"{name}.rule", two_state_text(name))
    theirs = golly.run_text(path.read_text(), 1, "-a", "RuleLoader", "-s", f"{tmp_path}/")
    assert len(golly.states_in(theirs)) == 8


def test_b_alone_names_a_rule_file_if_there_is_one_and_else_births(tmp_path, home):
    path = put(tmp_path / "a.rle", "x = 1, y = 1, rule = B36\no!")
    assert str(read_pattern(path).rule) == "B36/S"
    for folder in (home / "Rules", tmp_path):
        put(folder / "B36.rule", rule_text(folder.name[:9], "B36"))
        assert read_pattern(path).rule.states[1].name == folder.name[:9]


@pytest.mark.parametrize("command", ["run", "identify"])
def test_no_warning_says_that_a_carried_copy_runs_when_another_rule_is_asked_for(command, tmp_path, capsys):
    write_pattern(path := tmp_path / "a.rle", Pattern(rle_cells("B.B!", 3), rule_from_text(rule_text())))
    file = put(tmp_path / "Spark.rule", rule_text("edited"))
    assert main([command, str(path)]) == 0 and "copy of Spark" in capsys.readouterr().err
    for rule in (str(file), "Spark", "WireWorld"):
        assert main([command, str(path), "--rule", rule]) == 0
        assert "copy of Spark" not in capsys.readouterr().err


def test_a_rule_file_that_is_asked_for_gives_the_patterns_own_rule_its_meaning(tmp_path, capsys):
    file, path = put(tmp_path / "more" / "v2.rule", rule_text()), put(tmp_path / "a.rle", PATTERN)
    assert main(["run", str(path), "--rule", str(file), "--gens", "0", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["population"] == 2


@pytest.mark.parametrize("name", ["MazeHistory", "CoralSuper"])
def test_a_faulty_rule_file_is_refused_though_its_name_reads_as_a_rule_with_marks(name, tmp_path):
    put(tmp_path / f"{name}.rule", rule_text(name=name).replace("010001", "01001"))
    with pytest.raises(LifeglowError, match=rf"{name}\.rule: Line 6"):
        read_pattern(put(tmp_path / "a.rle", PATTERN.replace("Spark", name)))
