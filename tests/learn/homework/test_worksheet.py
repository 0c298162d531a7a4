"""The page to print: what it shows, what it keeps back, and that a teacher's words stay text."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from game.base.geometry import Box
from game.base.grid import Edge, Grid
from game.learn.homework.homework import Homework, built_in_tasks
from game.learn.homework.worksheet import worksheet_html
from game.learn.lessons.lesson import Lesson
from game.learn.puzzles.puzzle import changed_cells
from game.world.cells.cell_set import CellSet
from tests.classroom import BLOCK, PUZZLE

TASKS = {task.id: task for task in built_in_tasks()}
ANSWERS = '<div class="answers">'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def paths(self, name):
        return [attrs["d"] for tag, attrs in self.elements if tag == "path" and attrs["class"] == name]

    def cells(self, name, board):
        """Return the cells in which the first such path's shapes begin."""
        starts = re.findall(r"M([\d.]+) ([\d.]+)", "".join(self.paths(name)[:1]))
        return {(board.x + int(float(x)), board.y + int(float(y))) for x, y in starts}


def sheets(*tasks, title="Week 1"):
    return tuple(map(Page, worksheet_html(Homework(title, tasks), True).split(ANSWERS)))


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
def test_every_built_in_task_has_its_words_a_grid_and_an_answer(task):
    questions, answers = sheets(task)
    words = [step.text for step in task.steps] if isinstance(task, Lesson) else [task.instructions]
    assert all(text in questions.text for text in words) and questions.paths("grid")
    assert task.title in answers.text and (answers.paths("grid") or "The rule is B" in answers.text)


@pytest.mark.parametrize("id", ["vanishing-act", "wingman", "save-the-gun"])
def test_the_drawing_is_the_puzzle_and_the_answer_is_its_solution(id):
    puzzle = TASKS[id]
    (questions, answers), board, area = sheets(puzzle), puzzle.board, puzzle.area
    assert questions.cells("live", board) == puzzle.start.cells.points()
    assert questions.cells("target", board) == (puzzle.target.points() if puzzle.target else set())
    frame = f"M{area.x - board.x} {area.y - board.y}h{area.width}v{area.height}h-{area.width}z"
    assert questions.paths("frame")[0] == frame
    added, removed = answers.cells("added", board), answers.cells("removed", board)
    assert added | removed == set(changed_cells(puzzle, puzzle.solution))
    assert removed <= puzzle.start.cells.points() and "earns 3 stars" in answers.text


def test_the_questions_are_the_same_with_no_solution_and_the_answers_start_a_page():
    machine, lesson = TASKS["and-gate"], TASKS["highlife"]
    full = Homework("Week 1", (PUZZLE, machine, lesson))
    steps = tuple(replace(step, reply="", right_option=0) for step in lesson.steps)
    bare = (replace(PUZZLE, solution=None), replace(machine, solution=()), replace(lesson, steps=steps))
    questions = worksheet_html(full, False)
    assert questions == worksheet_html(Homework("Week 1", bare), False) and ANSWERS not in questions
    assert worksheet_html(full, True).startswith(questions.split("</body>")[0] + ANSWERS)
    assert ".answers { break-before: page }" in questions
    assert "has no answer in it" in sheets(bare[0])[1].text


def test_a_rule_puzzle_lists_its_switches_and_the_answer_names_the_change():
    questions, answers = sheets(TASKS["copy-machine"])
    assert "Born with 012[3]45678" in questions.text and "B36/S23" not in questions.text
    assert "The rule is B36/S23. Turn on “Born with 6”." in answers.text


def test_a_lesson_s_answers_show_the_board_as_it_runs_on():
    answers = sheets(TASKS["highlife"])[1]
    assert [path.count("M") for path in answers.paths("live")][1:4] == [24, 24, 48]


def test_a_teacher_s_words_stay_text_and_the_page_needs_nothing_else():
    words = '</title><script src="x">&amp;'
    step = replace(
        TASKS["neighbours"].steps[2], text=words, reply=words, options=(words, words), right_option=0
    )
    lesson = replace(TASKS["neighbours"], title=words, summary=words, steps=(step,))
    questions, answers = sheets(replace(PUZZLE, title=words, instructions=words), lesson, title=words)
    assert (questions.text.count(words), answers.text.count(words)) == (9, 5)
    for tag, attrs in questions.elements + answers.elements:
        assert tag != "script" and not {"src", "href"} & set(attrs)


def test_a_huge_board_has_its_frame_enlarged_or_lines_for_the_answer():
    start = replace(PUZZLE.start, grid=Grid(256, 256, Edge.WALLS))
    huge = replace(PUZZLE, start=start, board=start.grid.box, solution=None)
    questions = sheets(huge)[0]
    assert "The frame, enlarged" in questions.text and questions.paths("live")[1].count("M") == len(BLOCK)
    stripes = CellSet.from_points((x, y) for x in range(-100, 100) for y in range(0, 40, 2))
    questions = sheets(replace(huge, area=Box.centred(200, 200), start=replace(start, cells=stripes)))[0]
    assert "(column, row)" in questions.text
    assert questions.paths("live") == ["".join(f"M28 {y}H228v1H28z" for y in range(128, 168, 2))]


def test_a_puzzles_dots_are_printed_with_their_note():
    puzzle = TASKS["save-the-gun"]
    page = Page(worksheet_html(Homework("Dots", (puzzle,)), with_answers=False))
    paths = [attributes["d"] for _, attributes in page.elements if attributes.get("class") == "dots"]
    assert paths[0].count("M") == len(puzzle.dots) and puzzle.dots_note in page.text
