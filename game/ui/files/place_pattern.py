"""Bringing a pattern into the world that is there."""

from functools import partial

from ...base.grid import PLANE, Edge
from ...patterns.pattern import Pattern
from ...rules.abilities import fits_plane, why_not_on_grid
from ...rules.names import rule_name
from ...rules.rule import Rule
from ...session.clip import Clip
from ...session.grid_choice import make_room, set_edge, works_under
from ..board import Board
from ..shell import Shell
from ..tools.tools import BOARD
from ..widgets.notices import Notice


def use_rule(board: Board, rule: Rule) -> None:
    """Change the rule. One that cannot run on this grid is refused, with the offer of another."""
    session = board.session

    def on_a_grid() -> None:
        set_edge(session, Edge.WRAPS)
        session.set_rule(rule)

    reason = why_not_on_grid(rule, session.world.grid)
    if reason is None:
        session.set_rule(rule)
    else:
        board.notices.show(Notice(reason, offer=("Use a wrapping grid", on_a_grid), stays=True))


def pick_up(shell: Shell, pattern: Pattern, across: int = 0) -> None:
    """Hold the pattern on a grid with room for it: at a pointer on the board, or else in the middle."""
    board = shell.board
    session, camera = board.session, board.view.camera
    focus = shell.dialogs.focus
    pointer = focus.spot if focus.hovered == BOARD and not shell.dialogs.overlays else None
    shell.show_screen(None)
    board.selection.let_go()
    was_empty = session.world.bounds() is None
    make_room(session, pattern, across)
    clip = Clip.of(pattern.cells, (0, 0) if camera.fitted and session.world.grid.box else camera.middle)
    if pattern.grid == session.world.grid and pattern.loose_box is None and camera.fitted:
        clip, pointer = clip.at(clip.frame.centre), None  # a whole world goes back where it was
    board.selection.hold(clip, pointer)
    if session.world.grid.box is None and not camera.visible().covers(clip.box):
        camera.show(clip.box.grown(clip.box.width // 8 + 4))
    if pattern.grid == PLANE != session.world.grid and fits_plane(session.world.rule):
        text = f"{pattern.name} needs endless room to do all that it can."
        board.notices.show(Notice(text, offer=("Go endless", partial(shell.run, "endless"))))
    if pattern.rule and not works_under(pattern, session.world.rule):
        name, switch = rule_name(pattern.rule), partial(use_rule, board, pattern.rule)
        if was_empty:
            switch()
            if session.world.rule == pattern.rule:
                board.notices.say(
                    f"The rule is now {name}, as it needs. Click, or press Enter, to put it down."
                )
        else:
            text = f"{pattern.name} is made for {name}, and may behave differently here."
            board.notices.show(Notice(text, offer=(f"Switch to {name}", switch)))
    if pattern.warnings:
        board.notices.warn(" ".join(pattern.warnings))
