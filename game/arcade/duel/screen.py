"""Duel's screen: starting a game, previewing and playing moves, and the ending."""

from collections import Counter
from functools import partial
from itertools import count

import pygame
from pygame import FRect

from ...base.geometry import Point
from ...base.seeded_random import fresh_seed
from ...render.canvas import ScreenPoint
from ...render.theme import CONTROL_HEIGHT
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ...world.patterns.snapshot import Snapshot
from ...world.rules.life import LIFE
from ..arena import Arena
from ..controls import Button, Cursor, InputDevice, draw_button_row
from ..sides import Side
from ..stage import Stage
from . import drawing, ending, messages, progress, reactions, shapes, sheets
from .birds import Mood
from .board import SIZE, other
from .bots import OPPONENTS, Opponent, next_opponent
from .game import Duel, MoveResult
from .messages import SAYINGS
from .playback import DuelPlayback, MovePhase
from .review import Review

_RESULT_DELAY_SECONDS = 1.4
_DOUBLE_CLICK_SECONDS = 0.3  # The second half of a double click is not a move.


class DuelScreen(Stage):
    name = "duel"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(SIZE, SIZE, pop_seconds=0.16, fade_seconds=0.3))
        self.cursor = Cursor(self.arena.box, self._on_cursor_move)
        self._tapped_cell: Point | None = None  # A finger previews a move with one tap and plays it with two.
        self._two_player_wins: Counter[Side | None] = Counter()
        self._seeds = count(fresh_seed() if seed is None else seed, 100)  # Rematches use the seeds between.
        half_played = progress.half_played(self.saved)
        if half_played and seed in (None, half_played[0].seed):
            self._set_up(*half_played, owns_save=True)
        else:
            self._set_up(Duel.start(next(self._seeds)), progress.suggested_opponent(self.saved))

    def advance(self, seconds: float) -> bool:
        playback, old_hint_line, old_preview = self.playback, self.hint_line, self.preview
        self._seconds_since_step += seconds
        match playback.advance(seconds):
            case MovePhase.CHOSEN, move:
                self._save_move(move)
            case MovePhase.LANDED, move:
                reactions.show_landing(self, move)
            case MovePhase.STEPPED, move:
                self._show_step(move)
        self._refresh()
        game = playback.game
        left, right = game.count(game.first_mover), game.count(other(game.first_mover))
        easing = 1 if self.shell.settings().reduced_motion else min(1, 10 * seconds)
        self._shown_share += ((left / (left + right) if left + right else 0.5) - self._shown_share) * easing
        if game.is_over and self._seconds_since_step > _RESULT_DELAY_SECONDS:
            self._show_result()
        is_animating = not playback.awaits_player or self._seconds_since_step < 1 or self._hint is not None
        return is_animating or self.hint_line != old_hint_line or self.preview is not old_preview

    def arena_area(self, window: FRect) -> FRect:
        return ending.board_area(window) if self.is_at_ending else drawing.board_area(window)

    def advance_ending(self, seconds: float) -> bool:
        has_changed = self.review.advance(seconds, self.shell.settings().reduced_motion)
        self.arena.show(self.review.board)
        self.replay_count = messages.describe_lead(self.playback, self.review.leads[self.review.moves_shown])
        return has_changed

    def draw_ending(self, frame: Frame) -> None:
        self.replay_caption, title = messages.describe_key_move(self.playback, self.review)
        super().draw_ending(frame)
        ending.draw_key_move(frame, self.arena, self.review)
        ending.draw_graph(frame, self.arena.rect, self.review, self.playback, title)

    def draw_game(self, frame: Frame) -> None:
        arena, playback, game = self.arena, self.playback, self.playback.game
        hover = partial(self.cursor.hover, arena)
        frame.add(Control("arena", frame.rect, on_press=self._on_press, on_hover=hover, focusable=False))
        arena.draw_grid(frame)
        arena.draw_cells(frame)
        unshaken_board = arena.rect.move([-each for each in self.effects.shake_offset(frame)])
        drawing.draw_header(frame, game, unshaken_board, self._shown_share)
        panels = {
            side: drawing.panel_rect(side, game, frame.rect, unshaken_board, self._sees_two_steps)
            for side in (Side.FRIEND, Side.FOE)
        }
        for side, panel in panels.items():
            forecast, footer = self._forecast(side), self._footer(side)
            drawing.draw_panel(frame, panel, playback, side, forecast, footer, self._mood)
        rival = panels[other(game.mover)]
        frame.add(Control("rival", rival, on_press=self._press_panel, on_hover=self._review, focusable=False))
        if self.sheet or game.is_over:
            return
        draw_button_row(frame, FRect(16, 16, 136, CONTROL_HEIGHT), [self._opponents_button], stretch=True)
        if self._sees_two_steps and not playback.reviewed_move:
            landed = playback.shown_move
            drawing.draw_two_steps(frame, panels.values(), game, self.preview or landed)
        drawing.draw_moves(frame, arena, playback, self.preview)
        drawing.draw_flying_bird(frame, arena, playback, drawing.perch(panels[Side.FOE]))
        if self._hint and self._hint != self.cursor.cell:
            drawing.draw_hint(frame, arena, self._hint, self._seconds_since_step)
        if self.cursor.cell:
            colour = frame.theme.text if self.preview else frame.theme.border
            drawing.draw_cursor(frame, arena, self.cursor.cell, colour)
        if self.preview:
            drawing.draw_gain(frame, arena, self.preview, self._sees_two_steps)

    def on_game_key(self, chord: str) -> bool:
        self.playback.wants_review = chord in ("L", "X")
        if chord not in (*ARROWS, "Space", "Enter"):
            return self.playback.wants_review
        self.shell.dialogs.focus_on(None)  # Otherwise a button that Tab reached would keep taking Enter.
        is_first_enter = chord == "Enter" and self.cursor.device is not InputDevice.KEYS
        has_moved = self.cursor.move_by_key(chord, start=self._hint or self.arena.box.centre)
        if not has_moved and not is_first_enter:
            self._play_previewed_move()
        return True

    def on_key_release(self, chord: str) -> None:
        self.playback.wants_review = False

    def sandbox_world(self) -> tuple[str, Snapshot]:
        return f"Duel, turn {self.playback.game.turn}", self.playback.game.world

    def pause_buttons(self) -> list[Button]:
        game = self.playback.game
        restart = partial(self._start, Duel.start(game.seed, game.first_mover), self.playback.bird)
        return [Button("Start again", restart, "replay"), self._opponents_button]

    def pause(self) -> None:
        if self.playback.game.is_over and not self.sheet:
            self._show_result()
        super().pause()

    @property
    def _opponents_button(self) -> Button:
        return Button("Opponents", self._show_opponents, "groups")

    def _set_up(self, game: Duel, bird: Opponent | None, owns_save: bool = False) -> None:
        """`owns_save` says that the saved duel is this one, so its moves may be saved without asking."""
        self.playback, self._owns_save = DuelPlayback(game, bird), owns_save
        self._sees_two_steps = progress.sees_two_steps(self.saved)
        self.cursor.cell = None
        self.preview: MoveResult | None = None
        self._is_new_player = not any(progress.stars(self.saved, opponent) for opponent in OPPONENTS)
        needs_hint = self._is_new_player and bird and not game.moves and self.playback.awaits_player
        self._hint: Point | None = game.try_move(game.greedy_move()).cell if needs_hint else None
        self._mood, self._saying = Mood.CALM, SAYINGS[bird.name].greeting if bird else ""
        self._seconds_since_step, self._shown_share = 0.0, 0.5
        self.arena.show(game.board)

    def _start(self, game: Duel, bird: Opponent | None, owns_save: bool = False) -> None:
        self._set_up(game, bird, owns_save)
        self.close_sheet()
        self.play_sound(Cue.FANFARE)

    def _start_new(self, bird: Opponent | None) -> None:
        self._start(Duel.start(next(self._seeds)), bird)

    def _show_opponents(self) -> None:
        back = self._show_result if self.playback.game.is_over else self.close_sheet
        self.arena.show(self.playback.board)
        self.show_sheet(sheets.opponents(self.saved, self.playback.bird, self._start_new, back))

    def _show_result(self) -> None:
        game, bird = self.playback.game, self.playback.bird
        buttons = [Button("Rematch, sides swapped", partial(self._start, game.rematch(), bird), "swap_horiz")]
        if bird and game.stars and (rival := next_opponent(bird)):
            buttons.insert(0, Button(f"Next: {rival.name}", partial(self._start_new, rival), "play_arrow"))
        buttons += [self._opponents_button, *reversed(self.exit_buttons)]
        self.review = Review(game)
        self.effects.clear()
        self.show_sheet(
            sheets.result(self.playback, self._mood, self._two_player_wins, buttons, self.open_hall)
        )

    def _refresh(self) -> None:
        """Bring the arena, the preview and the hint line up to date."""
        playback, cell = self.playback, self.cursor.cell
        self.arena.show(playback.board)
        if cell is None or not playback.awaits_player or playback.reviewed_move:
            self.preview = None
        elif self.preview is None or self.preview.cell != cell:
            self.preview = playback.game.try_move(cell[1] * SIZE + cell[0])
        device = self.cursor.device
        if self.shell.dialogs.focus.by_gamepad and (device is InputDevice.KEYS or cell is None):
            device = InputDevice.GAMEPAD
        self.hint_line = messages.hint_line(
            playback, self.preview, device, self._is_new_player, self._sees_two_steps
        )

    def _forecast(self, side: Side) -> str:
        playback = self.playback
        if playback.reviewed_move:
            return "after that move"
        if move := self.preview or playback.shown_move:
            return f"{move.after.count(side)} after this move"
        return f"{playback.game.count_without_move(side)} if left alone" if playback.awaits_player else ""

    def _footer(self, side: Side) -> str:
        if self.playback.is_bird(side) and self._saying:
            return f"“{self._saying}”"
        return "Your move" if side is self.playback.game.mover and self.playback.awaits_player else ""

    def _on_cursor_move(self) -> None:
        self._tapped_cell, self.playback.wants_review = None, False
        self._refresh()
        if self.preview and self.preview.gain > 0:  # The better the move, the higher the note.
            self.play_sound(Cue.TICK, min(8, self.preview.gain), self.preview.cell[0])

    def _on_press(self, press: Press) -> Gesture | None:
        self.cursor.press(self.arena, press)
        if press.by_finger:
            return Drag(partial(self.cursor.point_at, self.arena), self._on_tap)
        if press.button == pygame.BUTTON_LEFT:
            self._play_previewed_move()
        return None

    def _on_tap(self) -> None:
        if self.cursor.cell == self._tapped_cell:
            self._play_previewed_move()
        self._tapped_cell = self.cursor.cell

    def _review(self, point: ScreenPoint | None) -> None:
        self.playback.wants_review = point is not None

    def _press_panel(self, press: Press) -> Gesture:
        self._review(press.position)
        return Drag(self._review, partial(self._review, None))

    def _play_previewed_move(self) -> None:
        self._refresh()
        playback = self.playback
        by_mouse = self.cursor.device is InputDevice.MOUSE
        follows_click = playback.bird is None if playback.last_move else by_mouse
        is_double_click = follows_click and self._seconds_since_step < _DOUBLE_CLICK_SECONDS
        if self.preview is None or self.sheet or is_double_click:
            return
        play = partial(self._play, self.preview.cell_number)
        if not self._owns_save:
            self.saves.reload()  # Another window may have saved a duel since this one opened.
            if half_played := progress.half_played(self.saved):
                resume = partial(self._start, *half_played, owns_save=True)
                self.show_sheet(sheets.replace_question(*half_played, resume, play, self.close_sheet))
                return
        play()

    def _play(self, cell_number: int) -> None:
        self.close_sheet()
        move, self._owns_save = self.playback.play(cell_number), True
        self._hint, self._mood, self._saying = None, Mood.CALM, ""
        self._save_move(move)
        reactions.show_landing(self, move)
        self._refresh()

    def _save_move(self, move: MoveResult) -> None:
        if self._owns_save:  # A bird's opening move replaces nothing.
            bird = self.playback.bird
            self.save(partial(progress.save_game, move.after, bird), messages.invitation(move.after, bird))

    def _show_step(self, move: MoveResult) -> None:
        playback, game = self.playback, move.after
        self._seconds_since_step = 0
        self._tapped_cell = None  # A tap counts as the first of two only on the board that it previewed.
        if self.cursor.device is InputDevice.FINGER:
            self.cursor.cell = None
        reactions.show_step(self, move, playback.is_bird(move.side))
        if not playback.is_bird(move.side):
            self.meet(LIFE, shapes.apgcodes_of(game.board, move.side))
        if playback.bird and (remark := reactions.remark_on(move, playback.bird)):
            self._mood, self._saying = remark
        if game.is_over:
            self._two_player_wins[game.winner] += playback.bird is None
            reactions.show_game_over(self, game, bool(game.winner and playback.is_bird(game.winner)))
