"""Says what the control under the pointer, or with the focus, does."""

from .cards import place_card
from .frame import Control, Frame
from .theme import GAP, SMALL

_WIDEST = 320


def draw_tooltip(frame: Frame) -> None:
    control = frame.find(frame.focus.tip_for)
    if control is None or not control.tip or not control.visible:
        return
    lines = frame.lines(control.tip, _WIDEST, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 20, len(lines) * SMALL.line + 12
    wholes = [each.visible for each in frame.controls if _holds(each, control)]
    box = place_card(frame, size, [control.visible, *wholes], frame.rect.inflate(-GAP, -GAP))
    frame.fill(box, frame.theme.text, 7)
    frame.paragraph(control.tip, (box.x + 10, box.y + 6), _WIDEST, SMALL, frame.theme.panel)


def _holds(whole: Control, part: Control) -> bool:
    """Whether it is the menu, the list or the message that the part is in."""
    return not (whole.focusable or whole.click or whole.pinch) and whole.visible.contains(part.visible)
