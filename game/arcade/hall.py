"""The arcade's menu. It has an animated card for each game, and smaller cards for other things to do."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from ..render.canvas import CENTRE
from ..render.layout import RowLayout, tile_rects
from ..render.theme import BODY, BOLD_FONT, CONTROL_HEIGHT, HEADING, LABEL, SMALL, TextStyle
from ..ui.shell import Shell
from ..ui.widgets.buttons import Look, blank_button, button, button_width
from ..ui.widgets.frame import Control, Frame
from ..ui.widgets.player_button import player_button
from ..ui.widgets.scene import Screen
from .activity_cards import ACTIVITY_HEIGHT, activity_cards, draw_activity_card
from .controls import Button, draw_button_row
from .demo import Demo
from .games import GameCard, Shortcut, all_rewards, game_cards, next_reward, total_stars
from .saves import ArcadeSaves
from .stage import FrameTimer, Stage, draw_mute_button, draw_save_error
from .zoom import Zoom

_HALL_TITLE, _MAIN_GAME_TITLE, _STATUS = (TextStyle(BOLD_FONT, size) for size in (30, 25, 13))
_MAX_WIDTH, _MAX_HEIGHT = 1400, 860


class _GameEntry(NamedTuple):
    """A game's card, with what it says for this player."""

    card: GameCard
    status: str
    badge: str
    shortcuts: Sequence[Shortcut]
    demo: Demo


class Hall(Screen):
    def __init__(self, shell: Shell) -> None:
        self.shell, self._saves = shell, shell.shared(ArcadeSaves)
        self._saves.reload()
        self._cards, self._activities = game_cards(), activity_cards(shell)
        self._stars = total_stars(shell)
        self._next_reward = next_reward(shell, self._stars)
        self._make_game_entries()
        last_game = self._saves.invitation and self._saves.invitation.game
        self._suggested = next((card for card in self._cards if card.name == last_game), self._cards[0])
        self.first_focus = f"play {self._suggested.name}"
        self._window, self._area, self._gap = pygame.Surface((0, 0)), FRect(), 0
        self._card_rects: dict[str, FRect] = {}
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
            self._play(self._suggested)
        elif chord == "M":
            self.shell.run("mute")
        else:
            return False
        return True

    def lay_out(self, frame: Frame) -> None:
        window, self._window = frame.rect, frame.surface
        margin, self._gap = (48, 20) if window.width >= 1000 else (16, 12)
        size = min(_MAX_WIDTH, window.width - 2 * margin), min(_MAX_HEIGHT, window.height - margin - 16)
        self._area = area = FRect((0, 0), size).move_to(center=window.center)
        top = area.y + CONTROL_HEIGHT + self._gap
        games = FRect(area.x, top, area.width, area.bottom - top - self._gap - ACTIVITY_HEIGHT)
        rects = _game_rects(games, len(self._cards), self._gap)
        self._card_rects = {card.name: next(rects) for card in self._cards}

    def draw(self, frame: Frame) -> None:
        frame.fill(frame.rect, frame.theme.palette.background)
        for game in self._games:
            self._draw_game(frame, self._card_rects[game.card.name], game)
        area = self._area
        bottom_row = area.move_to(y=area.bottom - ACTIVITY_HEIGHT)
        rects = tile_rects(bottom_row, len(self._activities), ACTIVITY_HEIGHT, self._gap)
        for activity, rect in zip(self._activities, rects, strict=False):
            draw_activity_card(frame, rect, activity)
        self._draw_header(frame, RowLayout(area.move_to(h=CONTROL_HEIGHT)))
        draw_save_error(frame, self._save_error)

    def _make_game_entries(self) -> None:
        cards = self._cards
        self._refresh_keys: list[object] = [card.refresh_key() for card in cards]
        demos = self.shell.jobs.wait_for(
            "Opening the arcade", lambda: [Demo(card.demo(), card.demo_frame_seconds) for card in cards]
        )
        self._games: list[_GameEntry] = []
        for card, demo in zip(cards, demos, strict=True):
            saved = self._saves.for_game(card.name)
            self._games.append(
                _GameEntry(card, card.status(saved), card.badge(saved), card.shortcuts(saved), demo)
            )

    def _draw_header(self, frame: Frame, row: RowLayout) -> None:
        frame.text("Arcade", row.left(frame.measure("Arcade", _HALL_TITLE), 16).midleft, _HALL_TITLE)
        label = "Back to my world"
        back, mute = row.right(button_width(frame, label)), row.right(CONTROL_HEIGHT)
        self._draw_stars(frame, row)
        if player := self.shell.shown_player:
            player_button(frame, row.left(min(160, row.rest.width)), player, self.shell.action("players"))
        draw_mute_button(frame, mute, self.shell)
        button(frame, back, "back", self._leave, tip=f"{label} (Esc)", label=label)

    def _draw_stars(self, frame: Frame, row: RowLayout) -> None:
        """Draw the total, with the newest reward that the player has not seen, or else the next one."""
        seen, total, upcoming = self._saves.stars_when_rewards_seen, f"★ {self._stars}", self._next_reward
        new = [reward for reward in all_rewards() if seen < reward.stars <= self._stars]
        words = f"{upcoming.stars - self._stars} more for {upcoming.name}" if upcoming else "Rewards"
        words, look = (f"Unlocked: {new[-1].name}", Look.CHOSEN) if new else (words, Look.PLAIN)
        rect = row.right(frame.measure(total, HEADING) + frame.measure(words, LABEL) + 40)
        show = partial(self.shell.run, "rewards")
        colour = blank_button(frame, rect, "rewards", "See what stars unlock", show, look)
        width = frame.text(total, (rect.x + 14, rect.centery), HEADING, frame.theme.highlight)
        frame.text(words, (rect.x + width + 26, rect.centery), LABEL, colour)

    def _highlighted_game(self, frame: Frame) -> str:
        """Return the name of the game that the player points at, or else of the suggested one."""
        control = frame.focus.focused if frame.focus.by_keyboard else frame.focus.hovered
        kind, _, name = (control or "").partition(" ")
        return name if kind in ("card", "play") else self._suggested.name

    def _draw_game(self, frame: Frame, rect: FRect, game: _GameEntry) -> None:
        theme, card, is_main = frame.theme, game.card, game is self._games[0]
        is_highlighted, play = card.name == self._highlighted_game(frame), partial(self._play, card)
        frame.add(Control(f"card {card.name}", rect, on_click=play, focusable=False))
        frame.panel(rect, 16, border=theme.accent if is_highlighted else None, thickness=1 + is_highlighted)
        shortcuts = FRect(rect.x + 8, rect.bottom - CONTROL_HEIGHT - 8, rect.width - 16, CONTROL_HEIGHT)
        text = FRect(rect.x + 14, 0, rect.width - 22, 100 if is_main else 46)
        text.bottom = shortcuts.y - 6 if game.shortcuts else shortcuts.bottom
        game.demo.draw(frame, FRect(rect.x + 6, rect.y + 6, rect.width - 12, text.y - rect.y - 6))
        if game.badge:
            pill = FRect(rect.x + 14, rect.y - 6, frame.measure(game.badge, LABEL) + 20, 24)
            frame.fill(pill, theme.highlight, 12)
            frame.text(game.badge, pill.center, LABEL, theme.palette.background, CENTRE)
        row = RowLayout(text, 4)
        place = row.right(96 if is_main else CONTROL_HEIGHT).move_to(h=CONTROL_HEIGHT, bottom=text.bottom)
        (_draw_main_text if is_main else _draw_small_text)(frame, row.rest, game)
        label, tip = ("Play", "") if is_main else ("", card.tagline)
        look = Look.PRIMARY if is_highlighted else Look.PLAIN
        button(frame, place, f"play {card.name}", play, tip=tip, label=label, icon="play_arrow", look=look)
        if game.shortcuts:
            buttons = [
                Button(each.label, partial(self._zoom_into, card, each.make_screen), each.icon, each.tip)
                for each in game.shortcuts
            ]
            draw_button_row(frame, shortcuts, buttons, stretch=True)

    def _play(self, card: GameCard) -> None:
        self._zoom_into(card, lambda shell: card.make_screen(shell, None))

    def _zoom_into(self, card: GameCard, make_screen: Callable[[Shell], Stage]) -> None:
        zoom = Zoom(self._window.copy(), self._card_rects[card.name])
        self.shell.show_screen(screen := make_screen(self.shell))
        screen.zoom = zoom

    def _leave(self) -> None:
        self.shell.show_screen(None)


def _draw_main_text(frame: Frame, area: FRect, game: _GameEntry) -> None:
    theme, card = frame.theme, game.card
    frame.text(card.title, (area.x, area.y + 20), _MAIN_GAME_TITLE)
    frame.text(card.tagline, (area.x, area.y + 45), BODY, theme.muted)
    frame.text(game.status, (area.x, area.bottom - 20), LABEL, theme.highlight, max_width=area.width)


def _draw_small_text(frame: Frame, area: FRect, game: _GameEntry) -> None:
    theme, card = frame.theme, game.card
    indent = frame.text(card.title, (area.x, area.y + 17), HEADING) + 12
    frame.text(game.status, (area.x, area.y + 37), _STATUS, theme.highlight, max_width=area.width)
    if indent + frame.measure(card.tagline, SMALL) <= area.width:
        frame.text(card.tagline, (area.x + indent, area.y + 18), SMALL, theme.muted)


def _game_rects(area: FRect, count: int, gap: float) -> Iterator[FRect]:
    """Yield a large rectangle for the first game, and then two rows of smaller ones beside it."""
    row = RowLayout(area, gap)
    yield row.left(area.width * 0.37)
    yield from tile_rects(row.rest, count // 2, (area.height - gap) / 2, gap)
