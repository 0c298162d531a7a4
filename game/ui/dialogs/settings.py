"""The settings dialog. Each change takes effect at once."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from ...render.layout import RowLayout, tile_rects
from ...render.pixels.palette import COLOUR_SETS
from ...render.theme import CAPTION, CONTROL_HEIGHT, LABEL
from ...session.storage.settings import MIN_MEMORY_MEGABYTES
from ...sound import Cue
from ...world.engines.budget import engine_budget, machine_memory
from ..widgets.buttons import Look, button, button_width
from ..widgets.frame import Frame
from ..widgets.slider import slider
from .dialog import Dialog

_ON_OFF = {"Off": False, "On": True}
_COLOURS = {"Night": "night", "Colour-blind safe": "safe", "Light": "light"}
_SIZES = {"100%": 1.0, "125%": 1.25, "150%": 1.5, "200%": 2.0}
# A row has a field of `Settings`, a label, a caption and the choices.
_Row = tuple[str, str, str, Mapping[str, object]]
_ROWS: list[_Row] = [
    ("colours", "Colours", "Light is for projectors", _COLOURS),
    ("interface_size", "Interface size", "Of words and buttons", _SIZES),
    ("full_screen", "Full screen", "F11", _ON_OFF),
    ("grid_lines", "Grid lines", "Show the empty squares", _ON_OFF),
    ("glow", "Glow", "Light round live squares, in the dark colours", _ON_OFF),
    ("reduced_motion", "Reduced motion", "Still previews, and no sparks or shaking", _ON_OFF),
    ("endless_worlds", "Endless new worlds", "New and New tab give a board with no edge", _ON_OFF),
]
_MUSIC_ROW: _Row = "music", "Music", "A tune that follows the running world", _ON_OFF
_SOUND_ROW: _Row = "muted", "Sound", "F8", {"Off": True, "On": False}
_ROW_COUNT = len(_ROWS) + 3  # The others are the memory, the music, and the sound with its volume.


class SettingsDialog(Dialog):
    title = "Settings"
    max_size = (620.0, 88.0 + 53 * _ROW_COUNT)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        settings = self.shell.settings()._asdict()
        too_large = [name for name, size in _SIZES.items() if size > frame.max_interface_size]
        gap = min(13, (body.height - 6 - CONTROL_HEIGHT) / (_ROW_COUNT - 1) - CONTROL_HEIGHT)
        rows = tile_rects(FRect(body.x + 8, body.y + 6, body.width - 18, 0), 1, CONTROL_HEIGHT, gap)
        for field, label, caption, choices in (*_ROWS, _memory_row(), _MUSIC_ROW):
            if choices is _SIZES and too_large:
                caption = _explain_too_large(too_large, settings[field], frame)
            self._draw_row(frame, next(rows), (field, label, caption, choices), too_large)
        last, volume = RowLayout(next(rows), 28), round(100 * settings["volume"])
        self._draw_row(frame, last.left(200), _SOUND_ROW, [])
        row = last.rest
        frame.text("Volume", (row.x, row.y + 11), LABEL)
        frame.text(f"{volume}%", (row.x, row.y + 30), CAPTION, frame.theme.muted)
        track = RowLayout(row).right(280)
        slider(frame, track, "volume", volume // 5, (0, 20), self._set_volume, tip="How loud")

    def _draw_row(self, frame: Frame, row: FRect, setting: _Row, too_large: list[str]) -> None:
        field, label, caption, choices = setting
        frame.text(label, (row.x, row.y + 11), LABEL)
        frame.text(caption, (row.x, row.y + 30), CAPTION, frame.theme.muted)
        if choices is _COLOURS:
            row = self._draw_more_colours(frame, RowLayout(row, 4))
        widths = [max(64, button_width(frame, name)) for name in choices]
        strip = RowLayout(RowLayout(row).right(sum(widths) + 4 * len(widths) - 4), 4)
        for (name, value), width in zip(choices.items(), widths, strict=True):
            look = Look.PRIMARY if getattr(self.shell.settings(), field) == value else Look.PLAIN
            control = tip = f"{label}: {name}"
            choose = None if name in too_large else partial(self.shell.change_setting, field, value)
            if name in too_large:
                tip = f"At {name} the controls would not fit in this window"
            button(frame, strip.left(width), control, choose, tip=tip, label=name, look=look)

    def _draw_more_colours(self, frame: Frame, row: RowLayout) -> FRect:
        """Draw the button for the colours that stars unlock, and return the rest of the row."""
        colours = self.shell.settings().colours
        label, look = (
            (colours.capitalize(), Look.PRIMARY) if colours in COLOUR_SETS else ("More…", Look.PLAIN)
        )
        rect, show = row.right(button_width(frame, label)), partial(self.shell.run, "rewards")
        button(frame, rect, "more colours", show, tip="Colours that stars unlock", label=label, look=look)
        return row.rest

    def _set_volume(self, twentieths: int) -> None:
        if twentieths / 20 != self.shell.settings().volume:
            self.shell.change_setting("volume", twentieths / 20)
            self.shell.speaker.play(Cue.HIT)


def _memory_row() -> _Row:
    max_megabytes = machine_memory() * 3 // 4 // 10**9 * 1000
    larger = {size for size in (2000, max_megabytes) if MIN_MEMORY_MEGABYTES < size <= max_megabytes}
    sizes = [MIN_MEMORY_MEGABYTES, *sorted(larger)]
    choices = {"Automatic": 0} | {f"{size / 1000:g} GB": size for size in sizes}
    return "memory", "Memory", f"{engine_budget() / 10**9:.3g} GB for an endless world", choices


def _explain_too_large(too_large: list[str], chosen: float, frame: Frame) -> str:
    if chosen > frame.max_interface_size:  # It was chosen in a larger window, and returns in one.
        return f"{chosen:.0%} does not fit this window, so it is {frame.max_interface_size:.0%}"
    return f"{too_large[0]}{' and up' if too_large[1:] else ''} would not fit this window"
