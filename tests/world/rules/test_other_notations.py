"""The looser spellings that Golly takes, and the kinds of rule that are refused by name."""

import tomllib

import pytest

from game.base.errors import LifeglowError
from game.base.resources import ASSETS
from game.world.patterns.files import parse_pattern, read_pattern
from game.world.rules.parse import parse_rule
from tests import golly

SPELLINGS = {
    "B3/S23": ["B3/23", "3/S23", "23/B3", "S23/3", "23B3", "3S23", "s23b3"],
    "B/S23": ["S23", "S23/", "/S23", "23/B", "23B"],
    "B3/S": ["B3", "B3/", "/B3", "3/S", "3S"],
    "B2a/S3": ["B2a/3", "3/B2a", "2a/S3", "3b2a", "B2a_3", "3_2a", "S3_2a", "2a_S3", "3_B2a"],
    "B2-a/S": ["B2-a"],
    "B2/S34H": ["B2/34H", "34/B2H", "34B2H"],
    "B/S12V": ["S12V"],
}
SOUP = "x = 8, y = 8, rule = {}\n4ob3o$o3b4o$4b2o$5bo$o3b4o$o3bo$4bo$ob2ob3o!\n"
TABLE = "@RULE {}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"


@pytest.mark.parametrize(("standard", "texts"), SPELLINGS.items())
def test_a_loose_spelling_means_the_standard_one(standard, texts):
    for text in texts:
        assert str(parse_rule(text)) == standard
        assert parse_rule(f"{text}History") == parse_rule(f"{standard}History")


@pytest.mark.parametrize("text", ["B3/23", "3/S23", "23/B3", "S23/3", "S23", "B3", "B2a/3", "34/B2H"])
def test_golly_reads_it_the_same(text):
    loose, standard = (golly.run_text(SOUP.format(each), 2) for each in (text, parse_rule(text)))
    assert golly.shape_in(loose) == golly.shape_in(standard)


@pytest.mark.parametrize("text", ["b2s345g4", "B2/S345/C4", "g4b2s345", "B2/345/4"])
def test_the_spellings_of_generations(text):
    assert str(parse_rule(text)) == "345/2/4"


@pytest.mark.parametrize("name", ["S23", "B3", "23_3", "B2a", "B2History", "Critters", "StateInvestigator"])
def test_a_rule_file_keeps_its_name(name, tmp_path):
    (tmp_path / f"{name}.rule").write_text(TABLE.format(name))
    (tmp_path / "a.rle").write_text(f"x = 1, y = 1, rule = {name}\nA!")
    assert len(read_pattern(tmp_path / "a.rle").rule.states) == 3


def test_signs_after_a_name_make_another_rule():
    assert [str(parse_rule(f"Conway{signs}")) for signs in ("", "++", "--")] == [
        "B3/S23",
        "B3/S234c",
        "B3/S2-ei3",
    ]


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (
            "triangular",
            ["B45/S34L", "b4ys2zl", "B1/S2LE", "34/45/4LV", "B4/S3L/5", "B4/S3LIHistory", "Life 3445"],
        ),
        ("triangular", ["R2,C2,S3,B4,NL", "R1,C0,M0,S1..2,B3..4,NL", "R1,C2,S2,B3,N@ffL"]),
        ("alternating", ["B3/S23|B36/S125", "Life|HighLife", "B3/S23|B2/S:T20,20", "Phoenix"]),
        ("Margolus", ["M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "MS,D0;8;4;3", "Critters"]),
        ("partitioned", ["2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", "PCA_4"]),
        (
            "weighted",
            ["R1,C2,S2-3,B3,NW121101111", "R1,C3,S2,B3,NW110101011,012", "R9,C2,S2,B3,NW" + "1" * 361],
        ),
        ("Gaussian", ["R2,C2,S9,B9,NG"]),
        ("far corners", ["R2,C2,S2,B3,NFC2E1", "b3s23fc"]),
        ("probabilistic", ["R1,C2,S2-3,B3,NM,P90,80", "R1,C2,S2-3,B3,P90"]),
        ("tripod", ["B1/S2HT"]),
        ("Investigator", ["LifeInvestigator", "B36/S23Investigator"]),
        ("32-state", ["Nobili32", "Hutton32"]),
        ("three-dimensional", ["3D5..7/6", "3D4,5/5F"]),
        ("totalistic one-dimensional", ["C20K2R2"]),
        ("BSFKL", ["b3s23f1k2l3"]),
        ("deficient", ["b2sd", "b2s3dp"]),
        ("extended Generations", ["b3s23d1-2"]),
        ("range 2", ["b2xs3xv2"]),
        ("never moves", ["none"]),
    ],
)
def test_a_rule_that_does_not_run_is_refused_by_its_kind(kind, texts):
    for text in texts:
        with pytest.raises(LifeglowError, match=f"{kind}.*which Lifeglow does not run"):
            parse_pattern(SOUP.format(text).encode(), "The text")


def test_no_listed_name_runs_as_something_else():
    listed = tomllib.loads((ASSETS / "unsupported-rule-names.toml").read_text(encoding="utf-8"))
    for kind, names in listed.items():
        for name in names:
            with pytest.raises(LifeglowError) as refusal:
                parse_pattern(SOUP.format(name).encode(), "The text")
            assert kind in str(refusal.value)
