"""Routes keys: to the focused control, then the scene, then the commands."""

import pygame

from ..ui.shell import Shell
from ..ui.widgets.frame import Control, Frame
from ..ui.widgets.keys import ARROWS, KEY_NAMES, chord_of, layout_is_latin
from ..ui.widgets.scene import Scene
from ..ui.widgets.text_field import clipboard_text

_ONCE_A_PRESS = ("Enter", "Space", "Esc")


class Keyboard:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._key_was_used = False

    def without_late_repeats(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """pygame's timer goes on repeating a key through a slow frame, though it was let go long before."""
        released = {event.key for event in events if event.type == pygame.KEYUP}
        held, kept = set(self._held), []
        for event in events:
            if event.type == pygame.KEYUP:
                held.discard(event.key)
            elif event.type == pygame.KEYDOWN and event.key in held & released:
                continue
            kept.append(event)
        return kept

    def handle(self, event: pygame.Event, frame: Frame, shell: Shell, scene: Scene) -> None:
        if event.type == pygame.KEYDOWN:
            repeated = event.key in self._held
            self._held.add(event.key)
            if frame.focus.composition:  # the key is the input method's
                self._key_was_used = False
                return
            used = self._press(chord_of(event, layout_is_latin()), repeated, frame, shell, scene)
            self._key_was_used = used or (repeated and self._key_was_used)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
            if shell.screen:
                shell.screen.on_key_release(KEY_NAMES.get(event.key, ""))
            self._key_was_used = False
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        # The P that opens the picker must not also be typed into its search.
        elif event.type == pygame.TEXTINPUT and not self._key_was_used:
            focused = frame.find(frame.focus.focused)
            if focused and focused.on_text:
                frame.focus.tooltip_for = None  # it may lie over what is being typed
            (focused.on_text if focused and focused.on_text else scene.on_text)(event.text)

    def _press(self, chord: str, repeated: bool, frame: Frame, shell: Shell, scene: Scene) -> bool:
        focus, has_overlay = frame.focus, bool(shell.dialogs.overlays or shell.screen)
        focused = frame.find(focus.focused)
        if focused and focused.on_text:
            if chord in ("Space", "Shift+Space") or (len(chord) == 1 and chord not in ARROWS):
                return False
        elif not focus.by_keyboard:
            focused = None  # a button that was clicked does not take the keys
        if not chord or (repeated and chord in _ONCE_A_PRESS):
            return False
        if chord in ("Tab", "Shift+Tab"):
            return _move_focus(frame, _next_control(frame, -1 if chord == "Shift+Tab" else 1))
        if focused and focused.on_key and focused.on_key(chord):
            return True
        if focused and focused.on_click and (chord == "Enter" or (chord == "Space" and has_overlay)):
            focused.on_click()
            return True
        if (
            has_overlay
            and not scene.uses_arrow_keys
            and chord in ARROWS
            and _move_focus(frame, _neighbour(frame, *ARROWS[chord]))
        ):
            return True
        if scene.on_key(chord) or self._run_command(shell, chord, repeated, has_overlay):
            return True
        return chord == "Ctrl+V" and not repeated and shell.offer_text(clipboard_text())

    def _run_command(self, shell: Shell, chord: str, repeated: bool, has_overlay: bool) -> bool:
        for command in shell.commands.values():
            if (
                chord in command.keys
                and (command.works_in_dialogs or not has_overlay)
                and (run := shell.action(command.name).run)
            ):
                if command.repeats or not repeated:
                    run()
                return True
        return False


def _move_focus(frame: Frame, control: Control | None) -> bool:
    if control is not None:
        focus = frame.focus
        focus.focused = focus.tooltip_for = control.name
        focus.by_keyboard = focus.focus_moved = True
    return control is not None


def _next_control(frame: Frame, direction: int) -> Control | None:
    stops = [control for control in frame.controls if control.focusable][::direction]
    names = [control.name for control in stops]
    focused = frame.focus.focused
    return stops[(names.index(focused) + 1) % len(stops) if focused in names else 0] if stops else None


def _neighbour(frame: Frame, dx: int, dy: int) -> Control | None:
    """The nearest control in that direction from the focus."""
    start = frame.find(frame.focus.focused)
    if start is None:
        return None

    def ahead(control: Control) -> float:
        return (control.rect.centerx - start.rect.centerx) * dx + (
            control.rect.centery - start.rect.centery
        ) * dy

    def aside(control: Control) -> float:
        return abs(
            (control.rect.centerx - start.rect.centerx) * dy
            + (control.rect.centery - start.rect.centery) * dx
        )

    candidates = [control for control in frame.controls if control.focusable and ahead(control) > 12]
    return min(candidates, key=lambda control: ahead(control) + 4 * aside(control), default=None)
