"""Sets of neighbour counts, held as spans because a range of 500 has a million counts."""

from collections.abc import Iterable

Span = tuple[int, int]  # This is a minimum and a maximum count, both inclusive.
Spans = tuple[Span, ...]


def merged(spans: Iterable[Span]) -> Spans:
    """Return the same counts as the fewest spans, in order. A span whose ends have crossed is empty."""
    joined: list[Span] = []
    for low, high in sorted(span for span in spans if span[0] <= span[1]):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return tuple(joined)


def spans_of(counts: Iterable[int]) -> Spans:
    return merged((count, count) for count in counts)


def holds(spans: Spans, count: int) -> bool:
    return any(low <= count <= high for low, high in spans)


def shifted(spans: Spans, by: int) -> Spans:
    return merged((max(0, low + by), high + by) for low, high in spans)


def clipped(spans: Spans, lowest: int, highest: int) -> Spans:
    return merged((max(low, lowest), min(high, highest)) for low, high in spans)


def gaps(spans: Spans, lowest: int, highest: int) -> Spans:
    """Return the counts within those limits that the spans leave out."""
    inside = clipped(spans, lowest, highest)
    starts, ends = [lowest, *(high + 1 for _, high in inside)], [*(low - 1 for low, _ in inside), highest]
    return merged(zip(starts, ends, strict=True))
