"""“Who is playing?”: the dialog that chooses, adds, renames and removes players, and its start screen."""

import math
import unicodedata
from collections.abc import Callable
from enum import Enum
from functools import partial

from pygame import FRect

from ...base.resources import current_player_number
from ...render.canvas import RIGHT
from ...render.decorations import draw_logo
from ...render.layout import RowLayout, tile_rects
from ...render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...session.storage.players import (
    Player,
    add_player,
    list_players_or_warn,
    remove_player,
    removed_players,
    rename_player,
    restore_player,
)
from ..shell import Shell
from ..shutdown import switch_player
from ..widgets.buttons import Look, blank_button, button, button_width
from ..widgets.frame import Frame
from ..widgets.player_button import draw_initial
from ..widgets.scene import Screen
from .dialog import KeyActions, ScrollingDialog
from .prompt import Prompt

_WIDTH, _GAP = 776, 6
_MAX_LARGE_TILES = 12
_FOOTER_HEIGHT = CONTROL_HEIGHT + 10
_NOTE = "Each player has their own worlds, stars, scores and homework."


class _Mode(Enum):
    """What a click on a name does. Each has its button's label and icon, and the dialog's title."""

    PLAY = "Play as", "", "Who is playing?"
    RENAME = "Rename", "edit", "Rename which player?"
    REMOVE = "Remove", "person_remove", "Remove which player?"
    RESTORE = "Bring back", "restore", "Bring back which player?"

    def __init__(self, label: str, icon: str, title: str) -> None:
        self.label, self.icon, self.title = label, icon, title


class PlayersDialog(ScrollingDialog):
    takes_text = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.error = ""
        self._players: list[Player] = []
        self._removed: list[Player] = []
        self._reload()
        current = (player for player in self._players if player.number == current_player_number())
        self.first_focus = _tile_name(next(current, self._players[0]))

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        count = max(len(self._players), len(self._removed))  # The size stays the same in every mode.
        columns, height = self._tile_layout
        return _WIDTH, 96 + self._note_height(frame) + math.ceil(count / columns) * (
            height + _GAP
        ) + _FOOTER_HEIGHT

    def key_actions(self) -> KeyActions:
        actions: KeyActions = {"Enter": self._show_focus}
        return actions if self._mode is _Mode.PLAY else actions | {"Esc": partial(self._set_mode, _Mode.PLAY)}

    def on_text(self, text: str) -> None:
        """Move the focus to the next name that starts with the typed letter."""
        letter, focused = text.casefold(), self.shell.dialogs.focus.focused
        names = [_tile_name(each) for each in self._listed if each.label.casefold().startswith(letter)]
        if letter and names:
            self._show_focus(names[(names.index(focused) + 1) % len(names) if focused in names else 0])

    def close(self) -> None:
        if self.can_close:
            super().close()

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        if not self.can_close:
            frame.text("Lifeglow", (header.rest.right + 40, header.rest.centery), HEADING, align=RIGHT)
            left = header.rest.right + 6 - frame.measure("Lifeglow", HEADING)
            draw_logo(frame, FRect(left, header.rest.centery - 12, 24, 24))
        colour = frame.theme.error if self.error else frame.theme.muted
        frame.paragraph(self.error or _NOTE, (body.x + 8, body.y - 10), _WIDTH - 48, SMALL, colour)
        top = body.y + self._note_height(frame)
        self.draw_scroll_area(frame, FRect(body.x, top, body.width, body.bottom - top - _FOOTER_HEIGHT))
        self._draw_footer(
            frame, FRect(body.x + 4, body.bottom - CONTROL_HEIGHT, body.width - 18, CONTROL_HEIGHT)
        )

    def draw_page(self, frame: Frame, area: FRect) -> float:
        tiles = list(zip(self._listed, tile_rects(area, *self._tile_layout, _GAP), strict=False))
        for player, tile in tiles:
            self._draw_tile(frame, tile, player)
        return tiles[-1][1].bottom

    @property
    def _listed(self) -> list[Player]:
        return self._removed if self._mode is _Mode.RESTORE else self._players

    @property
    def _tile_layout(self) -> tuple[int, float]:
        """Return the number of columns, and the height of a tile."""
        return (3, 68) if max(len(self._players), len(self._removed)) <= _MAX_LARGE_TILES else (4, 44)

    def _note_height(self, frame: Frame) -> float:
        return frame.paragraph_height(self.error or _NOTE, _WIDTH - 48, SMALL) - 2

    def _draw_tile(self, frame: Frame, tile: FRect, player: Player) -> None:
        is_current, mode = player.number == current_player_number(), self._mode
        look = Look.CHOSEN if is_current and mode is _Mode.PLAY else Look.PLAIN
        tip = f"{mode.label} {player.label}"
        colour = blank_button(frame, tile, _tile_name(player), tip, partial(self._pick, player), look)
        size, style = (44, HEADING) if tile.height > 50 else (28, LABEL)
        margin = (tile.height - size) / 2
        centre = tile.x + margin + size / 2, tile.centery
        if mode is _Mode.PLAY:
            draw_initial(frame, player, centre, size)
        else:
            frame.icon(mode.icon, centre, frame.theme.error if mode is _Mode.REMOVE else frame.theme.accent)
        x = tile.x + size + 2 * margin
        lines = frame.wrap(player.label, tile.right - x - 6, style)
        if len(lines) > 2 or " ".join(lines) != player.label:
            lines = (player.label,)  # It is shortened, and the tooltip has it in full.
        for index, line in enumerate(lines):
            y = tile.centery + (index - (len(lines) - 1) / 2) * (style.size + 3)
            frame.text(line, (x, y), style, colour, max_width=tile.right - x - 6)
        if mode is _Mode.PLAY and frame.measure(lines[0], style) <= tile.right - x - 6:
            frame.controls[-1].label = tip  # A tooltip would only cover the other names.

    def _draw_footer(self, frame: Frame, rect: FRect) -> None:
        row, label = RowLayout(rect), "Add a player"
        look = Look.PRIMARY if len(self._players) == 1 else Look.PLAIN
        place, tip = row.left(button_width(frame, label, "add")), "Add someone who shares this computer"
        button(frame, place, "add player", self._add, tip=tip, label=label, icon="person_add", look=look)
        modes = [
            _Mode.RENAME,
            *[_Mode.REMOVE] * (len(self._players) > 1),
            *[_Mode.RESTORE] * bool(self._removed),
        ]
        places = {mode: row.right(button_width(frame, mode.label, mode.icon)) for mode in reversed(modes)}
        for mode in modes:
            is_on, tip = mode is self._mode, f"{mode.label} a player"
            toggle = partial(self._set_mode, _Mode.PLAY if is_on else mode)
            look = Look.CHOSEN if is_on else Look.FLAT
            button(
                frame, places[mode], mode.label, toggle, tip=tip, label=mode.label, icon=mode.icon, look=look
            )

    def _set_mode(self, mode: _Mode) -> None:
        self._mode, self.title, self.error = mode, mode.title, ""

    def _show_focus(self, name: str | None = None) -> None:
        """Show the focus ring. Enter does this first, so that it never chooses a player unseen."""
        focus = self.shell.dialogs.focus
        self.shell.dialogs.focus_on(name or focus.focused or self.first_focus)
        focus.by_keyboard = focus.focus_moved = True

    def _reload(self) -> None:
        self._set_mode(_Mode.PLAY)
        errors: list[str] = []
        self._players = sorted(list_players_or_warn(errors.append), key=_alphabetical)
        self._removed = [] if errors else sorted(removed_players(), key=_alphabetical)
        self.error = " ".join(errors)
        self.shell.reload_player()

    def _pick(self, player: Player) -> None:
        match self._mode:
            case _Mode.PLAY if player.number == current_player_number():
                self.close()
            case _Mode.PLAY:
                switch_player(self.shell, player)
            case _Mode.RENAME:
                message = (
                    f"{player.label} keeps all their work. For a different person, add a player instead."
                )
                self._ask_name(
                    "Rename a player", message, player.name, "Rename", partial(rename_player, player)
                )
            case _Mode.REMOVE:
                self._confirm_removal(player)
            case _Mode.RESTORE:
                message = f"{player.label} comes back with their worlds, stars and homework."
                restore = partial(restore_player, player)
                self._ask_name("Bring back a player", message, player.label, "Bring back", restore)

    def _add(self) -> None:
        message = "A new player starts from the beginning. What has been played so far stays as it is."
        self._ask_name("Add a player", message, "", "Add", add_player)

    def _ask_name(
        self, title: str, message: str, name: str, verb: str, store: Callable[[str], Player]
    ) -> None:
        def accept(text: str) -> None:
            player = store(text)
            self._reload()
            self._show_focus(_tile_name(player))

        Prompt(self.shell, title, message, "Name", name, verb, accept).open()

    def _confirm_removal(self, player: Player) -> None:
        def remove(_: str) -> None:
            remove_player(player)
            self._reload()
            self.shell.dialogs.focus_on(_tile_name(self._players[0]))

        if player.number == current_player_number():
            self.error = f"{player.label} is playing now. Change to another player first."
            return
        message = f"{player.label} leaves this list. You can bring them back, with all their work."
        Prompt(self.shell, "Remove this player?", message, None, "", "Remove", remove).open()


class StartScreen(Screen):
    """Asks who is playing before anyone's work is opened. It can be left only by choosing or quitting."""

    takes_text = True

    def __init__(self, shell: Shell, error: str) -> None:
        self._dialog = PlayersDialog(shell)
        self._dialog.can_close = False
        self._dialog.error = error or self._dialog.error
        self.first_focus = self._dialog.first_focus

    def warn(self, message: str) -> None:
        self._dialog.error = message

    def draw(self, frame: Frame) -> None:
        frame.fill(frame.rect, frame.theme.palette.background)
        self._dialog.draw(frame)

    def on_key(self, chord: str) -> bool:
        return self._dialog.on_key(chord)

    def on_text(self, text: str) -> None:
        self._dialog.on_text(text)


def _tile_name(player: Player) -> str:
    return f"player {player.number}"


def _alphabetical(player: Player) -> str:
    """Return a key that sorts É with E."""
    return unicodedata.normalize("NFKD", player.label.casefold())
