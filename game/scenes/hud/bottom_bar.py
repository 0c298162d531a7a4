"""The bar below the board, with the playback controls on the left and the world's on the right."""

from pygame import FRect

from ...base.clock import MAX_SPEED, MIN_SPEED
from ...base.counts import format_power_of_two, format_short, pluralise
from ...base.grid import Edge
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout
from ...render.theme import CAPTION, CONTROL_HEIGHT, HEADING, LABEL, RADIUS, SMALL
from ...session.session import Session
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, command_button, command_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.slider import slider

_EDGE_WIDTHS = {Edge.WRAPS: 66, Edge.WALLS: 58, Edge.ENDLESS: 76}


def draw_bottom_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.fill(bar, frame.theme.panel)
    is_wide, is_very_wide = bar.width >= 1000, bar.width >= 1270
    strip = RowLayout(bar.inflate(-24, CONTROL_HEIGHT - bar.height), 6)
    if (panel := shell.board.panel) and panel.has_own_bar:
        for name in ("restart", "step"):
            command_button(frame, strip.left(CONTROL_HEIGHT), shell.action(name))
        _draw_speed_slider(frame, strip.left(124, 12), shell)
        command_button(frame, strip.left(CONTROL_HEIGHT, 18), shell.action("clear"))
        panel.draw_in_bar(frame, strip)
        return
    _draw_playback_controls(frame, strip, shell, is_wide, is_very_wide)
    _draw_world_controls(frame, strip, shell, is_wide, is_very_wide)


def _draw_playback_controls(
    frame: Frame, strip: RowLayout, shell: Shell, is_wide: bool, is_very_wide: bool
) -> None:
    session = shell.board.session
    command_button(frame, strip.left(CONTROL_HEIGHT), shell.action("restart"))
    label, icon = ("Pause", "pause") if session.running or session.seek else ("Play", "play_arrow")
    command_button(frame, strip.left(92), shell.action("play")._replace(label=label, icon=icon), Look.PRIMARY)
    _draw_step_button(frame, strip, shell, is_wide)
    _draw_speed_slider(frame, strip.left(164 if is_very_wide else 140 if is_wide else 124, 12), shell)
    turbo, look = shell.action("turbo"), Look.PRIMARY if session.turbo else Look.PLAIN
    command_button(frame, strip.left(command_width(frame, turbo, is_wide)), turbo, look)
    command_button(frame, strip.left(CONTROL_HEIGHT), shell.action("go to"))


def _draw_step_button(frame: Frame, strip: RowLayout, shell: Shell, is_wide: bool) -> None:
    step, size = shell.action("step"), shell.board.session.step_size
    width = command_width(frame, step, is_wide)
    if size == 1:
        command_button(frame, strip.left(width, 12), step)
        return
    rect = strip.left(width + 6, 6)
    tip = step._replace(tip=f"{size:,} generations forward").tooltip
    colour = blank_button(frame, rect, step.name, tip, step.run)
    frame.text("Step", (rect.centerx, rect.y + 12), CAPTION, colour, CENTRE)
    frame.text(format_power_of_two(size), (rect.centerx, rect.y + 28), CAPTION, frame.theme.highlight, CENTRE)


def step_rate_label(session: Session) -> str:
    """Return the speed as text, with the real rate before it if the world cannot keep up."""
    rate, speed = session.backlog.slowed_to, session.speed
    if rate is None or rate >= speed:
        return f"{pluralise(speed, 'step')} a second"
    return f"{'<0.1' if rate < 0.1 else f'{rate:.2g}'} of {speed} a second"


def _draw_world_controls(
    frame: Frame, strip: RowLayout, shell: Shell, is_wide: bool, is_very_wide: bool
) -> None:
    edges = strip.right(sum(_EDGE_WIDTHS.values()) + 6, 12) if is_very_wide else None
    grid = strip.right(130, 12 if is_wide else 6)
    if is_wide:
        frame.text("Grid", (strip.right(30, 12).x + 4, grid.centery), SMALL, frame.theme.muted)
    clear, density = strip.right(command_width(frame, shell.action("clear"), is_wide)), strip.right(56, 2)
    random = shell.action("random")
    command_button(frame, strip.right(command_width(frame, random) - 4), random)
    _draw_density_button(frame, density, shell)
    command_button(frame, clear, shell.action("clear"))
    edge_buttons_say_it = is_very_wide and shell.board.session.world.grid.has_plain_edges
    _draw_grid_size(frame, grid, shell, shows_edge_name=not edge_buttons_say_it)
    if edges:
        _draw_edge_buttons(frame, edges, shell)


def _draw_speed_slider(frame: Frame, rect: FRect, shell: Shell) -> None:
    session, y = shell.board.session, rect.y + 8
    if session.turbo:
        rate = f"{format_short(session.speedometer.rate)} per second"
        frame.text(rate, (rect.right, y), CAPTION, frame.theme.accent, RIGHT)
    elif session.step_size > 1:
        colour = frame.theme.text if session.backlog.slowed_to is None else frame.theme.highlight
        frame.text(step_rate_label(session), (rect.right, y), CAPTION, colour, RIGHT)
    else:
        frame.text("Speed", (rect.x, y), CAPTION, frame.theme.muted)
        frame.text(f"{session.speed} per second", (rect.right, y), CAPTION, align=RIGHT)

    def change(speed: int) -> None:
        session.speed, session.turbo = speed, False

    unit = "Generations" if session.step_size == 1 else f"Steps of {session.step_size:,} generations"
    tip = f"{unit} a second ({shell.action('slower').shortcut} and {shell.action('faster').shortcut})"
    track = FRect(rect.x, rect.y + 14, rect.width, 32)
    slider(frame, track, "speed", session.speed, (MIN_SPEED, MAX_SPEED), change, tip=tip, exponent=1.7)


def _draw_density_button(frame: Frame, rect: FRect, shell: Shell) -> None:
    command = shell.action("density")
    colour = blank_button(frame, rect, command.name, command.tooltip, command.run)
    frame.text(f"{shell.board.session.soup_density:.0%}", (rect.x + 23, rect.centery), LABEL, colour, CENTRE)
    frame.icon("arrow_drop_up", (rect.right - 10, rect.centery), frame.theme.muted)


def _draw_grid_size(frame: Frame, rect: FRect, shell: Shell, shows_edge_name: bool) -> None:
    strip, grid, menu = RowLayout(rect, 1), shell.board.session.world.grid, shell.action("grid")
    command_button(frame, strip.left(36), shell.action("smaller grid"))
    middle = strip.left(rect.width - 74)
    colour = blank_button(frame, middle, menu.name, menu.tooltip, menu.run, Look.FLAT)
    centre = middle.centerx, middle.centery + (7 if shows_edge_name else 0)
    if shows_edge_name:
        edge_name = grid.edge.value.title()
        frame.text(edge_name, (middle.centerx, middle.y + 9), CAPTION, frame.theme.muted, CENTRE)
    if size := grid.width or grid.height:
        frame.text(str(size), centre, HEADING if size < 10_000 else LABEL, colour, CENTRE)
    else:
        frame.icon("all_inclusive", centre, colour)
    command_button(frame, strip.rest, shell.action("larger grid"))


def _draw_edge_buttons(frame: Frame, rect: FRect, shell: Shell) -> None:
    frame.fill(rect, frame.theme.palette.background, RADIUS + 2)
    strip = RowLayout(rect.inflate(-6, -6), 0)
    for edge, width in _EDGE_WIDTHS.items():
        look = Look.CHOSEN if edge is shell.board.session.world.grid.edge else Look.FLAT
        command_button(frame, strip.left(width), shell.action(edge.value), look)
