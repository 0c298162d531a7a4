"""One hole on the screen: aiming, firing, and watching the shot."""

from collections.abc import Callable
from functools import partial

import pygame

from ...base.geometry import Position
from ...render.canvas import ScreenPoint
from ...render.theme import CONTROL_HEIGHT
from ...sound import Cue
from ...ui.widgets.buttons import Look
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press, Wheel
from ...ui.widgets.keys import ARROWS
from ...world.analysis.gliders import SE
from ..controls import Button, InputDevice, draw_button_row
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT, Stage
from . import book_drawing, drawing, marks, messages
from .aiming import Aim, LaneSurvey, hits_of, is_better_from_another_side
from .board import VIEW, Shot
from .book import apgcodes_of
from .game import Attempt, Move, SpecialMove
from .playback import ShotPlayback
from .shot_effects import VIEW_CENTRE, show_hit, show_result
from .solver import hint_for

_PREVIEW_STEP_SECONDS = 0.17
_PREVIEW_PAUSE_STEPS = 4  # The preview rests this long on its last generation before it starts again.
_REDUCED_MOTION_PREVIEW_GENERATION = 3
_LONG_FLIGHT_GENERATIONS = 130
_JUMP_KEYS = {"Q": -1, "E": 1}


class HoleView:
    aim: Aim
    survey: LaneSurvey

    def __init__(
        self,
        stage: Stage,
        attempt: Attempt,
        known_hits: set[str],
        device: InputDevice,
        on_move: Callable[[], None],
        on_open_book: Callable[[], None],
    ) -> None:
        self.stage, self.attempt, self.known_hits, self.device = stage, attempt, known_hits, device
        self._on_move, self._on_open_book = on_move, on_open_book
        self.field, self.is_closed = attempt.hole.field, False
        self._has_aimed_by_key = False  # Until then Enter does not fire, as it may be meant for a sheet.
        self.playback: ShotPlayback | None = None
        self._last_target = VIEW_CENTRE
        self._pointer: Position | None = None
        self._hint: Shot | None = None
        self._seconds_aimed = 0.0
        flags = attempt.hole.flags
        self._start_aiming(Shot.through(flags[0].heading if flags else SE, 12, VIEW.height / 2))
        if attempt.moves[-1:] == [SpecialMove.HINT]:
            self._ask_for_hint(is_paid=True)

    @property
    def hint_line(self) -> str:
        if self.playback:
            is_long = self.playback.generation >= _LONG_FLIGHT_GENERATIONS
            return "Faster, or F, hurries it along." if is_long and not self.playback.is_fast_forward else ""
        if self.attempt.is_over:
            return ""
        device = InputDevice.GAMEPAD if self.stage.shell.dialogs.focus.by_gamepad else self.device
        has_progress = self.attempt.shots and self.attempt.objects_removed > 0
        if has_progress and is_better_from_another_side(self.aim, self.survey):
            return messages.turning_advice(device)
        return messages.hint_line(self.attempt, device, len(self.known_hits), bool(self.aim.hit))

    @property
    def marks(self) -> tuple[marks.Mark, ...]:
        return marks.marks_for(self.field, tuple(self.survey.lanes), self.aim.shot.heading)

    @property
    def cells(self) -> int:
        """The cells on the screen, including the glider on its tee."""
        if self.playback:
            return self.playback.cells
        return self.attempt.board | (0 if self.attempt.is_over else self.field.pack(self.aim.shot.glider))

    def advance(self, seconds: float) -> bool:
        """Let time pass, and return True if the hole needs drawing."""
        if self.playback:
            self._advance_playback(self.playback, seconds)
            return True
        shown = self._preview_generation
        self._seconds_aimed += seconds
        return self.survey.advance() or self._preview_generation != shown

    def draw(self, frame: Frame) -> None:
        arena, hole = self.stage.arena, self.attempt.hole
        is_aiming = not (self.playback or self.attempt.is_over)
        press, hover, wheel = self._on_press, self._on_hover, self._on_wheel
        frame.add(
            Control("green", arena.rect, on_press=press, on_hover=hover, on_wheel=wheel, focusable=False)
        )
        drawing.draw_green(frame, arena)
        hole_flags = hole.flags if self.attempt.board == hole.board else ()
        flags = (self._hint,) if self._hint else hole_flags
        if is_aiming:
            if flags:
                drawing.draw_flags(frame, arena, self.aim, flags)
            drawing.draw_aimed_lane(frame, arena, self.aim)
        arena.draw_cells(frame)
        if is_aiming and not self.stage.sheet:
            arena.draw_marks(frame, self.aim.shot.glider, Side.FRIEND)
            is_still = frame.theme.reduced_motion
            generation = _REDUCED_MOTION_PREVIEW_GENERATION if is_still else self._preview_generation
            drawing.draw_preview(frame, arena, self.aim, generation, self.aim.shot in flags)
            marks.draw_marks(frame, arena, self.marks, self.aim.shot)
        aimed_key = self.aim.hit.key if self.aim.hit and is_aiming else ""
        book_drawing.draw_open_page(frame, arena.rect, hole, self._hits_shown, aimed_key, self._aim_at_hit)
        row = frame.rect.move_to(h=CONTROL_HEIGHT).move_to(bottom=frame.rect.bottom - HINT_LINE_HEIGHT)
        draw_button_row(frame, row, self._buttons(is_aiming), min_width=52)

    def on_key(self, chord: str) -> bool:
        arrow = chord.removeprefix("Shift+")
        if arrow in ARROWS or chord in _JUMP_KEYS:
            self.device, self._pointer, self._has_aimed_by_key = InputDevice.KEYS, None, True
            self.stage.shell.dialogs.focus_on(None)  # Enter now fires, and presses no button.
            dx, dy = ARROWS.get(arrow) or (_JUMP_KEYS[chord], 0)
            if dy:
                self._turn(dy)
            elif chord in ARROWS:
                self._shift(dx)
            else:
                self.survey.finish()
                flags = self.attempt.hole.flags
                self.aim_at(self.aim.at_next_object(dx, [*flags, *(mark.shot for mark in self.marks)]))
        elif chord in ("Space", "Enter"):
            if chord == "Space" or self._has_aimed_by_key or self.playback:
                self._fire()
        elif chord in ("Z", "X", "Ctrl+Z", "Backspace"):
            self._undo()
        elif chord == "B":
            self._on_open_book()
        elif chord == "F":
            self._fast_forward()
        elif chord == "H":
            self._ask_for_hint()
        else:
            return False
        return True

    def play(self, move: Move) -> bool:
        if is_allowed := self.attempt.play(move):
            self._hint = None
            self._on_move()
        else:
            self.stage.play_sound(Cue.REFUSE)
        return is_allowed

    @property
    def _preview_generation(self) -> int:
        count, steps = len(self.aim.preview), int(self._seconds_aimed / _PREVIEW_STEP_SECONDS)
        return min(count - 1, steps % (count + _PREVIEW_PAUSE_STEPS))

    def _buttons(self, is_aiming: bool) -> list[Button]:
        attempt, is_flying = self.attempt, self.playback is not None
        undo_label = f"Undo · {attempt.free_undos} free" if attempt.free_undos else "Undo"
        # Undo is enabled during every flight, or it would give away that the shot ends the hole.
        can_undo = is_flying or attempt.allows(SpecialMove.UNDO)
        can_hint = is_aiming and attempt.allows(SpecialMove.HINT)
        hint_tip = "Flag a good lane, at the cost of a shot (H)"
        turn_tip = "Fire from another side (right-click, ↑ or ↓)"
        undo_tip = "Take the shot back (Z)" if attempt.free_undos else "The shot still counts (Z)"
        aiming_button = partial(Button, is_enabled=is_aiming)
        flight_button = partial(Button, is_enabled=is_flying)
        buttons = [
            Button(undo_label, self._undo, "undo", undo_tip, "undo", is_enabled=can_undo),
            Button("Hint +1", self._ask_for_hint, "lightbulb", hint_tip, "hint", is_enabled=can_hint),
            aiming_button("Turn", self._turn, drawing.ARROW_ICONS[self.aim.shot.heading], turn_tip, "turn"),
            flight_button("Faster", self._fast_forward, "fast_forward", "Fast-forward (F)", "faster"),
            Button("Book", self._on_open_book, "menu_book", "Every hit that you know (B)", "book"),
        ]
        if self.device is InputDevice.FINGER:  # A lane is narrower than a fingertip.
            buttons += [
                aiming_button("", partial(self._shift, -1), "chevron_left", "One lane left (←)", "left"),
                aiming_button("", partial(self._shift, 1), "chevron_right", "One lane right (→)", "right"),
                aiming_button("Fire", self._fire, "golf_course", "", "fire", Look.PRIMARY),
            ]
        return buttons

    def _on_hover(self, point: ScreenPoint | None) -> None:
        self._pointer = point and self.stage.arena.position_at(point)
        if self._pointer:
            heading, marked = self.aim.shot.heading, self._marked_shot_at(self._pointer)
            self.aim_at(
                marked if marked and marked.heading == heading else Shot.through(heading, *self._pointer)
            )

    def _on_press(self, press: Press) -> Gesture | None:
        self.device, shown_shot = InputDevice.of(press), self.aim.shot
        self._on_hover(press.position)
        shot = self._pointer and self._marked_shot_at(self._pointer)
        if press.button == pygame.BUTTON_RIGHT:
            self._turn()
        elif not self.playback and shot and shot.heading != shown_shot.heading:
            self.aim_at(shot)
        elif press.by_finger and not self.playback:
            return Drag(self._on_hover)
        elif self.playback or self.aim.shot == shown_shot:  # Never fire down a lane that was not shown.
            self._fire()
        return None

    def _marked_shot_at(self, position: Position) -> Shot | None:
        return next((mark.shot for mark in self.marks if mark.covers(position)), None)

    def _aim_at_hit(self, key: str) -> None:
        """Aim down the next lane that makes this hit."""
        shots = [lane.shot for lane in self.survey.finish() if lane.hit.key == key]
        if not shots:
            self.stage.effects.float_text(VIEW_CENTRE, "No lane makes that hit now", size=17)
            self.stage.play_sound(Cue.REFUSE)
        elif not self.playback:
            index = shots.index(self.aim.shot) + 1 if self.aim.shot in shots else 0
            self.aim_at(shots[index % len(shots)])

    def _on_wheel(self, wheel: Wheel) -> None:
        if wheel.y:
            self._turn(-1 if wheel.y > 0 else 1)

    def _shift(self, lanes: int) -> None:
        self.aim_at(self.aim.shifted(lanes))

    def _turn(self, quarter_turns: int = 1) -> None:
        self.aim_at(self.aim.turned(quarter_turns, self._pointer))

    def aim_at(self, shot: Shot) -> None:
        if shot != self.aim.shot:
            self.aim, self._seconds_aimed = Aim(self.field, self.attempt.board, self.known_hits, shot), 0
            if self.aim.hit and not self.playback:
                self.stage.play_sound(Cue.TICK, shot.lane % 3)

    def _fire(self) -> None:
        aim, attempt = self.aim, self.attempt
        if self.playback or attempt.is_over:
            self._fast_forward()
        elif aim.hit is None:
            self.stage.effects.float_text(self._pointer or VIEW_CENTRE, "That lane hits nothing", size=17)
            self.stage.play_sound(Cue.REFUSE)
        else:
            self._last_target = self.field.middle(aim.hit.target)
            self.known_hits.update(hit.key for hit in hits_of(self.field, aim.board, aim.shot))
            if self.play(aim.shot) and attempt.last_flight:
                self.playback = ShotPlayback(self.field, aim.board, attempt.last_flight)
                self.stage.play_sound(Cue.FIRE, x=aim.shot.ends[0][0])

    def _fast_forward(self) -> None:
        if self.playback:
            self.playback.is_fast_forward = True

    def _undo(self) -> None:
        if self.attempt.is_over:
            self._fast_forward()
        elif self.play(SpecialMove.FREE_UNDO if self.attempt.free_undos else SpecialMove.UNDO):
            self.stage.play_sound(Cue.ERASE, 3)
            self._start_aiming(self.aim.shot)

    def _ask_for_hint(self, is_paid: bool = False) -> None:
        attempt, move_count = self.attempt, len(self.attempt.moves)

        def show(shot: Shot | None) -> None:
            if len(attempt.moves) != move_count or self.is_closed:
                return
            if shot is None:
                self.stage.effects.float_text(VIEW_CENTRE, "No clean hit from here. Try Undo.")
            elif is_paid or self.play(SpecialMove.HINT):
                self._hint, self._pointer, self._has_aimed_by_key = shot, None, True
                self.stage.shell.dialogs.focus_on(None)
                self.aim_at(shot)

        if is_paid or (attempt.allows(SpecialMove.HINT) and not self.playback):
            hole, board = attempt.hole, attempt.board
            self.stage.shell.jobs.start(None, lambda _: hint_for(hole, board), show, subject="hint", wait=0)

    def _start_aiming(self, shot: Shot) -> None:
        board, self.playback = self.attempt.board, None
        self._hits_shown = frozenset(self.known_hits)  # The page must not tell how a flight will end.
        self.aim = Aim(self.field, board, self.known_hits, shot)
        self.survey = LaneSurvey(self.aim, self.known_hits)
        self.stage.arena.show(drawing.sides_of(self.field, board, board))

    def _advance_playback(self, playback: ShotPlayback, seconds: float) -> None:
        stage, field, attempt = self.stage, self.field, self.attempt
        for struck in playback.advance(seconds):
            show_hit(stage, playback, struck, field.middle(struck))
        stage.arena.show(drawing.sides_of(field, playback.cells, playback.unstruck_cells))
        if playback.is_over:
            struck = attempt.shots[-1].board & ~playback.unstruck_cells
            made = attempt.board & ~playback.unstruck_cells
            stage.meet(field.rule, apgcodes_of(field, struck) + apgcodes_of(field, made))
            show_result(stage, playback, attempt, self._last_target)
            self._start_aiming(self.aim.shot)
