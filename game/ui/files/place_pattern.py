"""Bringing a pattern into the world that is there."""

from functools import partial

from ...base.geometry import Box, Point
from ...base.grid import PLANE, Edge
from ...patterns.converting import what_becomes
from ...patterns.formats.carried import without_copy_warning
from ...patterns.pattern import Pattern
from ...rules.abilities import fits_plane, why_not_on_grid
from ...rules.life import LIFE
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
        _change_rule(board, rule)

    reason = why_not_on_grid(rule, session.world.grid)
    if reason is None:
        _change_rule(board, rule)
    else:
        board.notices.show(Notice(reason, offer=("Use a wrapping grid", on_a_grid), stays=True))


def _change_rule(board: Board, rule: Rule) -> None:
    if words := board.session.set_rule(rule):
        board.offer_undo(words, "palette")


def _clip_of(board: Board, pattern: Pattern, centre: Point, works: bool) -> Clip:
    """A two-state pattern that works here comes in the pencil's colour."""
    rule, state = board.session.world.rule, board.tools.state
    if works and len((pattern.rule or LIFE).states) == 2 and state > 1 and rule.states[state].is_alive:
        return Clip.of(pattern.cells.in_state(state), centre, rule)
    return Clip.of(pattern.cells, centre, pattern.rule or rule)


def pick_up(shell: Shell, pattern: Pattern, across: int = 0, frame: Box | None = None) -> None:
    """Hold the pattern on a grid with room for it: at a pointer on the board, or else in the middle."""
    board, pattern = shell.board, without_copy_warning(pattern)
    session, camera = board.session, board.view.camera
    focus = shell.dialogs.focus
    pointer = focus.spot if focus.hovered == BOARD and not shell.dialogs.overlays else None
    shell.show_screen(None)
    board.selection.let_go()
    board.script.await_pasted(pattern if board.is_players_own else None)
    was_empty = session.world.bounds() is None
    make_room(session, pattern, across)
    works = pattern.rule is None or works_under(pattern, session.world.rule)
    clip = _clip_of(
        board, pattern, (0, 0) if camera.fitted and session.world.grid.box else camera.middle, works
    )
    if frame and session.world.grid.has_room_for(frame):
        clip = clip._replace(frame=frame)
    if pattern.grid == session.world.grid and pattern.loose_box is None and camera.fitted:
        clip, pointer = clip.at(clip.frame.centre), None  # a whole world goes back where it was
    board.selection.hold(clip, pointer)
    if session.world.grid.box is None and not camera.visible().covers(clip.box):
        camera.show(clip.box.grown(clip.box.width // 8 + 4))
    if pattern.grid == PLANE != session.world.grid and fits_plane(session.world.rule):
        text = f"{pattern.name} needs endless room to do all that it can."
        board.notices.show(Notice(text, offer=("Go endless", partial(shell.run, "endless"))))
    if pattern.rule and not works:
        name, switch = rule_name(pattern.rule), partial(use_rule, board, pattern.rule)
        if was_empty:
            switch()
            if session.world.rule == pattern.rule:
                board.notices.say(
                    f"The rule is now {name}, as it needs. Click, or press Enter, to put it down."
                )
        else:
            text = f"{pattern.name} is made for {name}, and may behave differently here."
            if pattern.cells.planes:
                fates = partial(what_becomes, pattern.cells, pattern.rule, session.world.rule)
                text = f"{text} {shell.jobs.wait_for('Reading the pattern', fates)}".strip()
            board.notices.show(Notice(text, offer=(f"Switch to {name}", switch)))
    elif pattern.rule is None and pattern.cells.highest_state >= len(session.world.rule.states):
        name = rule_name(session.world.rule)
        board.notices.warn(
            f"{pattern.name} has states that {name} lacks. Choose its rule before you put it down."
        )
    if pattern.warnings:
        board.notices.warn(" ".join(pattern.warnings))
