"""Formats a pattern's figures as rows, each with a sentence that says what it means."""

from typing import NamedTuple

from ...rules.rule import Rule
from ..objects.names import name_or_kind
from .figures import Figures
from .identity import Identity


class FigureRow(NamedTuple):
    label: str
    value: str
    meaning: str


def number_rows(identity: Identity, figures: Figures) -> list[FigureRow]:
    """Return a row for each numeric figure that applies."""
    low, high = figures.min_population, figures.max_population
    population = _format_whole(low) if low == high else f"{low:,} to {high:,}"
    population_meaning = (
        "Its squares, in every phase." if low == high else "Its fewest squares, and its most."
    )
    period_meaning = _PERIOD_MEANINGS.get(identity.kind, "Steps until it repeats.")
    mod_meaning = "Steps until it looks the same, if it may be turned or mirrored."
    box_meaning = "The width and height that hold every phase."
    if identity.kind == "spaceship":
        box_meaning = "The widest and the tallest that it gets."
    strict_meaning = "The share that take the whole period to repeat."
    rows = (
        ("Period", _format_whole(identity.period), period_meaning),
        ("Mod", _format_whole(figures.mod), mod_meaning),
        ("Population", population, population_meaning),
        ("Box", figures.box and f"{figures.box[0]:,} × {figures.box[1]:,}", box_meaning),
        ("Heat", _format_decimal(figures.heat), "How many squares are born or die in a step, on average."),
        ("Volatility", _format_share(figures.volatility), "The share of its squares that ever change."),
        ("Strict volatility", _format_share(figures.strict_volatility), strict_meaning),
    )
    return [FigureRow(label, value, meaning) for label, value, meaning in rows if value]


def rule_rows(figures: Figures) -> list[FigureRow]:
    if not (figures.min_rule and figures.max_rule):
        return []
    min_meaning = "Just the births and survivals that it needs."
    max_meaning = "All that it can bear. It runs the same in any rule between."
    return [
        FigureRow("Min rule", figures.min_rule, min_meaning),
        FigureRow("Max rule", figures.max_rule, max_meaning),
    ]


def fired_ship_rows(identity: Identity, rule: Rule) -> list[FigureRow]:
    return [FigureRow("Fires", code, name_or_kind(code, rule)) for code in identity.emits]


_PERIOD_MEANINGS = {
    "spaceship": "Steps until it is back in shape, further on.",
    "settles": "Steps until what it leaves repeats.",
    "replicator": "Steps until it has become copies of itself.",
    "puffer": "Steps until it repeats, further on.",
}


def _format_whole(number: int | None) -> str | None:
    return None if number is None else f"{number:,}"


def _format_decimal(number: float | None) -> str | None:
    if number is None:
        return None
    return f"{number:.2g}" if number < 0.1 else f"{number:,.2f}".rstrip("0").rstrip(".")


def _format_share(share: float | None) -> str | None:
    """Format a share, so that only the whole is shown as 1."""
    return "over 0.99" if share and 0.995 <= share < 1 else _format_decimal(share)
