"""Routes each key to the focused control, then to the scene, then to the commands."""

import pygame

from ..ui.shell import Shell
from ..ui.widgets.frame import Control, Frame
from ..ui.widgets.keys import ARROWS, chord_of, layout_is_latin
from ..ui.widgets.scene import Scene

_NON_REPEATING_KEYS = ("Enter", "Space", "Esc")


class Keyboard:
    def __init__(self) -> None:
        self._held: dict[int, str] = {}  # Each key that is down has its name, without modifiers.
        self._key_was_used = False

    def without_late_repeats(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """Drop the repeats of keys that have been released.

        pygame's timer goes on repeating a key all through a slow frame, even if the key came up long before.
        """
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
            chord = chord_of(event, layout_is_latin())
            self._held[event.key] = chord.rpartition("+")[2]
            frame.focus.by_gamepad = getattr(event, "by_gamepad", False)
            if frame.focus.composition:  # The key belongs to the input method.
                self._key_was_used = False
                return
            used = self._press(chord, repeated, frame, shell, scene)
            self._key_was_used = used or (repeated and self._key_was_used)
        elif event.type == pygame.KEYUP:
            name = self._held.pop(event.key, "")
            if shell.screen:
                shell.screen.on_key_release(name)
            self._key_was_used = False
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        # The P that opens the picker must not also be typed into its search.
        elif event.type == pygame.TEXTINPUT and not self._key_was_used:
            focused = frame.find(frame.focus.focused)
            if focused and focused.on_text:
                frame.focus.tooltip_for = None  # The tooltip may cover what is being typed.
            (focused.on_text if focused and focused.on_text else scene.on_text)(event.text)

    def _press(self, chord: str, repeated: bool, frame: Frame, shell: Shell, scene: Scene) -> bool:
        """Route one key press. Return True if something used it."""
        focus, has_overlay = frame.focus, bool(shell.dialogs.overlays or shell.screen)
        focused = frame.find(focus.focused)
        if focused and focused.on_text:
            key = chord.removeprefix("Shift+")
            if key == "Space" or (len(key) == 1 and key not in ARROWS):
                return False
        elif not focus.by_keyboard:
            focused = None  # A button that was clicked does not take the keys.
        if not chord or (repeated and chord in _NON_REPEATING_KEYS):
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
            and _move_focus(frame, _nearest_control(frame, *ARROWS[chord]))
        ):
            return True
        if scene.on_key(chord) or self._run_command(shell, chord, repeated, has_overlay):
            return True
        if chord != "Ctrl+V" or repeated:
            return False
        from ..ui.widgets.text_field import clipboard_text

        return shell.offer_text(clipboard_text())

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
    controls = [control for control in frame.controls if control.focusable][::direction]
    names = [control.name for control in controls]
    focused = frame.focus.focused
    return (
        controls[(names.index(focused) + 1) % len(controls) if focused in names else 0] if controls else None
    )


def _nearest_control(frame: Frame, dx: int, dy: int) -> Control | None:
    """Return the nearest control in a direction from the focus, preferring those that are in line with it."""
    start = frame.find(frame.focus.focused)
    if start is None:
        return None
    x, y = start.rect.center

    def ahead(control: Control) -> float:
        return (control.rect.centerx - x) * dx + (control.rect.centery - y) * dy

    def aside(control: Control) -> float:
        return abs((control.rect.centerx - x) * dy + (control.rect.centery - y) * dx)

    candidates = [control for control in frame.controls if control.focusable and ahead(control) > 12]
    return min(candidates, key=lambda control: ahead(control) + 4 * aside(control), default=None)
