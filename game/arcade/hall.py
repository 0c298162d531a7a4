"""The hall: a moving card for each game, and smaller ones for what else there is to do."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ..base.geometry import Bitmap
from ..render.canvas import CENTRE, RIGHT
from ..render.layout import RowLayout, tile_rects
from ..render.theme import BODY, BOLD_FONT, CONTROL_HEIGHT, HEADING, LABEL, SMALL, TextStyle
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, button, button_width
from ..ui.widgets.frame import Control, Frame
from ..ui.widgets.scene import Screen
from .arena import Arena
from .daily import progress as diary
from .games import game_cards, open_game
from .saves import ArcadeSaves
from .side_shows import ActivityCard, activity_cards
from .stage import GameCard, draw_mute, draw_trouble

_NAME, _GAME, _SMALL_GAME = TextStyle(BOLD_FONT, 30), TextStyle(BOLD_FONT, 25), TextStyle(BOLD_FONT, 20)
_LARGEST = (1400, 860)


class _Demo:
    def __init__(self, pictures: Iterator[Bitmap], beat: float) -> None:
        first = next(pictures)
        self._pictures, self._beat, self._owed = pictures, beat, 0.0
        self.arena = Arena(first.shape[1], first.shape[0], min(0.15, beat), min(0.35, 3 * beat))
        self.arena.show(first, at_once=True)

    def update(self, seconds: float) -> bool:
        self._owed += seconds
        if is_due := self._owed >= self._beat:
            self._owed = min(self._beat, self._owed - self._beat)
            self.arena.show(next(self._pictures))
        return self.arena.update(seconds) or is_due

    def draw(self, frame: Frame, area: FRect) -> None:
        frame.fill(area, frame.theme.palette.background, 10)
        self.arena.place(frame, area.inflate(-12, -12))
        with frame.clipped(area.inflate(-6, -6)):
            self.arena.draw_floor(frame)
            self.arena.draw_cells(frame)


class _Card(NamedTuple):
    name: str
    status: str
    badge: str
    demo: _Demo
    open: Callable[[], None]


class Hall(Screen):
    def __init__(self, shell: Shell) -> None:
        self.shell, saves = shell, shell.shared(ArcadeSaves)
        saves.reload()
        self._games = game_cards()
        self._shows, puzzle_stars = activity_cards(shell)
        self._stars = puzzle_stars + sum(booth.stars(saves.of(booth.name)) for booth in self._games)
        self._deal()
        self._small_demos = [_Demo(show.pictures, 0.4) for show in self._shows]
        self.first_focus = f"play {self._suggested.name}"
        self._trouble, saves.troubles[:] = " ".join(saves.troubles), []
        self._last: float | None = None

    def update(self, now: float) -> bool:
        seconds, self._last = min(0.1, now - (now if self._last is None else self._last)), now
        if self._day != diary.today():
            self._deal()
            return True
        if self.shell.settings().reduced_motion:
            return False
        demos = [*(card.demo for card in self._cards), *self._small_demos]
        return sum(demo.update(seconds) for demo in demos) > 0

    def on_key(self, chord: str) -> bool:
        actions: dict[str, Callable[[], None]] = {
            "Esc": self._leave,
            "Enter": self._suggested.open,
            "M": partial(self.shell.run, "mute"),
        }
        if action := actions.get(chord):
            action()
        return action is not None

    def draw(self, frame: Frame) -> None:
        theme, is_roomy = frame.theme, frame.rect.width >= 1000
        frame.fill(frame.rect, theme.palette.background)
        margin, gap = (48, 22) if is_roomy else (16, 12)
        size = (
            min(_LARGEST[0], frame.rect.width - 2 * margin),
            min(_LARGEST[1], frame.rect.height - margin - 16),
        )
        area = FRect((0, 0), size).move_to(center=frame.rect.center)
        top = area.y + CONTROL_HEIGHT + gap
        small = max(124, (area.bottom - top) * 0.28)
        large = area.bottom - top - gap - small
        for booth, card, place in zip(
            self._games,
            self._cards,
            tile_rects(area.move_to(y=top), len(self._games), large, gap),
            strict=False,
        ):
            self._draw_game(frame, place, booth, card)
        places = tile_rects(area.move_to(y=area.bottom - small), len(self._shows), small, gap)
        for show, demo, place in zip(self._shows, self._small_demos, places, strict=False):
            self._draw_side_show(frame, place, show, demo)
        header, label = RowLayout(FRect(area.topleft, (area.width, CONTROL_HEIGHT))), "Back to my world"
        frame.text("Arcade", header.rest.midleft, _NAME)
        back = header.right(button_width(frame, label))
        draw_mute(frame, header.right(CONTROL_HEIGHT), self.shell)
        button(frame, back, "back", self._leave, tip=f"{label} (Esc)", label=label)
        frame.text(f"★ {self._stars}", header.rest.midright, HEADING, theme.highlight, RIGHT)
        draw_trouble(frame, self._trouble)

    def _deal(self) -> None:
        """The games' cards, as they are today."""
        shell, saves, self._day = self.shell, self.shell.shared(ArcadeSaves), diary.today()
        demos = shell.jobs.wait_for(
            "Opening the arcade", lambda: [_Demo(b.demo(), b.beat) for b in self._games]
        )
        self._cards = [
            _Card(
                b.name,
                b.status(saves.of(b.name)),
                b.badge(saves.of(b.name)),
                demo,
                partial(open_game, shell, b.name),
            )
            for b, demo in zip(self._games, demos, strict=True)
        ]
        last = saves.offer and saves.offer[0]
        self._suggested = next((card for card in self._cards if card.name == last), self._cards[0])

    def _draw_game(self, frame: Frame, place: FRect, booth: GameCard, card: _Card) -> None:
        theme, names = frame.theme, (f"card {card.name}", f"play {card.name}")
        pointed = frame.focus.focused if frame.focus.by_keyboard else frame.focus.hovered
        is_lit = pointed in names if (pointed or "")[:5] in ("card ", "play ") else card is self._suggested
        frame.add(Control(names[0], place, on_click=card.open, focusable=False))
        frame.fill(place, theme.panel, 16)
        frame.outline(place, theme.accent if is_lit else theme.border, 16, 2 if is_lit else 1)
        is_narrow, is_tight = place.width < 370, place.width < 230
        inner = place.inflate(-24 if is_tight else -40, -32)
        words = 160 if is_narrow else 128
        card.demo.draw(frame, FRect(place.x + 12, place.y + 12, place.width - 24, place.height - words - 32))
        if card.badge:
            pill = FRect(0, place.y - 4, frame.measure(card.badge, LABEL) + 20, 24).move_to(
                centerx=place.centerx
            )
            frame.fill(pill, theme.highlight, 12)
            frame.text(card.badge, pill.center, LABEL, theme.palette.background, CENTRE)
        y = inner.bottom - words + 24
        frame.text(booth.title, (inner.x, y), _SMALL_GAME if is_tight else _GAME)
        frame.paragraph(
            booth.pitch, (inner.x, y + 20), inner.width, SMALL if is_narrow else BODY, theme.muted
        )
        row = RowLayout(FRect(inner.x, inner.bottom - CONTROL_HEIGHT, inner.width, CONTROL_HEIGHT))
        play = row.rest if is_narrow else row.right(90)
        status = (inner.x, play.y - 20) if is_narrow else row.rest.midleft
        frame.text(card.status, status, LABEL, theme.highlight, max_width=row.rest.width + 8)
        look = Look.PRIMARY if is_lit else Look.PLAIN
        button(frame, play, names[1], card.open, tip=f"Play {booth.title}", label="Play", look=look)

    def _draw_side_show(self, frame: Frame, place: FRect, show: ActivityCard, demo: _Demo) -> None:
        theme, name = frame.theme, show.title
        frame.add(Control(name, place, show.tip, on_click=show.open))
        frame.fill(place, theme.raised if frame.is_hovered(name) else theme.panel, 16)
        frame.outline(place, theme.border, 16)
        frame.draw_focus_ring(name, place, 16)
        picture = FRect(
            place.x + 12, place.y + 12, min(place.height - 24, place.width * 0.33), place.height - 24
        )
        demo.draw(frame, picture)
        x, room = picture.right + 14, place.right - picture.right - 24
        frame.text(name, (x, place.y + 26), HEADING, max_width=room)
        frame.paragraph(show.about, (x, place.y + 42), room, SMALL, theme.muted)
        frame.text(show.status, (x, place.bottom - 22), LABEL, theme.highlight, max_width=room)

    def _leave(self) -> None:
        self.shell.show_screen(None)
