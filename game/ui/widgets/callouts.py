"""Where a card or a tooltip goes: beside what it explains, and off the controls where it can."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from ...render.theme import GAP, SMALL
from .frame import Callout, Control, Frame

_FAR = 40  # square points of a control that may be covered to come one point nearer


def best_callout_rect(
    frame: Frame, size: tuple[float, float], subjects: Sequence[FRect], room: FRect
) -> FRect:
    """The first subject matters most. Each other one is a whole that it belongs to, such as its menu."""
    first = subjects[0]
    in_the_way = [
        *(card.rect for card in frame.callouts),
        *(each.visible for each in frame.controls if _must_show(each) and not each.visible.contains(first)),
    ]

    def cost(place: FRect) -> tuple[float, ...]:
        covered = sum(_shared(place, other) for other in in_the_way)
        return *(_shared(place, each) for each in subjects), covered + _FAR * _distance(place, first)

    return min((place.clamp(room) for each in subjects for place in _round(each, first, size)), key=cost)


def place_callout(frame: Frame, size: tuple[float, float], subjects: Sequence[FRect], room: FRect) -> FRect:
    """The best place, which later cards then keep off."""
    place = best_callout_rect(frame, size, subjects, room)
    frame.callouts.append(Callout(place, subjects[0]))
    return place


def _must_show(control: Control) -> bool:
    """A button or a message, and not the board or a list that merely lies behind."""
    return bool(control.visible and (control.tip or control.keep_uncovered))


def _round(whole: FRect, part: FRect, size: tuple[float, float]) -> Iterator[FRect]:
    """Below, above, right and left of the whole, in line with the part."""
    box = FRect((0, 0), size)
    for x in (part.centerx - box.width / 2, part.left, part.right - box.width):
        yield box.move_to(x=x, top=whole.bottom + GAP)
        yield box.move_to(x=x, bottom=whole.top - GAP)
    for y in (part.centery - box.height / 2, part.top, part.bottom - box.height):
        yield box.move_to(y=y, left=whole.right + GAP)
        yield box.move_to(y=y, right=whole.left - GAP)


def _shared(one: FRect, other: FRect) -> float:
    both = one.clip(other)
    return round(both.width * both.height)


def _distance(one: FRect, other: FRect) -> float:
    across = max(0, one.left - other.right, other.left - one.right)
    return round(across + max(0, one.top - other.bottom, other.top - one.bottom))


_WIDEST = 320


def draw_tooltip(frame: Frame) -> None:
    control = frame.find(frame.focus.tooltip_for)
    if control is None or not control.tip or not control.visible:
        return
    lines = frame.wrap(control.tip, _WIDEST, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 20, len(lines) * SMALL.line_height + 12
    wholes = [
        each.visible for each in frame.controls if each.keep_uncovered and each.rect.contains(control.rect)
    ]
    box = place_callout(frame, size, [control.visible, *wholes], frame.rect.inflate(-GAP, -GAP))
    frame.fill(box, frame.theme.text, 7)
    frame.paragraph(control.tip, (box.x + 10, box.y + 6), _WIDEST, SMALL, frame.theme.panel)
