"""SDL's text input, through which an input method composes Chinese, Japanese or Korean."""

from collections.abc import Iterator
from itertools import zip_longest

import pygame
from pygame import Rect

from ..base.letters import replace_undisplayable
from ..ui.widgets.frame import Frame
from ..ui.widgets.keys import shifted_signs, text_of
from ..ui.widgets.scene import Scene
from .pointer import is_wheel_button

_TEXT_EVENTS = (pygame.TEXTINPUT, pygame.TEXTEDITING)
_FULL_PIECE_BYTES = 28  # An event holds up to 31 bytes, and ends at a whole character.


class TextInput:
    """Starts and stops SDL's text input, and tracks the input method's composition.

    Text input is stopped while nothing takes text, or an input method would swallow the shortcuts. But pygame
    learns what a key types only from text input. So it is stopped only on the layouts that `shifted_signs`
    knows, which are those that input methods use.
    """

    def __init__(self) -> None:
        self._is_on = self._was_on = True  # SDL starts with text input on.
        self._composing_in: str | None = None  # This names the field that has the composition.
        self._caret_rect: Rect | None = None
        pygame.key.start_text_input()

    def with_missed_text_added(self, events: list[pygame.Event]) -> Iterator[pygame.Event]:
        """Yield the events, adding the text of keys that were pressed while text input was stopped."""
        was_stopped, self._was_on = not (self._is_on and self._was_on), self._is_on
        events = _with_pieces_joined(events)
        for event, following in zip_longest(events, events[1:]):
            lacks_text = event.type == pygame.KEYDOWN and not (following and following.type in _TEXT_EVENTS)
            if was_stopped and lacks_text and (text := text_of(event)):
                yield pygame.Event(event.type, event.dict | {"unicode": text})
                yield pygame.Event(pygame.TEXTINPUT, text=text)
            else:
                yield event

    def handle(self, event: pygame.Event, frame: Frame, scene: Scene) -> None:
        focus = frame.focus
        field = frame.find(focus.focused)
        on_text = field.on_text if field else None
        if event.type == pygame.TEXTEDITING and (on_text or scene.takes_text):
            if event.text and not focus.composition:
                (on_text or scene.on_text)("")  # This deletes the selection, or focuses a search field.
                focus.tooltip_for = None
            focus.composition, self._composing_in = replace_undisplayable(event.text), focus.focused
        elif event.type in (pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST):
            focus.composition = ""
        elif (
            event.type == pygame.MOUSEBUTTONDOWN
            and not is_wheel_button(event)
            and focus.composition
            and on_text
        ):
            on_text(focus.composition)
            self._end_composition(frame)

    def sync_with_focus(self, frame: Frame, scene: Scene, units_per_point: float) -> None:
        """Tell SDL whether text is wanted, and where to show the input method's candidates."""
        if frame.focus.composition and frame.focus.focused != self._composing_in:
            self._end_composition(frame)
        field = frame.find(frame.focus.focused)
        is_wanted = bool(field and field.on_text) or scene.takes_text or not shifted_signs()
        rect = Rect([side * units_per_point for side in frame.text_caret]) if frame.text_caret else None
        starts = is_wanted and not self._is_on
        if starts:
            pygame.key.start_text_input()
        elif self._is_on and not is_wanted:
            pygame.key.stop_text_input()
        if rect and (starts or rect != self._caret_rect):
            pygame.key.set_text_input_rect(rect)
        self._is_on, self._caret_rect = is_wanted, rect

    def _end_composition(self, frame: Frame) -> None:
        """Drop the composition. Stopping text input makes the input method drop it too."""
        frame.focus.composition, self._is_on = "", False
        pygame.key.stop_text_input()


def _with_pieces_joined(events: list[pygame.Event]) -> list[pygame.Event]:
    """Join a long composition, which Linux sends in pieces, each with its offset as `start`."""
    joined: list[pygame.Event] = []
    for event in events:
        if event.type == pygame.TEXTEDITING and joined and joined[-1].type == pygame.TEXTEDITING:
            text = joined[-1].text
            follows_on = (event.start, event.length) == (len(text), len(event.text))
            if follows_on and len(text.encode()) >= _FULL_PIECE_BYTES:
                joined[-1] = pygame.Event(event.type, text=text + event.text)
                continue
        joined.append(event)
    return joined
