"""Says what the control under the pointer, or with the focus, does."""

from pygame import FRect

from .frame import Frame
from .theme import GAP, SMALL

_WIDEST = 320


def draw_tooltip(frame: Frame) -> None:
    control = frame.find(frame.focus.tip_for)
    if control is None or not control.tip or not control.visible:
        return
    lines = frame.lines(control.tip, _WIDEST, SMALL)
    box = FRect(0, 0, max(frame.measure(line, SMALL) for line in lines) + 20, len(lines) * SMALL.line + 12)
    box.midtop = control.visible.centerx, control.visible.bottom + GAP
    if box.bottom > frame.rect.bottom - GAP:
        box.bottom = control.visible.top - GAP
    box.clamp_ip(frame.rect.inflate(-GAP, -GAP))
    frame.fill(box, frame.theme.text, 7)
    frame.paragraph(control.tip, (box.x + 10, box.y + 6), _WIDEST, SMALL, frame.theme.panel)
