"""Places callouts (floating cards and tooltips) beside what they explain, and away from the controls."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from ...render.theme import GAP, SMALL
from .frame import Callout, Control, Frame

# Being one point further from the subject is as bad as covering this many square points of a control.
_DISTANCE_COST = 40


def best_callout_rect(
    frame: Frame, size: tuple[float, float], subjects: Sequence[FRect], area: FRect
) -> FRect:
    """Return the best rectangle of this size inside `area` for a callout about `subjects[0]`.

    The other subjects contain the first, as a menu contains its item. Keeping off them matters less.
    """
    first = subjects[0]
    obstacles = [card.rect for card in frame.callouts]
    for control in filter(_should_stay_visible, frame.controls):
        if not control.visible.contains(first):
            obstacles.append(control.visible)

    def cost(rect: FRect) -> tuple[float, ...]:
        covered = sum(_overlap_area(rect, other) for other in obstacles)
        subject_overlaps = (_overlap_area(rect, each) for each in subjects)
        return *subject_overlaps, covered + _DISTANCE_COST * _distance(rect, first)

    return min((rect.clamp(area) for each in subjects for rect in _rects_around(each, first, size)), key=cost)


def place_callout(frame: Frame, size: tuple[float, float], subjects: Sequence[FRect], area: FRect) -> FRect:
    """Return the best rectangle for a callout, and reserve it so that later callouts avoid it."""
    rect = best_callout_rect(frame, size, subjects, area)
    frame.callouts.append(Callout(rect, subjects[0]))
    return rect


def _should_stay_visible(control: Control) -> bool:
    """Return True for a button or a message, and False for a background such as the board or a list."""
    return bool(control.visible and (control.tip or control.label or control.keep_uncovered))


def _rects_around(container: FRect, part: FRect, size: tuple[float, float]) -> Iterator[FRect]:
    """Yield rectangles below, above, right and left of the container, lined up with a part of it."""
    box = FRect((0, 0), size)
    for x in (part.centerx - box.width / 2, part.left, part.right - box.width):
        yield box.move_to(x=x, top=container.bottom + GAP)
        yield box.move_to(x=x, bottom=container.top - GAP)
    for y in (part.centery - box.height / 2, part.top, part.bottom - box.height):
        yield box.move_to(y=y, left=container.right + GAP)
        yield box.move_to(y=y, right=container.left - GAP)


def _overlap_area(one: FRect, other: FRect) -> float:
    both = one.clip(other)
    return round(both.width * both.height)


def _distance(one: FRect, other: FRect) -> float:
    horizontal = max(0, one.left - other.right, other.left - one.right)
    return round(horizontal + max(0, one.top - other.bottom, other.top - one.bottom))


_MAX_TOOLTIP_WIDTH = 320


def tooltip_text(control: Control) -> str:
    """Return the control's tip. Of one that only repeats the label, return just the key that it names."""
    words, _, key = control.tip.removesuffix(")").partition(" (")
    if words.rpartition(": ")[2].rstrip("…").lower() != control.label.rstrip("…").lower():
        return control.tip
    return key and f"Key: {key}"


def draw_tooltip(frame: Frame) -> None:
    """Draw the tip of the control that is under the pointer or has the keyboard focus."""
    control = frame.find(frame.focus.tooltip_for)
    if control is None or not control.visible or not (tip := tooltip_text(control)):
        return
    lines = frame.wrap(tip, _MAX_TOOLTIP_WIDTH, SMALL)
    size = max(frame.measure(line, SMALL) for line in lines) + 20, len(lines) * SMALL.line_height + 12
    containers = [
        each.visible for each in frame.controls if each.keep_uncovered and each.rect.contains(control.rect)
    ]
    box = place_callout(frame, size, [control.visible, *containers], frame.rect.inflate(-GAP, -GAP))
    frame.fill(box, frame.theme.text, 7)
    frame.paragraph(tip, (box.x + 10, box.y + 6), _MAX_TOOLTIP_WIDTH, SMALL, frame.theme.panel)
