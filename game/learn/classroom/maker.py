"""Make this a puzzle: the way from one stage to the next."""

from weakref import WeakKeyDictionary

from ...base.geometry import Box
from ...ui.shell import Shell
from ...ui.speaker import add_stroke_sounds
from ..panel import ActivityPanel
from .desk import TeachersDesk
from .draft import PuzzleDraft
from .naming import NamingDialog
from .shelf import shelve
from .solving import SolvingPanel
from .stages import BoardStage, FrameStage, GoalStage, TargetStage, Turning

# A stray Esc loses nothing: the same board brings its unfinished puzzle back.
_unfinished: WeakKeyDictionary[Shell, tuple[PuzzleDraft, Box | None]] = WeakKeyDictionary()


def make_puzzle(shell: Shell) -> None:
    shell.show_own_board()
    shell.dialogs.close_all()
    home = shell.home
    home.session.pause()
    source, selected = home.session.snapshot(), home.selection.box
    draft, was_selected = _unfinished.get(shell, (None, None))
    if draft is None or draft.source is not source or selected != was_selected:
        draft = PuzzleDraft.of(source, selected, home.view.camera.visible())
    _unfinished[shell] = draft, selected
    _Maker(shell, draft).board()


class _Maker:
    def __init__(self, shell: Shell, draft: PuzzleDraft) -> None:
        self._shell, self._draft = shell, draft

    def board(self) -> None:
        self._show(BoardStage(self._shell, self._draft, Turning(None, self._frame)))

    def _frame(self) -> None:
        self._show(FrameStage(self._shell, self._draft, Turning(self.board, self._goal)))

    def _goal(self) -> None:
        def go_on() -> None:
            self._target() if self._draft.needs_target else self._solve()

        self._show(GoalStage(self._shell, self._draft, Turning(self._frame, go_on)))

    def _target(self) -> None:
        self._show(TargetStage(self._shell, self._draft, Turning(self._goal, self._solve)))

    def _solve(self) -> None:
        back = self._target if self._draft.needs_target else self._goal
        self._show(SolvingPanel(self._shell, self._draft, Turning(back, self._name)))

    def _name(self) -> None:
        self._shell.dialogs.open(NamingDialog(self._shell, self._draft, self._save))

    def _save(self) -> None:
        shell = self._shell
        puzzle = shell.jobs.wait_for("Saving", self._draft.finished)
        shell.jobs.wait_for("Saving", lambda: shelve(puzzle))
        shell.show_own_board()
        TeachersDesk(shell, puzzle).show("Saved. Copy it for your pupils, or save a file for them.")

    def _show(self, panel: ActivityPanel) -> None:
        panel.board.panel = panel
        add_stroke_sounds(panel.board, self._shell.speaker)
        self._shell.board = panel.board
