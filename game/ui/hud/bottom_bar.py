"""The bar below the board: time on the left, the world on the right."""

from pygame import FRect

from ...base.clock import FASTEST, SLOWEST
from ...base.counts import brief
from ...base.grid import Edge
from ..shell import Shell
from ..widgets.buttons import Look, button, button_face, command_button, command_width
from ..widgets.canvas import CENTRE, RIGHT
from ..widgets.frame import Frame
from ..widgets.layout import Strip
from ..widgets.slider import slider
from ..widgets.theme import CAPTION, CONTROL, HEADING, LABEL, RADIUS, SMALL

_EDGE_WIDTHS = {Edge.WRAPS: 66, Edge.WALLS: 58, Edge.ENDLESS: 76}


def draw_bottom_bar(frame: Frame, bar: FRect, shell: Shell) -> None:
    frame.fill(bar, frame.theme.panel)
    roomy, wide = bar.width >= 1000, bar.width >= 1270
    strip = Strip(bar.inflate(-24, CONTROL - bar.height), 6)
    if (panel := shell.board.panel) and panel.has_own_bar:
        for name in ("restart", "step"):
            command_button(frame, strip.left(CONTROL), shell.action(name))
        _speed(frame, strip.left(124, 12), shell)
        command_button(frame, strip.left(CONTROL, 18), shell.action("clear"))
        panel.draw_in_bar(frame, strip)
        return
    _time(frame, strip, shell, roomy, wide)
    _world(frame, strip, shell, roomy, wide)


def _time(frame: Frame, strip: Strip, shell: Shell, roomy: bool, wide: bool) -> None:
    session = shell.board.session
    command_button(frame, strip.left(CONTROL), shell.action("restart"))
    label, icon = ("Pause", "pause") if session.running or session.seek else ("Play", "play_arrow")
    command_button(frame, strip.left(92), shell.action("play")._replace(label=label, icon=icon), Look.PRIMARY)
    command_button(
        frame, strip.left(command_width(frame, shell.action("step"), roomy), 12), shell.action("step")
    )
    _speed(frame, strip.left(164 if wide else 140 if roomy else 124, 12), shell)
    turbo = shell.action("turbo")
    command_button(
        frame,
        strip.left(command_width(frame, turbo, roomy)),
        turbo,
        Look.PRIMARY if session.turbo else Look.PLAIN,
    )
    command_button(frame, strip.left(CONTROL), shell.action("go to"))


def _world(frame: Frame, strip: Strip, shell: Shell, roomy: bool, wide: bool) -> None:
    edges = strip.right(sum(_EDGE_WIDTHS.values()) + 6, 12) if wide else None
    grid = strip.right(130, 12 if roomy else 6)
    if roomy:
        frame.text("Grid", (strip.right(30, 12).x + 4, grid.centery), SMALL, frame.theme.quiet)
    clear, density = strip.right(command_width(frame, shell.action("clear"), roomy)), strip.right(56, 2)
    command_button(
        frame, strip.right(command_width(frame, shell.action("random")) - 4), shell.action("random")
    )
    _density(frame, density, shell)
    command_button(frame, clear, shell.action("clear"))
    _grid(frame, grid, shell, names_edge=not (wide and shell.board.session.world.grid.is_usual))
    if edges:
        _edges(frame, edges, shell)


def _speed(frame: Frame, rect: FRect, shell: Shell) -> None:
    session, y = shell.board.session, rect.y + 8
    if session.turbo:
        frame.text(
            f"{brief(session.speedometer.rate)} per second",
            (rect.right, y),
            CAPTION,
            frame.theme.accent,
            RIGHT,
        )
    else:
        frame.text("Speed", (rect.x, y), CAPTION, frame.theme.quiet)
        frame.text(f"{session.speed} per second", (rect.right, y), CAPTION, align=RIGHT)

    def change(speed: int) -> None:
        session.speed, session.turbo = speed, False

    tip = f"Generations a second ({shell.action('slower').shortcut} and {shell.action('faster').shortcut})"
    track = FRect(rect.x, rect.y + 14, rect.width, 32)
    slider(frame, track, "speed", session.speed, (SLOWEST, FASTEST), change, tip=tip, bend=1.7)


def _density(frame: Frame, rect: FRect, shell: Shell) -> None:
    command = shell.action("density")
    ink = button_face(frame, rect, command.name, command.tooltip, command.run)
    frame.text(f"{shell.board.session.soup_density:.0%}", (rect.x + 23, rect.centery), LABEL, ink, CENTRE)
    frame.icon("arrow_drop_up", (rect.right - 10, rect.centery), frame.theme.quiet)


def _grid(frame: Frame, rect: FRect, shell: Shell, names_edge: bool) -> None:
    strip, grid, menu = Strip(rect, 1), shell.board.session.world.grid, shell.action("grid")
    command_button(frame, strip.left(36), shell.action("smaller grid"))
    middle = strip.left(rect.width - 74)
    ink = button_face(frame, middle, menu.name, menu.tooltip, menu.run, Look.FLAT)
    centre = middle.centerx, middle.centery + (7 if names_edge else 0)
    if names_edge:
        frame.text(
            grid.edge.value.title(), (middle.centerx, middle.y + 9), CAPTION, frame.theme.quiet, CENTRE
        )
    if size := grid.width or grid.height:
        frame.text(str(size), centre, HEADING if size < 10_000 else LABEL, ink, CENTRE)
    else:
        frame.icon("all_inclusive", centre, ink)
    command_button(frame, strip.rest, shell.action("larger grid"))


def _edges(frame: Frame, rect: FRect, shell: Shell) -> None:
    frame.fill(rect, frame.theme.palette.background, RADIUS + 2)
    strip = Strip(rect.inflate(-6, -6), 0)
    for edge, width in _EDGE_WIDTHS.items():
        command = shell.action(edge.value)
        look = Look.CHOSEN if edge is shell.board.session.world.grid.edge else Look.FLAT
        button(
            frame,
            strip.left(width),
            command.name,
            command.run,
            tip=command.tooltip,
            label=command.label,
            look=look,
        )
