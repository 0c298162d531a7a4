"""Bringing a pattern into the world that is there."""

from functools import partial

from ...base.counts import pluralise
from ...base.geometry import Box, Point
from ...base.grid import PLANE, Edge, Grid
from ...session.clip import Clip
from ...session.grid_choice import make_room, outgrows, set_edge, works_under
from ...world.patterns.converting import describe_conversion
from ...world.patterns.formats.embedded_rule import without_embedded_rule_warning
from ...world.patterns.pattern import Pattern
from ...world.rules.abilities import fits_plane, why_not_on_grid
from ...world.rules.life import LIFE
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule
from ..board import Board
from ..shell import Shell
from ..tools.tools import BOARD_CONTROL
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
        board.notices.show(Notice(reason, offer=("Use a wrapping grid", on_a_grid), is_sticky=True))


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
    board, pattern = shell.board, without_embedded_rule_warning(pattern)
    session, camera = board.session, board.view.camera
    focus = shell.dialogs.focus
    pointer = focus.position if focus.hovered == BOARD_CONTROL and not shell.dialogs.overlays else None
    shell.show_screen(None)
    board.selection.release_clip()
    board.script.await_pasted(pattern if board.is_players_own else None)
    was_empty, old_grid = session.world.bounds() is None, session.world.grid
    make_room(session, pattern, across)
    works = pattern.rule is None or works_under(pattern, session.world.rule)
    clip = _clip_of(
        board, pattern, (0, 0) if camera.fitted and session.world.grid.box else camera.middle, works
    )
    if frame and session.world.grid.has_room_for(frame):
        clip = clip._replace(frame=frame)
    if pattern.grid == session.world.grid and pattern.box_to_centre is None and camera.fitted:
        clip, pointer = clip.at(clip.frame.centre), None  # a whole world goes back where it was
    board.selection.hold(clip, pointer)
    if session.world.grid.box is None and not camera.visible().covers(clip.box):
        camera.show(clip.box.grown(clip.box.width // 8 + 4))
    remarks = [Notice(describe_grid_change(old_grid, session.world.grid))]
    if pattern.rule and not works and was_empty:
        use_rule(board, pattern.rule)
        if session.world.rule != pattern.rule:
            return  # its notice offers a grid that the rule can run on
        remarks.append(Notice(f"The rule is now {rule_name(pattern.rule)}, as it needs."))
    elif pattern.rule and not works:
        remarks.append(_rule_offer(shell, pattern, pattern.rule))
    elif pattern.rule is None and pattern.cells.highest_state >= len(session.world.rule.states):
        name = rule_name(session.world.rule)
        text = f"{pattern.name} has states that {name} lacks. Choose its rule before you put it down."
        remarks.append(Notice(text, is_error=True))
    if not any(remark.offer or remark.is_error for remark in remarks):
        remarks += _grid_offers(shell, pattern, across, was_empty)
    remarks += [Notice(warning, is_error=True) for warning in pattern.warnings]
    if text := " ".join(remark.text for remark in remarks if remark.text):
        offer = next((remark.offer for remark in remarks if remark.offer), None)
        troubled = any(remark.is_error for remark in remarks)
        icon = "error_outline" if troubled else "info"
        board.selection.remark(Notice(text, icon, offer, troubled, is_sticky=troubled))


def describe_grid_change(old: Grid, new: Grid) -> str:
    """A sentence on what a pattern has done to the grid, or "" if it has done nothing."""
    if new == old:
        return ""
    return f"To suit the pattern, the board is now {'endless' if new == PLANE else _described(new)}."


def _described(grid: Grid) -> str:
    size = f"{grid.width:,} × {grid.height:,}" if grid.box else f"{grid.width or grid.height:,}-square"
    return f"the {size} {grid.name}"


def _rule_offer(shell: Shell, pattern: Pattern, rule: Rule) -> Notice:
    name = rule_name(rule)
    text = f"{pattern.name} is made for {name}, and may behave differently here."
    if pattern.cells.planes:
        fates = partial(describe_conversion, pattern.cells, rule, shell.board.session.world.rule)
        text = f"{text} {shell.jobs.wait_for('Reading the pattern', fates)}".strip()
    return Notice(text, offer=(f"Switch to {name}", partial(use_rule, shell.board, rule)))


def _grid_offers(shell: Shell, pattern: Pattern, across: int, is_alone: bool) -> list[Notice]:
    """The offer of a grid on which the pattern would do better, if there is one."""
    rule, grid, own = shell.board.session.world.rule, shell.board.session.world.grid, pattern.grid
    if own == grid or not shell.action("endless").run:
        return []
    if own and own != PLANE:
        text = f"{pattern.name} is made for {_described(own)}."
        offer = "Use that grid", partial(_use_own_grid, shell, pattern, own)
        return [Notice(text, offer=offer)] if is_alone and why_not_on_grid(rule, own) is None else []
    if grid == PLANE or not fits_plane(rule):
        return []
    trial = partial(outgrows, pattern, rule, grid)
    if own or 0 < grid.width < across or (is_alone and shell.jobs.wait_for("Reading the pattern", trial)):
        text = f"{pattern.name} needs endless room to do all that it can."
        return [Notice(text, offer=("Go endless", partial(shell.run, "endless")))]
    return []


def _use_own_grid(shell: Shell, pattern: Pattern, grid: Grid) -> None:
    board = shell.board
    if lost := board.session.set_grid(grid):
        board.offer_undo(f"This grid cuts off {pluralise(lost, 'live square')}.", "content_cut")
    elif board.selection.clip:
        pick_up(shell, pattern)
