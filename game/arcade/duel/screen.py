"""Duel, from choosing an opponent to the rematch."""

from collections import Counter
from functools import partial
from itertools import count

from pygame import FRect

from ...base.geometry import Point
from ...base.seeded_random import fresh_seed
from ...render.canvas import ScreenPoint
from ...sound import Cue
from ...ui.shell import Shell
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...world.patterns.snapshot import Snapshot
from ..arena import Arena
from ..controls import InputDevice
from ..sheet import Button, Sheet
from ..sides import Side
from ..stage import Stage
from . import display, ladder, progress
from . import drawing as marks
from . import messages as words
from .birds import SAYINGS, Mood
from .board import SIZE, other
from .bots import OPPONENTS, Opponent
from .game import Duel, DuelMove
from .playback import Beat, DuelPlayback
from .pointing import Pointing

_LINGERING = 1.4  # seconds between the last step and the result
_SETTLING = 0.3  # seconds; the second half of a double click is not a move
_BIG_GAIN = 4


class DuelScreen(Stage):
    name = "duel"

    def __init__(self, shell: Shell, seed: int | None) -> None:
        super().__init__(shell, Arena(SIZE, SIZE, pop=0.16, fade=0.3))
        self._seed, self.pointing = seed, Pointing(self.arena, self._pointed, self._play)
        self._wins: Counter[Side | None] = Counter()  # between two friends, at this sitting
        self._deals = count(fresh_seed() if seed is None else seed, 100)  # rematches use the seeds between
        self._set_up(Duel.start(seed or 0), None)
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
        arena, match, pointing = self.arena, self.match, self.pointing
        frame.add(
            Control("arena", frame.rect, on_press=pointing.press, on_hover=pointing.hover, focusable=False)
        )
        arena.draw_floor(frame)
        arena.draw_cells(frame)
        if self._is_in_lobby:
            return
        board = arena.rect.move([-each for each in self.effects.nudge(frame)])
        display.draw_heading(frame, match.game, board, self._share)
        for side in (Side.FRIEND, Side.FOE):
            card = display.card_of(side, match.game, frame.rect, board)
            display.draw_card(frame, card, match, self._seat(side))
            if side is not match.game.mover:
                frame.add(
                    Control(
                        "rival", card, on_press=self._hold_card, on_hover=self._look_back, focusable=False
                    )
                )
        if self.sheet or match.game.is_over:
            return
        marks.draw_match(frame, arena, match, self.preview, (card.centerx, card.y + 54))
        if self._hint and self._hint != pointing.place:
            marks.draw_hint(frame, arena, self._hint, self._quiet)
        if pointing.place:
            marks.draw_cursor(
                frame, arena, pointing.place, frame.theme.text if self.preview else frame.theme.border
            )
        if self.preview:
            marks.draw_worth(frame, arena, self.preview)

    def game_key(self, chord: str) -> bool:
        self.match.looks_back = chord == "L"
        return chord == "L" or self.pointing.on_key(chord, self._hint or (SIZE // 2, SIZE // 2))

    def on_key_release(self, chord: str) -> None:
        self.match.looks_back = False

    def moment(self) -> tuple[str, Snapshot]:
        return f"Duel, turn {self.match.game.turn}", self.match.game.world

    def pause_buttons(self) -> list[Button]:
        again = partial(self._start, Duel.start(self.match.game.seed, self.match.game.first), self.match.bird)
        return [Button("Start again", again, "replay"), self._way_to_lobby]

    def pause(self) -> None:
        if self.match.game.is_over and not self.sheet:
            self._show_result()
        super().pause()

    @property
    def _way_to_lobby(self) -> Button:
        return Button("Opponents", self._show_lobby, "groups")

    def _set_up(self, game: Duel, bird: Opponent | None) -> None:
        self.match, self._is_in_lobby = DuelPlayback(game, bird), False
        self.pointing.place = None
        self.preview: DuelMove | None = None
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
        self._start(Duel.start(next(self._deals)), bird)

    def _show_lobby(self) -> None:
        bird, kept = progress.suggested(self.saved), progress.half_played(self.saved)
        chosen: Opponent | None = bird
        about = "Add a square or remove one, then the world takes a step. Outgrow the other side."
        answers = [Button(f"Play {bird.name}", partial(self._challenge, bird), "play_arrow")]
        if kept:
            about = f"Your last duel is waiting at turn {kept[0].turn}. A new one takes its place."
            go_on = Button(
                f"Go on against {kept[1].name if kept[1] else 'your friend'}",
                partial(self._start, *kept),
                "play_arrow",
            )
            if self._seed is None or kept[0].seed == self._seed:
                answers, chosen = [go_on], kept[1]
            else:
                answers.append(go_on)
        answers += [Button("Play a friend", partial(self._challenge, None), "group"), self.hall_button]
        body = partial(ladder.draw_ladder, saved=self.saved, chosen=chosen, play=self._challenge)
        self._is_in_lobby = True
        self.show(
            Sheet(
                "Duel", about, answers, self.hall_button.run, body=body, body_height=ladder.HEIGHT, width=660
            )
        )

    def _show_result(self) -> None:
        game, bird = self.match.game, self.match.bird
        title, about = words.verdict(self.match)
        answers = [Button("Rematch, sides swapped", partial(self._start, game.rematch(), bird), "swap_horiz")]
        if bird and game.stars and (rival := progress.next_after(bird)):
            answers.insert(0, Button(f"Next: {rival.name}", partial(self._challenge, rival), "play_arrow"))
        answers += [self._way_to_lobby, *self.exit_buttons]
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
        match, preview, place = self.match, self.preview, self.pointing.place
        self.arena.show(match.board)
        if place is None or not match.awaits_player or match.recalled:
            self.preview = None
        elif preview is None or preview.place != place:
            self.preview = match.game.consider(place[1] * SIZE + place[0])
        self.coach = words.coach_line(match, self.preview, self.pointing.hand, self._is_new)

    def _seat(self, side: Side) -> display.Seat:
        match, game = self.match, self.match.game
        if match.recalled:
            forecast = "after that move"
        elif move := self.preview or match.landed:
            forecast = f"{move.after.count(side)} after this move"
        else:
            forecast = f"{game.count_if_left(side)} if left alone" if match.awaits_player else ""
        footer = "Your move" if side is game.mover and match.awaits_player else ""
        footer = f"“{self._saying}”" if match.is_bird(side) and self._saying else footer
        return display.Seat(side, forecast, footer, self._mood)

    def _pointed(self) -> None:
        """A good move sounds a note, higher the better it is."""
        self.match.looks_back = False
        self._look()
        if self.preview and self.preview.gain > 0:
            self.sound(Cue.TICK, min(8, self.preview.gain), self.preview.place[0])

    def _look_back(self, position: ScreenPoint | None) -> None:
        self.match.looks_back = position is not None

    def _hold_card(self, press: Press) -> Gesture:
        self._look_back(press.position)
        return Drag(self._look_back, partial(self._look_back, None))

    def _play(self) -> None:
        self._look()
        has_just_begun = self.match.last is None and self.pointing.hand is InputDevice.MOUSE
        has_just_moved = self.match.last is not None and self.match.bird is None
        is_settling = self._quiet < _SETTLING and (has_just_begun or has_just_moved)
        if self.preview is None or self.sheet or is_settling:
            return
        move, self._hint = self.match.play(self.preview.square), None
        self._mood, self._saying = Mood.CALM, ""
        self._keep(move)
        self._land(move)
        self._look()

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
        self.pointing.forget_tap()
        if move.gain > 0:
            self.effects.say(
                (at[0], y),
                words.signed(move.gain),
                move.side if by_bird else Side.PRIZE,
                24 + min(16, 2 * move.gain),
            )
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
