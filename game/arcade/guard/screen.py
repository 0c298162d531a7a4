"""Guard's screen: the opening sheet, the player's input, sounds and effects, and the result."""

import math
from datetime import date
from functools import partial

from pygame import FRect

from ...base.geometry import Position
from ...base.seeded_random import fresh_seed
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import Button
from ..sheet import Sheet
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT, Stage, centred_snapshot
from . import aiming, drawing, progress
from .aiming import Action, ActionKind, Forecast, IntruderFate
from .board import FIELD, VIEW, warm_caches
from .bots import Autopilot, careful
from .game import Event, EventKind, Guard
from .messages import Hints
from .progress import Pace, Result

_ARROW_CELLS_PER_SECOND = 42
_ARROW_CELLS_PER_SECOND_IN_LANE = 13
_ARROW_HOLD_SECONDS = 0.1  # A shorter press moves the pointer by one cell.
_FIRST_GLIDER_WAIT_AGE = 26  # At this age, when it is still alone, the first glider waits for a new player.
_RESULT_DELAY_SECONDS = 1.3
_BOT_GENERATIONS_PER_SECOND = 20
_TAKE_BACK_DELAY_SECONDS = 0.8  # Without it a double click would drop a block and take it back.
_FORECAST_REFRESH_GENERATIONS = 6


class GuardScreen(Stage):
    name = "guard"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(VIEW.width, VIEW.height, pop_seconds=0.05, fade_seconds=0.28))
        self._seed, self.pace = seed, progress.last_pace(self.saved)
        self._pointer: Position | None = None
        self._arrow_held_seconds: dict[str, float] = {}
        self._by_keys, self._time = False, 0.0
        shell.jobs.start(None, lambda _: warm_caches(), lambda _: None, wait=0)
        game = Guard(fresh_seed(), first_wave=4)
        self._bot: Autopilot | None = Autopilot(game, careful, 0)  # It plays behind the opening sheet.
        self._reset(game)
        description = "Gliders are coming for your three hives. Drop blocks in their way."
        self.show_sheet(self._play_sheet("Guard", description, "Play", [self.hall_button]))

    def update(self, now: float) -> bool:
        if self._bot and not self.shell.settings().reduced_motion:
            is_due = int(now * _BOT_GENERATIONS_PER_SECOND) != int(self._time * _BOT_GENERATIONS_PER_SECOND)
            self._time = now
            if is_due and not self.game.is_over:
                self._bot.step()
                self._refresh(force=self.game.generation % _FORECAST_REFRESH_GENERATIONS == 0)
        return super().update(now)

    def advance(self, seconds: float) -> bool:
        game = self.game
        self._time += seconds
        self._move_by_held_arrows(seconds)
        if not self._waits_for_player:
            self._generations_due += seconds * game.schedule.wave.speed * self.pace.speed_factor
        for _ in range(int(self._generations_due)):
            game.step()
            for event in game.events:
                self._show_event(event)
        self._generations_due %= 1
        self._refresh()
        self._shown_score += math.ceil((game.score - self._shown_score) * min(1, 12 * seconds))
        self.hint_line = self._hints.line(game, self._by_keys)
        if game.is_over:
            self._seconds_since_end += seconds
            if self._seconds_since_end > _RESULT_DELAY_SECONDS:
                self._show_result()
        return True

    def arena_area(self, window: FRect) -> FRect:
        top = drawing.HEADER_HEIGHT
        return FRect(12, top, window.width - 24, window.height - top - HINT_LINE_HEIGHT)

    def draw_game(self, frame: Frame) -> None:
        arena, game = self.arena, self.game
        frame.add(
            Control("arena", frame.rect, on_press=self._on_press, on_hover=self._on_hover, focusable=False)
        )
        arena.draw_grid(frame)
        drawing.draw_lanes(frame, arena, game, self._fates, self._time)
        arena.draw_cells(frame)
        drawing.draw_warnings(frame, arena, game)
        if self._waits_for_player and not (self._forecast or self.sheet):
            glider = game.intruders[0]
            x, y = arena.to_screen(*glider.lane.middle(glider.age(game.generation) + 36))
            bob = 0 if frame.theme.reduced_motion else 5 * math.sin(4 * self._time)
            frame.icon("touch_app", (x + 2, y + 20 + bob), frame.theme.text, 44)
        if not self._bot:
            best = progress.best_results(self.saved, self.pace)
            drawing.draw_header(frame, game, self._shown_score, best[0].score if best else 0)
        if self._action and not self.sheet and not game.is_over:
            drawing.draw_aim(frame, arena, game, self._action, self._forecast)

    def on_game_key(self, chord: str) -> bool:
        if chord in ARROWS:
            if chord not in self._arrow_held_seconds:
                self._arrow_held_seconds[chord], self._by_keys = 0, True
                self._move_pointer(*ARROWS[chord])
        elif chord in ("Space", "Enter"):
            self._act_at_pointer()
        else:
            return False
        return True

    def on_key_release(self, chord: str) -> None:
        self._arrow_held_seconds.pop(chord, None)

    def sandbox_world(self) -> tuple[str, Snapshot]:
        return f"Guard, wave {self.game.schedule.number}", centred_snapshot(FIELD, self.game.cells)

    def pause_buttons(self) -> list[Button]:
        return [Button("Start again", self._start, "replay")]

    def pause(self) -> None:
        self._arrow_held_seconds.clear()
        if self.game.is_over and not self.sheet:
            self._show_result()
        super().pause()

    def on_close(self) -> None:
        self._save_result()

    @property
    def _waits_for_player(self) -> bool:
        if not (self._hints.awaits_first_block and self.game.intruders):
            return False
        return self.game.intruders[0].age(self.game.generation) >= _FIRST_GLIDER_WAIT_AGE

    def _reset(self, game: Guard) -> None:
        self.game = game
        self._hints = Hints(is_new_player=not any(progress.best_results(self.saved, pace) for pace in Pace))
        self._time = self._generations_due = self._seconds_since_end = 0.0
        self._shown_score = self._forecast_generation = 0
        self._saved_result: Result | None = None
        self._fates: dict[int, IntruderFate] = {}
        self._action: Action | None = None
        self._forecast: Forecast | None = None
        self._last_block, self._last_block_time = 0, 0.0
        self._refresh(force=True)

    def _start(self, pace: Pace | None = None) -> None:
        self._save_result()
        self.pace, self._bot = pace or self.pace, None
        self._reset(Guard(fresh_seed() if self._seed is None else self._seed))
        self.close_sheet()
        self._show_event(self.game.events[0])

    def _save_result(self) -> None:
        if self._saved_result is None and self.game.score and not self._bot:
            result = Result(self.game.score, self.game.schedule.number, date.today().isoformat())
            best = max([result, *progress.best_results(self.saved, self.pace)])
            invitation = f"Can you beat {best.score:,} at Guard?"
            self.save(partial(progress.save_result, result, self.pace), invitation)
            self._saved_result = result

    def _show_result(self) -> None:
        earlier_results = progress.best_results(self.saved, self.pace)
        self._save_result()
        score, wave = self.game.score, self.game.schedule.number
        is_record = bool(earlier_results) and score > earlier_results[0].score
        goal = next((star_wave for star_wave in progress.STAR_WAVES if star_wave > wave), None)
        title = "A new best!" if is_record else "The hives are gone"
        description = f"You reached wave {wave}." + (f" Wave {goal} earns the next star." if goal else "")
        sheet = self._play_sheet(title, description, "Play again", self.exit_buttons)
        sheet.score, sheet.stars, sheet.input_delay_seconds = score, progress.stars_for_wave(wave), 0.5
        self.show_sheet(sheet)
        self.play_sound(Cue.FANFARE if is_record else Cue.DEFEAT, 5)

    def _play_sheet(self, title: str, description: str, play_label: str, exits: list[Button]) -> Sheet:
        """Return a sheet with the best scores and a button to play at each pace."""
        if self.pace is Pace.NORMAL:
            other_pace = Button("Play slower", partial(self._start, Pace.SLOW), "slow_motion_video")
        else:
            other_pace = Button("Normal pace", partial(self._start, Pace.NORMAL), "speed")
            play_label += ", slowly"
        buttons = [Button(play_label, self._start, "play_arrow"), other_pace, *exits]
        sheet = Sheet(title, description, buttons, self.open_hall, width=520)
        if results := progress.best_results(self.saved, self.pace):
            sheet.draw_body = partial(drawing.draw_score_table, results=results, latest=self._saved_result)
            sheet.body_height = drawing.SCORE_TABLE_HEIGHT
        return sheet

    def _refresh(self, force: bool = False) -> None:
        """Show the game's cells, and make the forecasts again if they are out of date."""
        game = self.game
        self.arena.show(drawing.sides_of(game))
        if force or any(intruder.id not in self._fates for intruder in game.intruders):
            self._fates, force = aiming.intruder_fates(game), True
        action = self._action_at_pointer()
        is_old = game.generation - self._forecast_generation >= _FORECAST_REFRESH_GENERATIONS
        if force or is_old or action != self._action:
            self._action, self._forecast_generation = action, game.generation
            self._forecast = action and aiming.forecast(game, action)

    def _action_at_pointer(self) -> Action | None:
        if self._pointer is None:
            return None
        action = aiming.action_at(self.game, *self._pointer)
        is_too_soon = self._time - self._last_block_time < _TAKE_BACK_DELAY_SECONDS
        return None if is_too_soon and FIELD.grown(action.cells) & self._last_block else action

    def _on_hover(self, point: ScreenPoint | None) -> None:
        self._pointer, self._by_keys = None, False
        if point:
            x, y = self.arena.position_at(point)
            if -2 < x < VIEW.width + 2 and -2 < y < VIEW.height + 2:
                self._pointer = x, y

    def _on_press(self, press: Press) -> Gesture | None:
        self._on_hover(press.position)
        if press.by_finger:  # A finger cannot hover, so it aims while it is down and acts as it lifts.
            return Drag(self._on_hover, self._act_at_pointer)
        self._act_at_pointer()
        return None

    def _move_by_held_arrows(self, seconds: float) -> None:
        speed = _ARROW_CELLS_PER_SECOND_IN_LANE if self._forecast else _ARROW_CELLS_PER_SECOND
        for arrow in self._arrow_held_seconds:
            self._arrow_held_seconds[arrow] += seconds
            if self._arrow_held_seconds[arrow] > _ARROW_HOLD_SECONDS:
                self._move_pointer(*(seconds * speed * step for step in ARROWS[arrow]))

    def _move_pointer(self, dx: float, dy: float) -> None:
        x, y = self._pointer or VIEW.centre
        self._pointer = max(1, min(VIEW.width - 1, x + dx)), max(1, min(VIEW.height - 1, y + dy))

    def _act_at_pointer(self) -> None:
        game, pointer = self.game, self._pointer
        if pointer is None or game.is_over or self.sheet or (action := self._action_at_pointer()) is None:
            return
        if self._hints.awaits_first_block and aiming.forecast(game, action) is None:
            self.effects.float_text(pointer, "Not there: in the lane", size=17)
            self.play_sound(Cue.REFUSE)
        elif aiming.perform(game, action):
            self._hints.awaits_first_block = False
            self._last_block = action.cells if action.kind is ActionKind.BLOCK else 0
            self._last_block_time = self._time
            self.effects.ring(FIELD.middle(action.cells), Side.FRIEND, 34)
            self.play_sound(Cue.ERASE if action.kind is ActionKind.TAKE_BACK else Cue.PLACE, 3, pointer[0])
            self._refresh(force=True)
        else:
            self.play_sound(Cue.REFUSE)

    def _show_event(self, event: Event) -> None:
        game, effects, points = self.game, self.effects, f"+{event.points:,}"
        x, y = position = FIELD.middle(event.cells) if event.cells else (VIEW.width / 2, VIEW.height / 2 - 2)
        self._hints.on_event(event, game)
        match event.kind:
            case EventKind.WARNING:
                lane = event.intruders[0].lane
                self.play_sound(Cue.WARN, 0 if lane.ship.is_glider else 5, lane.x)
            case EventKind.CLEAN:
                effects.burst(position, Side.FRIEND, 14 + 2 * game.multiplier)
                side = Side.PRIZE if event.is_early else None
                effects.float_text(position, points, side, 20 + game.multiplier)
                self.play_sound(Cue.HIT, (game.streak - 1) % 10, x)
            case EventKind.ASH | EventKind.EXPLOSION:
                is_ash = event.kind is EventKind.ASH
                effects.float_text(position, "Ash" if is_ash else "Boom!")
                effects.shake(0 if is_ash else 5)
                self.play_sound(Cue.THUD if is_ash else Cue.BLAST, x=x)
            case EventKind.HIVE_LOST:
                effects.burst(position, Side.PRIZE, 46, 130)
                effects.shake(15)
                self.play_sound(Cue.LOSS, x=x)
            case EventKind.GUN_BROKEN:
                for dx in (-12, 0, 12):
                    effects.burst((x + dx, y), Side.FOE, 40, 150)
                effects.float_text(position, points, Side.PRIZE, 40)
                effects.shake(12)
                self.play_sound(Cue.BLAST)
            case EventKind.WAVE_STARTED:
                effects.float_text(position, game.schedule.wave.title, size=34)
            case EventKind.WAVE_CLEARED:
                effects.float_text(position, f"Wave cleared  {points}", Side.PRIZE, 34)
                self.play_sound(Cue.FANFARE, 3)
            case _:
                self.play_sound(Cue.STAR)
