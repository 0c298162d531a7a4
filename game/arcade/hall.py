"""The arcade's menu. It has an animated card for each game, and smaller cards for other things to do."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from pygame import FRect

from ..base.errors import LifeglowError
from ..base.geometry import Bitmap, Box
from ..learn.achievements import Achievements, read_achievements
from ..learn.activities import all_puzzles, lessons
from ..learn.menu import LearnMenu
from ..learn.start import begin_activity
from ..render.canvas import CENTRE, RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.theme import BODY, BOLD_FONT, CONTROL_HEIGHT, HEADING, LABEL, SMALL, TextStyle
from ..session.storage.collection import read_collection
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Control, Frame
from ..ui.widgets.scene import Screen
from ..workshop.collection import Collection
from ..world.analysis.objects.names import LIFE_ASH_PERCENTAGES, entry_for_code
from ..world.analysis.patch import Patch, evolution
from ..world.cells.cell_set import CellSet
from ..world.content.library import find_entry
from ..world.rules.life import LIFE
from .arena import Arena
from .games import GameCard, game_cards, open_game
from .saves import ArcadeSaves
from .sides import Side
from .stage import FrameTimer, draw_mute_button, draw_save_error

_HALL_TITLE, _MAIN_GAME_TITLE, _STATUS = (TextStyle(BOLD_FONT, size) for size in (30, 25, 13))
_MAX_WIDTH, _MAX_HEIGHT = 1400, 860


class _Demo:
    """The moving picture on a card."""

    def __init__(self, frames: Iterator[Bitmap], frame_seconds: float) -> None:
        first = next(frames)
        rows, columns = first.shape
        self._frames, self._frame_seconds, self._seconds_shown = frames, frame_seconds, 0.0
        self._arena = Arena(columns, rows, min(0.15, frame_seconds), min(0.35, 3 * frame_seconds))
        self._arena.show(first, animate=False)

    def update(self, seconds: float) -> bool:
        self._seconds_shown += seconds
        if is_due := self._seconds_shown >= self._frame_seconds:
            self._seconds_shown = min(self._frame_seconds, self._seconds_shown - self._frame_seconds)
            self._arena.show(next(self._frames))
        return self._arena.update(seconds) or is_due

    def draw(self, frame: Frame, area: FRect) -> None:
        frame.fill(area, frame.theme.palette.background, 10)
        self._arena.lay_out(frame, area.inflate(-12, -12))
        with frame.clipped(area.inflate(-6, -6)):
            self._arena.draw_grid(frame)
            self._arena.draw_cells(frame)


class _GameEntry(NamedTuple):
    """A game's card, with what it says for this player."""

    card: GameCard
    status: str
    badge: str
    demo: _Demo


class ActivityCard(NamedTuple):
    """A small card that leads out of the arcade."""

    title: str
    description: str
    status: str
    tip: str
    demo: _Demo
    on_click: Callable[[], None]


class Hall(Screen):
    def __init__(self, shell: Shell) -> None:
        self.shell, self._saves = shell, shell.shared(ArcadeSaves)
        self._saves.reload()
        self._cards = game_cards()
        self._activities, puzzle_stars = activity_cards(shell)
        self._stars = puzzle_stars + sum(card.stars(self._saves.for_game(card.name)) for card in self._cards)
        self._make_game_entries()
        last_game = self._saves.invitation and self._saves.invitation.game
        self._suggested = next((card for card in self._cards if card.name == last_game), self._cards[0])
        self.first_focus = f"play {self._suggested.name}"
        self._save_error = " ".join(self._saves.errors)
        self._saves.errors.clear()
        self._timer = FrameTimer()

    def update(self, now: float) -> bool:
        seconds = self._timer.tick(now)
        if self._refresh_keys != [card.refresh_key() for card in self._cards]:
            self._make_game_entries()
            return True
        if self.shell.settings().reduced_motion:
            return False
        demos = [game.demo for game in self._games] + [activity.demo for activity in self._activities]
        return sum(demo.update(seconds) for demo in demos) > 0

    def on_key(self, chord: str) -> bool:
        if chord == "Esc":
            self._leave()
        elif chord == "Enter":
            open_game(self.shell, self._suggested.name)
        elif chord == "M":
            self.shell.run("mute")
        else:
            return False
        return True

    def draw(self, frame: Frame) -> None:
        window = frame.rect
        frame.fill(window, frame.theme.palette.background)
        margin, gap = (48, 22) if window.width >= 1000 else (16, 12)
        size = min(_MAX_WIDTH, window.width - 2 * margin), min(_MAX_HEIGHT, window.height - margin - 16)
        area = FRect((0, 0), size).move_to(center=window.center)
        top = area.y + CONTROL_HEIGHT + gap
        activity_height = max(112, (area.bottom - top) * 0.18)
        game_height = area.bottom - top - gap - activity_height
        games = FRect(area.x, top, area.width, game_height)
        for game, rect in zip(self._games, _game_rects(games, len(self._games), gap), strict=False):
            self._draw_game(frame, rect, game)
        bottom_row = area.move_to(y=area.bottom - activity_height)
        rects = tile_rects(bottom_row, len(self._activities), activity_height, gap)
        for activity, rect in zip(self._activities, rects, strict=False):
            _draw_activity(frame, rect, activity)
        self._draw_header(frame, RowLayout(area.move_to(h=CONTROL_HEIGHT)))
        draw_save_error(frame, self._save_error)

    def _make_game_entries(self) -> None:
        cards = self._cards
        self._refresh_keys: list[object] = [card.refresh_key() for card in cards]
        demos = self.shell.jobs.wait_for(
            "Opening the arcade", lambda: [_Demo(card.demo(), card.demo_frame_seconds) for card in cards]
        )
        self._games: list[_GameEntry] = []
        for card, demo in zip(cards, demos, strict=True):
            saved = self._saves.for_game(card.name)
            self._games.append(_GameEntry(card, card.status(saved), card.badge(saved), demo))

    def _draw_header(self, frame: Frame, row: RowLayout) -> None:
        frame.text("Arcade", row.rest.midleft, _HALL_TITLE)
        label = "Back to my world"
        back = row.right(button_width(frame, label))
        draw_mute_button(frame, row.right(CONTROL_HEIGHT), self.shell)
        button(frame, back, "back", self._leave, tip=f"{label} (Esc)", label=label)
        frame.text(f"★ {self._stars}", row.rest.midright, HEADING, frame.theme.highlight, RIGHT)

    def _highlighted_game(self, frame: Frame) -> str:
        """Return the name of the game that the player points at, or else of the suggested one."""
        control = frame.focus.focused if frame.focus.by_keyboard else frame.focus.hovered
        kind, _, name = (control or "").partition(" ")
        return name if kind in ("card", "play") else self._suggested.name

    def _draw_game(self, frame: Frame, rect: FRect, game: _GameEntry) -> None:
        theme, card = frame.theme, game.card
        is_highlighted = card.name == self._highlighted_game(frame)
        play = partial(open_game, self.shell, card.name)
        frame.add(Control(f"card {card.name}", rect, on_click=play, focusable=False))
        frame.fill(rect, theme.panel, 16)
        frame.outline(rect, theme.accent if is_highlighted else theme.border, 16, 2 if is_highlighted else 1)

        is_main, has_tagline = game is self._games[0], rect.height > 230 and rect.width > 330
        has_tagline |= is_main
        text_height = 112 if is_main else 84 if has_tagline else 62
        game.demo.draw(frame, FRect(rect.x + 8, rect.y + 8, rect.width - 16, rect.height - text_height - 8))
        if game.badge:
            pill = FRect(0, rect.y - 4, frame.measure(game.badge, LABEL) + 20, 24)
            pill.centerx = rect.centerx
            frame.fill(pill, theme.highlight, 12)
            frame.text(game.badge, pill.center, LABEL, theme.palette.background, CENTRE)
        text = FRect(rect.x + 14, rect.bottom - text_height, rect.width - 24, text_height - 10)
        play_rect = FRect(0, 0, 96 if is_main else CONTROL_HEIGHT, CONTROL_HEIGHT).move_to(
            bottomright=text.bottomright
        )
        title_style, y = (_MAIN_GAME_TITLE, text.y + 22) if is_main else (HEADING, text.y + 18)
        frame.text(card.title, (text.x, y), title_style)
        narrow_width = play_rect.x - text.x - 4
        if has_tagline:
            style, width = (BODY, text.width) if is_main else (SMALL, narrow_width)
            frame.text(card.tagline, (text.x, y + 2 * style.size - 3), style, theme.muted, max_width=width)
        status_y = play_rect.centery if is_main else text.bottom - 9
        frame.text(
            game.status,
            (text.x, status_y),
            LABEL if is_main else _STATUS,
            theme.highlight,
            max_width=narrow_width,
        )
        look, label = Look.PRIMARY if is_highlighted else Look.PLAIN, "Play" if is_main else ""
        tip = f"Play {card.title}" + ("" if has_tagline else f". {card.tagline}")
        button(
            frame, play_rect, f"play {card.name}", play, tip=tip, label=label, icon="play_arrow", look=look
        )

    def _leave(self) -> None:
        self.shell.show_screen(None)


def _game_rects(area: FRect, count: int, gap: float) -> Iterator[FRect]:
    """Yield a large rectangle for the first game, and then two rows of smaller ones beside it."""
    row = RowLayout(area, gap)
    yield row.left(area.width * 0.37)
    yield from tile_rects(row.rest, count // 2, (area.height - gap) / 2, gap)


def activity_cards(shell: Shell) -> tuple[list[ActivityCard], int]:
    """Return the small cards, and the stars that the player has won in the puzzles."""
    try:
        done, collected = read_achievements(), read_collection(LIFE)
    except LifeglowError as error:
        shell.shared(ArcadeSaves).errors.append(str(error))
        done, collected = Achievements(), []
    stars = sum(done.best[puzzle.id].stars for puzzle in all_puzzles() if puzzle.id in done.best)
    next_puzzle = next((puzzle for puzzle in all_puzzles() if puzzle.id not in done.best), all_puzzles()[0])
    next_lesson = next((lesson for lesson in lessons() if lesson.id not in done.lessons), lessons()[0])
    lessons_done = sum(lesson.id in done.lessons for lesson in lessons())
    missing = (entry_for_code(apgcode, LIFE) for apgcode in LIFE_ASH_PERCENTAGES if apgcode not in collected)
    next_find = next(filter(None, missing), None)
    return [
        ActivityCard(
            "Puzzles",
            f"Next: {next_puzzle.title}",
            f"★ {stars} of {3 * len(all_puzzles())}",
            "Choose a puzzle. Enter then begins the next",
            _pattern_demo("glider", Side.FRIEND),
            lambda: shell.dialogs.open(LearnMenu(shell, at_puzzles=True)),
        ),
        ActivityCard(
            "Lessons",
            f"Next: {next_lesson.title}",
            f"{lessons_done} of {len(lessons())} done",
            "Begin the next lesson",
            _pattern_demo("toad", Side.PRIZE),
            partial(begin_activity, shell, next_lesson),
        ),
        ActivityCard(
            "Collection",
            f"Still to find: {next_find.name}" if next_find else "You have all the common ones.",
            f"{len(collected)} met",
            "See the shapes that you have made",
            _pattern_demo(next_find.name if next_find else "beehive", Side.NEUTRAL),
            lambda: shell.dialogs.open(Collection(shell, LIFE)),
        ),
    ], stars


def _pattern_demo(name: str, side: Side) -> _Demo:
    """Return a demo that cycles through a library pattern's phases, each in the middle of the picture."""
    entry, view = find_entry(name), Box.centred(7, 7)
    assert entry
    patches = islice(evolution(Patch.of(entry.cells), LIFE), 12)
    frames = [CellSet.from_bitmap(patch.bitmap).centred_on().read(view) * np.uint8(side) for patch in patches]
    return _Demo(cycle(frames), 0.4)


def _draw_activity(frame: Frame, rect: FRect, card: ActivityCard) -> None:
    theme = frame.theme
    frame.add(Control(card.title, rect, card.tip, on_click=card.on_click))
    frame.fill(rect, theme.raised if frame.is_hovered(card.title) else theme.panel, 16)
    frame.outline(rect, theme.border, 16)
    frame.draw_focus_ring(card.title, rect, 16)
    picture = FRect(rect.x + 12, rect.y + 12, min(rect.height - 24, rect.width * 0.33), rect.height - 24)
    card.demo.draw(frame, picture)
    x, text_width = picture.right + 14, rect.right - picture.right - 24
    frame.text(card.title, (x, rect.y + 26), HEADING, max_width=text_width)
    frame.paragraph(card.description, (x, rect.y + 42), text_width, SMALL, theme.muted)
    frame.text(card.status, (x, rect.bottom - 22), LABEL, theme.highlight, max_width=text_width)
