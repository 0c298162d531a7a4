"""Replays a pupil's answer on the board, just as it was handed in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ...base.clock import MAX_SPEED
from ...base.counts import star_rating
from ...render.board import CellOverlay
from ...render.layout import RowLayout
from ...render.pixels.palette import HELD
from ...render.theme import BODY, CONTROL_HEIGHT, SMALL, TITLE
from ...session.permissions import LOOKING, TIME, WINDOW
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_flow import TextFlow
from ...world.patterns.snapshot import Snapshot
from ..homework.homework import Homework
from ..machines.judging import CaseRun
from ..machines.machine import Machine, world_of
from ..machines.parts import Parts, parse_parts
from ..panel import ActivityPanel
from ..puzzles.puzzle import Puzzle
from .marking import MarkedRow
from .read_only_board import ReadOnlyMode, outline_box, outline_cells

_START_DELAY_SECONDS = 0.8
_MAX_REPLAY_SECONDS = 6


class Answers(NamedTuple):
    """The answers to one task of a table, in the order in which Next goes through them."""

    homework: Homework
    task: Puzzle | Machine
    rows: Sequence[MarkedRow]
    on_leave: Callable[[], None]


def show_replay(shell: Shell, answers: Answers, index: int) -> None:
    shell.show_screen(None)
    shell.own_board.session.pause()
    task = answers.task
    panel = (
        _PuzzleReplay(shell, answers, index, task)
        if isinstance(task, Puzzle)
        else _MachineReplay(shell, answers, index, task)
    )
    panel.board.panel = panel
    shell.board = panel.board


class ReplayMode(ReadOnlyMode):
    """Shows the answer for a moment, runs it, and stops where the verdict was reached."""

    allowed = WINDOW | LOOKING | TIME

    def __init__(self, answer: Snapshot, last_generation: int, speed: int) -> None:
        super().__init__(answer)
        self.session.speed = speed
        self._last_generation = last_generation
        self._started_at: float | None = None
        self._is_replaying = True

    def restart(self) -> None:
        self.session.rewind(0)
        self._started_at, self._is_replaying = None, True

    def update(self, now: float) -> bool:
        session, generation, last = self.session, self.session.world.generation, self._last_generation
        self._started_at = now if self._started_at is None else self._started_at
        if not self._is_replaying:
            return False
        if generation >= last or now - self._started_at > _MAX_REPLAY_SECONDS:
            session.pause() if generation == last else session.go_to(last)
            self._is_replaying = False
        elif generation:
            self._is_replaying = session.running  # By pausing, the teacher takes over.
        elif now - self._started_at > _START_DELAY_SECONDS and not session.running:
            session.toggle_running()
        return not self._is_replaying


class ReplayPanel(ActivityPanel):
    has_own_bar = True

    def __init__(self, shell: Shell, answers: Answers, index: int, mode: ReplayMode) -> None:
        self.homework, self._task, rows, self._on_leave = answers
        self.row, self._mode = rows[index], mode
        super().__init__(shell, Board(mode, shell.jobs), self.row.name)
        self._caption = f"Answer {index + 1} of {len(rows)}"
        self._on_next = partial(show_replay, shell, answers, index + 1) if index + 1 < len(rows) else None

    def on_key(self, chord: str) -> bool:
        if chord == "Enter" and self._on_next:
            self._on_next()
        elif chord in ("Esc", "Enter"):
            self._on_leave()
        return chord in ("Esc", "Enter")

    def draw_in_bar(self, frame: Frame, row: RowLayout) -> None:
        frame.text(self._caption, row.rest.midleft, SMALL, frame.theme.muted)

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        theme, stars = frame.theme, self.row.stars
        page.paragraph(star_rating(stars), TITLE, theme.highlight if stars else theme.muted)
        page.paragraph(self.row.remark, BODY, theme.accent if stars else theme.error)
        page.paragraph(f"{self._task.title}: {self._task.instructions}", SMALL, theme.muted)

    def draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        button(frame, row.left(72), "table", self._on_leave, tip="Back to the results (Esc)", label="Table")
        tip = "Show it again"
        button(frame, row.left(CONTROL_HEIGHT), "again", self._mode.restart, tip=tip, icon="replay")
        tip = "The next answer (Enter)"
        button(frame, row.rest, "go", self._on_next, tip=tip, label="Next", look=Look.PRIMARY)


class _PuzzleReplay(ReplayPanel):
    def __init__(self, shell: Shell, answers: Answers, index: int, puzzle: Puzzle) -> None:
        row, self._puzzle = answers.rows[index], puzzle
        assert row.answer and row.verdict
        super().__init__(shell, answers, index, ReplayMode(row.answer, row.verdict.generation, puzzle.speed))
        self._added_cells = row.answer.cells - puzzle.start.cells
        self._erased_cells = puzzle.start.cells - row.answer.cells

    def layers(self) -> list[CellOverlay]:
        return [] if self.board.session.world.generation else [CellOverlay(self._added_cells, HELD)]

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        outline_cells(frame, self.board.view, self._puzzle.target)
        if not self.board.session.world.generation:
            outline_cells(frame, self.board.view, self._erased_cells, frame.theme.palette.held)
        if self._puzzle.area:
            outline_box(frame, self.board.view, self._puzzle.area, frame.theme.accent)


class _MachineReplay(ReplayPanel):
    """Runs the first case that the machine gets wrong, or else the last, which has every input on."""

    def __init__(self, shell: Shell, answers: Answers, index: int, machine: Machine) -> None:
        own_parts = parse_parts(answers.rows[index].answer_text or "")
        run = shell.jobs.wait_for("Running the machine", partial(_case_to_show, machine, own_parts))
        self._machine, self._parts = machine, machine.parts_in(run.case, own_parts)
        self._case = machine.describe_case(machine.cases.index(run.case))
        super().__init__(
            shell, answers, index, ReplayMode(world_of(self._parts), run.world.generation, MAX_SPEED)
        )
        self._must_zoom = True

    def update(self, now: float) -> bool:
        camera = self.board.view.camera
        if must_zoom := self._must_zoom and camera.area.width > 1:
            self._must_zoom = False
            camera.show(self._machine.board)
        return must_zoom

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        with frame.clipped(area):
            for part in self._parts:
                if part.is_own or part.name:
                    colour = frame.theme.accent if part.is_own else frame.theme.highlight
                    outline_box(frame, self.board.view, part.box, colour, part.name.capitalize())

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        super().draw_page(frame, page)
        case = f" This run has {self._case}." if self._case else ""
        page.paragraph(f"The pupil’s parts have a frame with no label.{case}", SMALL, frame.theme.muted)


def _case_to_show(machine: Machine, own_parts: Parts) -> CaseRun:
    for case in machine.cases:
        if not (run := CaseRun(machine, case, own_parts)).finish().is_right:
            break
    return run
