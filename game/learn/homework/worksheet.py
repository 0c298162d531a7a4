"""Writes a homework as one HTML page to print. It has no scripts or links, and every text is escaped."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby
from typing import NamedTuple

from ...base.counts import pluralise
from ...base.geometry import Box
from ...base.grid import Edge
from ...world.cells.cell_set import NO_CELLS
from ...world.engines.factory import make_world, snapshot
from ...world.patterns.snapshot import Snapshot
from ...world.rules.life import LIFE
from ...world.rules.literal import without_literal
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule
from ..lessons.goals import AddTouchingCell, DrawingGoal, DrawStillLife, ReachGeneration
from ..lessons.lesson import Lesson, LessonStep
from ..machines.machine import Machine, world_of
from ..machines.parts import Parts
from ..machines.routes import forecast
from ..puzzles.judging import judge
from ..puzzles.puzzle import MAX_BOARD_SIDE, Puzzle
from .figures import Figure, cell_size
from .homework import Homework, Task

# These sizes suit both A4 and US Letter.
_PAGE_MM, _HALF_PAGE_MM = 176, 85
_PENCIL_CELL_MM = 3.5  # A smaller square is hard to shade.
_MAX_STEPS_BY_HAND = 4
_MAX_PICTURED_GENERATION = 200

_STYLE = """
@page { margin: 12mm }
html { color-scheme: only light; color: #000; background: #fff; font: 10pt/1.3 sans-serif }
body { max-width: 180mm; margin: auto; overflow-wrap: anywhere }
h1 { font-size: 18pt; margin: 0 0 2mm }
h2 { font-size: 13pt; margin: 5mm 0 1mm; break-after: avoid }
p { margin: 1.2mm 0 }
.note, figcaption { font-size: 9pt }
.whole, .row { break-inside: avoid }
.row { display: flex; gap: 6mm }
.row > * { flex: 1; min-width: 0 }
.step { margin: 1.5mm 0 }
figure { margin: 1mm 0; break-inside: avoid }
svg { display: block; max-width: 100% }
text { text-anchor: middle; dominant-baseline: central }
.line { border-bottom: .2mm solid; padding-top: 5mm; min-height: 4mm }
table { border-collapse: collapse; margin: 2mm 0 }
td, th { border: .2mm solid; padding: 1mm 3mm; text-align: center }
.switch { display: inline-block; min-width: 6mm; margin: 1mm .5mm; text-align: center }
.box { display: inline-block; width: 3mm; height: 3mm; margin-right: 2mm; border: .25mm solid }
.answers { break-before: page }
@media screen { body { padding: 10mm } .answers { margin-top: 30mm } }
"""
_KEY = (
    "Black squares are alive, and a dashed line is a frame or an outline. Where a task mentions the game’s "
    "buttons or marks, use the game or work it out in pencil: + marks a birth, and × a death."
)
_ANSWER_KEY = (
    "● is a square to add, and × a square to rub out. Many tasks have other answers that are as good: "
    "enter one in the game to check it."
)


class _Sheets(NamedTuple):
    """The HTML for one task or step."""

    question: str
    answer: str


def worksheet_html(homework: Homework, with_answers: bool) -> str:
    """Return the page. The answers, if wanted, start on a new sheet of paper. Otherwise it holds none."""
    sheets = [_task_sheets(task, f"{number}. {task.title}") for number, task in enumerate(homework.tasks, 1)]
    fields = _row(_line("Name"), _row(_line("Class"), _line("Date")))
    body = _tag("h1", homework.title) + fields + _note(_KEY) + "".join(each.question for each in sheets)
    if with_answers:
        heading = _tag("h1", f"Answers: {homework.title}") + _note(_ANSWER_KEY)
        body += _div("answers", heading, *(each.answer for each in sheets))
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
        "style-src 'unsafe-inline'\">\n"
        f"<title>{escape(homework.title)}</title><style>{_STYLE}</style></head>\n<body>{body}</body></html>\n"
    )


def _task_sheets(task: Task, title: str) -> _Sheets:
    heading = _tag("h2", title)
    if isinstance(task, Lesson):
        return _lesson_sheets(task, heading)
    intro = heading + _tag("p", task.instructions)
    if isinstance(task, Puzzle):
        question, answer = _puzzle_question(task), _puzzle_answer(task)
    else:
        question, answer = _machine_question(task), _machine_answer(task)
    return _Sheets(_div("whole", intro, question), _div("whole", heading, answer))


def _puzzle_question(puzzle: Puzzle) -> str:
    board, area, start = puzzle.board, puzzle.area, puzzle.start
    notes = _note(_describe_world(start)) + _star_note(puzzle.star_requirements)
    if area:
        notes += _note(
            f"Change up to {pluralise(puzzle.budget, 'square')} inside the frame. "
            "Shade a square to add it, or cross one out to rub it out."
        )
    notes += _note(puzzle.dots_note) if puzzle.dots else ""
    size = cell_size(board, _HALF_PAGE_MM, 100, max(4.2, min(6, 46 / board.height)))
    if size >= _PENCIL_CELL_MM:
        first = _captioned(_puzzle_figure(puzzle, board, size), "Your answer" if area else "The start")
        figures = _row(first, _captioned(Figure(board, size), "For your working"))
    else:
        size = cell_size(board, _PAGE_MM, 140 if max(board.size) <= 48 else 115, 3.5)
        figures = _captioned(_puzzle_figure(puzzle, board, size), "The board")
        if size < _PENCIL_CELL_MM and (close_up := _close_up(puzzle)):
            figure = _puzzle_figure(puzzle, close_up, cell_size(close_up, _PAGE_MM, 75, 6))
            figures += _captioned(figure, "The frame, enlarged, for your answer")
        elif size < _PENCIL_CELL_MM and area:
            figures += _line("Squares to change (column, row):") + _line()
    switches = "" if area else _switch_rows(start.rule) + _line("Your rule:")
    return notes + figures + switches + _line("Why does it work?")


def _puzzle_answer(puzzle: Puzzle) -> str:
    if (solution := puzzle.solution) is None:
        return _tag("p", "This copy of the puzzle has no answer in it.")
    verdict, start = judge(puzzle, solution), puzzle.start
    outcome = verdict.message.replace("You used", "It uses")
    text = _tag("p", f"This answer earns {pluralise(verdict.stars, 'star')}. {outcome}")
    if puzzle.changes_rule:
        before = {switch.name: switch.is_on for switch in start.rule.switches()}
        changes = "".join(
            f" Turn {'on' if switch.is_on else 'off'} “{switch.name}”."
            for switch in solution.rule.switches()
            if switch.is_on != before.get(switch.name, switch.is_on)
        )
        return _tag("p", f"The rule is {without_literal(solution.rule)}.{changes}") + text
    box = (_close_up(puzzle) if max(puzzle.board.size) > 50 else None) or puzzle.board
    figure = _puzzle_figure(
        puzzle, box, cell_size(box, _PAGE_MM, max(55, min(170, 3 * box.height)), 4), solution
    )
    return text + _captioned(figure)


def _close_up(puzzle: Puzzle) -> Box | None:
    """Return the frame and its surroundings, if they are small enough to enlarge."""
    box = puzzle.area and puzzle.area.grown(1).overlap(puzzle.board)
    return box if box and cell_size(box, _PAGE_MM, 75, 6) >= _PENCIL_CELL_MM else None


def _puzzle_figure(puzzle: Puzzle, box: Box, size: float, answer: Snapshot | None = None) -> Figure:
    figure = Figure(box, size, puzzle.board.top_left)
    if answer:
        figure.changes(puzzle.start.cells, answer.cells)
    else:
        figure.cells(puzzle.start.cells)
        figure.dots(puzzle.dots)
    figure.target(puzzle.target or NO_CELLS)
    if puzzle.area:
        figure.frame(puzzle.area)
    return figure


def _switch_rows(rule: Rule) -> str:
    rows = [_note("The switches in brackets are on. Circle each one that you would change.")]
    for row, switches in groupby(rule.switches(), lambda switch: switch.row):
        labels = (("[{}]" if each.is_on else "{}").format(each.label or each.name) for each in switches)
        rows.append(f"<p>{escape(row)} {''.join(_tag('span', label, 'switch') for label in labels)}</p>")
    return "".join(rows)


def _machine_question(machine: Machine) -> str:
    tray = ", ".join(pluralise(count, kind.replace("snark", "Snark")) for kind, count in machine.tray.items())
    task = f"You may use {tray}. Draw a box for each part, name it, and draw the gliders’ new paths."
    table = ""
    if machine.inputs:
        rows = ["".join(_tag("th", name) for name in (*machine.inputs, "The lamp must be"))]
        for case in machine.cases:
            states = ["off" if name in case.inputs_off else "on" for name in machine.inputs]
            rows.append(
                "".join(_tag("td", text) for text in (*states, "lit" if case.lights_lamp else "dark"))
            )
        table = f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    figure = _machine_figure(machine, (), 125)
    return _note(task) + _star_note(machine.star_requirements) + table + figure + _line("Why does it work?")


def _machine_answer(machine: Machine) -> str:
    count = len(machine.solution)
    text = (
        f"This answer uses {pluralise(count, 'part')}, in bold boxes. Only the game can check exact places."
    )
    return _tag("p", text) + _machine_figure(machine, machine.solution, 90)


def _machine_figure(machine: Machine, own_parts: Parts, height_mm: float) -> str:
    parts = (*machine.fixed_parts, *own_parts)
    figure = Figure(machine.board, cell_size(machine.board, _PAGE_MM, height_mm, 2.4))
    figure.cells(world_of(parts).cells)
    for route in forecast(parts, machine.board):
        for leg in route.legs:
            figure.arrow(leg.start.place, leg.start.heading, leg.length)
    for part in parts:
        figure.labelled_box(
            part.box, part.description.removeprefix("the ").removeprefix("your "), part.is_own
        )
    return _captioned(
        figure, f"Arrows show the gliders’ paths{', with every gun on' if machine.inputs else ''}."
    )


def _lesson_sheets(lesson: Lesson, heading: str) -> _Sheets:
    steps = list(_lesson_steps(lesson))
    questions = _in_pairs([step.question for step in steps])
    answers = _in_pairs([step.answer for step in steps if step.answer]) or [_tag("p", "It has no questions.")]
    return _Sheets(
        _div("whole", heading, _tag("p", lesson.summary), questions[0]) + "".join(questions[1:]),
        _div("whole", heading, answers[0]) + "".join(answers[1:]),
    )


def _in_pairs(steps: list[str]) -> list[str]:
    """Return rows of two steps. A wide step has a row to itself."""
    rows: list[str] = []
    for is_wide, group in groupby(steps, lambda step: step.startswith('<div class="step whole"')):
        run = list(group)
        rows += run if is_wide else map(_row, run[::2], [*run[1::2], "<div></div>"])
    return rows


def _lesson_steps(lesson: Lesson) -> Iterator[_Sheets]:
    """Follow the board through the lesson, as it is if each goal is met in the way that Show me does it."""
    board, generation, described = lesson.picture_scene, 0, ""
    for number, step in enumerate(lesson.steps, 1):
        goal, question, answer = step.goal, "", ""
        if step.scene:
            board, generation = step.scene, 0
            description = _describe_world(board)
            question, described = (_note(description) if description != described else ""), description
        is_wide = bool(step.scene or isinstance(goal, DrawingGoal)) and _view(board, step).width > 32
        if step.scene or isinstance(goal, DrawingGoal):
            question += _lesson_figure(board, step, _PAGE_MM if is_wide else _HALF_PAGE_MM, 66)
        if step.options:
            question += "".join(
                f'<p><span class="box"></span>{_tag("bdi", each)}</p>' for each in step.options
            )
            answer = _tag("p", step.options[step.right_option])
        elif isinstance(goal, ReachGeneration):
            question += _room_for_generation(board, step, goal.generation, goal.generation - generation)
            generation = goal.generation
            if generation <= _MAX_PICTURED_GENERATION and max(_view(board, step).size) <= 128:
                world = make_world(board)
                world.step(generation)
                answer = _lesson_figure(snapshot(world), step, _HALF_PAGE_MM, 42, f"Generation {generation}")
        elif isinstance(goal, DrawingGoal):
            board = goal.solved(board)
            caption = "One of many answers" if isinstance(goal, AddTouchingCell | DrawStillLife) else ""
            answer = _lesson_figure(board, step, _HALF_PAGE_MM, 42, caption)
        answer += _tag("p", step.reply) if step.reply else ""
        label = f"<p><b>Step {number}.</b> {_tag('bdi', step.text)}</p>"
        yield _Sheets(
            _div("step whole" if is_wide else "step", label, question),
            answer and _div("step", _tag("b", f"Step {number}"), answer),
        )


def _room_for_generation(board: Snapshot, step: LessonStep, generation: int, steps_to_go: int) -> str:
    """Return an empty grid if the answer can be worked out by hand, and otherwise lines to write on."""
    box = _view(board, step)
    if steps_to_go <= _MAX_STEPS_BY_HAND and max(box.size) <= 20 and not step.scene:
        return _captioned(
            Figure(box, cell_size(box, _HALF_PAGE_MM, 66, 4)), f"Draw generation {generation:,}."
        )
    return _line(f"What do you see at generation {generation:,}?") + _line()


def _view(board: Snapshot, step: LessonStep) -> Box:
    box = board.cells.bounds or step.outlined_box or Box.centred(8, 8)
    return board.grid.area_around(box.union(step.outlined_box or box).grown(4))


def _lesson_figure(board: Snapshot, step: LessonStep, width: float, height: float, caption: str = "") -> str:
    box = _view(board, step)
    if max(box.size) > MAX_BOARD_SIDE:
        return _note("This board is too big to print. Look at it in the game.")
    figure = Figure(box, cell_size(box, width, height * (1.4 if box.height > 32 else 1), 4))
    figure.cells(board.cells, numbers_states=len(board.rule.states) > 2)
    if step.outlined_box:
        figure.frame(step.outlined_box)
    return _captioned(figure, caption)


def _describe_world(board: Snapshot) -> str:
    rule, description = board.rule, board.rule.describe()
    edges = {
        Edge.WALLS: "Nothing lives beyond the board’s edges.",
        Edge.WRAPS: "Each edge of the board is joined to the opposite one.",
        Edge.ENDLESS: "The board is endless.",
    }
    if rule.is_one_dimensional:
        edges[Edge.WRAPS] = "The two ends of the row are joined."
    sentences = [f"The rule is {rule_name(rule)}.", description.summary]
    if rule.neighbourhood != LIFE.neighbourhood:
        sentences.append(f"What a square looks at: {description.looks_at}")
    if 2 < len(rule.states) <= 30:
        states = (f"{number} is {state.name}" for number, state in enumerate(rule.states) if number)
        sentences.append(f"In the pictures, {', '.join(states)}.")
    return " ".join([*sentences, edges.get(board.grid.edge, f"The board is a {board.grid.name}.")])


def _star_note(requirements: Mapping[int, str]) -> str:
    by_text = {text: stars for stars, text in sorted(requirements.items())}
    return _note(" ".join(f"{pluralise(stars, 'star')}: {text}." for text, stars in by_text.items()))


def _captioned(figure: Figure, caption: str = "") -> str:
    return f"<figure>{figure.svg(caption or 'A board')}{_tag('figcaption', caption)}</figure>"


def _tag(name: str, text: str, css_class: str = "") -> str:
    """Return an element that holds plain text, which may run from right to left."""
    attribute = f' class="{css_class}"' if css_class else ""
    return f'<{name}{attribute} dir="auto">{escape(text)}</{name}>'


def _note(text: str) -> str:
    return _tag("p", text, "note")


def _line(label: str = "") -> str:
    return _tag("div", label, "line")


def _div(css_class: str, *children: str) -> str:
    return f'<div class="{css_class}">{"".join(children)}</div>\n'


def _row(*children: str) -> str:
    return _div("row", *children)
