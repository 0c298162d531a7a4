"""Names a key press, such as "Ctrl+Shift+Z", the same way on every keyboard layout."""

import sys

import pygame

KEY_NAMES = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    **{pygame.K_F1 + number: f"F{number + 1}" for number in range(12)},
}
ARROWS = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1)}
_KEYPAD = {pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-"}
_CONTROL = pygame.KMOD_GUI if sys.platform == "darwin" else pygame.KMOD_CTRL


def chord_of(event: pygame.Event) -> str:
    """The press's name, or "" for one that means nothing to the game."""
    typed = event.unicode if event.unicode.isprintable() else ""
    plain = chr(event.key) if 0x20 < event.key < 0x7F else _KEYPAD.get(event.key, "")
    if event.key in KEY_NAMES:
        key = KEY_NAMES[event.key]
    elif plain.isalpha():
        key = plain.upper()
    elif not plain and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        key = chr(ord("A") + event.scancode - pygame.KSCAN_A)  # a layout without Latin letters
    else:
        # A sign is named by what it types: whether that needs Shift or AltGr depends on the layout.
        sign = (typed or plain).replace("-", "−")
        is_shortcut = event.mod & _CONTROL and not event.mod & pygame.KMOD_ALT
        return f"Ctrl+{sign}" if sign and is_shortcut else sign
    modifiers = (("Ctrl+", _CONTROL), ("Alt+", pygame.KMOD_ALT), ("Shift+", pygame.KMOD_SHIFT))
    return "".join(name for name, mask in modifiers if event.mod & mask) + key
