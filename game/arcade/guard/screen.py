"""Guard's screen: the player's input, the passing of time, saving, and the ending."""

import math
from datetime import date
from functools import partial

from pygame import FRect

from ...base.geometry import Box, Position
from ...base.seeded_random import fresh_seed
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import Button, InputDevice
from ..sheet import Sheet
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT, Stage, centred_snapshot
from . import aiming, drawing, header, progress
from .aiming import Action, ActionKind, Forecast, Outlook
from .announcing import announce
from .board import FIELD, PERIOD, VIEW
from .collisions import Event, EventKind
from .controls import Pointer
from .game import Guard
from .levels import warm_caches
from .messages import Hints
from .pieces import SHAPES, Piece, periods_to_crossing
from .playback import BestMoment
from .progress import Pace, Result
from .shapes import apgcode_of, shapes_met

_LESSON_AGES = {Piece.BLOCK: 26, Piece.BOAT: 8}  # At this age a wave's first glider waits for a new player.
_LESSON_STOPS = {Piece.BLOCK: 1, Piece.BOAT: 2}
_RESULT_DELAY_SECONDS = 1.3
_TAKE_BACK_DELAY_SECONDS = 0.8  # Without it a double click would drop a piece and take it back.
_FORECAST_REFRESH_GENERATIONS = 12
_HURRY_FACTOR = 1.7  # Time runs faster while every ship in sight has been dealt with.
_RESTING_CELLS = 0.9
_RIGHT_BUTTON = 3


class GuardScreen(Stage):
    name = "guard"
    _outlook: Outlook
    _generations_due: float
    _shown_score: int

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, _arena_for(VIEW))
        self._seed, self.pace, self.pointer = seed, progress.last_pace(self.saved), Pointer()
        self._start()
        shell.jobs.start(
            None, lambda _: warm_caches(shell.jobs.frame_priority.wait_for_frame), lambda _: None, wait=0
        )

    def advance(self, seconds: float) -> bool:
        game = self.game
        self._time += seconds
        self.pointer.advance(seconds, is_in_lane=self._forecast is not None)
        is_safe = bool(game.intruders) and not (
            self._outlook.threats or self._outlook.burnt_hives or game.gun
        )
        speed = game.schedule.wave.speed * self.pace.speed_factor * (_HURRY_FACTOR if is_safe else 1)
        due, self._generations_due = divmod(self._generations_due + seconds * speed, 1)
        for _ in range(0 if self._lesson else int(due)):
            game.step()
            self._best_moment.record(game)
            for event in game.events:
                self._on_event(event)
        self._refresh()
        self._shown_score += math.ceil((game.score - self._shown_score) * min(1, 12 * seconds))
        self.hint_line = self._hints.line(game, self._device, self._lesson, self.piece)
        if game.is_over:
            self._seconds_since_end += seconds
            if self._seconds_since_end > _RESULT_DELAY_SECONDS:
                self._show_result()
        return True

    def advance_ending(self, seconds: float) -> bool:
        is_still = self.shell.settings().reduced_motion
        shown, points = self._best_moment.replay(seconds, is_still)
        self.arena.show(drawing.sides_of(shown, self._best_moment.view))
        self.replay_caption, self.replay_count = self._best_moment.caption, f"+{points:,}" if points else ""
        return not is_still

    def arena_area(self, window: FRect) -> FRect:
        top = 60 if self.is_at_ending else header.HEADER_HEIGHT
        return FRect(12, top, window.width - 24, window.height - top - HINT_LINE_HEIGHT)

    def areas_to_keep_clear(self) -> list[FRect]:
        hive_ys, hive_xs = (self.arena.sides == Side.PRIZE).nonzero()
        return [self.arena.cell_rect(cell) for cell in zip(hive_xs, hive_ys, strict=True)]

    def draw_game(self, frame: Frame) -> None:
        arena, game, lesson = self.arena, self.game, self._lesson
        frame.add(
            Control("arena", frame.rect, on_press=self._on_press, on_hover=self._on_hover, focusable=False)
        )
        arena.draw_grid(frame)
        drawing.draw_lanes(frame, arena, game, self._outlook.fates, self._forecast, self._time)
        arena.draw_cells(frame)
        drawing.draw_warnings(frame, arena, game, self._outlook.burnt_hives)
        header.draw_header(frame, game, self._shown_score, self._best_before)
        header.draw_pieces(frame, game, self.piece, self._choose, len(self._outlook.threats))
        if self.sheet or game.is_over:
            return
        if lesson and not _passes_lesson(lesson, self._forecast):
            x, y = self._lesson_target(frame, lesson)
            bob = 0 if frame.theme.reduced_motion else 5 * math.sin(4 * self._time)
            frame.icon("touch_app", (x + 2, y + 20 + bob), frame.theme.text, 44)
        if self._forecast:
            drawing.draw_ghost(frame, arena, game, self._forecast, self._time - self._aim_time)
        if self._action:
            drawing.draw_aim(frame, arena, game, self._action, self._forecast)
        if self.pointer.by_keys and self.pointer.position and self.piece is not Piece.BLOCK:
            frame.icon("add", arena.to_screen(*self.pointer.position), frame.theme.text, 18)

    def on_game_key(self, chord: str) -> bool:
        pieces = self.game.pieces
        if chord in ARROWS:
            self.pointer.press_arrow(chord)
        elif chord in ("Q", "E", "X"):
            self._choose_next(-1 if chord == "Q" else 1)
        elif chord in ("1", "2", "3")[: len(pieces)]:
            self._choose(pieces[int(chord) - 1])
        elif chord == "Space" or (chord == "Enter" and self.pointer.by_keys):
            self._act_at_pointer()
        else:
            return chord == "Enter"
        return True

    def on_key_release(self, chord: str) -> None:
        self.pointer.release(chord)

    def sandbox_world(self) -> tuple[str, Snapshot]:
        return f"Guard, wave {self.game.schedule.number}", centred_snapshot(self.game.field, self.game.cells)

    def pause_buttons(self) -> list[Button]:
        return [Button("Start again", self._start, "replay"), self._other_pace_button("Start")]

    def pause(self) -> None:
        self.pointer.release_all()
        if self.game.is_over and not self.sheet:
            self._show_result()
        super().pause()

    @property
    def _device(self) -> InputDevice:
        if self.shell.dialogs.focus.by_gamepad:
            return InputDevice.GAMEPAD
        return InputDevice.KEYS if self.pointer.by_keys else InputDevice.MOUSE

    @property
    def _lesson(self) -> Piece | None:
        """The piece that time is waiting for a new player to place."""
        game = self.game
        piece = self._hints.untaught.get(game.schedule.number)
        if piece is None or not game.intruders or game.schedule.attacks_sent > 1:
            return None
        is_needed = game.stock > 0 and len(self._outlook.threats) == _LESSON_STOPS[piece]
        return piece if is_needed and game.intruders[0].age(game.generation) >= _LESSON_AGES[piece] else None

    def _lesson_target(self, frame: Frame, lesson: Piece) -> ScreenPoint:
        if self.piece is not lesson and (control := frame.find(lesson.value)):
            return control.rect.centerx, control.rect.bottom - 4
        first, last = self.game.intruders[0], self.game.intruders[-1]
        periods = periods_to_crossing(first.lane, last.lane)
        age = periods * PERIOD if periods else first.age(self.game.generation) + 36
        return self.arena.to_screen(*first.lane.middle(age))

    def _start(self, pace: Pace | None = None) -> None:
        self.pace, self.piece, self.arena = pace or self.pace, Piece.BLOCK, _arena_for(VIEW)
        seed = fresh_seed() if self._seed is None else self._seed
        self.game = self.shell.jobs.wait_for(None, lambda: Guard(seed), must_finish=True)
        self._hints, self._best_moment = Hints(progress.furthest_wave(self.saved)), BestMoment()
        self._best_before = max(
            (each.score for each in progress.best_results(self.saved, self.pace)), default=0
        )
        self._time = self._aim_time = self._generations_due = self._seconds_since_end = 0.0
        self._shown_score = self._forecast_generation = 0
        self._saved_result: Result | None = None
        self._outlook = Outlook({})
        self._action: Action | None = None
        self._forecast: Forecast | None = None
        self._last_drop: Position | None = None
        self._last_drop_time = 0.0
        self._best_moment.record(self.game)
        self._refresh(force=True)
        self.close_sheet()
        self._on_event(self.game.events[0])

    def _on_event(self, event: Event) -> None:
        self._hints.on_event(event, self.game)
        announce(self, event, self.game)
        self.meet(self.game.field.rule, shapes_met(event, self.game))
        if event.kind is EventKind.WAVE_STARTED:
            self.piece = Piece.BLOCK
        if (
            event.kind is not EventKind.TURNED
            and self._time - self._last_drop_time > _TAKE_BACK_DELAY_SECONDS
        ):
            self._last_drop = None
        self._save_result()

    def _save_result(self) -> None:
        """Keep the run's row in the table up to date, so that a crash or a power cut loses nothing."""
        result = Result(self.game.score, self.game.schedule.number, date.today().isoformat())
        if result.score and result != self._saved_result:
            invitation = f"Can you beat {max(result.score, self._best_before):,} at Guard?"
            self.save(
                partial(progress.save_result, result, self.pace, replaces=self._saved_result), invitation
            )
            self._saved_result = result

    def _show_result(self) -> None:
        score, wave = self.game.score, self.game.schedule.number
        is_record = 0 < self._best_before < score
        goal = next((star_wave for star_wave in progress.STAR_WAVES if star_wave > wave), None)
        text = f"You reached wave {wave}." + (f" Wave {goal} earns the next star." if goal else "")
        if old_best := progress.best_under_old_rules(self.saved, self.pace):
            text += f" Your best under the old rules was {old_best:,}."
        again = Button(
            "Play again" if self.pace is Pace.NORMAL else "Play again, slowly", self._start, "play_arrow"
        )
        buttons = [again, self._other_pace_button("Play"), *self.exit_buttons]
        sheet = Sheet(
            "A new best!" if is_record else "Out of lives", text, buttons, self.open_hall, is_beside=True
        )
        sheet.score, sheet.stars, sheet.input_delay_seconds = score, progress.stars_for_wave(wave), 0.5
        if rows := header.score_rows(progress.best_results(self.saved, self.pace), self._saved_result):
            sheet.draw_body = partial(header.draw_score_table, rows=rows, latest=self._saved_result)
            sheet.body_height = header.SCORE_ROW_HEIGHT * len(rows)
        self.effects.clear()
        self.arena = _arena_for(self._best_moment.view)
        self.show_sheet(sheet)
        self.play_sound(Cue.FANFARE if is_record else Cue.DEFEAT, 5)

    def _other_pace_button(self, verb: str) -> Button:
        if self.pace is Pace.NORMAL:
            return Button(f"{verb} slower", partial(self._start, Pace.SLOW), "slow_motion_video")
        return Button(f"{verb} faster", partial(self._start, Pace.NORMAL), "speed")

    def _refresh(self, force: bool = False) -> None:
        """Show the game's cells, and make the forecasts again if they are out of date."""
        game = self.game
        self.arena.show(drawing.sides_of(game))
        if force or {intruder.id for intruder in game.intruders} != set(self._outlook.fates):
            self._outlook, force = aiming.look_ahead(game), True
        action = self._action_at_pointer()
        if action != self._action:
            self._aim_time, force = self._time, True
        if force or game.generation - self._forecast_generation >= _FORECAST_REFRESH_GENERATIONS:
            self._action, self._forecast_generation = action, game.generation
            self._forecast = action and aiming.forecast(game, action, self._outlook)

    def _action_at_pointer(self) -> Action | None:
        if self.pointer.position is None:
            return None
        action = aiming.action_at(self.game, self.piece, *self.pointer.position)
        if self._last_drop and math.dist(self._last_drop, self.pointer.position) < _RESTING_CELLS:
            # A pointer that rests where it dropped a piece offers no second one, which would hide the hit.
            is_too_soon = self._time - self._last_drop_time < _TAKE_BACK_DELAY_SECONDS
            return None if is_too_soon or action.kind is not ActionKind.TAKE_BACK else action
        return action

    def _choose(self, piece: Piece) -> None:
        self.piece, self._last_drop = piece, None
        self.play_sound(Cue.TICK)

    def _choose_next(self, step: int) -> None:
        pieces = self.game.pieces
        self._choose(pieces[(pieces.index(self.piece) + step) % len(pieces)])

    def _on_hover(self, point: ScreenPoint | None) -> None:
        self.pointer.hover(point and self.arena.position_at(point))

    def _on_press(self, press: Press) -> Gesture | None:
        self._on_hover(press.position)
        if press.by_finger:  # A finger cannot hover, so it aims while it is down and acts as it lifts.
            return Drag(self._on_hover, self._act_at_pointer)
        self._choose_next(1) if press.button == _RIGHT_BUTTON else self._act_at_pointer()
        return None

    def _act_at_pointer(self) -> None:
        game, pointer, lesson = self.game, self.pointer.position, self._lesson
        if pointer is None or game.is_over or self.sheet or (action := self._action_at_pointer()) is None:
            return
        result = aiming.forecast(game, action, self._outlook) if lesson else None
        is_boat_lesson, is_drop = lesson is Piece.BOAT, action.kind is not ActionKind.TAKE_BACK
        if lesson and is_drop and not _passes_lesson(lesson, result):
            self.effects.float_text(
                pointer, "It must stop both" if is_boat_lesson else "Not there: in the lane", size=17
            )
            self.play_sound(Cue.REFUSE)
        elif aiming.perform(game, action):
            self._last_drop, self._last_drop_time = pointer if is_drop else None, self._time
            self.effects.ring(FIELD.middle(action.cells), Side.FRIEND, 34)
            self.play_sound(Cue.PLACE if is_drop else Cue.ERASE, 3, pointer[0])
            self.meet(game.field.rule, [apgcode_of((SHAPES[action.piece],))])
            self._refresh(force=True)
            if result:
                del self._hints.untaught[game.schedule.number]
        else:
            self.play_sound(Cue.REFUSE)


def _arena_for(view: Box) -> Arena:
    return Arena(view.width, view.height, pop_seconds=0.05, fade_seconds=0.28)


def _passes_lesson(lesson: Piece, forecast: Forecast | None) -> bool:
    return forecast is not None and len(forecast.stopped) >= _LESSON_STOPS[lesson]
