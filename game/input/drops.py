"""Files and text that are dropped on the window."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import pygame

from ..base.errors import LifeglowError

UNREADABLE_DROP = pygame.event.custom_type()
NOT_UTF_8 = "What was dropped has letters that are not UTF-8. Use Open or Paste instead."
_MAX_LINES = 60_000  # SDL's queue holds 65,535 events and loses the rest.
_BLANK_LINES_LOST = (
    "Dragging text loses its blank lines, which in this pattern would be empty rows. "
    "Copy and paste it instead, or drop its file."
)


def new_events() -> list[pygame.Event]:
    """Return the queued events.

    pygame raises on a drop that is not UTF-8. That becomes one `UNREADABLE_DROP`, and the rest of the drop is
    discarded.
    """
    try:
        return pygame.event.get()
    except (SystemError, UnicodeDecodeError) as error:
        if not isinstance(error.__cause__ or error, UnicodeDecodeError):
            raise
        pygame.event.clear((pygame.DROPTEXT, pygame.DROPFILE))
        return [pygame.Event(UNREADABLE_DROP)]


def with_drops_joined(events: Iterable[pygame.Event]) -> Iterator[pygame.Event]:
    """Join SDL's separate events for each file or line of a drop into one event, with `paths` or `lines`."""
    for kind, group in groupby(events, lambda event: event.type):
        if kind == pygame.DROPFILE:
            yield pygame.Event(kind, paths=[Path(event.file) for event in group])
        elif kind == pygame.DROPTEXT:
            yield pygame.Event(kind, lines=[event.text for event in group])
        else:
            yield from group


def dropped_text(lines: list[str]) -> str:
    """Join the lines of a drop, or refuse it if lines may have been lost.

    SDL leaves out blank lines. In a plaintext pattern those are empty rows, unless its rows are padded with
    dots.
    """
    from ..world.patterns.formats.plaintext import is_plaintext

    if len(lines) > _MAX_LINES:
        raise LifeglowError("That text is too long to drag. Save it as a file, and drop that.")
    text = "\n".join(lines)
    rows = [line.strip() for line in lines if not line.lstrip().startswith("!")]
    if len(rows) > 1 and is_plaintext(text) and not any(row.endswith(".") for row in rows):
        raise LifeglowError(_BLANK_LINES_LOST)
    return text
