"""Duel's screen: choosing an opponent, previewing and playing moves, and the result."""

from collections import Counter
from functools import partial
from itertools import count

import pygame
from pygame import FRect

from ...base.counts import format_signed
from ...base.geometry import Point
from ...base.seeded_random import fresh_seed
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import Button, Cursor, InputDevice
from ..sheet import Sheet
from ..sides import Side
from ..stage import Stage
from . import drawing, messages, progress
from .birds import Mood
from .board import SIZE, other
from .bots import OPPONENTS, Opponent, next_opponent
from .game import Duel, MoveResult
from .messages import SAYINGS
from .playback import DuelPlayback, MovePhase

_RESULT_DELAY_SECONDS = 1.4
_DOUBLE_CLICK_SECONDS = 0.3  # The second half of a double click is not a move.
_BIG_GAIN = 4


class DuelScreen(Stage):
    name = "duel"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(SIZE, SIZE, pop_seconds=0.16, fade_seconds=0.3))
        self._seed, self.cursor = seed, Cursor(self.arena.box, self._on_cursor_move)
        self._tapped_cell: Point | None = None  # A finger previews a move with one tap and plays it with two.
        self._two_player_wins: Counter[Side | None] = Counter()
        self._seeds = count(fresh_seed() if seed is None else seed, 100)  # Rematches use the seeds between.
        self._set_up(Duel.start(seed or 0), None)
        self._show_opening_sheet()

    def advance(self, seconds: float) -> bool:
        playback, old_hint_line, old_preview = self.playback, self.hint_line, self.preview
        self._seconds_since_step += seconds
        match playback.advance(seconds):
            case MovePhase.CHOSEN, move:
                self._save_move(move)
            case MovePhase.LANDED, move:
                self._show_landing(move)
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
        return drawing.board_area(window)

    def draw_game(self, frame: Frame) -> None:
        arena, playback, game = self.arena, self.playback, self.playback.game
        hover = partial(self.cursor.hover, arena)
        frame.add(Control("arena", frame.rect, on_press=self._on_press, on_hover=hover, focusable=False))
        arena.draw_grid(frame)
        arena.draw_cells(frame)
        if self._is_choosing_opponent:
            return
        unshaken_board = arena.rect.move([-each for each in self.effects.shake_offset(frame)])
        drawing.draw_header(frame, game, unshaken_board, self._shown_share)
        panels = {s: drawing.panel_rect(s, game, frame.rect, unshaken_board) for s in (Side.FRIEND, Side.FOE)}
        for side, panel in panels.items():
            forecast, footer = self._forecast(side), self._footer(side)
            drawing.draw_panel(frame, panel, playback, side, forecast, footer, self._mood)
        rival = panels[other(game.mover)]
        frame.add(Control("rival", rival, on_press=self._press_panel, on_hover=self._review, focusable=False))
        if self.sheet or game.is_over:
            return
        drawing.draw_moves(frame, arena, playback, self.preview)
        drawing.draw_flying_bird(frame, arena, playback, drawing.perch(panels[Side.FOE]))
        if self._hint and self._hint != self.cursor.cell:
            drawing.draw_hint(frame, arena, self._hint, self._seconds_since_step)
        if self.cursor.cell:
            colour = frame.theme.text if self.preview else frame.theme.border
            drawing.draw_cursor(frame, arena, self.cursor.cell, colour)
        if self.preview:
            drawing.draw_gain(frame, arena, self.preview)

    def on_game_key(self, chord: str) -> bool:
        self.playback.wants_review = chord == "L"
        if chord not in (*ARROWS, "Space", "Enter"):
            return chord == "L"
        if not self.cursor.move_by_key(chord, start=self._hint or self.arena.box.centre):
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
        return Button("Opponents", self._show_opening_sheet, "groups")

    def _set_up(self, game: Duel, bird: Opponent | None) -> None:
        self.playback, self._is_choosing_opponent = DuelPlayback(game, bird), False
        self.cursor.cell = None
        self.preview: MoveResult | None = None
        self._is_new_player = not any(progress.stars(self.saved, opponent) for opponent in OPPONENTS)
        needs_hint = self._is_new_player and bird and not game.moves and self.playback.awaits_player
        self._hint: Point | None = game.try_move(game.greedy_move()).cell if needs_hint else None
        self._mood, self._saying = Mood.CALM, SAYINGS[bird.name].greeting if bird else ""
        self._seconds_since_step, self._shown_share = 0.0, 0.5
        self.arena.show(game.board)

    def _start(self, game: Duel, bird: Opponent | None) -> None:
        self._set_up(game, bird)
        self.close_sheet()
        self.play_sound(Cue.FANFARE)

    def _start_new(self, bird: Opponent | None) -> None:
        self._start(Duel.start(next(self._seeds)), bird)

    def _show_opening_sheet(self) -> None:
        suggested = progress.suggested_opponent(self.saved)
        chosen: Opponent | None = suggested
        description = "Add a square or remove one, then the world takes a step. Outgrow the other side."
        buttons = [Button(f"Play {suggested.name}", partial(self._start_new, suggested), "play_arrow")]
        if half_played := progress.half_played(self.saved):
            game, bird = half_played
            description = f"Your last duel is waiting at turn {game.turn}. A new one takes its place."
            label = f"Go on against {bird.name if bird else 'your friend'}"
            resume = Button(label, partial(self._start, game, bird), "play_arrow")
            if self._seed in (None, game.seed):
                buttons, chosen = [resume], bird
            else:
                buttons.append(resume)
        buttons += [Button("Play a friend", partial(self._start_new, None), "group"), self.hall_button]
        sheet = Sheet("Duel", description, buttons, self.open_hall, width=660)
        sheet.draw_body = partial(
            drawing.draw_opponents, saved=self.saved, chosen=chosen, on_choose=self._start_new
        )
        sheet.body_height = drawing.OPPONENTS_HEIGHT
        self._is_choosing_opponent = True
        self.show_sheet(sheet)

    def _show_result(self) -> None:
        game, bird = self.playback.game, self.playback.bird
        title, description = messages.describe_result(self.playback)
        buttons = [Button("Rematch, sides swapped", partial(self._start, game.rematch(), bird), "swap_horiz")]
        if bird and game.stars and (rival := next_opponent(bird)):
            buttons.insert(0, Button(f"Next: {rival.name}", partial(self._start_new, rival), "play_arrow"))
        buttons += [self._opponents_button, *self.exit_buttons]
        sheet = Sheet(title, description, buttons, self._show_opening_sheet, width=520)
        sheet.input_delay_seconds = 0.4
        if game.winner and not self.playback.is_bird(game.winner):
            sheet.score = game.count(game.winner)
        if bird is None:
            wins = self._two_player_wins
            sheet.description += f" So far: Squares {wins[Side.FRIEND]}, Circles {wins[Side.FOE]}."
        elif game.winner:
            saying = SAYINGS[bird.name].lost if game.stars else SAYINGS[bird.name].won
            sheet.draw_body = partial(drawing.draw_quote, bird=bird, mood=self._mood, saying=saying)
            sheet.stars, sheet.body_height = game.stars or None, drawing.QUOTE_HEIGHT
        self.show_sheet(sheet)

    def _refresh(self) -> None:
        """Bring the arena, the preview and the hint line up to date."""
        playback, cell = self.playback, self.cursor.cell
        self.arena.show(playback.board)
        if cell is None or not playback.awaits_player or playback.reviewed_move:
            self.preview = None
        elif self.preview is None or self.preview.cell != cell:
            self.preview = playback.game.try_move(cell[1] * SIZE + cell[0])
        self.hint_line = messages.hint_line(playback, self.preview, self.cursor.device, self._is_new_player)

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
        move = playback.play(self.preview.cell_number)
        self._hint, self._mood, self._saying = None, Mood.CALM, ""
        self._save_move(move)
        self._show_landing(move)
        self._refresh()

    def _save_move(self, move: MoveResult) -> None:
        bird = self.playback.bird
        self.save(partial(progress.save_game, move.after, bird), messages.invitation(move.after, bird))

    def _show_landing(self, move: MoveResult) -> None:
        x, y = move.cell
        self.effects.ring((x + 0.5, y + 0.5), move.side, 1.4 * self.arena.cell_size)
        self.play_sound(Cue.PLACE if move.adds_cell else Cue.ERASE, 5 if move.side is Side.FRIEND else 2, x)

    def _show_step(self, move: MoveResult) -> None:
        bird, game, (x, y) = self.playback.bird, move.after, move.cell
        by_bird, self._seconds_since_step = self.playback.is_bird(move.side), 0
        self._tapped_cell = None  # A tap counts as the first of two only on the board that it previewed.
        if self.cursor.device is InputDevice.FINGER:
            self.cursor.cell = None
        if move.gain > 0:
            gain, side = format_signed(move.gain, plus="+"), move.side if by_bird else Side.PRIZE
            self.effects.float_text((x + 0.5, y), gain, side, 24 + min(16, 2 * move.gain))
            self.play_sound(Cue.THUD if by_bird else Cue.HIT, 0 if by_bird else min(9, move.gain), x)
            for column, row in drawing.cells_where(move.changes):
                self.effects.burst((column + 0.5, row + 0.5), move.side, 5, self.arena.cell_size * 0.8)
        if move.gain >= _BIG_GAIN and by_bird:
            self.effects.shake(4)
        if bird and (game.winner or abs(move.gain) >= _BIG_GAIN):
            is_glad = game.winner is Side.FOE if game.winner else (move.gain > 0) == by_bird
            lines = SAYINGS[bird.name].glad if is_glad else SAYINGS[bird.name].worried
            self._mood, self._saying = Mood.GLAD if is_glad else Mood.WORRIED, lines[game.turn % len(lines)]
        if game.is_over:
            self._show_ending(game)

    def _show_ending(self, game: Duel) -> None:
        if self.playback.bird is None:
            self._two_player_wins[game.winner] += 1
        if game.winner is None or self.playback.is_bird(game.winner):
            self.effects.shake(12 if game.winner else 0)
            self.play_sound(Cue.DEFEAT)
            return
        for x, y in drawing.cells_where(game.board == game.winner)[:20]:
            self.effects.burst((x + 0.5, y + 0.5), game.winner, 10, 110)
        self.play_sound(Cue.FANFARE, 5)
