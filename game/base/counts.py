"""Formatting and parsing of whole numbers, in the forms that people write."""

import re
from collections.abc import Sequence

from .errors import LifeglowError, quoted

MAX_DIGITS = 60
MAX_JOBS = 256  # A soup search may use this many processes.
_SUFFIXES = ("", "k", "M", "B", "T")


def format_short(count: int) -> str:
    """Format a count in at most six characters, such as 1.23M. From 100,000 it is rounded down."""
    if count < 100_000:
        return f"{count:,}"
    digits = str(count)
    group, whole = divmod(len(digits) - 1, 3)
    if group >= len(_SUFFIXES):
        return f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
    return f"{digits[: whole + 1]}.{digits[whole + 1 : 3]}".rstrip(".") + _SUFFIXES[group]


def format_full(count: int) -> str:
    """Format a count exactly, unless it has more than 15 digits."""
    return f"{count:,}" if count < 10**15 else format_short(count)


def format_power_of_two(count: int) -> str:
    """Format a count as `format_short` does, but write a large power of two exactly, as 2^30."""
    is_large_power = count >= 100_000 and count.bit_count() == 1
    return f"2^{count.bit_length() - 1}" if is_large_power else format_short(count)


def format_signed(number: int, max_digits: int = MAX_DIGITS, plus: str = "") -> str:
    """Format a number with its sign. A long one loses its middle: the last digits tell neighbours apart."""
    sign, digits = "−" if number < 0 else plus if number else "", str(abs(number))
    if len(digits) <= max_digits:
        return f"{sign}{abs(number):,}"
    head = (max_digits - 1) // 3
    return f"{sign}{digits[:head]}…{digits[head + 1 - max_digits :]}"


def pluralise(count: int, noun: str) -> str:
    """Return text such as "1 glider" or "1,200 gliders"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def join_words(parts: Sequence[str], conjunction: str = "and") -> str:
    """Return text such as "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def star_rating(stars: int) -> str:
    """Return three stars, of which `stars` are filled."""
    return "★" * stars + "☆" * (3 - stars)


def parse_count(text: str) -> int:
    """Read 1000000, 1,000,000, 1e6 or 2^30, exactly."""
    cleaned = text.strip().lower().replace("**", "^")
    if re.fullmatch(r"[0-9]{1,3}([, _][0-9]{3})+", cleaned):
        cleaned = re.sub("[, _]", "", cleaned)
    notation = r"([0-9]+)(?:\s*\^\s*([0-9]+)|(?:\.([0-9]+))?e\+?([0-9]+))?"
    match = re.fullmatch(notation, cleaned[: MAX_DIGITS + 1])
    if match is None:
        raise LifeglowError(f"{quoted(text)} is not a whole number. Write 1000000, 1,000,000, 1e6 or 2^30.")
    whole, power, decimals, exponent = int(match[1]), int(match[2] or 1), match[3] or "", int(match[4] or 0)
    if max(exponent, power * (whole.bit_length() - 1) // 4) <= MAX_DIGITS:
        count, fraction = divmod(int(f"{whole**power}{decimals}") * 10**exponent, 10 ** len(decimals))
        if fraction:
            raise LifeglowError(f"{quoted(text)} is not a whole number.")
        if count < 10**MAX_DIGITS and len(cleaned) <= MAX_DIGITS:
            return int(count)
    raise LifeglowError(f"{quoted(text)} is too large: a count may have {MAX_DIGITS} digits.")


def parse_signed(text: str) -> int:
    """Read a count as `parse_count` does, with an optional sign."""
    cleaned = text.strip()
    if not has_sign(cleaned) or not cleaned[1:]:
        return parse_count(text)
    return parse_count(cleaned[1:]) * (1 if cleaned[0] == "+" else -1)


def has_sign(text: str) -> bool:
    return text.lstrip().startswith(("+", "-", "−", "–"))
