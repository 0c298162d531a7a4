"""Brings a pattern into the current world, and adapts the rule and the grid or offers to."""

from functools import partial

from ...base.counts import pluralise
from ...base.geometry import Box, Point
from ...base.grid import PLANE, Edge, Grid
from ...session.clip import Clip
from ...session.grid_choice import make_room, outgrows, set_edge, works_under
from ...world.patterns.converting import describe_conversion
from ...world.patterns.formats.embedded_rule import without_embedded_rule_warning
from ...world.patterns.pattern import Pattern
from ...world.rules.abilities import runs_on_plane, why_not_on_grid
from ...world.rules.life import LIFE
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule
from ..board import Board
from ..shell import Shell
from ..tools.tools import BOARD_CONTROL
from ..widgets.notices import Notice


def use_rule(board: Board, rule: Rule) -> None:
    """Change the rule. If it cannot run on this grid, offer another grid instead."""
    session = board.session

    def use_wrapping_grid() -> None:
        set_edge(session, Edge.WRAPS)
        _change_rule(board, rule)

    reason = why_not_on_grid(rule, session.world.grid)
    if reason is None:
        _change_rule(board, rule)
    else:
        board.notices.show(Notice(reason, offer=("Use a wrapping grid", use_wrapping_grid), is_sticky=True))


def _change_rule(board: Board, rule: Rule) -> None:
    if message := board.session.set_rule(rule):
        board.offer_undo(message, "palette")


def _clip_of(board: Board, pattern: Pattern, centre: Point, works: bool) -> Clip:
    """Make the pattern's clip. A two-state pattern that `works` under this rule takes the pencil's state."""
    rule, state = board.session.world.rule, board.tools.state
    if works and len((pattern.rule or LIFE).states) == 2 and state > 1 and rule.states[state].is_alive:
        return Clip.of(pattern.cells.in_state(state), centre, rule)
    return Clip.of(pattern.cells, centre, pattern.rule or rule)


def pick_up(shell: Shell, pattern: Pattern, min_width: int = 0, frame: Box | None = None) -> None:
    """Hold the pattern on a grid with room for it: at the pointer if it is on the board, or in the middle."""
    board, pattern = shell.board, without_embedded_rule_warning(pattern)
    session, camera = board.session, board.view.camera
    focus = shell.dialogs.focus
    pointer = focus.position if focus.hovered == BOARD_CONTROL and not shell.dialogs.overlays else None
    shell.show_screen(None)
    board.selection.release_clip()
    board.script.expect_paste(pattern if board.is_players_own else None)
    was_empty, old_grid = session.world.bounds() is None, session.world.grid
    make_room(session, pattern, min_width)
    works = pattern.rule is None or works_under(pattern, session.world.rule)
    centre = (0, 0) if camera.fitted and session.world.grid.box else camera.middle
    clip = _clip_of(board, pattern, centre, works)
    if frame and session.world.grid.has_room_for(frame):
        clip = clip._replace(frame=frame)
    if pattern.grid == session.world.grid and pattern.box_to_centre is None and camera.fitted:
        clip, pointer = clip.at(clip.frame.centre), None  # A whole world goes back where it was.
    board.selection.hold(clip, pointer)
    if session.world.grid.box is None and not camera.visible().covers(clip.box):
        camera.show(clip.box.grown(clip.box.width // 8 + 4))
    remarks = [Notice(describe_grid_change(old_grid, session.world.grid))]
    if pattern.rule and not works and was_empty:
        use_rule(board, pattern.rule)
        if session.world.rule != pattern.rule:
            return  # `use_rule` has offered a grid that the rule can run on.
        remarks.append(Notice(f"The rule is now {rule_name(pattern.rule)}, as it needs."))
    elif pattern.rule and not works:
        remarks.append(_rule_offer(shell, pattern, pattern.rule))
    elif pattern.rule is None and pattern.cells.highest_state >= len(session.world.rule.states):
        name = rule_name(session.world.rule)
        text = f"{pattern.name} has states that {name} lacks. Choose its rule before you put it down."
        remarks.append(Notice(text, is_error=True))
    if not any(remark.offer or remark.is_error for remark in remarks):
        remarks += _grid_offers(shell, pattern, min_width, was_empty)
    remarks += [Notice(warning, is_error=True) for warning in pattern.warnings]
    if text := " ".join(remark.text for remark in remarks if remark.text):
        offer = next((remark.offer for remark in remarks if remark.offer), None)
        is_error = any(remark.is_error for remark in remarks)
        icon = "error_outline" if is_error else "info"
        board.selection.add_remark(Notice(text, icon, offer, is_error, is_sticky=is_error))


def describe_grid_change(old: Grid, new: Grid) -> str:
    """Return a sentence that says how a pattern has changed the grid, or "" if it has not."""
    if new == old:
        return ""
    return f"To suit the pattern, the board is now {'endless' if new == PLANE else _describe_grid(new)}."


def _describe_grid(grid: Grid) -> str:
    size = f"{grid.width:,} × {grid.height:,}" if grid.box else f"{grid.width or grid.height:,}-square"
    return f"the {size} {grid.name}"


def _rule_offer(shell: Shell, pattern: Pattern, rule: Rule) -> Notice:
    name = rule_name(rule)
    text = f"{pattern.name} is made for {name}, and may behave differently here."
    if pattern.cells.planes:
        state_changes = partial(describe_conversion, pattern.cells, rule, shell.board.session.world.rule)
        text = f"{text} {shell.jobs.wait_for('Reading the pattern', state_changes)}".strip()
    return Notice(text, offer=(f"Switch to {name}", partial(use_rule, shell.board, rule)))


def _grid_offers(shell: Shell, pattern: Pattern, min_width: int, is_alone: bool) -> list[Notice]:
    """Return an offer of a grid on which the pattern would do better, if there is one."""
    rule, grid, own_grid = shell.board.session.world.rule, shell.board.session.world.grid, pattern.grid
    if own_grid == grid or not shell.action("endless").run:
        return []
    if own_grid and own_grid != PLANE:
        text = f"{pattern.name} is made for {_describe_grid(own_grid)}."
        offer = "Use that grid", partial(_use_own_grid, shell, pattern, own_grid)
        return [Notice(text, offer=offer)] if is_alone and why_not_on_grid(rule, own_grid) is None else []
    if grid == PLANE or not runs_on_plane(rule):
        return []
    trial = partial(outgrows, pattern, rule, grid)
    is_too_narrow = 0 < grid.width < min_width
    if own_grid or is_too_narrow or (is_alone and shell.jobs.wait_for("Reading the pattern", trial)):
        text = f"{pattern.name} needs endless room to do all that it can."
        return [Notice(text, offer=("Go endless", partial(shell.run, "endless")))]
    return []


def _use_own_grid(shell: Shell, pattern: Pattern, grid: Grid) -> None:
    board = shell.board
    if lost := board.session.set_grid(grid):
        board.offer_undo(f"This grid cuts off {pluralise(lost, 'live square')}.", "content_cut")
    elif board.selection.clip:
        pick_up(shell, pattern)
