"""Says what the control under the pointer, or with the focus, does."""

from ...render.theme import GAP, SMALL
from .cards import place_card
from .frame import Frame

_WIDEST = 320


def draw_tooltip(frame: Frame) -> None:
    control = frame.find(frame.focus.tip_for)
    if control is None or not control.tip or not control.visible:
        return
    lines = frame.lines(control.tip, _WIDEST, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 20, len(lines) * SMALL.line + 12
    wholes = [
        each.visible for each in frame.controls if each.keeps_tips_out and each.rect.contains(control.rect)
    ]
    box = place_card(frame, size, [control.visible, *wholes], frame.rect.inflate(-GAP, -GAP))
    frame.fill(box, frame.theme.text, 7)
    frame.paragraph(control.tip, (box.x + 10, box.y + 6), _WIDEST, SMALL, frame.theme.panel)
