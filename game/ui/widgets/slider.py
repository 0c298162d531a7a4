"""A slider over whole numbers."""

from collections.abc import Callable

from pygame import FRect

from ...render.canvas import ScreenPoint
from .frame import Control, Drag, Frame, Press, Wheel

_KNOB_SIZE = 16
_KEY_STEPS = {"←": -1, "↓": -1, "→": 1, "↑": 1, "PageDown": -10, "PageUp": 10}


def slider(
    frame: Frame,
    rect: FRect,
    name: str,
    value: int,
    limits: tuple[int, int],
    on_change: Callable[[int], None],
    *,
    tip: str,
    exponent: float = 1,
    takes_wheel: bool = True,
) -> None:
    """An `exponent` above 1 gives low values more of the track. In a scroll area, turn `takes_wheel` off."""
    low, high = limits
    track = FRect(rect.x + _KNOB_SIZE / 2, rect.centery - 2, rect.width - _KNOB_SIZE, 4)

    def set_value(wanted: int) -> None:
        on_change(max(low, min(high, wanted)))

    def follow(position: ScreenPoint) -> None:
        fraction = max(0.0, min(1.0, (position[0] - track.x) / track.width))
        # This is done in integers, because the range may be too large for a float.
        set_value(low + (round(fraction**exponent * 2**24) * (high - low) + 2**23) // 2**24)

    def press(event: Press) -> Drag:
        follow(event.position)
        return Drag(follow)

    def key(chord: str) -> bool:
        targets = {key: value + step for key, step in _KEY_STEPS.items()} | {"Home": low, "End": high}
        if chord in targets:
            set_value(targets[chord])
        return chord in targets

    def wheel(event: Wheel) -> None:
        set_value(value + round(event.y))

    frame.add(Control(name, rect, tip, on_press=press, on_key=key, on_wheel=wheel if takes_wheel else None))
    filled = track.width * ((value - low) / (high - low)) ** (1 / exponent) if high > low else track.width
    frame.fill(track.inflate(_KNOB_SIZE, 0), frame.theme.hovered, 2)
    frame.fill(FRect(rect.x, track.y, filled + _KNOB_SIZE / 2, 4), frame.theme.accent, 2)
    knob = FRect(0, 0, _KNOB_SIZE, _KNOB_SIZE).move_to(center=(track.x + filled, track.centery))
    frame.fill(knob.inflate(2, 2) if frame.is_hovered(name) else knob, frame.theme.text, _KNOB_SIZE)
    frame.draw_focus_ring(name, knob, _KNOB_SIZE)
