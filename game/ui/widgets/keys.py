"""Names a key press as a chord, such as "Ctrl+Shift+Z", in the same way on every keyboard layout."""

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
_KEYPAD_SIGNS = {pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-"}
_CTRL_MODIFIER = pygame.KMOD_GUI if sys.platform == "darwin" else pygame.KMOD_CTRL
# Only 1 to 5 go by position: on a French keyboard, the next key is the − that zooms out.
_DIGIT_BY_SCANCODE = {pygame.KSCAN_1 + index: digit for index, digit in enumerate("12345")}
# Each key has its sign without Shift, then its sign with Shift.
_US_SIGNS = {
    pygame.KSCAN_MINUS: "-_",
    pygame.KSCAN_EQUALS: "=+",
    pygame.KSCAN_LEFTBRACKET: "[{",
    pygame.KSCAN_RIGHTBRACKET: "]}",
    pygame.KSCAN_COMMA: ",<",
    pygame.KSCAN_SLASH: "/?",
}
_US_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
_JAPANESE_SHIFTED = dict(zip("123456789-^@[;:],./", "!\"#$%&'()=~`{+*}<>?", strict=True))
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP_{digit}"): digit for digit in "0123456789"}
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def layout_is_latin() -> bool:
    """Return whether the keyboard layout has Latin letters.

    pygame has no call for this, but `ScancodeWrapper` finds a key's scancode in the current layout.
    """
    return bool(_SCANCODES[pygame.K_a] != pygame.KSCAN_UNKNOWN)


def shifted_signs() -> dict[str, str]:
    """Map each sign to what it types with Shift, on a US or Japanese layout. On others the map is empty."""
    if _SCANCODES[pygame.K_AT] == pygame.KSCAN_LEFTBRACKET:
        return _JAPANESE_SHIFTED
    is_us = all(_SCANCODES[ord(signs[0])] == scancode for scancode, signs in _US_SIGNS.items())
    return _US_SHIFTED if is_us and layout_is_latin() else {}


def text_of(event: pygame.Event) -> str:
    """Return what a key would have typed, had text input not been stopped when it was pressed."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI) or not event.unicode.isprintable():
        return ""
    if event.key in _KEYPAD_DIGITS and event.mod & pygame.KMOD_NUM:
        return _KEYPAD_DIGITS[event.key]
    text: str = event.unicode
    return shifted_signs().get(text, text) if event.mod & pygame.KMOD_SHIFT else text


def chord_of(event: pygame.Event, latin: bool = True) -> str:
    """Return the name of a key press, or "" if it means nothing to the game.

    On a layout that is not `latin`, keys are named by their position on a US keyboard, as they are labelled.
    """
    typed = event.unicode if event.unicode.isprintable() else ""
    unshifted = chr(event.key) if 0x20 < event.key < 0x7F else _KEYPAD_SIGNS.get(event.key, "")
    if event.key in KEY_NAMES:
        key = KEY_NAMES[event.key]
    elif unshifted.isalpha() and not (typed.isascii() and typed and not typed.isalpha()):  # AltGr+F can be [.
        key = unshifted.upper()
    elif not (unshifted and latin) and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        key = chr(ord("A") + event.scancode - pygame.KSCAN_A)
    else:
        return _chord_of_sign(event, typed or unshifted, latin)
    modifiers = (("Ctrl+", _CTRL_MODIFIER), ("Alt+", pygame.KMOD_ALT), ("Shift+", pygame.KMOD_SHIFT))
    return "".join(name for name, mask in modifiers if event.mod & mask) + key


def _chord_of_sign(event: pygame.Event, sign: str, latin: bool) -> str:
    """Name a sign by what it types, because the layout decides whether that needs Shift or AltGr."""
    is_shortcut = event.mod & _CTRL_MODIFIER and not event.mod & pygame.KMOD_ALT
    shifted = bool(event.mod & pygame.KMOD_SHIFT)
    if is_shortcut and not shifted and event.scancode in _DIGIT_BY_SCANCODE:
        sign = _DIGIT_BY_SCANCODE[event.scancode]
    elif not latin and event.scancode in _US_SIGNS:
        sign = _US_SIGNS[event.scancode][shifted]
    sign = sign.replace("-", "−")
    return f"Ctrl+{sign}" if sign and is_shortcut else sign
