"""Counts as people write and read them."""

import re

from .errors import LifeglowError, quoted

MAX_DIGITS = 60
MAX_JOBS = 256  # processes in a search
_SUFFIXES = ("", "k", "M", "B", "T")


def format_short(count: int) -> str:
    """At most six characters, rounded down; exact below 100,000."""
    if count < 100_000:
        return f"{count:,}"
    digits = str(count)
    group, whole = divmod(len(digits) - 1, 3)
    if group >= len(_SUFFIXES):
        return f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
    return f"{digits[: whole + 1]}.{digits[whole + 1 : 3]}".rstrip(".") + _SUFFIXES[group]


def format_full(count: int) -> str:
    """Exact for as long as that fits on a line."""
    return f"{count:,}" if count < 10**15 else format_short(count)


def format_power_of_two(count: int) -> str:
    """As `format_short`, but a large power of two stays exact."""
    return (
        f"2^{count.bit_length() - 1}" if count >= 100_000 and count.bit_count() == 1 else format_short(count)
    )


def format_signed(number: int, max_digits: int = MAX_DIGITS, plus: str = "") -> str:
    """A long number loses its middle: the last digits are the ones that tell neighbours apart."""
    sign, digits = "−" if number < 0 else plus if number else "", str(abs(number))
    if len(digits) <= max_digits:
        return f"{sign}{abs(number):,}"
    head = (max_digits - 1) // 3
    return f"{sign}{digits[:head]}…{digits[head + 1 - max_digits :]}"


def pluralise(count: int, thing: str) -> str:
    return f"{count:,} {thing}" + ("" if count == 1 else "s")


def star_rating(stars: int) -> str:
    """Out of three."""
    return "★" * stars + "☆" * (3 - stars)


def parse_count(text: str) -> int:
    """Read 1000000, 1,000,000, 1e6 or 2^30, exactly."""
    spelling = text.strip().lower().replace("**", "^")
    if re.fullmatch(r"[0-9]{1,3}([, _][0-9]{3})+", spelling):
        spelling = re.sub("[, _]", "", spelling)
    match = re.fullmatch(
        r"([0-9]+)(?:\s*\^\s*([0-9]+)|(?:\.([0-9]+))?e\+?([0-9]+))?", spelling[: MAX_DIGITS + 1]
    )
    if match is None:
        raise LifeglowError(f"{quoted(text)} is not a whole number. Write 1000000, 1,000,000, 1e6 or 2^30.")
    whole, power, decimals, exponent = int(match[1]), int(match[2] or 1), match[3] or "", int(match[4] or 0)
    if max(exponent, power * (whole.bit_length() - 1) // 4) <= MAX_DIGITS:
        count, fraction = divmod(int(f"{whole**power}{decimals}") * 10**exponent, 10 ** len(decimals))
        if fraction:
            raise LifeglowError(f"{quoted(text)} is not a whole number.")
        if count < 10**MAX_DIGITS and len(spelling) <= MAX_DIGITS:
            return int(count)
    raise LifeglowError(f"{quoted(text)} is too large: a count may have {MAX_DIGITS} digits.")


def parse_signed(text: str) -> int:
    """As `parse_count`, with a sign if it has one."""
    spelling = text.strip()
    if not has_sign(spelling) or not spelling[1:]:
        return parse_count(text)
    return parse_count(spelling[1:]) * (1 if spelling[0] == "+" else -1)


def has_sign(text: str) -> bool:
    return text.lstrip().startswith(("+", "-", "−", "–"))
