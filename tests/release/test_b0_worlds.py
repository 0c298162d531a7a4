"""Release 0.2.0 stored a B0 world's live cells. Its worlds go on as they did."""

import json
import shutil

import pytest

from game.learn.activities import puzzle_key, read_activity
from game.learn.puzzles.judging import judge
from game.learn.puzzles.puzzle import parse_answer
from game.session.storage.own_patterns import my_patterns, my_patterns_folder
from game.session.storage.worlds import RunStart, read_world, write_world
from game.world.engines.factory import make_world
from game.world.rules.background import background_at
from tests.release import SECOND

SAMPLES = SECOND / "b0"
STATES_AT_8 = json.loads((SAMPLES / "generation-8.json").read_text("utf-8"))


def states_at_8(start):
    world = make_world(start)
    world.step(8 - start.generation)
    return "".join(map(str, (world.read(world.grid.box) ^ background_at(world.rule, 8)).ravel()))


@pytest.mark.parametrize("name", STATES_AT_8)
def test_an_autosave_is_converted_once(name, tmp_path):
    path = tmp_path / "a.lifeglow"
    shutil.copy(SAMPLES / f"{name}.lifeglow", path)
    saved = read_world(path)
    assert states_at_8(saved.world) == states_at_8(saved.drawing) == STATES_AT_8[name]
    assert ("Literal" in str(saved.world.rule)) != name.endswith("torus")
    write_world(path, saved._replace(starts=(RunStart(saved.drawing),)))
    again = read_world(path)
    assert (again.world, again.starts[0].snapshot) == (saved.world, saved.drawing)


def test_my_patterns_are_converted_and_later_files_are_not():
    folder = my_patterns_folder()
    shutil.copytree(SAMPLES, folder, ignore=shutil.ignore_patterns("*.json", "*.lifeglow", "*.toml"))
    patterns = [each.read() for each in my_patterns()]
    assert {each.name: states_at_8(each.snapshot()) for each in patterns} == STATES_AT_8
    assert {each.comments for each in patterns} == {("Saved at step 3.",)}
    shutil.copy(SAMPLES / "walls.rle", folder / "new.rle")
    assert [str(each.read().rule) for each in my_patterns() if each.name == "new"] == ["B017/S1"]


def test_a_puzzle_keeps_its_key_and_its_verdicts():
    puzzle = read_activity(SAMPLES / "puzzle.toml")
    assert puzzle_key(puzzle) == "88375cde8c480d1d"
    assert [judge(puzzle, parse_answer(puzzle, text)).summary for text in ("0,0", "-1,-1 1,1")] == [
        "1 left",
        "19 left",
    ]
