"""Plugs the workshop into the shell: its menu and commands, its bar, and the forecast on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect

from ..session.permissions import CommandGroup
from ..ui.shell import Bar, Feature, Shell
from ..ui.widgets.command import CommandList
from ..ui.widgets.frame import Frame
from ..ui.widgets.menu import Menu, MenuItem
from . import analysis_commands, building_commands

if TYPE_CHECKING:
    from .finder.lights import Lights

_COMMANDS = CommandList[Shell]()
_MENU: dict[str, tuple[str, ...]] = {
    "Move about": ("go to position", "go to", "step size"),
    "Select and paste": (
        "step part",
        "step part back",
        "step outside",
        "select all",
        "shrink",
        "paste in place",
        "paste mode",
    ),
    "Collisions": ("forecast", "finder"),
    "This world": ("tabs", "folders", "notes", "labels", "identify", "figures", "copy apgcode", "graph"),
}


@_COMMANDS.add(
    "workshop", "construction", "Tools for building to the square", "F9", group=CommandGroup.EXTRA_TOOLS
)
def _open_menu(shell: Shell) -> None:
    choices = [
        MenuItem.of(action)._replace(group=group)
        for group, names in _MENU.items()
        for action in map(shell.action, names)
    ]
    shell.dialogs.open(Menu(shell.dialogs, "workshop", choices))


@_COMMANDS.add("notes", "notes", "Read and edit the name, author and comments", "Ctrl+I")
def _open_notes(shell: Shell) -> None:
    from .notes import NotesDialog

    NotesDialog(shell).open()


@_COMMANDS.add(
    "labels",
    "label",
    "Show or hide the labels that the notes put on the board",
    label="Labels on or off",
    available=lambda shell: bool(shell.board.labels.all),
)
def _toggle_labels(shell: Shell) -> None:
    labels = shell.board.labels
    labels.are_shown = not labels.are_shown
    shell.board.notices.say(f"Labels are {'shown' if labels.are_shown else 'hidden'}.")


class Workshop(Feature):
    commands = (*analysis_commands.COMMANDS, *building_commands.COMMANDS, *_COMMANDS)

    _lights: Lights | None = None  # Until something has been held, there is no forecast to draw either.

    def update(self, now: float) -> bool:
        if self._lights is None and self.shell.board.is_forecasting and self.shell.board.selection.clip:
            from .finder.lights import Lights

            self._lights = self.shell.shared(Lights)
        return self._lights is not None and self._lights.update(self.shell, now)

    def on_key(self, chord: str) -> bool:
        return self._lights is not None and self._lights.on_key(chord)

    def bars(self) -> list[Bar]:
        if not self.shell.board.shows_workshop_bar:
            return []
        from .bar import WORKSHOP_BAR_HEIGHT, draw_workshop_bar

        return [Bar(WORKSHOP_BAR_HEIGHT, draw_workshop_bar)]

    def draw_on_board(self, frame: Frame) -> None:
        if self._lights:
            from .forecast import draw_lanes

            draw_lanes(frame, self.shell.board)
            self._lights.draw_on_board(frame, self.shell.board)

    def draw_floating(self, frame: Frame, area: FRect) -> None:
        if self._lights:
            from .forecast import draw_forecast_card

            x, y = area.x + 8, area.y + 58
            taken = self._lights.draw_card(frame, (x, y), self.shell)
            draw_forecast_card(frame, (x, y + taken), self.shell, offers_finder=not taken)


FEATURE = Workshop
