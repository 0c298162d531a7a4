"""What machines fire, and looking further, as the command line and the API give them."""

import pytest

import lifeglow
from game.cli import main


def test_a_rake_is_still_a_puffer(answer):
    said = answer("identify backrake --json")
    assert (said["kind"], said["detail"], said["emits"]) == ("puffer", "rake", ["xq4_153"])
    assert "Emits   xq4_153" in answer("identify backrake")
    found = lifeglow.identify(lifeglow.library_pattern("backrake"))
    assert (found.kind, found.detail, found.emits) == ("puffer", "rake", ("xq4_153",))


def test_the_command_offers_to_look_further_and_does(small_budgets, answer, capsys):
    assert main(["identify", "R-pentomino"]) == 0
    out, err = capsys.readouterr()
    assert "Unknown." in out and "give --further 1." in err
    said = answer("identify R-pentomino --further 1 --json")
    assert (said["kind"], said["detail"], said["generation"]) == ("settles", "methuselah", 1103)


def test_the_api_looks_further(small_budgets):
    pattern = lifeglow.library_pattern("R-pentomino")
    assert lifeglow.identify(pattern).kind == "unknown"
    assert lifeglow.identify(pattern, further=1).generation == 1103


@pytest.mark.parametrize("further", [-1, 6, 1.5, "far"])
def test_a_bad_distance_is_refused(further, capsys):
    with pytest.raises(lifeglow.LifeglowError, match="further"):
        lifeglow.identify(lifeglow.library_pattern("block"), further=further)
    assert main(["identify", "block", f"--further={further}"]) == 2
    assert "--further" in capsys.readouterr().err
