"""Every claim in docs/guide/class-plans.md about a pattern, checked with the reference stepper."""

import re

import pytest

from game.learn.homework.homework import built_in_tasks, homework_file, parse_homework
from game.learn.homework.ready import ready_homework
from game.world.content.library import find_entry
from game.world.rules.parse import parse_rule
from tests import ROOT
from tests.reference import run, step

PAGE = (ROOT / "docs/guide/class-plans.md").read_text("utf-8")
PLANS = [" ".join(plan.split()) for plan in PAGE.split("\n## ")[1:]]
LIFE, HIGHLIFE = parse_rule("Life"), parse_rule("HighLife")


def says(claim):
    return any(claim in plan for plan in PLANS)


def drawn(rows):
    return {(x, y) for y, row in enumerate(rows.split("/")) for x, letter in enumerate(row) if letter == "O"}


def library(name):
    return find_entry(name).cells.points()


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def shape(cells):
    return moved(cells, -min(x for x, _ in cells), -min(y for _, y in cells))


def around(x, y):
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(x, y)}


@pytest.mark.parametrize(
    ("plan", "homework"), list(zip(PLANS, ready_homework(), strict=True)), ids=["Life", "HighLife"]
)
def test_a_plan_fills_40_minutes_and_names_real_tasks(plan, homework):
    starts, ends = zip(*re.findall(r"\| (\d+)–(\d+) \|", plan), strict=True)
    assert ("0", *ends) == (*starts, "40")
    named = re.findall(r"(?:lesson|puzzle) \*\*(.+?)\*\*", plan)
    assert named and set(named) <= {task.title for task in built_in_tasks()}
    description = plan.split(f"**Homework: {homework.title}.**")[1]
    assert re.search(".*".join(re.escape(task.title) for task in homework.tasks), description)
    assert parse_homework(homework_file(homework)).key == homework.key


@pytest.mark.parametrize(
    ("start", "claim", "steps"),
    [
        ("OO", "It is gone at step 1", [""]),
        ("OO/O.", "It is a block from step 1, and never changes again", ["OO/OO", "OO/OO"]),
        ("OOO", "It stands upright at step 1, and is back at step 2", ["O/O/O", "OOO"]),
        ("O../.O./..O", "One square is left at step 1, and none at step 2", ["O", ""]),
        (
            "OOOO",
            "It is a beehive of 6 squares from step 2",
            ["OO/OO/OO", ".OO./O..O/.OO.", ".OO./O..O/.OO."],
        ),
    ],
)
def test_the_starts_to_work_out_on_paper(start, claim, steps):
    assert says(f"| `{start}` | {claim}")
    boards = [run(drawn(start), LIFE, count) for count in range(1, len(steps) + 1)]
    assert [board and shape(board) for board in boards] == [drawn(rows) for rows in steps]


def test_the_diehard_and_the_block():
    assert says("has 7 squares, and vanishes at step 130")
    diehard, block = library("Diehard"), drawn("OO/OO")
    assert len(diehard) == 7 and run(diehard, LIFE, 129) and not run(diehard, LIFE, 130)
    assert says("has 3 live neighbours, and no empty square has more than 2")
    assert {len(around(*cell) & block) for cell in block} == {3}
    assert max(len(around(*near) & block) for cell in block for near in around(*cell) - block) == 2


def test_the_only_difference_is_birth_with_six():
    assert says("`OOO/.../OOO`") and says("has 6 live neighbours, so it is born in HighLife and not in Life")
    start = drawn("OOO/.../OOO")
    assert len(around(1, 1) & start) == 6 and step(start, HIGHLIFE) - step(start, LIFE) == {(1, 1)}
    assert (set(HIGHLIFE.birth) ^ set(LIFE.birth), HIGHLIFE.survival) == ({6}, LIFE.survival)


def test_the_copying_game_gives_the_place_of_every_copy():
    cells = original = library("Self-Copying Pattern")
    crosses, counts = {0}, {}
    for generation in range(0, 181, 12):
        assert cells == {cell for cross in crosses for cell in moved(original, 2 * cross, 2 * cross)}
        counts[generation] = len(crosses)
        cells, crosses = run(cells, HIGHLIFE, 12), {x - 1 for x in crosses} ^ {x + 1 for x in crosses}
    steps = range(0, 97, 12)
    assert says(f"| Step | {' | '.join(map(str, steps))} |")
    assert says(f"| Copies | {' | '.join(str(counts[each]) for each in steps)} |")
    assert says(f"{len(original)} squares become two copies in 12 steps")
    assert says(f"16 copies, which is step {min(each for each in counts if counts[each] == 16)}")


def test_in_life_the_shape_settles():
    assert says("settle at step 23, into 24 squares that repeat every 2 steps")
    boards = {count: run(library("Self-Copying Pattern"), LIFE, count) for count in range(22, 26)}
    assert boards[22] != boards[24] != boards[23] == boards[25] and len(boards[23]) == len(boards[24]) == 24


def test_no_added_square_is_passed_on():
    original = library("Self-Copying Pattern")
    touching = {near for cell in original for near in around(*cell)} - original
    assert says(f"There are {len(touching)} ways") and says("none of them gives two copies at step 12")
    for cell in touching:
        later = run(original | {cell}, HIGHLIFE, 12)
        for wanted in map(shape, (original, original | {cell})):
            left, top = min(wanted)
            assert sum(moved(wanted, x - left, y - top) <= later for x, y in later) < 2
