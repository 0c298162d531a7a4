"""One hole on the screen: aiming, firing, and watching what comes of it."""

from collections.abc import Callable
from functools import partial

import pygame

from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.widgets.buttons import Look
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press, Wheel
from ...ui.widgets.keys import ARROWS
from ...world.analysis.gliders import SE
from ..controls import InputDevice
from ..sides import Side
from ..stage import Stage
from . import display
from . import drawing as marks
from . import progress as rounds
from .aim import Aiming, Notebook
from .board import VIEW, Shot, objects
from .display import ToolButton
from .game import Attempt, Move, SpecialMove
from .messages import coaching
from .picture import sides_of
from .playback import ShotPlayback
from .solver import hint_for

_GLIMPSE_BEAT, _GLIMPSE_REST = 0.17, 4  # seconds a generation; beats for which the last one stays
_STILL_MOMENT = 3  # the generation that reduced motion shows
_MIDDLE = VIEW.width / 2, VIEW.height / 2


class Tee:
    def __init__(self, stage: Stage, attempt: Attempt, hand: InputDevice, moved: Callable[[], None]) -> None:
        """`moved` is told of each move."""
        self.stage, self.attempt, self.hand, self._moved = stage, attempt, hand, moved
        self.field, self.is_closed = attempt.hole.field, False
        self.replay: ShotPlayback | None = None
        self.known = rounds.known_hits(stage.saved)
        self._target = _MIDDLE  # of the latest shot
        self._pointer: ScreenPoint | None = None
        self._hint: Shot | None = None
        self._aimed_for = 0.0
        flags = attempt.hole.flags
        heading = flags[0].heading if flags else SE
        self.aim = Aiming(self.field, attempt.board, self.known, Shot.through(heading, 12, VIEW.height / 2))
        self.notebook = Notebook(self.aim, self.known)
        self._show_board()
        if attempt.moves[-1:] == [SpecialMove.HINT]:
            self._ask_for_hint(is_paid=True)

    @property
    def line(self) -> str:
        if self.replay:
            return (
                ""
                if self.replay.is_hurried or self.replay.generation < 130
                else "Faster, or F, hurries it along."
            )
        return (
            ""
            if self.attempt.is_over
            else coaching(self.attempt, self.hand, len(self.known), bool(self.aim.hit))
        )

    @property
    def cells(self) -> int:
        """As on the screen, so with the glider on its tee."""
        if self.replay:
            return self.replay.cells
        return self.attempt.board | (0 if self.attempt.is_over else self.field.pack(self.aim.shot.glider))

    def advance(self, seconds: float) -> bool:
        """True if the picture has changed."""
        if self.replay:
            self._watch(self.replay, seconds)
            return True
        before, self._aimed_for = self._moment, self._aimed_for + seconds
        return self.notebook.add_some() or self._moment != before

    def draw(self, frame: Frame) -> None:
        arena, attempt = self.stage.arena, self.attempt
        is_aiming = not (self.replay or attempt.is_over)
        frame.add(
            Control(
                "green",
                arena.rect,
                on_press=self._press,
                on_hover=self._hover,
                on_wheel=self._wheel,
                focusable=False,
            )
        )
        marks.draw_green(frame, arena)
        flags = (self._hint,) if self._hint else attempt.hole.flags * (attempt.board == attempt.hole.board)
        if is_aiming:
            if flags:
                marks.draw_flags(frame, arena, self.aim, flags)
            marks.draw_lane(frame, arena, self.aim)
        arena.draw_cells(frame)
        if is_aiming and not self.stage.sheet:
            arena.mark(frame, self.aim.shot.glider, Side.FRIEND)
            marks.draw_notes(frame, arena, self.notebook.notes)
            moment = _STILL_MOMENT if frame.theme.reduced_motion else self._moment
            marks.draw_forecast(frame, arena, self.aim, moment, self.aim.shot in flags)
        display.draw_tools(frame, self._tools(is_aiming))

    def on_key(self, chord: str) -> bool:
        arrow = chord.removeprefix("Shift+")
        if arrow in ARROWS:
            (across, down), self.hand, self._pointer = ARROWS[arrow], InputDevice.KEYS, None
            if down:
                self._turn(down)
            else:
                self._aim_at(self.aim.shifted(across) if arrow == chord else self.aim.at_next_object(across))
        elif chord in ("Space", "Enter"):
            self._fire()
        elif chord in ("Z", "Ctrl+Z", "Backspace"):
            self._undo()
        elif chord == "F":
            self._hurry()
        elif chord == "H":
            self._ask_for_hint()
        else:
            return False
        return True

    def play(self, move: Move) -> bool:
        if is_allowed := self.attempt.play(move):
            self._hint = None
            self._moved()
        else:
            self.stage.sound(Cue.REFUSE)
        return is_allowed

    @property
    def _moment(self) -> int:
        count = len(self.aim.glimpse)
        return min(count - 1, int(self._aimed_for / _GLIMPSE_BEAT) % (count + _GLIMPSE_REST))

    def _tools(self, is_aiming: bool) -> list[ToolButton]:
        attempt, heading = self.attempt, self.aim.shot.heading

        def when(is_on: object, run: Callable[[], None]) -> Callable[[], None] | None:
            return run if is_on else None

        undo = f"Undo · {attempt.free_undos} free" if attempt.free_undos else "Undo"
        hint = when(is_aiming and attempt.allows(SpecialMove.HINT), self._ask_for_hint)
        tools = [
            ToolButton(
                "undo",
                undo,
                "undo",
                "Take the shot back (Z)",
                when(self.replay or attempt.allows(SpecialMove.UNDO), self._undo),
            ),
            ToolButton("hint", "Hint +1", "lightbulb", "Flag a good lane, for one shot (H)", hint),
            ToolButton(
                "turn",
                "Turn",
                marks.ARROW_ICONS[heading],
                "Fire from another side (right-click, ↑ or ↓)",
                when(is_aiming, self._turn),
            ),
            ToolButton(
                "faster", "Faster", "fast_forward", "Fast-forward (F)", when(self.replay, self._hurry)
            ),
        ]
        if self.hand is InputDevice.FINGER:  # a lane is narrower than a fingertip
            left, right = (when(is_aiming, partial(self._shift, way)) for way in (-1, 1))
            tools += [
                ToolButton("left", "", "chevron_left", "One lane left (←)", left),
                ToolButton("right", "", "chevron_right", "One lane right (→)", right),
                ToolButton(
                    "fire", "Fire", "golf_course", "Fire (Space)", when(is_aiming, self._fire), Look.PRIMARY
                ),
            ]
        return tools

    def _hover(self, spot: ScreenPoint | None) -> None:
        self._pointer = spot and self.stage.arena.position_at(spot)
        if self._pointer:
            self._aim_at(Shot.through(self.aim.shot.heading, *self._pointer))

    def _press(self, press: Press) -> Gesture | None:
        self.hand = InputDevice.FINGER if press.by_finger else InputDevice.MOUSE
        shown = self.aim.shot
        self._hover(press.position)
        if press.button == pygame.BUTTON_RIGHT:
            self._turn()
        elif press.by_finger and not self.replay:
            return Drag(self._hover)
        elif self.replay or self.aim.shot == shown:  # never down a lane that the player has not seen
            self._fire()
        return None

    def _wheel(self, wheel: Wheel) -> None:
        if wheel.y:
            self._turn(-1 if wheel.y > 0 else 1)

    def _shift(self, lanes: int) -> None:
        self._aim_at(self.aim.shifted(lanes))

    def _turn(self, quarters: int = 1) -> None:
        self._aim_at(self.aim.turned(self.aim.shot.heading.turned(quarters), self._pointer))

    def _aim_at(self, shot: Shot) -> None:
        if shot != self.aim.shot:
            self.aim, self._aimed_for = Aiming(self.field, self.attempt.board, self.known, shot), 0
            if shot.heading != self.notebook.heading:
                self.notebook = Notebook(self.aim, self.known)
            if self.aim.hit and not self.replay:
                self.stage.sound(Cue.TICK, shot.lane % 3)

    def _fire(self) -> None:
        aim, attempt = self.aim, self.attempt
        if self.replay:
            self._hurry()
        elif attempt.is_over:
            return
        elif aim.hit is None:
            self.stage.effects.say(self._pointer or _MIDDLE, "That lane hits nothing", size=17)
            self.stage.sound(Cue.REFUSE)
        else:
            self._target = self.field.middle(aim.hit.target)
            self.known.add(aim.hit.key)
            if self.play(aim.shot) and attempt.flight:
                self.replay = ShotPlayback(self.field, aim.board, attempt.flight)
                self.stage.sound(Cue.FIRE, x=aim.shot.ends[0][0])

    def _hurry(self) -> None:
        if self.replay:
            self.replay.is_hurried = True

    def _undo(self) -> None:
        if self.attempt.is_over:  # the button stays lit, or it would give the outcome away
            self._hurry()
        elif self.play(SpecialMove.UNDO):
            self.stage.sound(Cue.ERASE, 3)
            self._show_board()

    def _ask_for_hint(self, is_paid: bool = False) -> None:
        attempt, made = self.attempt, len(self.attempt.moves)

        def give(shot: Shot | None) -> None:
            if len(attempt.moves) != made or self.is_closed:
                return
            if shot is None:
                self.stage.effects.say(_MIDDLE, "No clean hit from here. Try Undo.")
            elif is_paid or self.play(SpecialMove.HINT):
                self._hint, self._pointer = shot, None
                self._aim_at(shot)

        if is_paid or (attempt.allows(SpecialMove.HINT) and not self.replay):
            hole, board = attempt.hole, attempt.board
            self.stage.shell.jobs.start(None, lambda _: hint_for(hole, board), give, subject="hint", wait=0)

    def _show_board(self) -> None:
        board, self.replay = self.attempt.board, None
        self.aim = Aiming(self.field, board, self.known, self.aim.shot)
        self.notebook = Notebook(self.aim, self.known)
        self.stage.arena.show(sides_of(self.field, board, board))

    def _watch(self, replay: ShotPlayback, seconds: float) -> None:
        stage, field = self.stage, self.field
        for struck in replay.advance(seconds):
            at = field.middle(struck)
            stage.effects.burst(at, Side.NEUTRAL, 14 + 4 * min(6, replay.struck))
            stage.sound(Cue.HIT, min(10, 2 * replay.struck - 2), at[0])
            if replay.struck > 1 and not replay.flight.is_out and not replay.flight.left & struck:
                stage.effects.say(at, f"×{replay.struck}", Side.PRIZE, 22 + 3 * min(6, replay.struck))
        stage.arena.show(sides_of(field, replay.cells, replay.at_rest))
        if replay.is_over:
            self._judge(replay)
            self._show_board()

    def _judge(self, replay: ShotPlayback) -> None:
        stage, attempt = self.stage, self.attempt
        gone = len(objects(self.field, attempt.board_before)) - len(objects(self.field, attempt.board))
        if replay.flight.is_out:
            stage.effects.say(_MIDDLE, "Out of bounds", Side.FOE, 34)
            stage.effects.shake(10)
            stage.sound(Cue.BLAST)
        elif not attempt.board:
            for across in range(-attempt.score.stars, attempt.score.stars + 1, 2):
                stage.effects.burst((_MIDDLE[0] + 6 * across, _MIDDLE[1]), Side.PRIZE, 30, 150)
            stage.effects.say(_MIDDLE, "Cleared!", Side.FRIEND, 40)
            stage.sound(Cue.FANFARE, 2 * attempt.score.stars)
        elif gone > 0:
            words = "Clean!" if gone == 1 else f"{gone} in one!"
            stage.effects.say(
                self._target, words if gone == replay.struck else f"{gone} fewer", Side.FRIEND, 26
            )
        else:
            stage.effects.shake(4)
            stage.sound(Cue.THUD)
