"""Class lists as teachers type, paste and export them, and names as pupils sign them."""

import pytest

from game.base.errors import LifeglowError
from game.learn.homework.class_list import match_names, parse_class_list, read_class_list

NAMES = ["Ann Lee", "Zoë O'Neil", "Bo Ek"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\r\n\r\n Zoë  O'Neil \r\nBo Ek",
        "Ann Lee, Zoë O'Neil, Bo Ek",
        "Ann Lee, Zoë O'Neil,\nBo Ek",
        "Ann Lee <a@example.org>; Zoë O'Neil <z@example.org>; Bo Ek <b@example.org>",
        "1. Ann Lee\n2) Zoë O'Neil\n- Bo Ek",
        "Lee, Ann\nO'Neil, Zoë\nEk, Bo",
        '"Lee, Ann",7B\n"O\'Neil, Zoë",7B\n"Ek, Bo",7B',
        "1\tAnn\tLee\tF\n2\tZoë\tO'Neil\tF\n3\tBo\tEk\tM",
        "Ann Lee,Oak,a@example.org\nZoë O'Neil,Oak,z@example.org\nBo Ek,Elm,b@example.org",
        "```\nAnn Lee\nZoë O'Neil\nBo Ek\n```",
        "Name\nAnn Lee\nZoë O'Neil\nBo Ek",
        "Ann Lee\n\"Zoë O'Neil\nBo Ek\n",
        "Class 7B;;\n;;\nID;Surname;First Name\n1;Lee;Ann\n2;O'Neil;Zoë\n;;\n3;Ek;Bo",
        "sep=;\nName;Vorname\nLee;Ann\nO'Neil;Zoë\nEk;Bo",
        "Teacher,Student name,Parent name\nMs X,Ann Lee,Al Lee\nMs X,Zoë O'Neil,\nMs X,Bo Ek,Jo Ek",
    ],
)
def test_the_names_are_found(text):
    assert parse_class_list(text) == NAMES


@pytest.mark.parametrize("names", [["Ann", "Bo", "Ann"], ["17", "18"], ["李伟"], NAMES, []])
def test_names_one_to_a_line_read_back_unchanged(names):
    assert parse_class_list("\n".join(names)) == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_in_any_of_excels_encodings(tmp_path, encoding):
    (tmp_path / "class.csv").write_text("\n".join(["Name", *NAMES]), encoding)
    assert read_class_list(tmp_path / "class.csv") == NAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\3\4\0\0", "Save it as CSV"),
        (b"Name\n", "no names"),
        (b"Al\n" * 501, "holds 500"),
        (b"a" * 200_000, "long"),
    ],
    ids=["workbook", "empty", "many", "long"],
)
def test_what_is_no_class_list_is_refused(tmp_path, data, cause):
    (tmp_path / "class.csv").write_bytes(data)
    with pytest.raises(LifeglowError, match=cause):
        read_class_list(tmp_path / "class.csv")


@pytest.mark.parametrize(
    ("signed", "places"),
    [
        (["LEE, ann", "zoe oneil", "Bo"], [0, 1, 2]),
        (["Ann", "Ann L", "Ann K."], [None, 0, 3]),
        (["Bo", "Bo Ek"], [None, 2]),
        (["Bo Berg", "B E", "Lea Ann"], [None, None, None]),
        (["Cy Young"], [4]),
        (["Cy Young", "Cy Old"], [None, None]),
    ],
)
def test_a_name_is_matched_only_if_it_can_be_one_pupil(signed, places):
    found = match_names(signed, [*NAMES, "Ann Kim", "Cy"])
    assert [found.get(name) for name in signed] == places
