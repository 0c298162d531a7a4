import pytest

from game.cli import main
from game.world.patterns.files import parse_pattern


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marked.rle").write_text("x = 4, y = 1, rule = LifeHistory\nACED!")
    (tmp_path / "brain.rle").write_text("x = 2, y = 2, rule = /2/3\n2A$2B!")
    (tmp_path / "bare.rle").write_text("2A$2B!")


def test_marks_run_with_the_pattern(answer):
    assert answer("run marked.rle --gens 1 --out -").endswith("LifeHistory\n.A$BC2D$.A!\n")
    assert answer("identify marked.rle --json")["period"] == 2


@pytest.mark.parametrize("source", ["brain.rle", "bare.rle --rule /2/3"])
def test_other_rules_always_keep_their_states(answer, source):
    report = answer(f"run {source} --gens 5 --json")
    assert (report["population"], report["bounds"]) == (4, [0, -5, 2, 2])
    assert report["states"] == [
        {"state": 1, "name": "alive", "population": 2},
        {"state": 2, "name": "dying", "population": 2},
    ]
    assert answer(f"identify {source} --json")["kind"] == "spaceship"


@pytest.mark.parametrize("command", ["run", "identify", "census"])
@pytest.mark.parametrize(
    ("source", "words"), [("brain.rle --rule Life", "for /2/3"), ("bare.rle", "which rule")]
)
def test_a_rule_with_too_few_states_is_refused(capsys, command, source, words):
    assert main([command, *source.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and "state 2" in err and words in err


@pytest.mark.parametrize(
    ("rule", "states"),
    [("345/2/4", [1]), ("LifeHistory", [1]), ("Immigration", [1, 2]), ("QuadLife", [1, 2, 3, 4])],
)
def test_a_soup_has_the_rules_live_states_in_lifes_places(answer, rule, states):
    ours, lifes = (
        parse_pattern(answer(f"run soup --seed 4 --rule {each} --out -").encode(), "it")
        for each in (rule, "Life")
    )
    assert (list(ours.cells.by_state()), ours.cells.occupied) == (states, lifes.cells)
