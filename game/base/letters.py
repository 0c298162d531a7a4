"""Which characters may be shown in a user's text.

`str.isprintable` refuses some that ordinary writing needs.
"""

import unicodedata

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
NON_JOINER, JOINER = "\u200c", "\u200d"  # Persian and the Indian scripts need these.
DIRECTION_MARKS = frozenset((LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK, "\u061c"))
_OVERRIDES = "\u202d\u202e"  # These reverse the reading order, and so can disguise text.


def is_displayable(letter: str) -> bool:
    """Return whether it is a letter, a sign, a space, or an invisible mark for joining or direction."""
    return letter.isprintable() or (unicodedata.category(letter) in ("Cf", "Zs") and letter not in _OVERRIDES)


def replace_undisplayable(text: str, replacement: str = " ") -> str:
    """Replace each line break, control character or other character that cannot be shown."""
    if text.isprintable():
        return text
    return "".join(letter if is_displayable(letter) else replacement for letter in text)


def is_blank(text: str) -> bool:
    return not any(letter.isprintable() and letter != " " for letter in text)
