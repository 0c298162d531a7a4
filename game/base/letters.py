"""Which characters may be shown in a user's text, and where that text may be split.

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


def grapheme_boundaries(text: str) -> list[int]:
    """Return the indexes, from 0 to `len(text)`, between the things that a reader sees as one character."""
    if text.isascii():
        return list(range(len(text) + 1))
    # `unicodedata` lacks the tables for this: a rule built on it splits flags, Korean and Indian syllables.
    # `regex` adds 0.8 MB to a package's archive and takes 10 ms to import, so only non-ASCII text loads it.
    import regex

    return [0, *(match.end() for match in regex.finditer(r"\X", text))]


def is_blank(text: str) -> bool:
    return not any(letter.isprintable() and letter != " " for letter in text)
