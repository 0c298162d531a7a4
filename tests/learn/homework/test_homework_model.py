"""A homework goes out as one text, and its results come back into one table."""

import csv
import io
import json
from dataclasses import replace

import pytest

from game.base.errors import LifeglowError
from game.learn.achievements import BestResult, read_achievements, record_win
from game.learn.activities import (
    board_puzzles,
    key_by_rule_name,
    lessons,
    machines,
    migrate_progress_by_rule_name,
    read_activity,
)
from game.learn.classroom import storage
from game.learn.classroom.marking import Marker
from game.learn.classroom.results import submissions_in_text
from game.learn.classroom.sending import parse_puzzle, puzzle_text, teachers_copy
from game.learn.codes import find_codes, format_code
from game.learn.homework import teacher_storage
from game.learn.homework.homework import (
    built_in_tasks,
    homework_file,
    homework_text,
    make_homework,
    parse_homework,
    read_homework,
)
from game.learn.homework.result import homework_result_text
from game.learn.homework.table import HomeworkMarker
from game.learn.homework.teacher_storage import known_tables, results_key, save_homework, sort_results
from game.learn.machines.parts import format_parts
from game.learn.puzzles.puzzle import format_answer
from game.world.rules.folders import user_rules_folder
from tests.classroom import BLOCK, PUZZLE, pupil_result
from tests.release import FIRST

LESSON, BUILT_IN, MACHINE = read_activity(FIRST / "lesson-1.toml"), board_puzzles()[0], machines()[0]
HOMEWORK = make_homework("Week 1", [LESSON, PUZZLE, BUILT_IN, MACHINE])
RIGHT = [
    "finished",
    format_answer(PUZZLE, PUZZLE.solution),
    format_answer(BUILT_IN, BUILT_IN.solution),
    format_parts(MACHINE.solution),
]
TWO_STARS, WRONG = "-1,-1 0,-1 -1,0", "-1,-1"
# Under this rule a lone pair of squares dies. Under the edited one, nothing ever changes.
RULE = "@RULE Pairs\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n1,1,0,0,0,0,0,0,0,0\n"
EDITED_RULE = RULE.replace("0,0\n", "0,1\n")


def result(name, *answers, homework=HOMEWORK):
    tried = {key: each for key, each in zip(homework.task_keys, answers, strict=False) if each is not None}
    return homework_result_text(homework, name, tried)


def table(text, class_list=(), homework=HOMEWORK):
    return HomeworkMarker(homework).mark(submissions_in_text(text), class_list)


def summary(*arguments, **options):
    return [(row.name, row.status.value, row.done, row.stars) for row in table(*arguments, **options).rows]


def test_every_kind_of_task_arrives_without_the_teachers_solution():
    sent = read_homework(find_codes(homework_text(make_homework("All", [LESSON, PUZZLE, *built_in_tasks()]))))
    assert sent.tasks == (LESSON, replace(PUZZLE, solution=None), *built_in_tasks())
    assert parse_homework(homework_file(HOMEWORK, with_solutions=True)) == HOMEWORK


def test_a_built_in_puzzle_that_has_since_changed_opens_as_it_was_set():
    earlier = replace(BUILT_IN, budget=BUILT_IN.budget + 1)
    (task,) = parse_homework(homework_file(make_homework("Old", [earlier]))).tasks
    assert (task.budget, task.id == BUILT_IN.id) == (earlier.budget, False)


def test_puzzles_in_one_message_open_as_a_set_and_a_cut_one_is_reported():
    texts, warnings = [puzzle_text(each) for each in board_puzzles()[:5]], []
    homework = read_homework(find_codes("".join([*texts, texts[0], texts[1][:-30]])), warnings.append)
    assert [task.title for task in homework.tasks] == [each.title for each in board_puzzles()[:5]]
    assert (homework.title, homework.single_puzzle) == (f"{BUILT_IN.title} and 4 more", None)
    assert warnings == [
        "1 of the 6 in that text did not open. The puzzle cannot be opened. Its end is missing."
    ]
    assert read_homework(find_codes(texts[0])).single_puzzle.title == BUILT_IN.title


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("", "from 1 to 100 tasks"),
        ("task = [{}]", "task 1: a task needs one of"),
        ('task = [{ lesson = "gliders", puzzle = "bullseye" }]', "a task needs one of"),
        ('task = [{ puzzle = "../chapters" }]', "no puzzle called"),
        ('task = [{ lesson = "gliders", due = 1 }]', "means nothing here"),
        ('task = [{ content = { version = 2, kind = "lesson", rule_files = [1] } }]', "list of texts"),
        ('task = [{ content = { version = 2, kind = "lesson", rule_files = ["x"] } }]', "rule file 1"),
    ],
)
def test_a_mistake_in_a_file_is_named(fields, cause):
    with pytest.raises(LifeglowError, match=cause):
        parse_homework(f'version = 1\nkind = "homework"\ntitle = "T"\n{fields}'.encode())


def test_the_table_and_its_csv_show_each_pupil_once():
    text = result("ann lee", *RIGHT) + result("Bo", "1", WRONG) + result("=Zed", None, TWO_STARS)
    marks = table(text + result("Di", *RIGHT)[:-20], ["Ann Lee", "Bo Ek", "Cy", "Di"])
    assert list(csv.reader(io.StringIO(marks.as_csv().decode("utf-8-sig")))) == [
        [
            "Name",
            "Result",
            *(t.title for t in HOMEWORK.tasks),
            "Done (of 4)",
            "Stars (of 9)",
            "Remark",
            "Source",
        ],
        ["Ann Lee", "Handed in", "Finished", "3", "3", "3", "4", "9", "", "Pasted"],
        ["Bo Ek", "Handed in", "Did 1 of 3", "0", "", "", "0", "0", "Signed “Bo”.", "Pasted"],
        ["Cy", "Missing", "", "", "", "", "", "", "", ""],
        ["Di", "Damaged", "", "", "", "", "", "", "Its end is missing.", "Pasted"],
        ["'=Zed", "Not on the list", "", "2", "", "", "1", "2", "", "Pasted"],
    ]
    assert marks.task_totals == [1, 2, 1, 1]
    assert marks.describe_totals() == "3 pupils handed in, 1 missing, 1 not on the class list, 1 damaged."
    assert not read_achievements().best


def test_the_best_answer_counts_whichever_result_holds_it():
    first, later = result("Ann", "finished", TWO_STARS), result("ANN", "1", WRONG, RIGHT[2])
    for text in (first + later + first, later + first):
        assert [row[1:] for row in summary(text)] == [("Handed in", 3, 5)]
    assert summary(first + pupil_result("Ann")) == [("Ann", "Handed in", 2, 3)]
    assert [row.status.value for row in table(first + first).answers] == ["marked"] * 2 + ["repeat"] * 2


def test_what_cannot_be_marked_is_said_and_spoils_nothing_else():
    other = make_homework("Week 2", lessons()[:2])
    text = result("Ann", "all", RIGHT[1], "999,999", "gun,1") + result("Bo", "finished", homework=other)
    text += result("Cy") + format_code("result", b'["k","t","Di",[[1]]]', 2) + " x-end0"
    assert summary(text) == [
        ("Ann", "Handed in", 1, 3),
        ("Bo", "Other homework", 0, 0),
        ("Cy", "Handed in", 0, 0),
        *[("", "Damaged", 0, 0)] * 2,
    ]
    ann, bo, *_ = table(text).rows
    assert (ann.remark.count("is damaged"), bo.remark) == (3, "It answers “Week 2”.")


def test_a_machine_is_judged_again():
    assert summary(result("Ann", None, None, None, "")) == [("Ann", "Handed in", 0, 0)]


def test_results_pasted_together_each_reach_their_own_table():
    second = board_puzzles()[1]
    storage.save_puzzle(PUZZLE)
    joined = read_homework(find_codes(puzzle_text(PUZZLE) + puzzle_text(second)))
    text = pupil_result("Ann") + pupil_result("Bo", [], second) + result("Cy", RIGHT[1], "", homework=joined)
    text += result("Di", *RIGHT)

    def sorted_names():
        deliveries, strays = sort_results(submissions_in_text(text), known_tables())
        names = {each.homework.title: [s.heading_name for s in each.submissions] for each in deliveries}
        return names, [each.heading_name for each in strays]

    assert sorted_names() == ({PUZZLE.title: ["Ann", "Cy"], second.title: ["Bo", "Cy"]}, ["Di"])
    assert [row.stars for row in Marker(PUZZLE).mark(submissions_in_text(text))] == [3, 0, 3, 3]
    save_homework(HOMEWORK)
    assert sorted_names() == ({"Week 1": ["Ann", "Di"], PUZZLE.title: ["Cy"], second.title: ["Bo", "Cy"]}, [])


def test_edited_homework_keeps_its_results_and_class_list_until_it_is_deleted():
    path, submissions = save_homework(HOMEWORK), submissions_in_text(result("Ann", *RIGHT))
    assert save_homework(HOMEWORK) == path
    storage.store_results(results_key(HOMEWORK), submissions)
    teacher_storage.store_class_list(HOMEWORK, ["Ann"])
    edited = make_homework("Week 1", HOMEWORK.tasks[:2])
    assert save_homework(edited, replacing=path) == path
    assert teacher_storage.saved_homework() == {path: edited}
    assert storage.stored_results(results_key(edited)) == submissions
    assert sort_results(submissions, known_tables()) == ([(edited, submissions)], [])
    teacher_storage.delete_homework(path, edited)
    assert (teacher_storage.saved_homework(), storage.result_counts()) == ({}, {})


def test_new_homework_starts_with_the_latest_class_list_and_old_homework_keeps_its_own():
    first, second, third, new = (make_homework(title, HOMEWORK.tasks) for title in "ABCD")
    save_homework(second)
    teacher_storage.store_class_list(first, ["Ann"])
    teacher_storage.store_class_list(third, ["Bo"])
    lists = [teacher_storage.stored_class_list(each) for each in (first, second, third, new)]
    assert lists == [["Ann"], ["Ann"], ["Bo"], ["Bo"]]


@pytest.fixture
def rule_file():
    user_rules_folder().mkdir(parents=True)
    (path := user_rules_folder() / "Pairs.rule").write_text(RULE)
    return path


def naming_the_rule(path):
    path.write_bytes(teachers_copy(PUZZLE).replace(b'"B3/S23"', b'"Pairs"'))
    return read_activity(path)


def test_a_puzzle_and_a_lesson_carry_their_rule_file(rule_file, tmp_path):
    puzzle, lesson_path = naming_the_rule(tmp_path / "puzzle.toml"), tmp_path / "lesson.toml"
    steps = '[[step]]\ntext = "Look."\nscene = { grid = "8x8", rule = "Pairs" }'
    lesson_path.write_text(f'version = 2\nkind = "lesson"\ntitle = "L"\nsummary = "S"\n{steps}')
    texts = puzzle_text(puzzle), homework_text(make_homework("Rules", [read_activity(lesson_path), puzzle]))
    answer = pupil_result("Ann", BLOCK[:2], puzzle)
    for change in (lambda: rule_file.write_text(EDITED_RULE), rule_file.unlink):
        change()
        single, homework = (read_homework(find_codes(text)) for text in texts)
        assert homework.tasks[0].steps[0].scene.rule == puzzle.start.rule
        assert [summary(answer, homework=each)[0][3] for each in (single, homework)] == [3, 3]


def test_a_carried_rule_wins_over_a_built_in_name():
    coral = RULE.replace("Pairs", "Coral")
    fields = teachers_copy(PUZZLE).replace(b'"B3/S23"', b'"Coral"')
    puzzle = parse_puzzle(f"rule_files = {json.dumps([coral])}\n".encode() + fields)
    assert read_homework(find_codes(puzzle_text(puzzle))).single_puzzle.start.rule.file_text == coral


def test_a_lesson_carries_the_rule_that_its_goal_names(rule_file, tmp_path):
    steps = '[[step]]\ntext = "Choose it."\nscene = { grid = "8x8" }\ngoal = { rule = "Pairs" }'
    (tmp_path / "l.toml").write_text(f'version = 2\nkind = "lesson"\ntitle = "L"\nsummary = "S"\n{steps}')
    homework = make_homework("Rules", [read_activity(tmp_path / "l.toml")])
    data = homework_file(homework)
    rule_file.unlink()
    assert parse_homework(data) == homework


def test_stars_won_under_a_rules_name_are_kept(rule_file, tmp_path):
    puzzle = naming_the_rule(tmp_path / "puzzle.toml")
    record_win(f"puzzle:{key_by_rule_name(puzzle)}", BestResult(3, 2), -1)
    migrate_progress_by_rule_name(puzzle)
    assert read_achievements().best == {puzzle.id: BestResult(3, 2)}


def test_an_answer_is_not_judged_under_an_edited_rule(rule_file, tmp_path):
    answer = pupil_result("Ann", BLOCK[:2], naming_the_rule(tmp_path / "puzzle.toml"))
    rule_file.write_text(EDITED_RULE)
    (row,) = Marker(read_activity(tmp_path / "puzzle.toml")).mark(submissions_in_text(answer))
    assert row.label == "Another puzzle"


def test_a_puzzle_saved_with_only_its_rules_name_gains_the_rule_and_keeps_its_results(rule_file):
    key = key_by_rule_name(naming_the_rule(storage.save_puzzle(PUZZLE)))
    released = format_code("result", json.dumps([key, PUZZLE.title, "Ann", RIGHT[1]]).encode())
    storage.store_results(key, submissions_in_text(released))
    storage.saved_puzzles()
    rule_file.write_text(EDITED_RULE)
    (marker,) = map(Marker, storage.saved_puzzles().values())
    assert [row.stars for row in marker.mark(storage.stored_results(marker.key))] == [3]
