"""A machine puzzle. It has the whole window, as its board is large and nothing is drawn on it."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from pygame import FRect

from ...render.canvas import CENTRE
from ...render.decorations import Confetti
from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, HEADING, SMALL
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.keys import ARROWS
from ...ui.widgets.scene import Screen
from ...ui.widgets.scroll import ScrollArea
from . import display
from .board_view import MachineFloor
from .editor import PartHand, PartPointer
from .machine import Machine
from .parts import Parts
from .play import MachinePlay, lights_lamp, outlook_in_words
from .routes import followed

_TRAY, _LINE, _TRIES = 58, 26, 52  # heights
_TESTING, _WATCHING = 150, 45  # steps a second
_BETWEEN_CASES = 0.5  # seconds
_STEPPING = 0.02  # seconds of a frame


class MachineScreen(Screen):
    uses_arrow_keys = True

    def __init__(self, shell: Shell, machine: Machine, go_on: Callable[[], None]) -> None:
        self.shell, self.go_on, self.play = shell, go_on, MachinePlay(machine)
        self.floor, self.hand = MachineFloor(machine), PartHand(self.play, shell.speaker)
        self._pointer, self._scroll = PartPointer(self.hand, self.floor), ScrollArea("machine")
        self._confetti: Confetti | None = None
        self._last: float | None = None
        self._owed = self._rested = 0.0
        self._is_paused = False

    def update(self, now: float) -> bool:
        seconds, self._last = min(0.1, now - (now if self._last is None else self._last)), now
        is_running = self.play.run is not None and not self._is_paused
        if is_running:
            self._advance(seconds)
        return bool(self._confetti and self._confetti.update(now)) or is_running

    def on_key(self, chord: str) -> bool:
        hand, play = self.hand, self.play
        if direction := ARROWS.get(chord.removeprefix("Shift+")):
            stride = 1 if chord.startswith("Shift+") else 3
            hand.nudge(direction[0] * stride, direction[1] * stride)
            return True
        actions: dict[str, Callable[[], None]] = {
            **{str(key): partial(self._take, kind) for key, kind in enumerate(play.machine.tray, 1)},
            **dict.fromkeys(("Delete", "Backspace"), hand.remove),
            **dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), partial(self._empty_handed, play.redo)),
            "Ctrl+Z": partial(self._empty_handed, play.undo),
            "Enter": hand.put_down if hand.held else self._main_action()[1],
            "Space": hand.put_down if hand.held else self._pause if play.run else self._run,
            "Esc": hand.let_go if hand.held else self._edit if play.run else self.shell.show_own_board,
            "Home": self._edit,
            "T": hand.turn,
            "X": hand.flip,
            "N": hand.choose_next,
            "C": lambda: self._show_case((play.case + 1) % len(play.machine.cases)),
            "H": self._give_hint,
            "K": partial(self.shell.run, "learn"),
        }
        if action := actions.get(chord):
            self.shell.dialogs.focus_on(None)  # or Enter would press the button that Tab had reached
            action()
        return action is not None or self._scroll.on_key(chord)

    def lay_out(self, frame: Frame) -> None:
        width, height = self._side(frame).x, frame.rect.height - _TRAY - _LINE - _TRIES
        self.floor.place(frame, FRect(0, _TRAY, width, height).inflate(-8, -6))

    def draw(self, frame: Frame) -> None:
        theme, side = frame.theme, self._side(frame)
        top, bottom = FRect(0, 0, side.x, _TRAY), FRect(0, side.bottom - _TRIES, side.x, _TRIES)
        frame.fill(frame.rect, theme.palette.background)
        self._draw_board(frame)
        for bar in (top, bottom, side):
            frame.fill(bar, theme.panel)
        self._draw_tray(frame, RowLayout(top.inflate(-12, -12), 4))
        self._draw_line(frame, bottom)
        self._draw_side(frame, side.inflate(-20, -12))
        display.draw_machine_tries(frame, RowLayout(bottom.inflate(-16, -12)), self.play, self._load)
        if self._confetti:
            self._confetti.draw(frame, self.floor.rect)

    def _side(self, frame: Frame) -> FRect:
        width = 240 if frame.rect.width < 1000 else 310
        return FRect(frame.rect.right - width, 0, width, frame.rect.height)

    def _advance(self, seconds: float) -> None:
        play, known, verdict = self.play, len(self.play.findings), self.play.verdict
        assert play.run
        is_judged, deadline = play.case in play.findings, perf_counter() + _STEPPING
        self._owed += seconds * (_WATCHING if is_judged else _TESTING)
        steps, self._owed = divmod(self._owed, 1)
        for _ in range(int(steps)):
            play.step()
            if perf_counter() > deadline:
                break
        self._rested = self._rested + seconds if is_judged and play.run.finding else 0
        if play.verdict and not verdict:
            stars, self._scroll.offset = play.verdict.stars, 0
            self._confetti = Confetti() if stars else None
            self.shell.speaker.play(Cue.STAR if stars else Cue.THUD, stars - 1)
        elif len(play.findings) > known:
            self.shell.speaker.play(Cue.TICK if play.findings[play.case].is_right else Cue.THUD, known)
        elif play.next_case is not None and self._rested > _BETWEEN_CASES:
            play.watch(play.next_case)
        elif play.run.finding and play.run.finding.broken and self._rested > _BETWEEN_CASES:
            self._is_paused = True  # while the wreck still shows what hit what

    def _draw_board(self, frame: Frame) -> None:
        play, floor, hand, theme = self.play, self.floor, self.hand, frame.theme
        machine, run, case = play.machine, play.run, play.machine.cases[play.case]
        pointer, reach = self._pointer, floor.rect.inflate(8, 8)
        frame.add(
            Control("floor", reach, on_press=pointer.press_board, on_hover=pointer.hover, focusable=False)
        )
        floor.draw_cells(frame, machine.parts_in(case, hand.parts), run)
        routes = [] if run else play.routes(hand.parts, play.case)
        if not run:
            for part in machine.fixed:
                if part.intake:
                    floor.draw_way_in(frame, part)
            floor.draw_lanes(frame, followed((*machine.fixed, *hand.parts), machine.board)[1])
            if play.outlined:
                floor.draw_sketch(frame, play.outlined, theme.neutral)
        floor.draw_routes(frame, routes)
        floor.draw_labels(frame, case.off, run.is_lit if run else lights_lamp(machine, routes))
        active = None if run else hand.ghost or hand.chosen
        for part in hand.parts:
            floor.draw_plate(frame, part, theme.palette.held, 3 if active and active[:3] == part[:3] else 1)
        if hand.ghost and hand.refusal:
            floor.draw_sketch(frame, hand.ghost, theme.error)
        if run and run.finding and run.finding.broken:
            floor.draw_plate(frame, run.finding.broken, theme.error, 3)

    def _draw_line(self, frame: Frame, bar: FRect) -> None:
        """Above the bar. It wraps upwards, as what will go wrong comes last and must not be cut off."""
        lines = frame.wrap(self._line(), bar.width - 12, SMALL)
        height = max(_LINE, len(lines) * SMALL.line_height)
        area, ink = FRect(bar.x, bar.y - height, bar.width, height), frame.theme.error
        frame.fill(area, frame.theme.palette.background)
        for row, line in enumerate(lines):
            spot = area.centerx, area.y + (row + 0.5) * height / len(lines)
            frame.text(line, spot, SMALL, ink if self.hand.refusal else None, CENTRE)

    def _draw_tray(self, frame: Frame, strip: RowLayout) -> None:
        play, hand = self.play, self.hand
        has_part = bool(hand.held or hand.chosen)
        tools: list[tuple[str, str, str, Callable[[], None], bool]] = [
            ("Turn", "rotate_right", "Turn the part (T)", hand.turn, has_part),
            ("Flip", "swap_horiz", "Flip the part (X)", hand.flip, has_part),
            ("Remove", "delete_outline", "Put the part back in the tray (Delete)", hand.remove, has_part),
            ("Undo", "undo", "Undo (Ctrl+Z)", partial(self._empty_handed, play.undo), bool(play.past)),
            ("Redo", "redo", "Redo (Ctrl+Y)", partial(self._empty_handed, play.redo), bool(play.future)),
        ]
        widths = [max(CONTROL_HEIGHT, frame.measure(tool[0], SMALL)) for tool in tools]
        width = min(128, (strip.rest.width - sum(widths)) / len(play.machine.tray) - 4)
        for key, kind in enumerate(play.machine.tray, 1):
            place, left = strip.left(width), play.machine.left(kind, play.own)
            look = Look.CHOSEN if hand.held and not hand.lifted and hand.held.kind == kind else Look.PLAIN
            take = partial(self._take, kind) if left else None
            ink = blank_button(frame, place, kind, f"{display.TIPS[kind]} ({key})", take, look)
            frame.controls[-1].on_press = partial(self._pointer.press_tray, kind) if left else None
            display.draw_tray_face(frame, place, kind, key, left, ink)
        row = RowLayout(strip.right(sum(widths)), 0)
        for (label, icon, tip, run, can_run), width in zip(tools, widths, strict=True):
            display.draw_tool(frame, row.left(width), label, icon, tip, run if can_run else None)

    def _draw_side(self, frame: Frame, area: FRect) -> None:
        play, shell = self.play, self.shell
        header = RowLayout(FRect(area.x + 2, area.y + 4, area.width + 4, 36), 0)
        leave, listing = header.right(32), header.right(32)
        bottom = frame.paragraph(play.machine.title, (header.rest.x, area.y + 10), header.rest.width, HEADING)
        top = max(bottom, leave.bottom) + 4
        page = FRect(area.x - 2, top, area.width + 10, area.bottom - CONTROL_HEIGHT - 8 - top)
        self._scroll.draw(frame, page, partial(display.draw_page, frame, play, self._show_case))
        strip = RowLayout(FRect(area.x, area.bottom - CONTROL_HEIGHT, area.width, CONTROL_HEIGHT), 6)
        hint = None if play.shows_answer or (play.verdict and play.verdict.stars == 3) else self._give_hint
        button(frame, strip.left(56), "hint", hint, tip="A hint. It costs no stars (H)", label="Hint")
        if play.verdict and play.verdict.stars:
            button(
                frame,
                strip.left(CONTROL_HEIGHT),
                "retry",
                self._edit,
                tip="Back to building (Home)",
                icon="replay",
            )
        label, action = self._main_action()
        button(frame, strip.rest, "go", action, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY)
        learn, tip = partial(shell.run, "learn"), "Back to your own world (Esc)"
        button(frame, listing, "all puzzles", learn, tip="All the puzzles (K)", icon="school", look=Look.FLAT)
        button(frame, leave, "leave", shell.show_own_board, tip=tip, icon="close", look=Look.FLAT)

    def _line(self) -> str:
        play, hand, machine = self.play, self.hand, self.play.machine
        case = f"{machine.case_in_words(play.case)}. " if machine.inputs else ""
        if run := play.run:
            words = run.finding.words if run.finding else "Waiting for it to settle…"
            return f"{case}{words}  Step {run.world.generation:,}" + " (paused)" * self._is_paused
        if hand.refusal:
            return hand.refusal
        if not hand.parts:
            return "Drag a part from the tray to the board, or press its number and use the arrows."
        tried = "".join(f" Tried: {t.gap}." for t in play.tries if t.own == hand.parts and not t.stars)
        return case + outlook_in_words(machine, play.routes(hand.parts, play.case)) + tried

    def _main_action(self) -> tuple[str, Callable[[], None]]:
        if verdict := self.play.verdict:
            return ("Next", self.go_on) if verdict.stars else ("Try again", self._edit)
        return ("Stop", self._edit) if self.play.run else ("Run it", self._run)

    def _run(self) -> None:
        self.hand.let_go()
        self._is_paused = False
        self.play.start()

    def _pause(self) -> None:
        self._is_paused = not self._is_paused

    def _edit(self) -> None:
        """Back to the paths of the first case that went wrong."""
        play = self.play
        if play.verdict:
            play.case = next((case for case, each in play.findings.items() if not each.is_right), play.case)
        play.stop()

    def _show_case(self, case: int) -> None:
        if self.play.run:
            self._is_paused = False
            self.play.watch(case)
        self.play.case = case

    def _take(self, kind: str) -> None:
        self.shell.dialogs.focus_on(None)
        self.hand.take(kind)

    def _load(self, own: Parts) -> None:
        self.hand.choose(None)
        self.play.change_to(own)

    def _empty_handed(self, change: Callable[[], None]) -> None:
        self.hand.let_go()
        change()

    def _give_hint(self) -> None:
        self._edit()
        self.play.give_hint()
        self._scroll.offset = 10_000
