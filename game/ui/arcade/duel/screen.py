"""Duel, from choosing an opponent to the rematch."""

import math
from collections import Counter
from functools import partial

from pygame import FRect

from ....base.chance import fresh_seed
from ....base.geometry import Point
from ....modes.arcade.duel import progress
from ....modes.arcade.duel.board import SIZE, other
from ....modes.arcade.duel.game import Duel, DuelMove
from ....modes.arcade.duel.opponents import OPPONENTS, Opponent
from ....modes.arcade.sides import Side
from ....patterns.snapshot import Snapshot
from ....sound.cues import Cue
from ...shell import Shell
from ...widgets.canvas import Spot
from ...widgets.frame import Control, Drag, Frame, Gesture, Press
from ...widgets.keys import ARROWS
from ..arena import Arena
from ..sheet import Answer, Sheet
from ..stage import Stage
from . import display, ladder, marks, words
from .birds import SAYINGS, Mood, draw_bird
from .match import Beat, Match
from .words import Hand

_LINGERING = 1.4  # seconds between the last step and the result
_SETTLING = 0.3  # seconds; the second half of a double click is not a move
_BIG_GAIN = 4


class DuelScreen(Stage):
    name = "duel"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(SIZE, SIZE, pop=0.16, fade=0.3))
        self._seed, self._hand = seed, Hand.MOUSE
        self._wins: Counter[Side | None] = Counter()  # between two friends, at this sitting
        self._set_up(self._new_game(), None)
        self._show_lobby()

    def advance(self, seconds: float) -> bool:
        match, before = self.match, (self.coach, self.preview)
        self._quiet += seconds
        if happened := match.advance(seconds):
            beats = {Beat.CHOSEN: self._keep, Beat.LANDED: self._land, Beat.STEPPED: self._step}
            beats[happened[0]](happened[1])
        self._look()
        own, theirs = (match.game.count(side) for side in (match.game.first, other(match.game.first)))
        gap = (own / (own + theirs) if own + theirs else 0.5) - self._share
        self._share += gap * (1 if self.shell.settings().reduced_motion else min(1, 10 * seconds))
        if match.game.is_over and self._quiet > _LINGERING:
            self._show_result()
        has_news = self.coach != before[0] or self.preview is not before[1]
        return has_news or not match.awaits_player or self._quiet < 1 or self._hint is not None

    def arena_area(self, screen: FRect) -> FRect:
        return display.board_area(screen)

    def draw_game(self, frame: Frame) -> None:
        arena, match = self.arena, self.match
        frame.add(Control("arena", frame.rect, press=self._press, hover=self._hover, focusable=False))
        arena.draw_floor(frame)
        arena.draw_cells(frame)
        if self._is_in_lobby:
            return
        board = arena.rect.move([-each for each in self.effects.nudge(frame)])
        display.draw_heading(frame, match.game, board, self._share)
        cards = {
            side: display.card_of(side, match.game, frame.rect, board) for side in (Side.FRIEND, Side.FOE)
        }
        for side, card in cards.items():
            display.draw_card(frame, card, match, self._seat(side))
        if not self.sheet and not match.game.is_over:
            self._draw_marks(frame, (cards[Side.FOE].centerx, cards[Side.FOE].y + 54))

    def game_key(self, chord: str) -> bool:
        if chord not in (*ARROWS, "Space", "Enter"):
            return False
        self._hand = Hand.KEYS
        if self.cursor is None:
            self.cursor = self._hint or (SIZE // 2, SIZE // 2)
        elif chord in ARROWS:
            (x, y), (dx, dy) = self.cursor, ARROWS[chord]
            self._point_at(((x + dx) % SIZE, (y + dy) % SIZE))
        else:
            self._play()
        return True

    def moment(self) -> tuple[str, Snapshot]:
        return f"Duel, turn {self.match.game.turn}", self.match.game.world

    def pause_answers(self) -> list[Answer]:
        again = partial(self._start, Duel.start(self.match.game.seed, self.match.game.first), self.match.bird)
        return [Answer("Start again", again, "replay"), self._way_to_lobby]

    def pause(self) -> None:
        if self.match.game.is_over and not self.sheet:
            self._show_result()
        super().pause()

    @property
    def _way_to_lobby(self) -> Answer:
        return Answer("Opponents", self._show_lobby, "groups")

    def _new_game(self) -> Duel:
        return Duel.start(fresh_seed() if self._seed is None else self._seed)

    def _set_up(self, game: Duel, bird: Opponent | None) -> None:
        self.match, self._is_in_lobby = Match(game, bird), False
        self.cursor: Point | None = None
        self.preview: DuelMove | None = None
        self._tapped: Point | None = None  # a finger previews with one tap, and plays with a second
        self._is_new = not any(progress.stars(self.saved, each) for each in OPPONENTS)
        is_taught = self._is_new and bird is not None and not game.moves and self.match.awaits_player
        self._hint: Point | None = game.consider(game.best_now()).place if is_taught else None
        self._mood, self._saying = Mood.CALM, SAYINGS[bird.name].greeting if bird else ""
        self._quiet, self._share = 0.0, 0.5  # seconds since the last step; what the bar shows
        self.arena.show(game.board)

    def _start(self, game: Duel, bird: Opponent | None) -> None:
        self._set_up(game, bird)
        self.show(None)
        self.sound(Cue.FANFARE)

    def _challenge(self, bird: Opponent | None) -> None:
        self._start(self._new_game(), bird)

    def _show_lobby(self) -> None:
        bird, kept = progress.suggested(self.saved), progress.half_played(self.saved)
        chosen: Opponent | None = bird
        about = "Add a square or remove one, then the world takes a step. Outgrow the other side."
        answers = [Answer(f"Play {bird.name}", partial(self._challenge, bird), "play_arrow")]
        if kept:
            about = f"Your last duel is waiting at turn {kept[0].turn}. A new one takes its place."
            go_on = Answer(
                f"Go on against {kept[1].name if kept[1] else 'your friend'}",
                partial(self._start, *kept),
                "play_arrow",
            )
            if self._seed is None or kept[0].seed == self._seed:
                answers, chosen = [go_on], kept[1]
            else:
                answers.append(go_on)
        answers += [Answer("Play a friend", partial(self._challenge, None), "group"), self.way_to_hall]
        body = partial(ladder.draw_ladder, saved=self.saved, chosen=chosen, play=self._challenge)
        self._is_in_lobby = True
        self.show(
            Sheet(
                "Duel", about, answers, self.way_to_hall.run, body=body, body_height=ladder.HEIGHT, width=660
            )
        )

    def _show_result(self) -> None:
        game, bird = self.match.game, self.match.bird
        title, about = words.verdict(self.match)
        answers = [Answer("Rematch, sides swapped", partial(self._start, game.rematch(), bird), "swap_horiz")]
        if bird and game.stars and (rival := progress.next_after(bird)):
            answers.insert(0, Answer(f"Next: {rival.name}", partial(self._challenge, rival), "play_arrow"))
        answers += [self._way_to_lobby, *self.ways_out]
        sheet = Sheet(title, about, answers, self._show_lobby, width=520, deaf_for=0.4)
        sheet.figure = (
            game.count(game.winner) if game.winner and not self.match.is_bird(game.winner) else None
        )
        if bird is None:
            sheet.about += f" So far: Squares {self._wins[Side.FRIEND]}, Circles {self._wins[Side.FOE]}."
        elif game.winner:
            sayings = SAYINGS[bird.name]
            said = sayings.lost if game.stars else sayings.won
            sheet.body = partial(ladder.draw_last_word, bird=bird, mood=self._mood, words=said)
            sheet.stars, sheet.body_height = game.stars or None, ladder.LAST_WORD_HEIGHT
        self.show(sheet)

    def _look(self) -> None:
        """Bring the picture, the preview and the line up to date."""
        match, preview = self.match, self.preview
        self.arena.show(match.board)
        if self.cursor is None or not match.awaits_player:
            self.preview = None
        elif preview is None or preview.place != self.cursor:
            self.preview = match.game.consider(self.cursor[1] * SIZE + self.cursor[0])
        self.coach = words.coach_line(match, self.preview, self._hand, self._is_new)

    def _seat(self, side: Side) -> display.Seat:
        match, game = self.match, self.match.game
        if move := self.preview or (match.move if match.flight == 1 else None):
            forecast = f"{move.after.count(side)} after this move"
        else:
            forecast = f"{game.count_if_left(side)} if left alone" if match.awaits_player else ""
        footer = "Your move" if side is game.mover and not game.is_over else ""
        return display.Seat(
            side, forecast, f"“{self._saying}”" if match.is_bird(side) else footer, self._mood
        )

    def _draw_marks(self, frame: Frame, perch: Spot) -> None:
        arena, match, move, theme = self.arena, self.match, self.match.move, frame.theme
        if self.preview:
            marks.draw_preview(frame, arena, self.preview)
        elif move and match.flight == 1:
            marks.draw_next(frame, arena, move.board, move.after.board, move.changes)
        elif match.awaits_player:
            marks.draw_next(frame, arena, match.game.board, match.game.board_if_left)
        if played := (move if match.flight == 1 else None) if move else match.last:
            marks.draw_played(frame, arena, played)
        if move and match.bird and match.is_bird(move.side):
            x, y = arena.spot_of(move.place[0] + 0.5, move.place[1] - 0.45)
            left = 0 if theme.reduced_motion else (1 - match.flight) ** 2
            spot = x + (perch[0] - x) * left, y + (perch[1] - y) * left - 40 * math.sin(math.pi * left)
            draw_bird(frame, match.bird, spot, arena.square)
        if self._hint and self._hint != self.cursor:
            x, y = marks.draw_cursor(frame, arena, self._hint, theme.marker).center
            bob = 0 if theme.reduced_motion else 4 * math.sin(4 * self._quiet)
            frame.icon("touch_app", (x + 2, y + 20 + bob), theme.marker, 44)
        if self.cursor:
            marks.draw_cursor(frame, arena, self.cursor, theme.text if self.preview else theme.border)
        if self.preview:
            marks.draw_worth(frame, arena, self.preview)

    def _place_at(self, spot: Spot | None) -> Point | None:
        return self.arena.cell_at(spot) if spot and self.arena.box.holds(*self.arena.cell_at(spot)) else None

    def _point_at(self, place: Point | None) -> None:
        """A good move sounds a note, higher the better it is."""
        has_moved, self.cursor = place != self.cursor, place
        self._look()
        if has_moved and self.preview and self.preview.gain > 0:
            self.sound(Cue.TICK, min(8, self.preview.gain), self.preview.place[0])

    def _hover(self, spot: Spot | None) -> None:
        """A lifted finger leaves, and its preview must stay."""
        if spot or self._hand is Hand.MOUSE:
            self._hand = Hand.MOUSE
            self._point_at(self._place_at(spot))

    def _press(self, press: Press) -> Gesture | None:
        place = self._place_at(press.spot)
        if not press.by_finger:
            self._hover(press.spot)
            if press.button == 1:
                self._play()
            return None
        is_second_tap, self._hand = place is not None and place == self._tapped, Hand.FINGER
        self._point_at(place)

        def lift() -> None:
            self._tapped = self.cursor if self.preview else None
            if is_second_tap and self.cursor == place:
                self._play()

        return Drag(lambda spot: self._point_at(self._place_at(spot)), lift)

    def _play(self) -> None:
        if self.cursor is None or self.sheet or not self.match.awaits_player or self._is_settling:
            return
        move = self.match.play(self.cursor[1] * SIZE + self.cursor[0])
        self._hint = self._tapped = None
        if self._hand is Hand.FINGER:
            self.cursor = None
        self._keep(move)
        self._land(move)
        self._look()

    @property
    def _is_settling(self) -> bool:
        return self.match.bird is None and self.match.last is not None and self._quiet < _SETTLING

    def _keep(self, move: DuelMove) -> None:
        bird = self.match.bird
        self.save(partial(progress.keep, move.after, bird), progress.offer(move.after, bird))

    def _land(self, move: DuelMove) -> None:
        x, y = move.place
        self.effects.ring((x + 0.5, y + 0.5), move.side, 1.4 * self.arena.square)
        self.sound(Cue.PLACE if move.adds else Cue.ERASE, 5 if move.side is Side.FRIEND else 2, x)

    def _step(self, move: DuelMove) -> None:
        match, game, (x, y) = self.match, move.after, move.place
        at, by_bird, self._quiet = (x + 0.5, y + 0.5), match.is_bird(move.side), 0
        if move.gain > 0:
            self.effects.say((at[0], y), words.signed(move.gain), None, 24 + min(16, 2 * move.gain))
            self.sound(Cue.THUD if by_bird else Cue.HIT, 0 if by_bird else min(9, move.gain), x)
            for column, row in marks.places(move.changes):
                self.effects.burst((column + 0.5, row + 0.5), move.side, 5, self.arena.square * 0.8)
        if move.gain >= _BIG_GAIN and by_bird:
            self.effects.shake(4)
        if match.bird and (game.winner or abs(move.gain) >= _BIG_GAIN):
            is_glad = game.winner is Side.FOE if game.winner else (move.gain > 0) == by_bird
            lines = SAYINGS[match.bird.name].glad if is_glad else SAYINGS[match.bird.name].worried
            self._mood, self._saying = Mood.GLAD if is_glad else Mood.WORRIED, lines[game.turn % len(lines)]
        if game.is_over:
            self._finish(game)

    def _finish(self, game: Duel) -> None:
        self._wins[game.winner] += self.match.bird is None
        if game.winner is None or self.match.is_bird(game.winner):
            self.effects.shake(12 if game.winner else 0)
            self.sound(Cue.DEFEAT)
            return
        for x, y in marks.places(game.board == game.winner)[:20]:
            self.effects.burst((x + 0.5, y + 0.5), game.winner, 10, 110)
        self.sound(Cue.FANFARE, 5)
