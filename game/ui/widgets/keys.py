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
# Not the whole row: further along it, French has the − that zooms out.
_NUMBERS = {pygame.KSCAN_1 + index: digit for index, digit in enumerate("12345")}
# Without and with Shift.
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
    """pygame has no call for this, but the wrapper looks a key up by its scancode in the present layout."""
    return bool(_SCANCODES[pygame.K_a] != pygame.KSCAN_UNKNOWN)


def shifted_signs() -> dict[str, str]:
    """What Shift makes of each sign on a US or a Japanese layout. It is empty on any other."""
    if _SCANCODES[pygame.K_AT] == pygame.KSCAN_LEFTBRACKET:
        return _JAPANESE_SHIFTED
    is_us = all(_SCANCODES[ord(signs[0])] == place for place, signs in _US_SIGNS.items())
    return _US_SHIFTED if is_us and layout_is_latin() else {}


def text_of(event: pygame.Event) -> str:
    """What a key would have typed, for one that was pressed while text input was stopped."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI) or not event.unicode.isprintable():
        return ""
    if event.key in _KEYPAD_DIGITS and event.mod & pygame.KMOD_NUM:
        return _KEYPAD_DIGITS[event.key]
    text: str = event.unicode
    return shifted_signs().get(text, text) if event.mod & pygame.KMOD_SHIFT else text


def chord_of(event: pygame.Event, latin: bool = True) -> str:
    """The press's name, or "" for one that means nothing to the game.

    On a layout that is not `latin`, keys go by their place on a US keyboard, as they are labelled.
    """
    typed = event.unicode if event.unicode.isprintable() else ""
    plain = chr(event.key) if 0x20 < event.key < 0x7F else _KEYPAD.get(event.key, "")
    if event.key in KEY_NAMES:
        key = KEY_NAMES[event.key]
    elif plain.isalpha() and not (typed.isascii() and typed and not typed.isalpha()):  # AltGr+F can be [
        key = plain.upper()
    elif not (plain and latin) and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        key = chr(ord("A") + event.scancode - pygame.KSCAN_A)
    else:
        return _chord_of_sign(event, typed or plain, latin)
    modifiers = (("Ctrl+", _CONTROL), ("Alt+", pygame.KMOD_ALT), ("Shift+", pygame.KMOD_SHIFT))
    return "".join(name for name, mask in modifiers if event.mod & mask) + key


def _chord_of_sign(event: pygame.Event, sign: str, latin: bool) -> str:
    """A sign is named by what it types: whether that needs Shift or AltGr depends on the layout."""
    is_shortcut = event.mod & _CONTROL and not event.mod & pygame.KMOD_ALT
    shifted = bool(event.mod & pygame.KMOD_SHIFT)
    if is_shortcut and not shifted and event.scancode in _NUMBERS:
        sign = _NUMBERS[event.scancode]
    elif not latin and event.scancode in _US_SIGNS:
        sign = _US_SIGNS[event.scancode][shifted]
    sign = sign.replace("-", "−")
    return f"Ctrl+{sign}" if sign and is_shortcut else sign
