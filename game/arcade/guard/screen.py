"""Guard, from its first sheet to its table of the best."""

import math
from datetime import date
from functools import partial

from pygame import FRect

from ...base.seeded_random import fresh_seed
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..sheet import Button, Sheet
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT, Stage
from . import aiming, display
from . import drawing as marks
from . import progress as scores
from .aiming import ActionKind, Intent, IntruderForecast, PlacementForecast
from .board import FIELD, VIEW, prepare
from .bots import Autopilot, careful
from .game import Event, EventKind, Guard
from .messages import Coach
from .picture import sides_of, world_of
from .progress import Pace, Result

_KEY_SPEED, _KEY_SPEED_IN_LANE = 42, 13  # squares a second
_KEY_DELAY = 0.1  # seconds; a tap moves one square
_FIRST_WAIT = 26  # generations that the first glider flies before it waits for a new player, still alone
_MOURNING = 1.3  # seconds between the last hive and the table
_SHOW_SPEED = 20  # generations a second
_SECOND_THOUGHTS = 0.8  # seconds before a block can be taken back, so that a double click does not
_STALE = 6  # generations after which a forecast is made again


class GuardScreen(Stage):
    name = "guard"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(VIEW.width, VIEW.height, pop=0.05, fade=0.28))
        self._seed, self.pace = seed, scores.last_pace(self.saved)
        self._pointer: tuple[float, float] | None = None
        self._held: dict[str, float] = {}  # arrows, and for how long
        self._by_keys, self._time = False, 0.0
        shell.jobs.start(None, lambda _: prepare(), lambda _: None, wait=0)
        self._reset()
        self.game = Guard(fresh_seed(), first_wave=4)
        self._pilot: Autopilot | None = Autopilot(self.game, careful, 0)
        self._look()
        self._show_lobby()

    def update(self, now: float) -> bool:
        """Behind the first sheet a bot plays."""
        if self._pilot and not self.shell.settings().reduced_motion:
            before, self._time = self._time, now
            if int(now * _SHOW_SPEED) != int(before * _SHOW_SPEED) and not self.game.is_over:
                self._pilot.step()
                self._look(has_changed=self.game.generation % _STALE == 0)
        return super().update(now)

    def advance(self, seconds: float) -> bool:
        game = self.game
        self._time += seconds
        self._steer(seconds)
        self._owed += seconds * game.director.wave.speed * self.pace.share * (not self._waits_for_player)
        for _ in range(int(self._owed)):
            game.step()
            for happening in game.events:
                self._celebrate(happening)
        self._owed %= 1
        self._look()
        self._shown_score += math.ceil((game.score - self._shown_score) * min(1, 12 * seconds))
        self.coach = self._coach.line(game, self._by_keys)
        if game.is_over:
            self._mourned += seconds
            if self._mourned > _MOURNING:
                self._show_result()
        return True

    def arena_area(self, screen: FRect) -> FRect:
        return FRect(12, display.HEIGHT, screen.width - 24, screen.height - display.HEIGHT - HINT_LINE_HEIGHT)

    def draw_game(self, frame: Frame) -> None:
        arena, game = self.arena, self.game
        frame.add(Control("arena", frame.rect, on_press=self._press, on_hover=self._hover, focusable=False))
        arena.draw_floor(frame)
        marks.draw_lanes(frame, arena, game, self._fates, self._time)
        arena.draw_cells(frame)
        marks.draw_warnings(frame, arena, game)
        if self._waits_for_player and not (self._forecast or self.sheet):
            threat = game.intruders[0]
            position = arena.spot_of(*threat.lane.middle(game.generation - threat.born + 36))
            bob = 0 if frame.theme.reduced_motion else 5 * math.sin(4 * self._time)
            frame.icon("touch_app", (position[0] + 2, position[1] + 20 + bob), frame.theme.text, 44)
        best = scores.table(self.saved, self.pace)
        if not self._pilot:
            display.draw_display(frame, game, self._shown_score, best[0].score if best else 0)
        if self._aim and not self.sheet and not game.is_over:
            marks.draw_aim(frame, arena, game, self._aim, self._forecast)

    def game_key(self, chord: str) -> bool:
        if chord in ARROWS:
            if chord not in self._held:
                self._held[chord], self._by_keys = 0, True
                self._nudge(*ARROWS[chord])
        elif chord in ("Space", "Enter"):
            self._act()
        else:
            return False
        return True

    def on_key_release(self, chord: str) -> None:
        self._held.pop(chord, None)

    def moment(self) -> tuple[str, Snapshot]:
        return f"Guard, wave {self.game.director.number}", world_of(self.game)

    def pause_buttons(self) -> list[Button]:
        return [Button("Start again", self._start, "replay")]

    def pause(self) -> None:
        self._held.clear()
        if self.game.is_over and not self.sheet:
            self._show_result()
        super().pause()

    def on_close(self) -> None:
        self._record()

    @property
    def _waits_for_player(self) -> bool:
        flying = self.game.intruders
        return (
            self._coach.awaits_first_block
            and bool(flying)
            and self.game.generation - flying[0].born >= _FIRST_WAIT
        )

    def _reset(self) -> None:
        self.game = Guard(fresh_seed() if self._seed is None else self._seed)
        self._coach = Coach(is_new=not any(scores.table(self.saved, pace) for pace in Pace))
        self._time = self._owed = self._mourned = 0.0
        self._shown_score = self._forecast_at = 0
        self._result: Result | None = None
        self._fates: dict[int, IntruderForecast] = {}
        self._aim: Intent | None = None
        self._forecast: PlacementForecast | None = None
        self._just_dropped, self._dropped_at = 0, 0.0
        self._look(has_changed=True)

    def _start(self, pace: Pace | None = None) -> None:
        self._record()
        self.pace = pace or self.pace
        self._pilot = None
        self._reset()
        self.show(None)
        self._celebrate(self.game.events[0])

    def _record(self) -> None:
        if self._result is None and self.game.score and not self._pilot:
            self._result = result = Result(
                self.game.score, self.game.director.number, date.today().isoformat()
            )
            best = max([result, *scores.table(self.saved, self.pace)])
            self.save(partial(scores.enter, result, self.pace), f"Can you beat {best.score:,} at Guard?")

    def _show_lobby(self) -> None:
        about = "Gliders are coming for your three hives. Drop blocks in their way."
        self._show_sheet("Guard", about, "Play", [self.hall_button])

    def _show_result(self) -> None:
        before = scores.table(self.saved, self.pace)
        self._record()
        game, reached = self.game, self.game.director.number
        is_record = bool(before) and game.score > before[0].score
        goal = next((wave for wave in scores.STAR_WAVES if wave > reached), None)
        about = f"You reached wave {reached}." + (f" Wave {goal} earns the next star." if goal else "")
        sheet = self._show_sheet(
            "A new best!" if is_record else "The hives are gone", about, "Play again", self.exit_buttons
        )
        sheet.figure, sheet.stars, sheet.deaf_for = game.score, Result(0, reached, "").stars, 0.5
        self.sound(Cue.FANFARE if is_record else Cue.DEFEAT, 5)

    def _show_sheet(self, title: str, about: str, verb: str, exit_buttons: list[Button]) -> Sheet:
        other = Pace.SLOW if self.pace is Pace.NORMAL else Pace.NORMAL
        label, icon = ("Play slower", "slow_motion_video") if other is Pace.SLOW else ("Normal pace", "speed")
        play = Button(verb if other is Pace.SLOW else f"{verb}, slowly", self._start, "play_arrow")
        answers = [play, Button(label, partial(self._start, other), icon), *exit_buttons]
        sheet = Sheet(title, about, answers, self.hall_button.run, width=520)
        if results := scores.table(self.saved, self.pace):
            sheet.body = partial(display.draw_table, results=results, latest=self._result)
            sheet.body_height = display.TABLE_HEIGHT
        self.show(sheet)
        return sheet

    def _look(self, has_changed: bool = False) -> None:
        """Bring the picture and the forecasts up to date."""
        game = self.game
        self.arena.show(sides_of(game))
        if has_changed or any(each.number not in self._fates for each in game.intruders):
            self._fates, has_changed = aiming.fates(game), True
        aim = self._aim_now()
        if has_changed or aim != self._aim or game.generation - self._forecast_at >= _STALE:
            self._aim, self._forecast, self._forecast_at = (
                aim,
                aim and aiming.forecast(game, aim),
                game.generation,
            )

    def _aim_now(self) -> Intent | None:
        if self._pointer is None:
            return None
        aim = aiming.action_at(self.game, *self._pointer)
        if FIELD.grown(aim.cells) & self._just_dropped and self._time - self._dropped_at < _SECOND_THOUGHTS:
            return None
        return aim

    def _hover(self, position: ScreenPoint | None) -> None:
        x, y = self.arena.position_at(position) if position else (-math.inf, 0)
        self._pointer, self._by_keys = (
            (x, y) if -2 < x < VIEW.width + 2 and -2 < y < VIEW.height + 2 else None,
            False,
        )

    def _press(self, press: Press) -> Gesture | None:
        self._hover(press.position)
        if press.by_finger:  # it cannot hover, so it aims while it is down
            return Drag(self._hover, self._act)
        self._act()
        return None

    def _steer(self, seconds: float) -> None:
        speed = _KEY_SPEED_IN_LANE if self._forecast else _KEY_SPEED
        for arrow in self._held:
            self._held[arrow] += seconds
            if self._held[arrow] > _KEY_DELAY:
                self._nudge(*(seconds * speed * step for step in ARROWS[arrow]))

    def _nudge(self, dx: float, dy: float) -> None:
        x, y = self._pointer or VIEW.centre
        self._pointer = max(1, min(VIEW.width - 1, x + dx)), max(1, min(VIEW.height - 1, y + dy))

    def _act(self) -> None:
        game = self.game
        if self._pointer is None or game.is_over or self.sheet or (aim := self._aim_now()) is None:
            return
        will_hit = aiming.forecast(game, aim) is not None
        if self._coach.awaits_first_block and not will_hit:
            self.effects.say(self._pointer, "Not there: in the lane", size=17)
        elif aiming.perform(game, aim):
            self._coach.awaits_first_block = False
            self._just_dropped, self._dropped_at = aim.cells * (aim.deed is ActionKind.BLOCK), self._time
            self.effects.ring(FIELD.middle(aim.cells), Side.FRIEND, 34)
            self.sound(Cue.ERASE if aim.deed is ActionKind.TAKE_BACK else Cue.PLACE, 3, self._pointer[0])
            self._look(has_changed=True)
            return
        self.sound(Cue.REFUSE)

    def _celebrate(self, happening: Event) -> None:
        news, game, effects = happening.news, self.game, self.effects
        at = FIELD.middle(happening.cells) if happening.cells else (VIEW.width / 2, VIEW.height / 2 - 2)
        self._coach.hear(happening, game)
        if news is EventKind.WARNING:
            self.sound(
                Cue.WARN,
                0 if happening.intruders[0].lane.craft.is_glider else 5,
                happening.intruders[0].lane.x,
            )
        elif news is EventKind.CLEAN:
            effects.burst(at, Side.FRIEND, 14 + 2 * game.multiplier)
            effects.say(
                at, f"+{happening.points:,}", Side.PRIZE if happening.is_early else None, 20 + game.multiplier
            )
            self.sound(Cue.HIT, (game.streak - 1) % 10, at[0])
        elif news in (EventKind.ASH, EventKind.EXPLOSION):
            effects.say(at, "Ash" if news is EventKind.ASH else "Boom!")
            effects.shake(0 if news is EventKind.ASH else 5)
            self.sound(Cue.THUD if news is EventKind.ASH else Cue.BLAST, x=at[0])
        elif news is EventKind.HIVE_LOST:
            effects.burst(at, Side.PRIZE, 46, 130)
            effects.shake(15)
            self.sound(Cue.LOSS, x=at[0])
        elif news is EventKind.GUN_BROKEN:
            for dx in (-12, 0, 12):
                effects.burst((at[0] + dx, at[1]), Side.FOE, 40, 150)
            effects.say(at, f"+{happening.points:,}", Side.PRIZE, 40)
            effects.shake(12)
            self.sound(Cue.BLAST)
        elif news is EventKind.WAVE:
            effects.say(at, game.director.wave.news, size=34)
        elif news is EventKind.WAVE_CLEARED:
            effects.say(at, f"Wave cleared  +{happening.points:,}", Side.PRIZE, 34)
            self.sound(Cue.FANFARE, 3)
        else:
            self.sound(Cue.STAR)
