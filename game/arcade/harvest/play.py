"""A season on the screen: it feeds the player's input to the model, and turns events into sound and words."""

from collections.abc import Callable

from pygame import FRect

from ...render.theme import BOLD_FONT, HEADING, TextStyle
from ...sound import Cue
from ...ui.widgets.frame import Control, Frame
from ...workshop.object_rows import describe_rarity
from ..sides import Side
from ..stage import Stage
from .bee import TICKS_PER_SECOND, Event, EventKind
from .display import FOOTER_HEIGHT, draw_footer, draw_header, season_title
from .field import VIEW
from .field_view import FieldView, Ghost
from .messages import Hints, PracticeStep, crop_name, describe_season, practice_step
from .moments import Picture
from .season import Season
from .steering import Steering
from .weather import Source

_BANNER_STYLE, _LESSON_STYLE = TextStyle(BOLD_FONT, 40), TextStyle(BOLD_FONT, 24)
_BANNER_SECONDS, _CLOSING_SECONDS, _FREEZE_SECONDS = 1.8, 1.4, 0.4
_CUES = {
    EventKind.SOWN: (Cue.PLACE, 3),
    EventKind.WARNED: (Cue.WARN, 0),
    EventKind.LIT: (Cue.THUD, 0),
    EventKind.GRAZED: (Cue.TICK, 4),
    EventKind.DASHED: (Cue.FIRE, 0),
    EventKind.STUNG: (Cue.LOSS, 0),
    EventKind.SHIELDED: (Cue.REFUSE, 0),
    EventKind.ORDER_FILLED: (Cue.FANFARE, 3),
    EventKind.BOSS_HIT: (Cue.BLAST, 0),
    EventKind.BOSS_MISSED: (Cue.WARN, 5),
    EventKind.BOSS_BEATEN: (Cue.FANFARE, 5),
}


class Play:
    def __init__(
        self,
        stage: Stage,
        view: FieldView,
        steering: Steering,
        hints: Hints,
        season: Season,
        on_over: Callable[[], None],
    ) -> None:
        self._stage, self._view, self._steering, self._hints = stage, view, steering, hints
        self.season, self._on_over = season, on_over
        self._ticks_due = self._seconds = self._seconds_over = self._frozen_for = 0.0
        self._ghost: Ghost | None = None
        self._lesson = ""  # A line that teaches is shown large, on the field.
        self._ghost_key: object = None
        steering.reset()
        steering.chosen = 0
        hints.start_season(season)
        view.start(Picture.of(season), season.rule)
        self.advance(0)

    def advance(self, seconds: float) -> None:
        season, steering = self.season, self._steering
        self._seconds += seconds
        self._frozen_for = max(0, self._frozen_for - seconds)
        self._ticks_due += 0 if self._frozen_for else seconds * TICKS_PER_SECOND
        while self._ticks_due >= 1 and not season.is_over and not self._frozen_for:
            self._ticks_due -= 1
            self._tick()
        self._ticks_due %= 1
        self._view.update(seconds)
        self._update_ghost()
        is_crowded = bool(self._ghost and self._ghost.is_crowded and not self._ghost.reaches_gun)
        line = (
            "" if season.is_over else self._hints.line(season, steering.device, steering.chosen, is_crowded)
        )
        self._lesson, self._stage.hint_line = (line, "") if self._hints.is_teaching(season) else ("", line)
        self._seconds_over += seconds * season.is_over
        if self._seconds_over > _CLOSING_SECONDS:
            self._on_over()

    def draw(self, frame: Frame) -> None:
        season, steering, field = self.season, self._steering, self._stage.arena.rect
        callbacks = {
            "on_press": steering.on_press,
            "on_hover": steering.on_hover,
            "on_wheel": steering.on_wheel,
        }
        frame.add(Control("field", frame.rect, on_second_finger=steering.sow, focusable=False, **callbacks))  # type: ignore[arg-type]
        steady = field.move([-offset for offset in self._stage.effects.shake_offset(frame)])
        steady = steady.inflate(max(0, min(frame.rect.width - 24, 900) - steady.width), 0)
        self._view.score_point = draw_header(frame, steady, season, self._view.shown_score)
        draw_footer(
            frame, FRect(steady.x, steady.bottom + 6, steady.width, FOOTER_HEIGHT - 6), season, steering
        )
        self._view.draw(frame, self._ghost)
        is_bee_at_top = season.bee.position[1] < VIEW.height / 5
        frame.text_with_halo(
            self._lesson,
            (field.centerx, field.bottom - 22 if is_bee_at_top else field.y + 22),
            _LESSON_STYLE._replace(size=min(22, field.width / 44)),
            frame.theme.text,
        )
        if season.is_over:
            self._draw_banner(
                frame,
                field,
                "Season over" if season.lives else "No lives left",
                describe_season(season),
            )
        elif self._seconds < _BANNER_SECONDS and not season.is_practice:
            self._draw_banner(frame, field, season.plan.name, season_title(season.run.season))

    def _tick(self) -> None:
        season, stage = self.season, self._stage
        season.tick(self._steering.next_input(season))
        self._view.show(Picture.of(season))
        if self._steering.was_refused:
            stage.play_sound(Cue.REFUSE)
        for event in season.events:
            self._on_event(event)
        self._hints.on_tick(season, self._steering.device)
        ticks_left = season.last_tick - season.clock
        if season.is_over and season.lives:
            stage.play_sound(Cue.FANFARE, 0)
        elif 0 < ticks_left <= 3 * TICKS_PER_SECOND and ticks_left % TICKS_PER_SECOND == 0:
            stage.play_sound(Cue.TICK, 6)

    def _on_event(self, event: Event) -> None:
        x = min(max(event.at[0], 0), VIEW.width)
        if event.piece:
            self._stage.play_sound(
                Cue.HIT, (self.season.scorer.chain - 1) % 20 // 2 + self.season.scorer.multiplier // 2, x
            )
            self._name_if_new(event, event.piece.apgcode)
        else:
            self._stage.play_sound(*_CUES[event.kind], x)
        if event.kind is EventKind.STUNG:  # The picture holds still, to show what stung.
            self._frozen_for = _FREEZE_SECONDS

    def _name_if_new(self, event: Event, apgcode: str) -> None:
        rule = self.season.rule
        if not self._stage.meet(rule, [apgcode], announce=False):
            return
        name, rarity = crop_name(apgcode, rule), describe_rarity(apgcode, rule)
        self._view.say(event.at, f"New: {name}", Side.FRIEND, 18)
        if not self.season.is_practice:
            self._hints.say(f"{name} joins your Collection." + (f" {rarity} is one." if rarity else ""))

    def _update_ghost(self) -> None:
        season, chosen = self.season, self._steering.chosen
        is_fuse_burning = any(planting.source is Source.PLAYER for planting in season.plantings)
        is_other_lesson = season.is_practice and practice_step(season) is not PracticeStep.SOW
        is_hidden = (
            season.is_over or season.sower.regrow_seconds[chosen] or is_fuse_burning or is_other_lesson
        )
        key = (
            None
            if is_hidden
            else (chosen, season.bee.cell, season.field.generation, len(season.sower.sowings))
        )
        if key != self._ghost_key:
            self._ghost_key, self._ghost = key, None
            if key:
                sowings = [season.sower.preview(chosen, at) for at in season.sowing_places(season.bee.cell)]
                self._ghost = Ghost(
                    sowings, season.is_crowded(sowings[0]), season.boss.is_reached_by(sowings[0].footprint)
                )

    def _draw_banner(self, frame: Frame, field: FRect, title: str, subtitle: str) -> None:
        x, y = field.centerx, field.y + field.height * 0.2
        frame.text_with_halo(title, (x, y), _BANNER_STYLE, frame.theme.text)
        frame.text_with_halo(subtitle, (x, y + 40), HEADING, frame.theme.highlight)
